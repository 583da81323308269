"""Changes proposed by hand, the less usual verdicts on a conflict, and reverts."""

import pytest

from extraction.models import Run
from extraction.sources.citations import noting_lost_evidence
from ontology.ledger.verification import verify
from ontology.models import Fact
from review.audit import trail
from tests.desk import LEAD_QUALITY

IN_THE_SHEET = "The source of truth for Lead quality is Spreadsheet."


@pytest.fixture(autouse=True)
def _cards(desk):
    desk.accept_cards(LEAD_QUALITY)
    yield
    assert verify(desk.access().module) is None


def propose(desk, query, **data):
    before = desk.facts()
    said = desk.post(f"card/change/?{query}", desk.contributor, reason="Checked with the team.", **data)
    assert ("waits in the queue" in said, desk.facts()) == (True, before), said
    return Run.objects.latest("pk")


def settle(desk, run, verdict, **data):
    given = {"reason": "Asked both teams.", "seen": desk.access().module.revision} | data
    return desk.post(f"runs/{run.pk}/conflicts/1/", verdict=verdict, **given)


def the_fact():
    return Fact.objects.get(predicate="source-of-truth", retired=None).pk


def test_a_fact_is_added_corrected_and_retired_through_the_gate(desk):
    desk.decide(propose(desk, "id=m-quality&change=add", predicate="target", object="80%"), 1)
    assert len(desk.facts()) == 2
    run = propose(desk, f"id=m-quality&change=correct&fact={the_fact()}", predicate="source-of-truth", object="CRM")
    desk.decide(run, 1)
    assert desk.facts()[1] == "The source of truth for Lead quality is CRM."
    desk.decide(propose(desk, f"id=m-quality&change=retire&fact={the_fact()}"), 1)
    assert len(desk.facts()) == 1


def test_a_renamed_card_keeps_its_id_and_answers_to_its_old_name(desk):
    desk.decide(propose(desk, "id=m-quality&change=rename", title="Lead fit"), 1)
    assert "Lead fit" in desk.page("card/?id=m-quality")
    assert desk.say("Lead quality is tracked in the spreadsheet.").candidates.get().diff == "confirms"


def test_a_merge_moves_the_facts_and_removes_the_duplicate(desk):
    desk.accept_cards([{"id": "t-book", "type": "tool", "title": "Workbook"}])
    desk.decide(propose(desk, "id=t-sheet&change=merge", into="Workbook"), 1)
    assert desk.titles() == ["Lead quality", "Workbook"]
    assert "The source of truth for Lead quality is Workbook." in desk.facts()


def test_selected_words_become_the_evidence_of_a_proposal(desk):
    source = desk.say("Well, the growth lot sort of look after that number.").source
    path = f"sources/{source.pk}/propose/?segment=0&start=6&end=20"
    desk.post(path, desk.contributor, subject="lead quality", predicate="owner", object="Growth")
    desk.decide(Run.objects.latest("pk"), 1)
    assert "Lead quality is owned by Growth." in desk.facts()
    page = desk.client(desk.steward).get(desk.url("card/?id=m-quality")).content.decode()
    assert "<mark>the growth lot</mark>" in page


def test_both_sides_can_hold_but_only_in_contexts_that_are_apart(desk):
    run = desk.say("Lead quality is tracked in the CRM.")
    assert "Say where or when" in settle(desk, run, "both", ours="EMEA")
    assert "overlap" in settle(desk, run, "both", ours="2026", theirs="Q2 2026")
    assert "reason" in settle(desk, run, "both", ours="2026-Q1", theirs="Q2 2026", reason="").lower()
    assert desk.facts() == [IN_THE_SHEET]
    settle(desk, run, "both", ours="2026-Q1", theirs="Q2 2026")
    assert sorted(("CRM" in each, "2026-Q2" in each, "2026-Q1" in each) for each in desk.facts()) == [
        (False, False, True),
        (True, True, False),
    ]
    snapshot = desk.access().snapshot()
    held = trail.traced(snapshot, snapshot.accepted(snapshot.facts().filter(predicate="source-of-truth")))
    cites_the_call = {each.claim.object_text: [one.source == run.source for one in each.citations] for each in held}
    assert cites_the_call == {"CRM": [True], "Spreadsheet": [False]}


def test_when_neither_side_is_right_the_steward_enters_the_value(desk):
    run = desk.say("Lead quality is tracked in the CRM.")
    settle(desk, run, "ask", reason="Which one does finance read?")
    assert "Which one does finance read?" in desk.page(f"runs/{run.pk}/conflicts/1/", desk.contributor)
    settle(desk, run, "neither", value="Warehouse")
    assert desk.facts() == ["The source of truth for Lead quality is Warehouse."]
    assert "CRM" not in desk.titles()


def test_a_revert_is_a_new_entry_that_restores_what_was_replaced(desk):
    desk.replace(desk.say("Lead quality is tracked in the CRM."))
    desk.post("audit/2/revert/", reason="That was only a plan.")
    assert (desk.facts(), desk.titles()) == ([IN_THE_SHEET], ["Lead quality", "Spreadsheet"])
    assert desk.facts(revision=2) == ["The source of truth for Lead quality is CRM."]
    desk.post("audit/2/revert/", reason="Again.")
    assert desk.access().module.revision == 3


def test_a_revert_keeps_the_cards_that_later_facts_mention(desk):
    desk.decide(desk.say("The growth team owns lead quality."))
    desk.post("audit/1/revert/", reason="The wrong folder.")
    assert (desk.facts(), desk.titles()) == (["Lead quality is owned by Growth."], ["Growth", "Lead quality"])


def test_a_restored_fact_inherits_the_evidence_of_the_one_that_it_carries_on(desk):
    first = Fact.objects.get(pk=the_fact()).evidence.get()
    entry = desk.replace(desk.say("Lead quality is tracked in the CRM."))
    desk.post(f"audit/{entry.revision}/revert/", reason="It has not moved yet.")
    inherited = Fact.objects.get(pk=the_fact()).evidence.order_by("pk").first()
    assert (inherited.source, inherited.pointer) == (first.source, first.pointer)
    assert inherited.fact != first.fact


def test_the_side_that_stood_loses_its_evidence_with_its_own_source_only(desk):
    run = desk.say("Lead quality is tracked in the CRM.")
    settle(desk, run, "both", ours="2026-Q1", theirs="2026-Q2")
    desk.post(f"sources/{run.source_id}/erase/")
    snapshot = desk.access().snapshot()
    held = noting_lost_evidence(snapshot.facts().filter(predicate="source-of-truth"), snapshot)
    assert {each.contexts[0]: each.evidence_lost for each in held} == {"2026-Q1": False, "2026-Q2": True}
