"""Rule 6: only a person retires a fact."""

import datetime

import pytest

from ontology.errors import Refusal
from review.decisions.authority import Stale
from tests.desk import LEAD_QUALITY

STANDING = ["The source of truth for Lead quality is Spreadsheet."]


@pytest.fixture
def run(desk):
    desk.accept_cards(LEAD_QUALITY)
    return desk.say(*["Lead quality is tracked in the CRM."] * 3)


def test_neither_repetition_nor_a_newer_date_nor_all_picks_a_winner(desk, run):
    assert desk.decide(run, "all") is None
    assert desk.decide(run, "all", "replace", reason="All of them.") is None
    with pytest.raises(Refusal, match="is a conflict"):
        desk.decide(run, 1)
    assert desk.facts() == STANDING


def test_settling_needs_a_reason(desk, run):
    with pytest.raises(Refusal, match="reason"):
        desk.replace(run, reason="  ")


def test_replacing_retires_the_old_fact_and_history_keeps_it(desk, run):
    desk.replace(run)
    assert desk.facts() == ["The source of truth for Lead quality is CRM."]
    assert desk.facts(revision=1) == STANDING


def test_what_lost_comes_back_marked_with_who_rejected_it(desk, run):
    desk.decide(run, 1, "keep", reason="Not yet.")
    again = desk.say("We track lead quality in the CRM.")
    assert desk.facts() == STANDING
    assert again.candidates.get().rejected_before.reason == "Not yet."


def test_a_denial_conflicts_with_what_it_denies(desk):
    desk.decide(desk.say("The support team uses Zendesk."))
    assert desk.say("The support team no longer uses Zendesk.").candidates.get().status == "conflict"


def test_a_rewording_confirms_and_adds_evidence(desk):
    desk.decide(desk.say("The target for response time is 48 hours."))
    run = desk.say("The target for response time is two days.")
    assert run.candidates.get().diff == "confirms"
    desk.decide(run)
    assert desk.facts() == ["The target for Response time is 48 hours."]
    assert desk.access().snapshot().evidence().filter(fact__predicate="target").count() == 2


def test_targets_conflict_only_where_their_periods_overlap(desk):
    date = datetime.date(2026, 2, 10)
    desk.decide(desk.say("The target for win rate this quarter is 20%.", date=date))
    assert desk.facts() == ["The target for Win rate is 20% (2026-Q1)."]
    assert desk.say("The target for win rate next quarter is 25%.", date=date).candidates.get().diff == "patch"
    assert desk.say("The target for win rate is 30%.", date=date).candidates.get().diff == "conflicts"


def test_both_sides_of_a_disagreement_are_kept_until_one_is_rejected(desk):
    run = desk.say("Legal owns contract review.", "Procurement owns contract review.")
    assert [(each.status, each.rivals) for each in run.candidates.all()] == [("conflict", [2]), ("conflict", [1])]
    with pytest.raises(Refusal, match="contradict each other"):
        desk.replace(run, "1,2")
    desk.decide(run, 2, "keep", reason="Misspoken.")
    assert run.candidates.get(number=1).status == "candidate"


def test_a_promotion_turns_what_it_contradicts_in_other_runs_into_a_conflict(desk):
    first, second = desk.say("Legal owns contract review."), desk.say("Procurement owns contract review.")
    assert second.candidates.get().status == "candidate"
    desk.decide(first)
    assert second.candidates.get().status == "conflict"
    with pytest.raises(Stale):
        desk.decide(second, 1)


def test_a_conflict_does_not_hold_back_the_rest_of_its_list(desk):
    desk.accept_cards(LEAD_QUALITY)
    run = desk.say("Lead quality and win rate are tracked in the CRM.")
    assert [each.diff for each in run.candidates.all()] == ["conflicts", "new"]
