"""An edit of a dispute, a retirement or a correction changes what comes, and never which fact goes."""

import pytest

from ontology.models import Fact, Role
from review.team import disputes

pytestmark = pytest.mark.usefixtures("dictated")


def fact_of(desk, line, predicate):
    desk.decide(desk.say(line))
    return Fact.objects.get(predicate=predicate)


def latest(desk):
    return desk.module.runs.latest("pk").candidates.get()


def test_editing_a_dispute_corrects_the_fact(desk):
    fact, viewer = fact_of(desk, "Billing (process) is owned by Legal.", "owner"), desk.member(Role.VIEWER, name="low")
    desk.post(f"facts/{fact.pk}/wrong/", viewer, reason="Finance owns it now.")
    desk.edit(latest(desk), name1="Finance")
    desk.promote()
    assert desk.facts() == ["Billing is owned by Finance."]
    assert "Finance owns it now." in desk.card_page("Billing")
    disputes.report_outcomes()
    assert "it no longer stands" in (inbox := desk.page("inbox/", viewer))
    assert "In its place: Billing is owned by Finance." in inbox


def test_an_edit_of_a_retirement_that_changes_nothing_is_refused(desk):
    desk.change("Billing", "retire", fact_of(desk, "Billing (process) happens weekly.", "cadence"))
    assert "the fact which would be retired" in desk.edit(latest(desk))


def test_a_retirement_can_be_edited_twice(desk):
    desk.change("Billing", "retire", fact_of(desk, "Billing (process) happens weekly.", "cadence"))
    for cadence in ("daily", "monthly"):
        desk.edit(latest(desk), value0=cadence)
    desk.promote()
    assert [fact.value for fact in desk.access().snapshot().facts().filter(predicate="cadence")] == ["monthly"]


def test_moving_a_correction_to_another_card_still_retires_the_first_fact(desk):
    desk.change("Billing", "correct", fact_of(desk, "Billing (process) happens weekly.", "cadence"), object="daily")
    desk.edit(latest(desk), name0="Invoicing")
    desk.promote()
    standing = desk.access().snapshot().facts().filter(predicate="cadence")
    assert [(fact.value, fact.subject.key) for fact in standing] == [("daily", desk.card("Invoicing").id)]


@pytest.mark.parametrize(("edit", "is_quoted"), [({"value0": "daily"}, False), ({"contexts0": "2027"}, True)])
def test_an_edited_correction_keeps_the_old_quote_only_while_that_speaks_for_it(desk, edit, is_quoted):
    desk.change("Billing", "correct", fact_of(desk, "Billing (process) happens weekly.", "cadence"), contexts="2026")
    desk.edit(latest(desk), **edit)
    desk.promote()
    fact = desk.access().snapshot().facts().get(predicate="cadence")
    assert fact.decision.edited
    assert fact.evidence.filter(parent__isnull=False).exists() == is_quoted


@pytest.mark.parametrize("way", ["correct", "edit a correction", "edit a retirement"])
def test_a_decisions_title_follows_its_corrected_words(desk, way):
    fact = fact_of(desk, "It is a rule that the price is twenty euros.", "decision")
    right = "the price is thirty euros"
    if way == "edit a retirement":
        desk.change("The price is twenty euros", "retire", fact)
    else:
        desk.change("The price is twenty euros", "correct", fact, object=right if way == "correct" else "it is free")
    if way == "correct":
        assert latest(desk).statement.count("thirty") == 1
        desk.mark(latest(desk))
    else:
        desk.edit(latest(desk), value0=right)
    desk.promote()
    assert desk.titles() == ["The price is thirty euros"]
