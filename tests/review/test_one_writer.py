"""Rules 1 and 2: only the controller writes, for a recorded decision, all of it or none."""

import threading

import pytest
from django.db import connection

from extraction.models import Candidate, ProposedClaim
from ontology.errors import NotAllowed, Refusal
from ontology.ledger import writing
from ontology.ledger.verification import verify
from ontology.models import Card, Channel, Decision, Entry, Fact, Membership, Module, Role, Verdict
from review import controller
from review.decisions.authority import Stale
from review.decisions.marks import Mark
from tests.desk import LEAD_QUALITY, Desk

MANY = [{"id": f"t-{n}", "type": "tool", "title": f"Tool {n}"} for n in range(12)]


def test_proposing_writes_no_card_fact_or_entry(desk):
    desk.say("Legal owns contract review.")
    desk.propose_cards(LEAD_QUALITY)
    assert Candidate.objects.count() == 2
    assert not any(model.objects.exists() for model in (Card, Fact, Decision, Entry))


@pytest.mark.parametrize(
    "write",
    [
        lambda module: Card.objects.create(module=module, key="smuggled", added=1),
        lambda module: Card.objects.bulk_create([Card(module=module, key="smuggled", added=1)]),
        lambda module: Fact.objects.update(retired=1),
        lambda module: Fact.objects.first().save(),
        lambda module: Entry.objects.all().delete(),
    ],
)
def test_the_orm_refuses_any_other_writer(desk, write):
    desk.accept_cards(LEAD_QUALITY)
    with pytest.raises(RuntimeError, match="Only the controller"):
        write(desk.module)


@pytest.mark.parametrize("who", ["viewer", "contributor", "outsider"])
def test_it_takes_a_reviewer_to_decide(desk, who):
    with pytest.raises(NotAllowed):
        desk.decide(desk.say("Legal owns contract review."), 1, user=getattr(desk, who))
    assert not Decision.objects.exists()


def test_it_takes_a_steward_to_name_a_source_of_truth_or_settle_a_conflict(desk):
    first = desk.say("Churn is tracked in the CRM.")
    with pytest.raises(NotAllowed, match="high-risk"):
        desk.decide(first, 1, user=desk.reviewer)
    desk.decide(first)
    with pytest.raises(NotAllowed, match="conflict"):
        desk.replace(desk.say("Churn is tracked in the warehouse."), user=desk.reviewer)


def test_authority_is_read_when_the_decision_arrives(desk):
    run = desk.say("Legal owns contract review.")
    Membership.objects.filter(user=desk.reviewer).update(role=Role.VIEWER)
    with pytest.raises(NotAllowed):
        desk.decide(run, 1, user=desk.reviewer)


def test_a_module_may_forbid_deciding_on_ones_own_upload(desk):
    desk.configure(decide_own_uploads=False)
    run = desk.say("Legal owns contract review.", user=desk.reviewer)
    with pytest.raises(NotAllowed, match="someone else"):
        desk.decide(run, 1, user=desk.reviewer)
    assert desk.decide(run, 1)


def test_a_candidate_cannot_be_decided_through_another_module(desk):
    other, candidate = Desk("other"), desk.say("Legal owns contract review.").candidates.get()
    with pytest.raises(NotAllowed):
        controller.decide(
            module=other.module,
            user=other.steward,
            marks=[Mark(candidate.pk, Verdict.ACCEPT)],
            channel=Channel.WEB,
        )


def test_the_same_decision_twice_changes_nothing_and_a_different_one_is_refused(desk):
    run = desk.say("Legal owns contract review.")
    assert desk.decide(run, 1)
    assert desk.decide(run, 1) is None
    with pytest.raises(Stale, match="already been accepted by sales-steward"):
        desk.decide(run, 1, "reject")
    assert Entry.objects.count() == 1


def test_a_decision_on_what_has_changed_is_refused_until_it_has_been_seen(desk):
    desk.accept_cards(LEAD_QUALITY)
    first, second = (desk.say(f"Lead quality is tracked in the {tool}.") for tool in ("CRM", "warehouse"))
    desk.replace(first)
    for seen in (None, 1, 99):
        with pytest.raises(Stale):
            desk.replace(second, seen=seen)
    desk.replace(second, seen=2)
    assert desk.facts() == ["The source of truth for Lead quality is Warehouse."]


def test_a_change_elsewhere_does_not_make_a_decision_stale(desk):
    first, second = desk.say("Legal owns contract review."), desk.say("Legal produces the risk report.")
    desk.decide(first)
    desk.decide(second, 1)
    assert desk.titles() == ["Contract review", "Legal", "Risk report"]


def test_one_bad_mark_stops_them_all(desk):
    run = desk.say("Legal produces the risk report.", "Bastian owns contract review.")
    with pytest.raises(Refusal, match="information is missing"):
        desk.decide(run, "1-2")
    assert not Decision.objects.exists()


def test_a_claim_that_does_not_fit_the_vocabulary_is_refused_at_the_gate(desk):
    run = desk.propose_cards(LEAD_QUALITY)
    row = ProposedClaim.objects.get(data__predicate="source-of-truth")
    row.data["predicate"] = "part-of"
    row.save()
    with pytest.raises(Refusal, match="does not fit"):
        desk.decide(run)


def test_a_circle_of_parts_is_refused(desk):
    desk.decide(desk.say("The tax team is part of the finance team.", "The finance team is part of the legal team."))
    with pytest.raises(Refusal, match="circle"):
        desk.decide(desk.say("The legal team is part of the tax team."))


def test_candidates_of_two_runs_share_a_new_card_but_may_not_contradict_each_other(desk):
    lines = [
        "Churn is tracked in the CRM.",
        "Churn means customers who leave within a year.",
        "Churn is tracked in Looker.",
    ]
    one, two, three = (Mark(desk.say(line).candidates.get().pk, Verdict.ACCEPT) for line in lines)
    with pytest.raises(Refusal, match="contradict each other"):
        controller.decide(module=desk.module, user=desk.steward, marks=[one, three], channel=Channel.WEB)
    controller.decide(module=desk.module, user=desk.steward, marks=[one, two], channel=Channel.WEB)
    assert desk.titles() == ["CRM", "Churn"]


@pytest.mark.parametrize("chunk", [5, 2000])
def test_a_failure_at_the_last_step_leaves_nothing_behind(committing_desk, monkeypatch, chunk):
    desk, run = committing_desk, committing_desk.propose_cards(MANY)
    monkeypatch.setattr(writing, "CHUNK", chunk)
    with monkeypatch.context() as patch:
        patch.setattr(controller, "_close", lambda *_: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            desk.decide(run)
    assert not any(model.objects.exists() for model in (Card, Fact, Decision, Entry))
    desk.decide(run)
    assert len(desk.titles()) == len(MANY)


def test_a_large_batch_is_unseen_until_published_and_a_dead_writers_rows_are_cleared(committing_desk, monkeypatch):
    desk, run, seen = committing_desk, committing_desk.propose_cards(MANY), []

    def die(*_):
        seen.append((connection.in_atomic_block, Fact.objects.count(), desk.titles()))
        raise SystemExit

    monkeypatch.setattr(writing, "CHUNK", 5)
    with monkeypatch.context() as patch:
        patch.setattr(writing.Revision, "publish", die)
        patch.setattr(writing.Revision, "clear", lambda _: None)
        patch.setattr(writing.Revision, "release", lambda _: None)
        with pytest.raises(SystemExit):
            desk.decide(run)
    assert seen == [(False, 2 * len(MANY), [])]
    Module.objects.update(writer_until="2001-01-01T00:00Z")
    desk.accept_cards(LEAD_QUALITY)
    assert desk.titles() == ["Lead quality", "Spreadsheet"]
    assert verify(desk.module) is None


def test_of_reviewers_who_promote_at_once_exactly_one_does(committing_desk):
    desk = committing_desk
    mark = Mark(desk.say("Legal owns contract review.").candidates.get().pk, Verdict.ACCEPT)
    reviewers = [desk.member(Role.REVIEWER, name=f"reviewer-{n}") for n in range(4)]
    start, outcomes = threading.Barrier(len(reviewers)), []

    def promote(user):
        module = Module.objects.get()
        start.wait()
        try:
            outcomes.append(type(controller.decide(module=module, user=user, marks=[mark], channel=Channel.WEB)))
        except Stale:
            outcomes.append(Stale)
        finally:
            connection.close()

    threads = [threading.Thread(target=promote, args=[user]) for user in reviewers]
    for step in ("start", "join"):
        for thread in threads:
            getattr(thread, step)()
    assert (outcomes.count(Entry), outcomes.count(Stale)) == (1, 3)
    assert desk.facts() == ["Contract review is owned by Legal."]
