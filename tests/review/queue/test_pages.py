"""The queue and the run's page agree, and no refusal loses what was typed."""

import pytest

from ontology.models import Decision
from review.views import queue, runs

pytestmark = pytest.mark.usefixtures("dictated")
LINES = [f"{name} is owned by Finance." for name in ("Budget", "Payroll", "Audit", "Billing")]
PRIVATE = "Ask ola@example.com"


def sent(desk, path, **data):
    return desk.client(desk.steward).post(desk.url(path), data, follow=True).content.decode()


def test_a_rejection_in_the_queue_shows_on_the_runs_page_and_is_not_overruled_there(desk):
    run = desk.say(*LINES[:2])
    desk.mark(run.candidates.first(), "reject", reason="Out of date.")
    assert "You marked it: Reject" in desk.page(f"runs/{run.pk}/")
    assert "You marked candidate 1 “Reject”" in desk.post(f"runs/{run.pk}/", pick="1-2", verdict="accept", seen=0)
    desk.post(f"runs/{run.pk}/", pick="all", verdict="accept", seen=0)
    desk.post(f"runs/{run.pk}/", pick="1", verdict="reject", seen=1)
    assert (desk.facts(), Decision.objects.latest("pk").reason) == ([LINES[1]], "Out of date.")


def test_a_pick_and_its_reason_come_along_to_the_next_page(desk, monkeypatch):
    monkeypatch.setattr(runs, "CANDIDATES_ON_A_PAGE", 2)
    run = desk.say(*LINES)
    turned = sent(desk, f"runs/{run.pk}/", page=2, number=[1], reason="Per ops.", seen=0)
    assert ('name="pick" value="1"' in turned, 'value="Per ops."' in turned, desk.facts()) == (True, True, [])
    desk.post(f"runs/{run.pk}/", pick="all except 3", number=[4], verdict="accept", seen=0)
    assert desk.facts() == [LINES[0], LINES[1], LINES[3]]


def test_j_and_k_cross_the_queues_pages_and_search_keeps_the_run(desk, monkeypatch):
    monkeypatch.setattr(queue, "ITEMS_ON_A_PAGE", 2)
    run = desk.say(*LINES)
    page, numbers = desk.tree(f"queue/?run={run.pk}"), []
    for key in "jjjkk":
        page = desk.tree(page.xpath(f"//a[@data-key='{key}']/@href")[0].removeprefix(desk.url()))
        numbers += page.xpath("//ol//a[@aria-current]/b/text()")
    assert numbers == ["2", "3", "4", "3", "2"]
    assert page.xpath("//form[@role='search']/input[@name='run']/@value") == [str(run.pk)]


def test_no_refusal_loses_typed_text(desk):
    entry = desk.decide(desk.say(LINES[0]))
    conflict, other = desk.say("Budget is owned by Sales.", LINES[1]).candidates.all()
    question = other.questions.create(asker=desk.reviewer, text="Since when?")
    refused = [
        sent(desk, f"queue/{other.pk}/mark/", kind="reject", reason=PRIVATE, seen=1),
        sent(desk, f"queue/{other.pk}/mark/", kind="ask", question=PRIVATE),
        sent(desk, f"questions/{question.pk}/", answer=PRIVATE),
        sent(desk, f"runs/{other.run_id}/", pick="2", verdict="reject", reason=PRIVATE, seen=1),
        sent(desk, f"audit/{entry.revision}/revert/", reason=PRIVATE),
        settled := sent(
            desk, f"runs/{other.run_id}/conflicts/{conflict.number}/", verdict="keep", reason=PRIVATE, seen=1
        ),
    ]
    assert [("holds an e-mail address" in page, f'value="{PRIVATE}"' in page) for page in refused] == [(True, True)] * 6
    assert 'value="keep" required checked' in settled


def test_what_was_typed_for_a_candidate_that_a_colleague_decided_is_given_back(desk):
    run = desk.say(*LINES[:2])
    first, second = run.candidates.all()
    desk.edit(second, name1="Treasury", meaning1="other", reason="It moved in May.")
    desk.decide(run, "all", user=desk.reviewer)
    said = desk.mark(first, "reject", reason="Out of date.")
    assert "sales-reviewer has accepted it, in revision 1. You typed: “Out of date.”" in said
    assert "Your edit was: “Payroll is owned by Treasury.” Your reason was: “It moved in May.”" in said


def test_a_reason_is_added_to_the_last_mark_and_outlasts_an_undo(desk):
    first, _ = desk.say(*LINES[:2]).candidates.all()
    desk.mark(first)
    assert "e-mail address" in desk.post(f"queue/{first.pk}/reason/", reason=PRIVATE)
    assert desk.post(f"queue/{first.pk}/reason/", reason="Per ops.") == "Saved."
    assert 'value="Per ops."' in sent(desk, "queue/undo/")


def test_only_the_marks_that_were_listed_are_promoted(desk):
    first, second = desk.say(*LINES[:2]).candidates.all()
    desk.mark(first)
    (shown,) = desk.tree("queue/promote/").xpath("//input[@name='shown']/@value")
    desk.mark(second)
    assert "Your marks have changed" in desk.post("queue/promote/", shown=shown)
    assert desk.facts() == []


def test_a_runs_page_does_not_land_an_edit_that_was_made_after_it_was_loaded(desk):
    run = desk.say(*LINES[:2])
    (shown,) = desk.tree(f"runs/{run.pk}/").xpath("//input[@name='shown']/@value")
    desk.edit(run.candidates.first(), name1="Treasury", meaning1="same")
    said = desk.post(f"runs/{run.pk}/", pick="2", verdict="accept", seen=0, shown=shown)
    assert ("edits have changed" in said, "Payroll is owned by Treasury" in said, desk.facts()) == (True, True, [])


def test_the_trail_calls_a_mark_edited_if_it_followed_a_later_correction(desk):
    first, second = desk.say(*LINES[:2]).candidates.all()
    desk.mark(first)
    desk.edit(second, name1="Treasury", meaning1="same")
    assert f"Proposed: {LINES[0]} Budget is owned by Treasury." in desk.promote()


def test_a_value_typed_for_another_verdict_is_not_dropped_in_silence(desk):
    desk.decide(desk.say(LINES[0]))
    conflict = desk.say("Budget is owned by Sales.").candidates.get()
    assert "Choose “Neither is right”" in desk.settle(conflict, "replace", value="Legal")
    assert "Choose “Both hold”" in desk.settle(conflict, "keep", ours="EMEA")


def test_search_ignores_the_case_of_any_alphabet(desk, dictated):
    desk.say("The École plan is owned by Sales.", "The price list is owned by Sales.")
    assert ["plan is owned" in desk.page(f"queue/?q={word}") for word in ("école", "ÉCOLE", "éc.le")] == [
        True,
        True,
        False,
    ]
