"""What a page says stays true after a second run, a merge or a revert, and at a lower clearance."""

import csv
import datetime
import io
import re
from dataclasses import replace

import pytest

from extraction import pipeline
from extraction.extractors.interface import Extraction, Quote, StandIn
from extraction.sources import speakers
from ontology.errors import NotAllowed
from ontology.models import Decision, Role, Source, User
from ontology.sensitivity import Sensitivity
from review.asking import answers
from review.audit.verification import verify_all
from review.cards import health
from review.changes import merges
from review.models import Draft
from review.team import disputes, rounds
from tests import dictation
from tests.desk import call, everything_stored

pytestmark = pytest.mark.usefixtures("dictated")
BILLING, HIRING = "Billing (process) is owned by Legal.", "Hiring (process) is owned by Talent."


def give_a_role(desk, source, role="Finance"):
    run = speakers.assign(desk.access(desk.steward), source, {"[PERSON_1]": StandIn(role, "")})
    pipeline.process(run.pk)
    return run


def test_giving_a_role_keeps_a_colleagues_edit_and_asks_nothing_decided_again(desk):
    run = desk.say("We own Payroll.", BILLING, HIRING, "The target for Churn (metric) is 5%.")
    target = run.candidates.get(statement__contains="target")
    desk.decide(run, run.candidates.get(statement__contains="Hiring").number)
    desk.edit(target, desk.reviewer, value0="4%")
    assert sorted(desk.statements(give_a_role(desk, run.source))) == [
        "Billing is owned by Legal.",
        "Payroll is owned by Finance.",
    ]
    desk.post("queue/promote/", desk.reviewer)
    assert "The target for Churn is 4%." in desk.facts()


def test_a_corrected_role_is_proposed_although_the_wrong_one_is_marked(desk):
    source = desk.say("We own Payroll.").source
    desk.mark(give_a_role(desk, source, "Sales").candidates.get(), "reject", desk.reviewer)
    assert desk.statements(give_a_role(desk, source, "Sales Operations")) == ["Payroll is owned by Sales Operations."]


def test_a_record_that_left_as_another_came_was_not_merged(open_desk):
    open_desk.sync("id\nd1", "?id IS deal")
    open_desk.decide(open_desk.connect("id\nd2", "?id IS deal", prune=True), 1)
    assert "This card was removed" in open_desk.page("card/?id=d1")


def test_what_was_accepted_with_an_edit_does_not_come_back_uncorrected(desk):
    said = call("It is a rule that we should maybe pay weekly.", BILLING)
    rule = desk.extract(said).candidates.get(statement__contains="pay")
    desk.edit(rule, value0="Suppliers are paid weekly")
    desk.post("queue/promote/")
    assert desk.statements(desk.extract(said, again=True)) == ["Billing is owned by Legal."]


def test_an_edit_that_changes_nothing_is_a_plain_mark(desk):
    desk.edit(desk.say(BILLING).candidates.get())
    assert (Draft.objects.get().kind, Draft.objects.get().is_edited) == ("accept", False)
    desk.post("queue/promote/")
    assert not Decision.objects.get().edited


def test_the_report_leaves_no_fact_out(desk):
    desk.accept(
        'p-1 IS process\n  HAS title: "Refunds"\n  HAS target: "within nine days"\n  CONSUMES a-1\n'
        'a-1 IS artifact\n  HAS title: "Credit note"\n'
        't-1 IS tool\n  HAS title: "Kiln"\n  HAS definition: "our deploy tool"\np-1 CONSUMES NOT t-1'
    )
    report = desk.page("report/?since=2999-01-01", desk.viewer)
    assert [
        said for said in ("within nine days", "Credit note", "our deploy tool", "Not Kiln") if said not in report
    ] == []


def test_a_steward_is_told_that_lower_members_will_lose_a_fact(desk):
    desk.decide(desk.say(BILLING))
    paths = []
    for level, team in ((Sensitivity.INTERNAL, "Sales"), (Sensitivity.CONFIDENTIAL, "Finance")):
        paths.append(f"runs/{desk.say(f'Billing (process) is owned by {team}.', level=level).pk}/conflicts/1/")
    told = "narrows the audience, from internal to confidential"
    assert [told in desk.page(path) for path in paths] == [False, True]


def test_a_merge_into_a_hidden_card_is_seen_first_and_its_revert_leaves_no_false_past(desk):
    desk.decide(desk.say("Finance (role) uses Xero (tool)."))
    desk.decide(desk.say("Legal (role) uses Dealvault (tool).", level=Sensitivity.CONFIDENTIAL))
    xero, vault = desk.card("Xero"), desk.card("Dealvault")
    assert "will lose Xero and its facts" in desk.post("cards/duplicates/", id=vault.id, other=xero.id)
    assert "Xero" in desk.titles(desk.viewer)
    merge = desk.decide(desk.module.runs.latest("pk"), 1)
    assert "This card was merged into Dealvault" in desk.page(f"card/?id={xero.id}")
    desk.revert(merge)
    assert "used to say" not in desk.page(f"card/?id={xero.id}", desk.viewer)


def test_a_reverts_entry_counts_as_its_preview_did(desk):
    entry = desk.decide(desk.say(BILLING))
    preview = desk.page(f"audit/{entry.revision}/revert/")
    assert ("Cards that go 2" in preview, "Facts that go 1" in preview) == (True, True)
    figures = desk.post(f"audit/{entry.revision}/revert/", reason="Wrong call.").replace(" ", "")
    assert "Retired1Cardsremoved2" in figures


def test_what_one_team_sends_another_is_the_thing_handed_over(desk):
    desk.decide(desk.say("Warehouse supplies Support with Inspection report."))
    desk.accept_cards(
        [{"id": "r-yard", "type": "role", "title": "Yard", "links": {"supplies-to": [desk.card("Support").id]}}]
    )
    snapshot = desk.access().snapshot()
    assert (
        answers.answer(snapshot, "what does Warehouse send to Support").facts[0].claim.object_text
        == "Inspection report"
    )
    assert answers.answer(snapshot, "what does Yard send to Support").note == "What is handed over is not recorded."
    assert len(answers.answer(snapshot, "who does Warehouse supply").facts) == 1


def test_a_removal_takes_their_words_tells_a_reviewer_and_counts_nothing_hidden_in_public(desk):
    admin = User.objects.create(username="root", is_superuser=True)
    run = desk.say("It is a rule that kilns cool overnight.", BILLING)
    hidden = desk.say("Hello.", level=Sensitivity.RESTRICTED)
    desk.mark(run.candidates.get(statement__contains="kilns"), user=desk.reviewer)
    desk.mark(run.candidates.get(statement__contains="Billing"), user=desk.reviewer, reason="Ask Ottoline Farquhar.")
    asked = {"spellings": "Ottoline Farquhar", "remove": "", "sources": [run.source_id, hidden.source_id]}
    assert "Taken out of 2 sources" in desk.post("people/remove/", admin, **asked)
    assert "2 sources" not in desk.page("audit/", desk.viewer)
    assert "overnight" not in everything_stored()
    assert desk.page("queue/", desk.reviewer).count("is cleared: it held words") == 2


def test_a_name_in_a_reason_is_warned_of_before_it_is_permanent(desk):
    said = desk.edit(desk.say("The target for Churn (metric) is 5%.").candidates.get(), reason="As Maria Silva said.")
    assert "The reason may hold a person's name" in said


def test_restoring_words_keeps_a_colleagues_edit(desk):
    run = desk.say("The target for Churn (metric) is 5%.", "The osprey plan starts soon.")
    desk.post(f"sources/{run.source_id}/correct/", words="osprey", hide="words")
    again = desk.module.runs.latest("pk")
    pipeline.process(again.pk)
    desk.edit(again.candidates.get(), desk.reviewer, value0="4%")
    desk.post(f"sources/{run.source_id}/correct/", words="osprey", restore="")
    assert "osprey" in desk.page(f"sources/{run.source_id}/")
    desk.promote(desk.reviewer)
    assert desk.facts() == ["The target for Churn is 4%."]


def test_a_lower_copy_of_a_confidential_page_is_pointed_out_to_those_who_may_know(desk):
    desk.extract(BILLING, name="plan.md", level=Sensitivity.CONFIDENTIAL)
    run = desk.extract(HIRING, name="plan.md")
    assert "That one is confidential, and this one only internal" in desk.page(f"runs/{run.pk}/")
    lower = desk.member(Role.REVIEWER, Sensitivity.INTERNAL, "lower")
    assert "later version" not in desk.page(f"runs/{run.pk}/", lower)


def test_an_answer_says_that_its_page_has_changed_and_offers_no_old_passage(desk):
    run = desk.extract(BILLING, name="plan.md")
    desk.decide(run)
    desk.extract("Billing (process) is owned by Sales.", name="plan.md", version_of=run.source)
    answer, _, passages = desk.page("ask/?q=who+owns+billing").partition("In the sources")
    assert "Waiting for a decision: Billing is owned by Sales." in answer
    assert ("by Sales" in passages, "by Legal" in passages) == (True, False)
    assert "by Sales" not in desk.page("ask/?q=who+owns+billing", desk.viewer)


def test_the_report_holds_mapped_facts(open_desk):
    open_desk.sync("id,stage\nd1,quoted", "?id HAS stage: ?stage")
    assert "quoted" in open_desk.page("report/?since=2999-01-01")


def test_a_mark_whose_alias_has_become_a_card_is_cleared_and_the_others_land(desk):
    run = desk.say("Refunds (process) is owned by Support.", "Support (role) uses Zendesk (tool).", BILLING)
    desk.edit(run.candidates.get(statement__contains="Refunds"), desk.reviewer, name1="Customer Care", meaning1="same")
    desk.mark(run.candidates.get(statement__contains="Billing"), user=desk.reviewer)
    desk.decide(run, run.candidates.get(statement__contains="Zendesk").number)
    assert "Your edit is kept" in desk.promote(desk.reviewer)
    desk.promote(desk.reviewer)
    assert "Billing is owned by Legal." in desk.facts()


def test_a_reviewer_is_told_of_marks_that_rose_out_of_reach(desk):
    lower, run = desk.member(Role.REVIEWER, Sensitivity.INTERNAL, "lower"), desk.say(BILLING, HIRING)
    for candidate in run.candidates.all():
        desk.mark(candidate, user=lower)
    desk.post(f"sources/{run.source_id}/raise/", level=int(Sensitivity.CONFIDENTIAL))
    queue = desk.page("queue/", lower)
    assert ("You have lost 2 marks" in queue, "Billing" in queue) == (True, False)
    desk.promote(lower)
    assert "You have lost" not in desk.page("queue/", lower)


@pytest.mark.parametrize("way", ["discard", "erase"])
def test_a_reviewer_is_told_once_of_marks_that_went_with_their_source(desk, way):
    run = desk.say(BILLING, HIRING)
    for candidate in run.candidates.all():
        desk.mark(candidate, user=desk.reviewer)
    desk.post(f"sources/{run.source_id}/{way}/")
    assert desk.page("inbox/", desk.reviewer).count("Some of your marks or edits are gone") == 1
    assert "marks or edits" not in desk.page("inbox/")


def test_an_edited_page_replaces_only_the_value_of_its_own_scope(desk):
    desk.decide(desk.say("The target for Refund time (metric) is 5 days."))
    run = desk.extract("The target for Refund time (metric) is 3 days.", name="refunds.md")
    desk.settle(run.candidates.get(), "both", ours="US", theirs="EU")
    for days in (2, 1):
        said = f"The target for Refund time (metric) is {days} days."
        run = desk.extract(said, name="refunds.md", version_of=run.source)
        desk.replace(run)
        assert desk.facts() == [f"The target for Refund time is {it}." for it in ("5 days (US)", f"{days} days (EU)")]


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("How often does Warehouse send the inspection report?", ["weekly"]),
        ("how often does Support get the inspection report from Warehouse", ["weekly"]),
        ("How often does Warehouse send something to Support?", ["weekly"]),
        ("How often does Support send the inspection report?", []),
        ("How often does Warehouse send the inspection report in Germany?", []),
    ],
)
def test_a_handoffs_cadence_is_asked_for_by_its_parties(desk, question, answer):
    desk.decide(desk.say("Warehouse supplies Support with Inspection report."))
    (handoff,) = (card for card in desk.access().snapshot().cards() if card.type == "interface")
    desk.accept(f"{handoff.id} HAS cadence: weekly")
    assert [fact.claim.object_text for fact in answers.answer(desk.access().snapshot(), question).facts] == answer


@pytest.mark.parametrize(("verdict", "typed"), [("keep", {}), ("replace", {}), ("neither", {"value": "Support"})])
def test_the_reason_for_settling_a_conflict_rises_with_the_fact_that_it_is_about(desk, verdict, typed):
    first, rival = desk.say(BILLING), "Billing (process) is owned by Sales."
    desk.decide(first)
    desk.settle(desk.say(rival).candidates.get(), verdict, reason="Lawyers hold it for now.", **typed)
    lower = desk.member(Role.REVIEWER, Sensitivity.INTERNAL, "lower")
    again, card = desk.say("Yes.", rival), f"card/?id={desk.card('Billing').id}"

    def showing(user):
        paths = ("audit/", "audit/2/", card, f"runs/{again.pk}/", f"runs/{again.pk - 1}/")
        sheet = b"".join(desk.client(user).get(desk.url("audit/?csv")).streaming_content)
        return [path for path in paths if "Lawyers" in desk.page(path, user)] + ["csv"] * (b"Lawyers" in sheet)

    assert {"audit/", "csv"} <= set(showing(lower))
    desk.post(f"sources/{first.source_id}/raise/", level=int(Sensitivity.CONFIDENTIAL))
    assert (showing(lower), "csv" in showing(desk.steward)) == ([], True)
    assert ("Revision 2" in desk.page("audit/2/", lower), verify_all()[1]) == (True, [])


def test_a_raise_names_the_cards_that_stay_in_view(desk):
    run = desk.say(BILLING, HIRING)
    desk.decide(run)
    desk.decide(desk.say("Legal (role) uses Xero (tool)."))
    assert "names them too: Legal." in desk.post(f"sources/{run.source_id}/raise/", level=int(Sensitivity.CONFIDENTIAL))


def test_a_merge_says_whose_value_is_dropped(desk):
    desk.decide(desk.say(BILLING, HIRING))
    notes = merges.merge(desk.access(desk.steward), desk.card("Hiring"), desk.card("Billing"), "One.").notes
    assert notes == ["Not carried over, since Billing keeps its own: Hiring is owned by Talent."]


def test_an_edited_page_conflicts_with_its_fact_on_the_card_that_a_reviewer_chose(desk):
    run = desk.extract("The target for Requested reviews (metric) is 1 day.", name="reviews.md")
    desk.edit(run.candidates.get(), name0="Review time", meaning0="other")
    desk.promote()
    assert desk.titles() == ["Review time"]
    said = "The target for Requested reviews (metric) is 3 days."
    later = desk.extract(said, name="reviews.md", version_of=run.source)
    assert list(later.candidates.values_list("status", "statement")) == [
        ("conflict", "The target for Review time is 3 days.")
    ]


def test_who_disputed_a_fact_hears_that_it_has_left_their_view(desk):
    run = desk.say(BILLING)
    desk.decide(run)
    snapshot = desk.access().snapshot()
    (fact,) = snapshot.accepted(snapshot.facts().filter(predicate="owner"))
    disputes.raise_one(desk.access(desk.viewer), fact, "Finance has it.")
    desk.post(f"sources/{run.source_id}/raise/", level=int(Sensitivity.CONFIDENTIAL))
    desk.decide(desk.module.runs.latest("pk"), 1, "reject")
    disputes.report_outcomes()
    inbox = desk.page("inbox/", desk.viewer)
    assert ("it is now above your clearance" in inbox, "Billing" in inbox) == (True, False)


def test_a_rejected_candidate_does_not_keep_a_raised_cards_title_in_view(desk):
    tool = {"id": "t-1", "type": "tool", "title": "Osprey vault", "aliases": ["Archive"]}
    source = desk.accept_cards([tool]).module.sources.get()
    run, lower = desk.say("Legal (role) uses Archive (tool)."), desk.member(Role.REVIEWER, Sensitivity.INTERNAL, "low")
    desk.decide(run, 1, "reject")
    assert "Osprey" in desk.page(f"runs/{run.pk}/", lower)
    desk.post(f"sources/{source.pk}/raise/", level=int(Sensitivity.CONFIDENTIAL))
    assert [path for path in (f"runs/{run.pk}/", "audit/", "audit/2/") if "Osprey" in desk.page(path, lower)] == []


def test_a_moved_or_restored_fact_still_says_who_accepted_it(desk):
    desk.decide(desk.say("Engineers (role) uses Kiln (tool).", BILLING), user=desk.reviewer)
    merge = merges.merge(desk.access(desk.steward), desk.card("Engineers"), desk.card("Legal"), "One team.")
    merged = desk.decide(merge.run, 1)
    assert re.search("Accepted by sales-reviewer, [^·]* · moved by sales-steward", desk.card_page("Kiln"))
    desk.revert(merged, "Not the same.")
    page = desk.card_page("Engineers")
    assert re.search("Accepted by sales-reviewer, [^·]* · restored by sales-steward", page)
    assert "sales-steward restored it, and gave this reason: “Not the same.”" in page


def test_an_undated_source_is_not_said_to_be_of_today(desk):
    desk.decide(desk.say(BILLING))
    desk.decide(desk.say(HIRING, date=datetime.date(2020, 2, 3)))
    assert "Undated, uploaded on" in desk.page("ask/?q=who+owns+billing")
    assert "ago, on 3 Feb 2020" in desk.page("ask/?q=who+owns+hiring")


@pytest.mark.parametrize(
    ("due", "shown"),
    [
        ("next month", "Overdue: it was due next month, as said on 18 February 2020"),
        ("after next quarter", "Due after next quarter, as said on 18 February 2020"),
        ("in Q1 2099", "Due in Q1 2099, as said on"),
    ],
)
def test_a_due_date_in_words_counts_from_when_it_was_said(desk, due, shown):
    run = desk.bring(f'o-1 IS open-item\n  HAS title: "Book it"\n  HAS task: "book it"\n  HAS due: "{due}"')
    Source.objects.filter(pk=run.source_id).update(date=datetime.date(2020, 2, 18))
    desk.decide(run)
    assert shown in desk.page("open-items/")


@pytest.mark.parametrize("kind", ["retire", "rename"])
def test_the_reason_for_a_change_that_adds_no_fact_is_warned_of_and_kept_in_view(desk, kind):
    desk.decide(desk.say(BILLING))
    fact, reason = desk.access().snapshot().facts().get(predicate="owner"), "Maria Silva has moved it."
    changed = {"fact": fact} if kind == "retire" else {"title": "The billing"}
    desk.change("Billing", kind, reason=reason, **changed)
    run = desk.module.runs.latest("pk")
    assert "may hold a person's name" in desk.page(f"runs/{run.pk}/")
    desk.decide(run, 1)
    assert f"Proposal by sales-steward: “{reason}”" in desk.page("audit/2/", desk.viewer)
    assert reason in desk.card_page(changed.get("title", "Billing"), desk.viewer)
    assert reason.encode() in b"".join(desk.client(desk.viewer).get(desk.url("audit/?csv")).streaming_content)


def test_a_handoffs_title_follows_a_renamed_party_and_its_revert(desk):
    desk.decide(desk.say("Warehouse supplies Support with Inspection report."))
    renamed = desk.make("Support", "rename", title="Care")
    assert "Inspection report handoff from Warehouse to Care" in desk.titles()
    desk.revert(renamed)
    assert "Inspection report handoff from Warehouse to Support" in desk.titles()


def test_asking_what_a_word_means_lists_no_facts_that_it_only_cues(desk):
    desk.accept("billing IS process\nchurn IS metric\nbilling MEASURED-BY churn")
    asked = ("What is a KPI?", "what is measured")
    assert [len(answers.answer(desk.access().snapshot(), question).facts) for question in asked] == [0, 1]


@pytest.mark.parametrize("predicate", ["definition", "formula"])
def test_how_a_metric_is_defined_is_answered_by_whichever_the_model_has(desk, predicate):
    desk.accept(f'churn IS metric\n  HAS {predicate}: "lost over all"')
    assert len(answers.answer(desk.access().snapshot(), "how is churn defined").facts) == 1


def test_who_uses_a_tool_does_not_deny_that_a_process_does(desk):
    desk.accept("retro IS process\nmiro IS tool\nretro CONSUMES miro\nops IS role\nretro HAS owner: ops")
    snapshot = desk.access().snapshot()
    assert "but others are" in answers.answer(snapshot, "who uses miro").note
    assert answers.answer(snapshot, "tell me about Manager").facts == []


def test_a_removal_says_where_it_will_blank_no_passage(desk):
    admin = User.objects.create(username="root", is_superuser=True)
    desk.say("My name is Perpetua Oyelaran.", "Hello.")
    assert "no passage is blanked" in desk.post("people/remove/", admin, spellings="Perpetua Oyelaran")
    assert "no passage is blanked" not in desk.post("people/remove/", admin, spellings="Bastian Nwosu")


def test_an_uploader_is_told_when_their_source_rises_out_of_their_view(desk):
    uploader, cleared = (
        desk.member(Role.CONTRIBUTOR, level, name)
        for level, name in ((Sensitivity.INTERNAL, "low"), (Sensitivity.RESTRICTED, "high"))
    )
    for user, line in ((uploader, BILLING), (cleared, HIRING)):
        source = desk.say(line, user=user, name="layoffs.vtt").source
        desk.post(f"sources/{source.pk}/raise/", level=Sensitivity.CONFIDENTIAL.value)
        rounds.make()
    assert desk.page("inbox/", uploader).count("now above your clearance") == 1
    assert "layoffs" not in desk.page("inbox/", uploader)
    assert "now above your clearance" not in desk.page("inbox/", cleared)


def test_the_queue_shows_a_reviewer_which_candidates_take_a_steward(desk):
    desk.decide(desk.say(BILLING))
    desk.say(HIRING, "Billing (process) is owned by Finance.")
    assert desk.page("queue/", desk.reviewer).count("For a steward") == 1
    assert "For a steward" not in desk.page("queue/", desk.steward)
    routine = desk.page("queue/?show=for-a-reviewer", desk.reviewer)
    assert ("Hiring is owned" in routine, "Billing is owned" in routine) == (True, False)


def test_why_is_not_answered_by_a_handoffs_cadence(desk):
    desk.accept(
        "sales IS role\nfinance IS role\nforecast IS artifact\nhandoff IS interface\nhandoff SUPPLIER sales\n"
        'handoff CUSTOMER finance\nhandoff SUBJECT forecast\nhandoff HAS cadence: "weekly"'
    )
    asked = ("How often does sales send the forecast?", "Why and how often does sales send the forecast?")
    assert [len(answers.answer(desk.access().snapshot(), question).facts) for question in asked] == [1, 0]


@pytest.mark.parametrize("name", ["data team", "the data team", "Data team"])
def test_a_team_whose_name_is_a_common_word_is_found_in_small_letters(desk, name):
    desk.decide(desk.say("Billing (process) is owned by Data team."))
    assert len(answers.answer(desk.access().snapshot(), f"what does {name} own").facts) == 1


def test_the_audit_filter_tells_sources_of_one_name_apart(desk):
    for line, name in ((BILLING, "sync.vtt"), (HIRING, "sync.vtt"), ("Finance uses Ledger (tool).", "<b>.vtt")):
        desk.decide(desk.say(line, name=name))
    offered = [option.text for option in desk.tree("audit/").xpath("//select[@name='source']/option")]
    assert [text.partition(" ")[0] for text in offered] == ["Any", "<b>.vtt", "sync.vtt,", "sync.vtt,"]
    filtered = desk.tree(f"audit/?source={desk.module.sources.latest('pk').pk}")
    assert filtered.xpath("//select[@id='id_source']/option[@selected]/text()") == ["<b>.vtt"]


def test_a_fact_that_a_hidden_decision_restored_still_says_who_accepted_it(desk):
    viewer = desk.member(Role.VIEWER, Sensitivity.INTERNAL, "low")
    desk.decide(desk.say(BILLING))
    desk.decide(desk.say("Invoicing (process) happens weekly.", level=Sensitivity.CONFIDENTIAL))
    merging = merges.merge(desk.access(desk.steward), desk.card("Billing"), desk.card("Invoicing"), "One process.")
    desk.revert(desk.decide(merging.run, 1))
    page = desk.tree(f"card/?id={desk.card('Billing').id}", viewer)
    assert "Accepted by" in page.xpath("string(//dd[@class='fact'][contains(., 'Legal')])")


def test_a_rejected_claim_is_known_again_after_its_card_is_renamed(desk):
    desk.decide(desk.say("Hiring (process) is owned by Legal."))
    desk.decide(desk.say(BILLING), verdict="reject")
    desk.make("Legal", "rename", title="Counsel")
    candidate = desk.say("Hello.", BILLING).candidates.get()
    assert (candidate.statement, candidate.rejected_before is None) == ("Billing is owned by Counsel.", False)


def test_a_disputer_learns_that_the_retirement_was_undone(desk):
    viewer = desk.member(Role.VIEWER, name="low")
    desk.decide(desk.say(BILLING))
    fact = desk.access().snapshot().facts().get(predicate="owner")
    desk.post(f"facts/{fact.pk}/wrong/", viewer, reason="Not any more.")
    retired = desk.decide(desk.module.runs.latest("pk"), 1)
    disputes.report_outcomes()
    assert "has undone that" not in desk.page("inbox/", viewer)
    desk.revert(retired)
    assert "has undone that" in desk.page("inbox/", viewer)


def test_both_hold_is_not_worded_as_a_replacement(desk):
    desk.decide(desk.say("The target for Churn (metric) is 5%."))
    conflict = desk.say("The target for Churn (metric) is 4%.").candidates.get()
    desk.settle(conflict, "both", ours="2026", theirs="2027")
    assert "Both sides hold" in desk.card_page("Churn")
    assert "It replaced" not in desk.card_page("Churn")


def test_a_sentence_that_is_found_with_its_heading_and_without_is_said_once(desk, monkeypatch):
    def both_ways(job):
        (finding,) = dictation.extract(job).findings
        whole = Quote(0, 1, " ".join(segment.text for segment in job.segments))
        return Extraction((replace(finding, quote=whole), finding))

    monkeypatch.setattr("extraction.extractors.local.extract", both_ways)
    run = desk.extract(f"# Billing\n\n{BILLING}\n", name="billing.md")
    assert "twice" not in run.candidates.get().why
    desk.decide(run)
    assert "2 times" not in desk.card_page("Billing")


def test_erasing_an_undated_source_does_not_make_its_upload_the_day_it_was_said(desk):
    desk.decide(run := desk.say(BILLING))
    desk.erase(run.source)
    assert "Last said" not in (page := desk.page("ask/?q=who+owns+billing"))
    assert "and is erased" in page


def test_a_mapped_fact_is_dated_by_its_export_and_not_as_last_said(open_desk):
    open_desk.sync("id,city\nalder,Leeds\n", "?id HAS city: ?city")
    assert "From the export of" in open_desk.page("ask/?q=city+of+alder")


def test_a_web_address_is_not_read_as_the_card_that_it_starts_with(desk):
    desk.decide(desk.say("Larkspur (tool) is owned by Legal."))
    asked = ("Who owns larkspur?", "Who owns larkspur.com?", "Who owns larkspur.io?")
    assert [len(answers.answer(desk.access().snapshot(), question).facts) for question in asked] == [1, 0, 0]


def test_a_denied_question_is_read_back_with_its_denial(desk):
    desk.decide(desk.say("Finance uses Ledger (tool)."))
    (read_as,) = answers.answer(desk.access().snapshot(), "Who does not use Ledger?").read_as
    assert read_as.startswith("It is not so that")


def test_whoever_sees_a_hidden_card_is_told_that_accepting_shows_its_title(desk):
    desk.decide(desk.say("Project Heron (process) is owned by Legal.", level=Sensitivity.CONFIDENTIAL))
    run = desk.say("Project Heron (process) happens weekly.")
    candidate, warning = run.candidates.get(), "Project Heron (confidential) is a card already"
    desk.mark(candidate)
    for page in (desk.item(candidate), desk.page(f"runs/{run.pk}/"), desk.page("queue/promote/")):
        assert warning in page
        assert "New process" not in page
    lower = desk.item(candidate, desk.reviewer)
    assert "New process" in lower
    assert "confidential" not in lower.lower()


def test_a_near_miss_does_not_show_how_a_hidden_card_is_spelled(desk):
    desk.decide(desk.say("Layoff Plan (process) is owned by Legal.", level=Sensitivity.CONFIDENTIAL))
    run = desk.say("Layoff plans (process) happens weekly.", "LAYOFF PLAN (process) uses Xero (tool).")
    assert "Layoff Plan" not in desk.page(f"runs/{run.pk}/", desk.reviewer)
    desk.decide(run, user=desk.reviewer)
    assert desk.titles(desk.reviewer) == ["Layoff plans", "Xero"]
    assert "Layoff plans are owned by Legal." in desk.facts()
    assert "Layoff Plan" not in desk.page("audit/2/", desk.reviewer)


def test_nor_does_an_import(open_desk):
    open_desk.accept('layoff-plan HAS title: "Layoff Plan"', level=Sensitivity.CONFIDENTIAL)
    run = open_desk.bring("layoff-plan USES xero")
    assert "Layoff Plan" not in open_desk.page(f"runs/{run.pk}/", open_desk.reviewer)


def test_a_repeat_of_a_hidden_fact_is_shown_as_a_confirmation(desk):
    desk.decide(desk.say(BILLING, level=Sensitivity.CONFIDENTIAL))
    candidate = desk.say("So then.", BILLING).candidates.get()
    page = desk.item(candidate)
    assert (candidate.diff, "New process" in page, "a card already" in page) == ("confirms", False, False)


def test_a_batch_names_the_hidden_cards_that_it_would_show(desk):
    desk.decide(desk.say("Project Heron (process) is owned by Legal.", level=Sensitivity.CONFIDENTIAL))
    others = [{"id": f"a-{n}", "type": "tool", "title": f"Tool {n}"} for n in range(120)]
    run = desk.propose_cards(
        [*others, {"id": desk.card("Project Heron").id, "type": "process", "title": "Project Heron"}]
    )
    assert "Project Heron (confidential) is a card already" in desk.page(f"runs/{run.pk}/")
    assert "a card already" not in desk.page(f"runs/{run.pk}/", desk.reviewer)


def test_a_title_that_was_only_shown_more_widely_is_not_listed_as_retired(desk):
    desk.decide(desk.say("Project Heron (process) is owned by Legal.", level=Sensitivity.CONFIDENTIAL))
    entry = desk.decide(desk.say("Project Heron (process) happens weekly."))
    page = desk.page(f"audit/{entry.revision}/")
    assert "The title and type of “Project Heron” became internal." in page
    assert "Retired:" not in page
    assert re.search(r"Facts added ?1 Confirmed ?0 Retired ?0", page)
    assert "became" not in desk.page(f"audit/{entry.revision}/", desk.reviewer)


def test_a_conflict_gives_both_sides_confidence_on_one_scale(desk):
    desk.decide(desk.say(BILLING))
    run = desk.say("Billing (process) is owned by Finance.")
    run.candidates.update(confidence=0.76)
    assert "0.95 once accepted, and 0.76 until" in desk.page(f"runs/{run.pk}/conflicts/1/")


def test_a_reviewers_next_item_is_one_that_needs_no_steward(desk):
    run = desk.say(BILLING, "The target for Churn (metric) is 5%.", HIRING)
    billing, risky, hiring = (run.candidates.get(statement__contains=word) for word in ("Billing", "Churn", "Hiring"))
    for impact, candidate in enumerate((billing, risky, hiring)):
        run.candidates.filter(pk=candidate.pk).update(impact=impact, high_risk=candidate == risky)
    following = [
        desk.tree(f"queue/?at={billing.pk}", user).xpath("//input[@name='then']/@value")[0]
        for user in (desk.reviewer, desk.steward)
    ]
    assert following == [str(hiring.pk), str(risky.pk)]


def test_whoever_uploaded_another_version_is_told_of_a_raise_too(desk):
    first = desk.extract(f"# Billing\n\n{BILLING}\n", name="billing.md", user=desk.contributor).source
    second = desk.extract(f"# Billing\n\n{HIRING}\n", name="billing.md", user=desk.steward, version_of=first).source
    desk.post(f"sources/{second.pk}/raise/", level=Sensitivity.CONFIDENTIAL.value)
    rounds.make()
    assert "now above your clearance" in desk.page("inbox/", desk.contributor)


def test_an_uploader_is_told_when_a_files_own_marking_raises_it(desk):
    desk.extract(f"CONFIDENTIAL\n\n{BILLING}\n", name="billing.md", user=desk.contributor)
    rounds.make()
    assert "now above your clearance" in desk.page("inbox/", desk.contributor)


def test_a_proposal_that_rises_with_a_hidden_fact_brings_no_notice(desk):
    desk.decide(desk.say(BILLING))
    desk.change("Billing", "rename", user=desk.contributor, title="Invoicing")
    Source.objects.filter(uploader=desk.contributor).update(sensitivity=Sensitivity.CONFIDENTIAL)
    rounds.make()
    assert desk.module.sources.filter(uploader=desk.contributor).exists()
    assert "now above your clearance" not in desk.page("inbox/", desk.contributor)


def test_a_conflict_marks_the_words_in_which_its_sides_differ(desk):
    desk.decide(desk.say("The target for Churn (metric) is under 5% <b>net</b>."))
    run = desk.say("The target for Churn (metric) is under 7% <b>net</b>.")
    page = desk.tree(f"runs/{run.pk}/conflicts/1/")
    assert page.xpath("//div[@class='sides']//h2/mark/text()") == ["5", "7"]
    assert not page.xpath("//h2/b")


def test_erasing_one_version_says_that_the_others_stay(desk):
    first = desk.extract(f"# Billing\n\n{BILLING}\n", name="old.md").source
    second = desk.extract(later := f"# Billing\n\n{BILLING}\n\n{HIRING}\n", name="new.md", version_of=first).source
    assert "may hold the same words: see “new.md”" in desk.post(f"sources/{first.pk}/erase/")
    assert "Billing is owned by Legal." in desk.statements(desk.extract(later, again=True))
    assert "Only this version" not in desk.post(f"sources/{second.pk}/erase/")


@pytest.mark.parametrize("change", ["scope", "value"])
def test_a_sentence_that_returns_is_said_again_although_a_reviewer_changed_its_fact(desk, change):
    said = "The target for Churn (metric) is 5%."
    first = desk.extract(f"# Churn\n\n{said}\n", name="churn.md")
    if change == "scope":
        desk.decide(first)
        desk.settle(desk.say("The target for Churn (metric) is 9%.").candidates.get(), "both", ours="UK", theirs="US")
    else:
        desk.edit(first.candidates.get(), value0="under 5%")
        desk.promote()
    desk.extract("# Churn\n\nTo be written.\n", name="churn.md", version_of=first.source)
    assert [statement[:7] for statement in desk.pending()] == ["Retire:"]
    desk.extract(f"# Churn\n\nAs agreed:\n\n{said}\n", name="churn.md", version_of=first.source)
    assert desk.pending() == []
    desk.extract(f"# Churn\n\n{said.replace('5', '6')}\n", name="churn.md", version_of=first.source)
    assert ["6%" in statement for statement in desk.pending()] == [True]


def test_a_scope_that_a_wider_audience_will_read_comes_with_a_warning(desk):
    desk.decide(desk.say(BILLING), user=desk.reviewer)
    path = "runs/{}/conflicts/1/"
    assert "will read what you type" not in desk.page(path.format(desk.say("Billing (process) is owned by Tax.").pk))
    run = desk.say("Billing (process) is owned by Finance.", level=Sensitivity.CONFIDENTIAL)
    assert "The card's fact stays internal" in desk.page(path.format(run.pk))
    desk.settle(run.candidates.get(), "both", ours="UK", theirs="US")
    page = desk.card_page("Billing", desk.viewer)
    assert re.search(rf"UK Accepted by {desk.reviewer}, [^·]+· changed since", page)
    assert str(desk.steward) not in page


def test_health_lists_other_cards_before_a_tables_records(open_desk):
    open_desk.sync("id,city\n" + "".join(f"firm-{n},Leeds\n" for n in range(40)), "?id HAS city: ?city")
    open_desk.accept("billing HAS cadence: weekly")
    unlinked = health.sections(open_desk.access().snapshot())[0]
    assert (unlinked.total, unlinked.cards[0].id) == (41, "billing")


def test_a_rejected_handoff_does_not_stand_for_others_between_the_same_teams(desk):
    said = "Care supplies Finance with {} every {}."
    desk.decide(desk.say(said.format("Refunds", "Friday")))
    typo = desk.say(said.format("Refunds", "Monday"))
    assert "Where or when “every Monday” of candidate 1" in desk.page(f"runs/{typo.pk}/conflicts/1/")
    desk.settle(typo.candidates.get(), "keep")
    later = [("Refunds", "Tuesday"), ("Complaints", "month"), ("Refunds", "Monday")]
    candidates = [desk.say(said.format(*parts), "Thanks.").candidates.get() for parts in later]
    assert [bool(candidate.rejected_before) for candidate in candidates] == [False, False, True]


def test_a_list_with_a_new_member_was_not_rejected_before(desk):
    desk.decide(desk.say("Deal (artifact) has the stages open, won."), verdict="reject")
    again, longer = (
        desk.say(f"Deal (artifact) has the stages open, {rest}.", "Thanks.") for rest in ("won", "won, lost")
    )
    assert [bool(run.candidates.get().rejected_before) for run in (again, longer)] == [True, False]


def test_a_decision_shows_the_level_to_which_its_source_was_raised(desk):
    entry = desk.decide(run := desk.say(BILLING))
    desk.post(f"sources/{run.source.pk}/raise/", level=Sensitivity.CONFIDENTIAL.value)
    assert desk.tree(f"audit/{entry.revision}/").xpath("//li[@class='decision']//*[@class='tag level']/text()") == [
        "Confidential"
    ]


def test_cards_that_share_only_their_sort_are_not_offered_as_the_same(desk):
    desk.decide(desk.say("Returns process (process) is owned by Legal."))
    run = desk.say("Invoicing process (process) happens weekly.", "Returns handling (process) happens daily.")
    assert [bool(candidate.suggestions) for candidate in run.candidates.order_by("statement")] == [False, True]


def test_an_export_credits_whom_the_card_does_and_no_hidden_entry(desk):
    accepted = desk.decide(desk.say(BILLING, HIRING), user=desk.reviewer)
    desk.make("Talent", "merge", into="Legal")
    run = desk.say("Billing (process) is owned by Finance.", level=Sensitivity.CONFIDENTIAL)
    desk.settle(run.candidates.get(), "both", ours="UK", theirs="US")
    rows = csv.DictReader(io.StringIO(desk.export("csv", user=desk.viewer)))
    credited = [(row["revision"], row["accepted by"]) for row in rows if row["predicate"] == "owner"]
    assert credited == [(str(accepted.revision), str(desk.reviewer))] * 2


def test_a_title_that_outlasts_a_raise_is_exported_without_its_entry(desk):
    desk.decide(run := desk.say(BILLING))
    desk.decide(desk.say("Hiring (process) is owned by Legal."), user=desk.reviewer)
    desk.post(f"sources/{run.source.pk}/raise/", level=Sensitivity.CONFIDENTIAL.value)
    for name in ("csv", "turtle"):
        assert "Legal" in (text := desk.export(name, user=desk.viewer))
        assert str(desk.steward) not in text


def test_a_link_to_a_decided_candidate_says_that_another_is_shown(desk):
    run = desk.say(BILLING, HIRING)
    first, second = run.candidates.all()
    desk.decide(run, first.number)
    assert "This is another one" in desk.item(first)
    assert "This is another one" not in desk.item(second)


def test_uploading_a_pages_earlier_wording_points_to_its_versions(desk):
    first = desk.extract(said := f"# Billing\n\n{BILLING}\n", name="billing.md").source
    assert "add it under Versions" not in desk.post("sources/", **(form := desk.offered("sources/") | {"text": said}))
    desk.extract(f"# Billing\n\n{HIRING}\n", name="billing.md", version_of=first)
    assert "add it under Versions" in desk.post("sources/", **form)


def test_a_value_typed_in_place_of_a_sources_rises_with_that_source(desk):
    desk.decide(desk.say(BILLING))
    rival = desk.say("Billing (process) is owned by Sales.")
    desk.settle(rival.candidates.get(), "neither", value="Support", reason="Sales is being closed.")
    desk.post(f"sources/{rival.source_id}/raise/", level=int(Sensitivity.CONFIDENTIAL))
    assert (desk.facts(), desk.facts(desk.viewer)) == (["Billing is owned by Support."], [])
    assert "being closed" not in desk.page("sources/", desk.contributor) + desk.card_page("Billing", desk.viewer)
    assert verify_all()[1] == []


def test_accepting_one_instead_of_another_lands_the_card_that_its_page_showed(desk):
    first = desk.say("Stock list (artifact) is owned by Sales.").candidates.get()
    second = desk.say("Stock lists (process) is owned by Legal.").candidates.get()
    desk.mark(first)
    assert "New artifact Stock list " in desk.item(second)
    desk.mark(second, "instead")
    desk.promote()
    assert (desk.facts(), desk.card("Stock list").type) == (["Stock list is owned by Legal."], "artifact")


def test_a_decisions_title_names_the_role_that_its_words_do(desk):
    rules = [f"It is a rule that Ottoline {words}." for words in ("approves every refund", "signs all large contracts")]
    desk.decide(run := desk.say(*rules), 2)
    desk.decide(give_a_role(desk, run.source))
    assert sorted(desk.titles()) == ["Finance approves every refund", "Someone signs all large contracts"]


def test_a_merge_does_not_tell_its_author_of_facts_above_their_clearance(desk):
    desk.decide(desk.say(BILLING, HIRING))
    desk.decide(desk.say("Takeover (process) is owned by Talent.", level=Sensitivity.CONFIDENTIAL))
    desk.change("Talent", "merge", user=desk.contributor, into="Legal")
    merge, lower = desk.module.runs.latest("pk").candidates.get(), desk.member(Role.STEWARD, Sensitivity.INTERNAL, "lo")
    for user in (desk.contributor, lower):
        assert "cannot be accepted" not in desk.item(merge, user)
    assert "propose the change yourself" in desk.item(merge, desk.steward)
    with pytest.raises(NotAllowed, match="someone else"):
        desk.decide(merge.run, 1, user=lower)
    desk.make("Talent", "merge", into="Legal")
    assert "Takeover is owned by Legal." in desk.facts()


def test_both_hold_names_each_fact_that_takes_the_scope(desk):
    desk.decide(desk.say("The target for Churn (metric) is 3%."))
    desk.settle(desk.say("The target for Churn is 9%.").candidates.get(), "both", ours="2026", theirs="2027")
    third = desk.say("The target for Churn is 5%.")
    label = re.search(r"Where or when the card's (.*?) hold\b", desk.page(f"runs/{third.pk}/conflicts/1/"))[1]
    assert sorted(label.split(" and ")) == ["“3%”", "“9%”"]


def test_a_pending_source_that_agrees_with_the_card_is_no_third_value(desk):
    desk.decide(desk.say(BILLING))
    desk.say(BILLING, HIRING)
    page = desk.page(f"runs/{desk.say('Billing (process) is owned by Sales.').pk}/conflicts/1/")
    assert "also differs from candidate 1, and stays pending" in page
