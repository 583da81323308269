"""The queue: marks, edits, questions, and what happens when two people work at once."""

from extraction.models import Candidate
from ontology.ledger.verification import verify
from review import queue
from review.models import Draft
from tests.desk import LEAD_QUALITY

OWNS, USES = "The intake team owns claim triage.", "The fraud team uses Tracewell."


def queued(desk, **filters):
    return [each.statement for each in queue.listed(desk.access(), **filters)]


def test_the_queue_spans_runs_and_puts_ownership_first_and_hypotheses_last(desk):
    desk.say("I think the legal team probably owns contract review.", USES)
    desk.say(OWNS)
    assert [each.split()[0] for each in queued(desk)] == ["Claim", "Fraud", "Contract"]
    assert len(queued(desk, search="tracewell")) == 1
    assert "Tracewell" not in desk.page("queue/?show=hypotheses&q=contract").split("Search")[-1].split("said on")[0]


def test_one_claim_from_two_meetings_is_one_item_and_one_fact_with_both_quotes(desk):
    first, _ = desk.say(OWNS), desk.say("Good morning.", "Claim triage is owned by the intake team.")
    assert len(queued(desk)) == 1
    assert "Also said in" in desk.page("queue/")
    desk.mark(first.candidates.get())
    desk.promote()
    assert (desk.facts(), queued(desk)) == (["Claim triage is owned by Intake."], [])
    assert desk.access().snapshot().evidence().filter(fact__predicate="owner").count() == 2


def test_marks_are_private_drafts_that_can_be_undone_until_they_are_promoted(desk):
    owns, uses = desk.say(OWNS, USES).candidates.order_by("number")
    desk.mark(owns)
    desk.mark(uses, "reject", reason="Only a trial.")
    assert "Promote 2" in desk.page("queue/")
    assert "Promote 0" in desk.page("queue/", desk.reviewer)
    assert desk.facts() == []
    assert "Promote 1" in desk.post("queue/undo/")
    desk.mark(uses, "reject", reason="Still a trial.")
    assert "Still a trial." in desk.promote()
    assert (desk.facts(), desk.access().module.revision) == (["Claim triage is owned by Intake."], 1)


def test_an_edit_is_accepted_and_the_trail_keeps_the_proposal_too(desk):
    desk.edit(desk.say(OWNS).candidates.get(), name1="First notice", meaning1="other")
    assert "Claim triage is owned by Intake." in desk.promote()
    assert desk.facts() == ["Claim triage is owned by First notice."]
    assert verify(desk.access().module) is None


def test_naming_an_accepted_card_links_to_it_and_leaves_an_alias(desk):
    desk.accept_cards([{"id": "r-first", "type": "role", "title": "First notice"}])
    desk.edit(desk.say(OWNS).candidates.get(), name1="first notice", meaning1="same")
    desk.promote()
    assert desk.titles() == ["Claim triage", "First notice"]
    assert desk.statements(desk.say("Intake uses Tracewell."))[0].startswith("First notice")


def test_a_suggested_card_is_taken_with_one_mark(desk):
    desk.accept_cards([{"id": "p-triage", "type": "process", "title": "Triage of new claims"}])
    candidate = desk.say(OWNS).candidates.get()
    assert "“Claim triage” is the same as Triage of new claims" in desk.page("queue/")
    desk.mark(candidate, same="p-triage")
    desk.promote()
    assert desk.titles() == ["Intake", "Triage of new claims"]


def test_a_candidate_that_needs_information_is_completed_in_the_form(desk):
    candidate = desk.say("Bastian Nwosu is responsible for claim triage.").candidates.get()
    assert "Something is missing" in desk.mark(candidate)
    desk.edit(candidate, name1="Intake")
    desk.promote()
    assert desk.facts() == ["Claim triage is owned by Intake."]


def test_an_edit_cannot_settle_a_conflict_or_bring_in_personal_data(desk):
    desk.decide(desk.say(OWNS))
    candidate = desk.say("The legal team owns contract review.").candidates.get()
    assert "contradicts" in desk.edit(candidate, name0="Claim triage", meaning0="other")
    assert "an e-mail address, which may not be stored" in desk.edit(
        candidate, name1="ola@example.com", meaning1="other"
    )
    assert "Keep at least one claim" in desk.edit(candidate, keep0="")
    assert not Draft.objects.exists()


def test_a_question_is_sent_at_once_leaves_the_candidate_pending_and_a_contributor_answers(desk):
    candidate = desk.say(USES).candidates.get()
    desk.mark(candidate, "ask", desk.reviewer, question="In every region?")
    assert "In every region?" in desk.page("queue/?show=asked", desk.contributor)
    desk.post(f"questions/{candidate.questions.get().pk}/", desk.contributor, answer="Only in the north.")
    assert "Only in the north." in desk.page("queue/", desk.reviewer)
    assert desk.access().module.revision == 0


def test_when_someone_decided_first_the_page_says_so_and_keeps_the_other_marks(desk):
    run = desk.say(OWNS, USES)
    for each in run.candidates.all():
        desk.mark(each)
    desk.decide(run, 2, "reject", desk.reviewer)
    said = desk.promote()
    assert "sales-reviewer has rejected it" in said
    assert ("Promote 1" in said, desk.facts()) == (True, [])
    desk.promote()
    assert desk.facts() == ["Claim triage is owned by Intake."]


def test_a_mark_is_cleared_when_the_card_changes_under_it(desk):
    desk.mark(desk.say(OWNS).candidates.get())
    desk.decide(desk.say("The fraud team owns claim triage."), user=desk.reviewer)
    assert "the card now says “Claim triage is owned by Fraud.”" in desk.promote()
    assert desk.facts() == ["Claim triage is owned by Fraud."]


def test_two_candidates_that_bring_the_same_new_card_make_one(desk):
    desk.say(OWNS), desk.say("The intake team uses Tracewell.")
    for each in Candidate.objects.all():
        desk.mark(each)
    desk.promote()
    assert desk.titles() == ["Claim triage", "Intake", "Tracewell"]


def test_a_conflict_cannot_be_marked(desk):
    desk.accept_cards(LEAD_QUALITY)
    candidate = desk.say("Lead quality is tracked in the CRM.").candidates.get()
    assert "Open it, and settle it with a reason" in desk.mark(candidate)
    assert "An open conflict" in desk.page("card/?id=m-quality")


def test_two_people_in_one_sentence_are_two_gaps_and_the_queue_says_how_to_fill_them(desk):
    run = desk.say("Claim triage is owned by Ottoline Farquhar, and contract review by Bastian Nwosu.", "Yes.")
    assert [each.diff for each in run.candidates.all()] == ["needs-info"] * 2
    assert ["Say who is speaking" in desk.page("queue/", user) for user in (desk.steward, desk.reviewer)] == [
        True,
        False,
    ]
    assert "is owned by ." not in desk.page(f"queue/{run.candidates.first().pk}/edit/")


def test_a_decisions_title_follows_its_edited_words(desk):
    candidate = desk.say("We have agreed to buy polythene for the new beds.").candidates.get()
    desk.edit(candidate, value0="buy glass for the new beds")
    desk.promote()
    assert desk.titles() == ["Buy glass for the new beds"]
