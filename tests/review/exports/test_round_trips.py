"""What Factdesk exported says nothing new when it is imported."""

import pytest

from ontology.errors import Refusal
from ontology.sensitivity import Sensitivity
from tests.desk import Desk

pytestmark = pytest.mark.usefixtures("dictated")
LINES = (
    *("Budget is owned by Finance.", "Marketing supplies Sales with Leads.", "Discount lowers Margin."),
    *("Maybe The target for Margin is 30%.", "Order has the stages new, paid, sent."),
)
IMPORTABLE = ["cards", "vault", "cave", "claims"]


def files_of(desk, name, ceiling=None):
    exported = desk.export(name, ceiling)
    return exported if isinstance(exported, dict) else {f"model.{name}": exported}


@pytest.mark.parametrize("name", IMPORTABLE)
def test_another_module_gets_the_same_facts_and_no_more(desk, name):
    desk.decide(desk.say(*LINES), "1-5")
    other = Desk("other")
    other.accept(files_of(desk, name))
    # A vault's uid is a card's identity in other tools, so it is kept.
    assert sorted(fact for fact in other.facts() if not fact.startswith("The uid of")) == sorted(desk.facts())


@pytest.mark.parametrize("name", IMPORTABLE)
def test_confidential_cards_are_no_news_to_their_own_module(desk, name):
    desk.decide(desk.say(*LINES, level=Sensitivity.CONFIDENTIAL), "1-5")
    assert desk.statements(desk.bring(files_of(desk, name, Sensitivity.CONFIDENTIAL))) == []


@pytest.mark.parametrize(("name", "label"), [("csv", "CSV"), ("turtle", "Turtle"), ("jsonld", "JSON-LD")])
def test_a_format_that_cannot_be_imported_is_named_with_those_that_can(desk, name, label):
    desk.decide(desk.say(LINES[0]))
    with pytest.raises(Refusal, match=f"is {label}, which cannot be imported. .* card folder, a vault, CAVE"):
        desk.bring({"download": desk.export(name)})
