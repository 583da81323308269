"""A correction or a rename changes what the person changed, and nothing else."""

import pytest

from ontology.ledger.verification import verify
from ontology.models import Fact


@pytest.fixture(autouse=True)
def _verified(desk, dictated):
    yield
    assert verify(desk.access().module) is None


def fact_from(desk, sentence, **filters):
    desk.decide(desk.say(sentence), 1)
    return Fact.objects.exclude(predicate__in=("title", "type")).get(**filters)


def standing():
    return Fact.objects.filter(retired=None).exclude(predicate__in=("title", "type")).order_by("position")


def test_a_corrected_stage_keeps_its_place(desk):
    third = fact_from(desk, "Order has the stages new, paid, packed, sent.", position=3)
    desk.make("Order", "correct", third, object="picked")
    assert [fact.value for fact in standing()] == ["new", "paid", "picked", "sent"]


def test_a_corrected_influence_keeps_its_direction_unless_that_is_what_was_wrong(desk):
    desk.make("Discount", "correct", fact_from(desk, "Discount lowers Margin."), object="Profit")
    assert standing().get().tags == ["polarity:-"]
    desk.make("Discount", "correct", standing().get(), polarity="+")
    assert standing().get().tags == ["polarity:+"]


def test_a_corrected_guess_stays_tentative_until_someone_says_that_it_is_not(desk):
    desk.make("Churn", "correct", fact_from(desk, "Maybe The target for Churn is 5%."), object="4%")
    assert "Tentative" in desk.card_page("Churn")
    desk.make("Churn", "correct", standing().get(), certain="on")
    assert standing().get().confidence == 1


def test_a_new_scope_keeps_the_quote_beside_the_reason(desk):
    desk.make("Churn", "correct", fact_from(desk, "The target for Churn is 5%."), contexts="EMEA")
    (shown,) = desk.tree(f"card/?id={desk.card('Churn').id}").xpath("//dd[@class='fact']")
    assert [mark.text for mark in shown.iter("mark")] == ["The target for Churn is 5%.", "Checked with the team."]
    assert "Said" not in shown.text_content()


def test_a_change_that_changes_nothing_is_refused(desk):
    fact = fact_from(desk, "Budget is owned by Finance.")
    assert "what the card says already" in desk.change("Budget", "correct", fact)
    assert "what the card says already" in desk.change("Budget", "correct", fact, object="the finance team")
    assert "title already" in desk.change("Budget", "rename", title=" Budget ")
    assert desk.pending() == []


def test_a_rename_cannot_take_another_cards_name_even_one_that_came_meanwhile(desk):
    fact_from(desk, "Budget is owned by Finance.")
    assert "already a name of the process “Budget”" in desk.change("Finance", "rename", title="budgets")
    desk.change("Finance", "rename", title="Treasury")
    rename = desk.module.runs.latest("pk").candidates.get()
    desk.decide(desk.say("Payroll is owned by Treasury."))
    assert "cannot be accepted as it stands. “Treasury” is already a name of the role" in desk.item(rename)
    desk.mark(rename)
    desk.promote()
    assert desk.titles() == ["Budget", "Finance", "Payroll", "Treasury"]


def test_a_card_that_is_renamed_back_is_not_its_own_alias_and_was_still_added_at_first(desk):
    fact_from(desk, "Budget is owned by Finance.")
    desk.make("Finance", "rename", title="Treasury")
    desk.make("Treasury", "rename", title="Finance")
    assert desk.card("Finance").aliases == ("Treasury",)
    assert "in revision 1" in desk.card_page("Finance")


def test_a_cards_type_is_changed_if_its_facts_allow(desk):
    fact_from(desk, "Zendesk is owned by Support.")
    assert "does not fit the facts that it has" in desk.change("Support", "rename", type="tool")
    desk.make("Zendesk", "rename", type="tool")
    assert desk.card("Zendesk").type == "tool"


def test_a_rename_of_a_card_that_has_since_been_merged_does_not_bring_it_back(desk):
    desk.decide(desk.say("Budget is owned by Accounting.", "Payroll is owned by Finance."))
    desk.change("Accounting", "rename", title="Books")
    rename = desk.module.runs.latest("pk").candidates.get()
    desk.make("Accounting", "merge", into="Finance")
    assert "is out of date" in desk.item(rename)
