"""A page is edited and added again. Only what changed comes back, and only a person retires a fact."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from extraction import pipeline, runs
from extraction.models import Candidate, Run
from ontology.errors import Refusal
from ontology.sensitivity import Sensitivity
from tests import dictation
from tests.desk import everything_stored

pytestmark = pytest.mark.usefixtures("dictated")
BILLING, HIRING = "Billing (process) is owned by Legal.", "Hiring (process) is owned by Talent."
PAYROLL, MOVED = "Payroll (process) is owned by Finance.", "Payroll (process) is owned by Talent."


def page(*paragraphs):
    return "\n\n".join(["# Operations", *paragraphs]) + "\n"


def first(desk, *paragraphs, accepted=True, **options):
    run = desk.extract(page(*paragraphs), name="operations.md", **options)
    if accepted:
        desk.decide(run)
    return run


def later(desk, run, *paragraphs, **options):
    run = desk.extract(page(*paragraphs), name="operations.md", version_of=run.source, **options)
    assert run.state == "done", run.error
    return run


def diffs(run):
    return sorted(run.candidates.filter(state="pending").values_list("diff", flat=True))


@pytest.mark.parametrize(
    ("now", "expected"),
    [
        ("Repair log every Friday", ["conflicts"]),
        ("Parts list every Monday", ["new", "withdrawn"]),
        ("Repair log", ["withdrawn"]),
        ("the repair log every Monday", []),
    ],
)
def test_a_change_to_any_part_of_a_handoff_is_noticed(desk, now, expected):
    run = first(desk, "Workshop supplies Purchasing with Repair log every Monday.")
    run = later(desk, run, f"Workshop supplies Purchasing with {now}.")
    assert [diff for diff in diffs(run) if diff != "confirms"] == expected
    assert not any("Workshop supplies Purchasing" in gone.statement for gone in run.candidates.filter(diff="withdrawn"))


def test_a_change_is_one_conflict_a_deletion_one_candidate_and_the_rest_nothing(desk):
    run = later(desk, first(desk, BILLING, HIRING, PAYROLL), MOVED, "It was tidied.", BILLING)
    assert diffs(run) == ["conflicts", "withdrawn"]
    gone = run.candidates.get(diff="withdrawn")
    assert "Hiring" in gone.statement
    assert HIRING in desk.page(f"queue/?at={gone.pk}")
    desk.decide(run)
    assert len(desk.facts()) == 3
    desk.decide(run, gone.number)
    assert desk.facts() == ["Billing is owned by Legal.", "Payroll is owned by Finance."]


def test_a_fact_can_be_retired_after_the_versions_other_candidates_were_accepted(desk):
    run = later(desk, first(desk, BILLING, HIRING), BILLING, PAYROLL)
    desk.decide(run)
    desk.decide(run, run.candidates.get(diff="withdrawn").number)
    assert desk.facts() == ["Billing is owned by Legal.", "Payroll is owned by Finance."]


def test_only_the_changed_passages_and_those_around_are_extracted(desk, monkeypatch):
    filler, read = [f"Paragraph number {number} says nothing." for number in range(30)], []
    run = first(desk, *filler)
    monkeypatch.setattr("extraction.extractors.local.extract", lambda job: read.append(job) or dictation.extract(job))
    run = later(desk, run, *filler[:20], HIRING, *filler[20:])
    assert len(read[0].segments) == 8
    assert f"L43{HIRING}" in desk.page("queue/")


def test_what_another_source_also_says_is_not_withdrawn(desk):
    run = first(desk, BILLING, HIRING)
    desk.decide(desk.say(HIRING))
    assert diffs(later(desk, run, BILLING)) == []


def test_a_reworded_fact_is_no_news_and_is_missed_when_it_goes_later(desk):
    run = later(desk, first(desk, BILLING, HIRING), BILLING, "Hiring is owned by Talent.")
    assert diffs(run) == []
    assert diffs(run := later(desk, run, "Hello.", BILLING, "Hiring is owned by Talent.")) == []
    assert diffs(later(desk, run, BILLING)) == ["withdrawn"]


def test_a_fact_that_was_kept_is_not_asked_about_again(desk):
    run = later(desk, first(desk, BILLING, HIRING), BILLING)
    desk.decide(run, 1, "reject")
    assert diffs(later(desk, run, BILLING, "It was tidied.")) == []
    assert len(desk.facts()) == 2


def test_a_passage_that_comes_back_ends_the_question_about_it(desk):
    run = later(desk, first(desk, BILLING, HIRING), BILLING)
    later(desk, run, BILLING, HIRING)
    assert desk.pending() == []


def test_pending_candidates_of_removed_passages_are_superseded_and_the_rest_stay_with_their_marks(desk):
    run = first(desk, BILLING, HIRING, accepted=False)
    desk.mark(run.candidates.get(statement__startswith="Billing"))
    later(desk, run, BILLING, PAYROLL)
    assert sorted(desk.pending()) == ["Billing is owned by Legal.", "Payroll is owned by Finance."]
    desk.promote()
    assert desk.facts() == ["Billing is owned by Legal."]


def test_a_fact_accepted_after_a_later_version_came_is_still_followed(desk):
    run = first(desk, BILLING, HIRING, accepted=False)
    second = later(desk, run, "Hello.", BILLING, HIRING)
    desk.decide(run)
    assert diffs(later(desk, second, BILLING)) == ["withdrawn"]


def test_a_fact_that_someone_has_replaced_meanwhile_is_no_longer_asked_about(desk):
    later(desk, first(desk, BILLING, PAYROLL), BILLING)
    desk.replace(desk.say(MOVED))
    assert desk.pending() == []


def test_a_withdrawal_follows_a_rename_and_can_be_reverted(desk):
    run = first(desk, BILLING, HIRING)
    desk.make("Hiring", "rename", title="Recruiting")
    entry = desk.decide(later(desk, run, BILLING), 1)
    assert "Recruiting is owned by Talent." not in desk.facts()
    desk.revert(entry)
    assert "Recruiting is owned by Talent." in desk.facts()


def test_old_evidence_opens_in_its_own_version_and_the_page_shows_what_changed(desk):
    old = first(desk, BILLING, HIRING)
    new = later(desk, old, "Hello there.", BILLING)
    assert desk.tree(f"card/?id={desk.card('Billing').id}").xpath(f"//a[contains(@href, '/sources/{old.source_id}/')]")
    assert "This is an earlier version" in desk.page(f"sources/{old.source_id}/")
    said = desk.page(f"sources/{new.source_id}/versions/")
    assert (HIRING in said, "Hello there." in said, BILLING in said) == (True, True, False)


def test_a_version_keeps_the_level_and_nobody_below_it_can_add_one(desk):
    run = first(desk, BILLING, level=Sensitivity.CONFIDENTIAL)
    assert later(desk, run, HIRING).source.sensitivity == Sensitivity.CONFIDENTIAL
    with pytest.raises(Refusal, match="no such source"):
        later(desk, run, PAYROLL, user=desk.reviewer)


def test_a_word_hidden_by_hand_stays_hidden_in_the_next_version(desk):
    run = first(desk, "The rota is kept by vexname on Fridays.", accepted=False)
    desk.post(f"sources/{run.source_id}/correct/", words="vexname", hide="words")
    pipeline.process(Run.objects.latest("pk").pk)
    later(desk, run, "The rota is kept by vexname on Fridays.", "Ask vexname first.")
    assert "vexname" not in everything_stored()


def test_an_upload_that_resembles_an_earlier_one_is_offered_as_its_version(desk):
    old = first(desk, BILLING, HIRING, PAYROLL)
    new = desk.extract(page(BILLING, PAYROLL), name="export 7.md", user=desk.steward)
    assert "looks like a later version of operations.md" in desk.page(f"runs/{new.pk}/")
    desk.post(f"sources/{new.source_id}/versions/", follows=old.source_id)
    pipeline.process(Run.objects.latest("pk").pk)
    assert list(Candidate.objects.filter(state="pending").values_list("diff", flat=True)) == ["withdrawn"]


@pytest.mark.parametrize(("name", "is_offered"), [("Operations (2).md", True), ("finance.md", False)])
def test_a_name_is_enough_for_the_offer(desk, name, is_offered):
    first(desk, BILLING)
    assert ("later version" in desk.page(f"runs/{desk.extract(page(HIRING), name=name).pk}/")) == is_offered


def test_next_weeks_meeting_is_no_version(desk):
    desk.say(BILLING)
    assert "later version" not in desk.page(f"runs/{desk.say(HIRING).pk}/")


def test_a_version_is_added_in_the_browser_and_the_same_file_is_none(desk):
    run, path = first(desk, BILLING), "sources/{}/versions/"
    same = SimpleUploadedFile("operations.md", page(BILLING).encode())
    assert "the same as the latest version" in desk.post(path.format(run.source_id), file=same)
    desk.post(path.format(run.source_id), file=SimpleUploadedFile("operations.md", page(HIRING).encode()))
    assert diffs(pipeline.finished(Run.objects.latest("pk"))) == ["new", "withdrawn"]


def test_erasing_a_version_leaves_the_others_working(desk):
    old = first(desk, BILLING, HIRING)
    new = later(desk, old, BILLING)
    desk.erase(old.source)
    assert "Hiring" in desk.item(new.candidates.get())
    assert "Versions" in desk.page(f"sources/{new.source_id}/versions/")
    assert diffs(later(desk, new, BILLING, PAYROLL)) == ["new"]


@pytest.mark.parametrize(
    "rule", ["spend over {} needs an order", "all spend by any of our teams anywhere that is over {} needs one"]
)
def test_a_changed_figure_in_a_rule_is_one_conflict_and_the_old_one_is_gone_afterwards(desk, rule):
    run = later(desk, first(desk, f"It is a rule that {rule.format(500)}."), f"It is a rule that {rule.format(750)}.")
    assert diffs(run) == ["conflicts"]
    assert "The page was edited" in desk.page(f"runs/{run.pk}/conflicts/1/")
    desk.replace(run)
    said = str([desk.titles(), desk.facts()])
    assert (len(desk.titles()), "750" in said, "500" in said) == (1, True, False)


def test_a_rule_that_is_withdrawn_takes_its_card_with_it(desk):
    entry = desk.decide(later(desk, first(desk, "It is a rule that spend needs an order."), "Hello."), 1)
    assert desk.titles() == []
    desk.revert(entry)
    assert len(desk.titles()) == 1


def test_a_page_is_listed_once_and_is_not_reviewed_while_an_earlier_version_waits(desk):
    run = later(desk, first(desk, BILLING, accepted=False), BILLING, HIRING)
    desk.decide(run)
    said = desk.page("sources/")
    assert (said.count("operations.md"), "1 to review" in said) == (1, True)
    assert "Billing" in desk.page(f"queue/?source={run.source_id}")


def test_a_version_above_a_members_clearance_leaves_no_trace_for_them(desk):
    run = first(desk, BILLING, HIRING)
    before = [desk.page(path, desk.reviewer) for path in ("sources/", "queue/")]
    later(desk, run, BILLING, level=Sensitivity.RESTRICTED)
    assert [desk.page(path, desk.reviewer) for path in ("sources/", "queue/")] == before
    assert "earlier version" not in desk.page(f"sources/{run.source_id}/", desk.reviewer)


@pytest.mark.parametrize("raised", [0, 1])
def test_raising_one_version_raises_the_others_and_their_facts(desk, raised):
    both = [run := first(desk, BILLING), later(desk, run, BILLING, "Hello.")]
    desk.post(f"sources/{both[raised].source_id}/raise/", level=Sensitivity.RESTRICTED.value)
    assert (set(desk.module.sources.values_list("sensitivity", flat=True)), desk.facts(desk.reviewer)) == ({3}, [])


def test_a_version_whose_first_run_never_ended_is_still_compared_when_it_is_run_again(desk):
    stopped = desk.upload(page(BILLING), name="operations.md", version_of=first(desk, BILLING, HIRING).source)
    runs.cancel(desk.access(), stopped)
    assert diffs(pipeline.finished(runs.again(desk.access(), stopped.source))) == ["withdrawn"]


def test_discarding_a_wrong_version_brings_back_what_it_superseded(desk):
    wrong = later(desk, first(desk, BILLING, accepted=False), "Another page altogether.")
    assert desk.pending() == []
    desk.post(f"sources/{wrong.source_id}/discard/")
    pipeline.process(Run.objects.latest("pk").pk)
    assert desk.pending() == ["Billing is owned by Legal."]


def test_a_fact_is_withdrawn_when_the_last_of_two_pages_drops_it(desk):
    one, other = first(desk, BILLING, "One."), first(desk, "Other.", BILLING)
    assert diffs(one := later(desk, one, BILLING, "One more.")) == []
    assert diffs(later(desk, other, "Other.")) == []
    assert diffs(later(desk, one, "One more.")) == ["withdrawn"]


def test_a_fact_of_an_erased_version_is_still_followed(desk):
    new = later(desk, old := first(desk, BILLING, HIRING), BILLING, HIRING, "Hello.")
    desk.erase(old.source)
    assert diffs(later(desk, new, BILLING, "Hello.")) == ["withdrawn"]


def test_a_quote_that_the_latest_version_lacks_is_marked_for_those_who_see_that_version(desk):
    run = later(desk, first(desk, BILLING, HIRING), "It was tidied.", BILLING, level=Sensitivity.CONFIDENTIAL)
    desk.decide(run, 1, "reject")
    assert "Earlier version" in desk.card_page("Hiring")
    assert "Earlier version" in desk.page("ask/?q=who+owns+hiring")
    assert "Earlier version" not in desk.card_page("Billing")
    assert "Earlier version" not in desk.card_page("Hiring", desk.viewer)
    later(desk, run, PAYROLL, BILLING)
    assert "Earlier version" not in desk.card_page("Billing")


def test_only_an_uploaded_text_is_offered_a_new_version(desk):
    page = first(desk, BILLING).source
    desk.change("Billing", "rename", title="Invoicing")
    assert "Add and compare" in desk.page(f"sources/{page.pk}/versions/")
    assert "Add and compare" not in desk.page(f"sources/{desk.module.sources.latest('pk').pk}/versions/")


def test_a_candidate_is_no_conflict_once_a_version_has_dropped_its_rival(desk):
    run = first(desk, PAYROLL, BILLING, MOVED, accepted=False)
    later(desk, run, PAYROLL, BILLING)
    assert diffs(run) == ["new", "new"]
    desk.decide(run)
    assert "Payroll is owned by Finance." in desk.facts()


def test_a_rerun_knows_a_name_that_an_edit_made_an_alias(desk):
    run = first(desk, BILLING, accepted=False)
    desk.edit(run.candidates.get(), name1="Counsel", meaning1="same")
    desk.promote()
    assert desk.card("Counsel").aliases == ("Legal",)
    assert diffs(pipeline.finished(runs.again(desk.access(), run.source))) == []


def test_a_side_that_was_given_a_scope_does_not_return_when_its_source_is_read_afresh(desk):
    desk.decide(desk.say(PAYROLL))
    run = first(desk, MOVED, accepted=False)
    desk.settle(run.candidates.get(), "both", ours="EMEA", theirs="US")
    assert run.candidates.get().state == "accepted"
    assert diffs(pipeline.finished(runs.start_afresh(desk.access(), run.source))) == []
