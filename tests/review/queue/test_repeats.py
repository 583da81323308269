"""Repeats and contradictions across runs, and what the trail says of each verdict."""

import pytest

from extraction.models import Candidate
from ontology import logic
from ontology.claims import Claim, Ref, Value
from ontology.ledger.verification import verify
from ontology.models import Decision, Fact
from ontology.sensitivity import Sensitivity
from ontology.values.periods import contexts_in


@pytest.fixture(autouse=True)
def _verified(desk, dictated):
    yield
    assert verify(desk.access().module) is None


def target(value):
    return f"The target for Pick accuracy is {value}%."


def in_runs(desk, *sentences, **options):
    """A run for each."""
    runs = [desk.say(*["Hello."] * at, line, name=f"call-{at}.vtt", **options) for at, line in enumerate(sentences, 1)]
    return [run.candidates.get() for run in runs]


def verdicts(entry):
    return [str(decision.verdict) for decision in Decision.objects.filter(revision=entry).order_by("run", "number")]


def test_two_speakers_who_say_we_are_two_candidates_in_one_run_and_across_runs(desk):
    first = desk.say("We own Stock count.", "We own Stock count.")
    desk.say("Hello.", "We own Stock count.")
    assert len(desk.pending()) == 3
    desk.edit(first.candidates.first(), name1="Stores")
    desk.promote()
    assert (desk.facts(), len(desk.pending())) == (["Stock count is owned by Stores."], 2)


def test_a_guess_is_no_second_witness_to_a_plain_statement(desk):
    candidate = desk.say("Maybe Budget is owned by Finance.", "Budget is owned by Finance.").candidates.get()
    assert (candidate.why, candidate.status) == ("Stated outright, by one speaker.", "candidate")
    desk.decide(candidate.run)
    assert "Said 2 times" not in desk.card_page("Budget")


def test_across_runs_the_plain_statement_speaks_for_the_guess(desk):
    _, plain = in_runs(desk, "Maybe Budget is owned by Finance.", "Budget is owned by Finance.")
    assert "Hypothesis" not in desk.page("queue/")
    desk.mark(plain)
    desk.promote()
    assert (Fact.objects.get(predicate="owner").confidence, desk.pending()) == (0.95, [])


def test_a_plain_statement_firms_up_a_tentative_fact_and_the_item_shows_that(desk):
    guess, plain = in_runs(desk, "Maybe Budget is owned by Finance.", "Budget is owned by Finance.")
    desk.mark(guess)
    desk.promote()
    assert "BeforeBudget is owned by Finance (tentative). AfterBudget is owned by Finance." in desk.item(plain)
    entry = desk.decide(plain.run, seen=1)
    assert ("Tentative" in desk.card_page("Budget"), "Said 2 times" in desk.card_page("Budget")) == (False, True)
    desk.revert(entry)
    assert ("Tentative" in desk.card_page("Budget"), "Said 2 times" in desk.card_page("Budget")) == (True, False)


def test_a_confidential_mark_does_not_publish_its_internal_repeat(desk):
    (secret,) = in_runs(desk, "Budget is owned by Finance.", level=Sensitivity.CONFIDENTIAL)
    desk.say("Budget is owned by Finance.")
    desk.mark(secret)
    desk.promote()
    assert (desk.facts(desk.viewer), len(desk.pending())) == ([], 1)


def test_opposite_directions_are_no_repeats(desk):
    in_runs(desk, "Discount lowers Margin.", "Discount raises Margin.")
    assert len(desk.pending()) == 2


@pytest.mark.parametrize(
    ("verdict", "fields", "facts"),
    [
        ("keep", {}, [target(95)]),
        ("replace", {}, [target(99)]),
        ("both", {"ours": "EMEA", "theirs": "APAC"}, [target(95)[:-1] + " (EMEA).", target(99)[:-1] + " (APAC)."]),
        ("neither", {"value": "90%"}, [target(90)]),
    ],
)
def test_a_verdict_on_a_conflict_holds_for_its_repeats(desk, verdict, fields, facts):
    desk.decide(desk.say(target(95)))
    first, _ = in_runs(desk, target(99), target(99))
    assert "1 other run says the same" in desk.page(f"runs/{first.run_id}/conflicts/1/")
    desk.settle(first, verdict, **fields)
    assert (sorted(desk.facts()), desk.pending()) == (facts, [])


def test_a_repeat_that_someone_else_must_decide_is_marked_as_rejected_before(desk):
    desk.configure(decide_own_uploads=False)
    first = desk.say("Budget is owned by Finance.")
    second = desk.say("Hello.", "Budget is owned by Finance.", user=desk.reviewer)
    desk.post(f"runs/{first.pk}/", desk.reviewer, pick="1", verdict="reject", reason="A joke.", seen=0)
    assert "Rejected before, by sales-reviewer: A joke." in desk.page(f"runs/{second.pk}/")
    assert desk.decide(second, "all") is None


def test_a_contradiction_between_runs_shows_at_the_second_mark_and_is_settled_there(desk):
    first, second, third = in_runs(desk, target(95), target(99), "Budget is owned by Finance.")
    desk.mark(first, user=desk.reviewer), desk.mark(third, user=desk.reviewer)
    said = desk.mark(second, user=desk.reviewer, reason="Per ops.")
    assert "This, from “call-2.vtt”, contradicts candidate 1 of “call-1.vtt”" in said
    assert "Promote 2" in said
    desk.mark(second, "instead", desk.reviewer, reason="Per ops.")
    desk.promote(desk.reviewer)
    assert (desk.facts(), verdicts(1)) == ([target(99), "Budget is owned by Finance."], ["reject", "accept", "accept"])


def test_a_steward_lets_two_runs_both_hold(desk):
    first, second = in_runs(desk, target(95), target(99))
    desk.mark(first)
    desk.settle(second, "both", f"?with={first.pk}", theirs="2026", **{f"scope{first.pk}": "2025"})
    assert desk.facts() == [target(95)[:-1] + " (2025).", target(99)[:-1] + " (2026)."]
    assert "is cleared" not in desk.page("queue/")


def test_a_refusal_at_promotion_names_both_sources(desk):
    for candidate in in_runs(desk, "Sales is part of Growth.", "Growth is part of Sales."):
        desk.mark(candidate)
    assert "would close a circle" in desk.promote()
    desk.mark(desk.bring('m HAS title: "M"\nm IS metric\nm HAS target: 1').candidates.get())
    desk.mark(desk.bring('m HAS title: "M"\nm IS metric\nm HAS target: 2').candidates.get())
    assert "Candidate 1 of “model” (run" in desk.promote()


@pytest.mark.parametrize(
    ("typed", "contexts"),
    [
        ("EMEA, 2026-Q1", ("EMEA", "2026-Q1")),
        ("emea q1 2026", ("emea", "2026-Q1")),
        ("Q1, 2026; North America", ("2026-Q1", "North America")),
        ("EMEA (March 2026)", ("EMEA", "2026-03")),
        ("in 2026", ("2026",)),
        ("2026", ("2026",)),
        ("until 2026-Q2", ("until 2026-Q2",)),
        (" , ", ()),
    ],
)
def test_typed_scopes_and_periods_are_told_apart(typed, contexts):
    assert contexts_in(typed) == contexts


def test_a_scope_with_a_period_is_checked_for_overlap_even_as_an_earlier_release_stored_it(desk):
    desk.decide(desk.say(target(95)))
    (candidate,) = in_runs(desk, target(99))
    assert "overlap" in desk.settle(candidate, "both", ours="EMEA, 2026-Q1", theirs="EMEA")
    ours, theirs = (
        Claim(Ref("M", "metric", "m"), "target", Value(f"{n}"), contexts=(at,))
        for n, at in enumerate(["EMEA, 2026-Q1", "2026"])
    )
    assert logic.clash(ours, theirs, desk.module.vocabulary)


@pytest.mark.parametrize(("scope", "facts", "pending"), [("", 2, 1), ("LATAM", 3, 0)])
def test_both_hold_leaves_a_third_value_pending_unless_it_has_a_scope_too(desk, scope, facts, pending):
    desk.decide(desk.say(target(95)))
    first, third = desk.say(target(99), target(90)).candidates.all()
    assert "Left empty, it stays pending" in desk.page(f"runs/{first.run_id}/conflicts/1/")
    desk.settle(first, "both", ours="EMEA", theirs="APAC", **{f"scope{third.pk}": scope})
    assert (len(desk.facts()), len(desk.pending())) == (facts, pending)


def test_the_evidence_for_a_value_that_neither_side_gave_is_the_stewards_reason(desk):
    desk.decide(desk.say(target(95)))
    (candidate,) = in_runs(desk, target(99))
    assert "what one side says already" in desk.settle(candidate, "neither", value="95%")
    desk.settle(candidate, "neither", value="90%", reason="The contract says 90.")
    (standing,) = desk.tree(f"card/?id={desk.card('Pick accuracy').id}").xpath("//dd[@class='fact']")
    assert [mark.text for mark in standing.iter("mark")] == ["The contract says 90."]
    assert Candidate.objects.get(pk=candidate.pk).state == "rejected"
    assert desk.say("Again.", target(99)).candidates.get().rejected_before.reason == "The contract says 90."
    assert desk.module.sources.count() == 4


def test_the_trail_says_kept_and_replaced_only_of_what_stood(desk):
    desk.settle(desk.say(target(95), target(99)).candidates.first(), "replace")
    desk.settle(desk.say(target(80), target(70)).candidates.first(), "replace")
    desk.settle(desk.say(target(60)).candidates.get(), "keep")
    assert [verdicts(revision) for revision in (1, 2, 3)] == [["accept", "reject"], ["replace", "reject"], ["keep"]]
