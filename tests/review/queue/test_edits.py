"""Rule 9: an edit stays, is shown as it will land, and holds wherever it should."""

import pytest

from extraction.models import Candidate
from ontology.ledger.verification import verify
from ontology.models import Decision, Fact
from ontology.sensitivity import Sensitivity
from review.audit import trail

TARGET = "The target for Pick accuracy is 95%."
FINANCE = {"id": "r-finance", "type": "role", "title": "Finance"}


@pytest.fixture(autouse=True)
def _verified(desk, dictated):
    yield
    assert verify(desk.access().module) is None


def one(desk, sentence, **options):
    return desk.say(sentence, **options).candidates.get()


def types(desk):
    return sorted((card.title, card.type) for card in desk.access().snapshot().cards())


def test_an_edit_outlasts_accept_reject_and_undo_and_the_form_opens_with_it(desk):
    candidate = one(desk, TARGET)
    desk.edit(candidate, value0="99.5%", reason="The slide said 99.5.")
    desk.mark(candidate, "reject", reason="The slide said 99.5.")
    desk.post("queue/undo/")
    form = desk.offered(f"queue/{candidate.pk}/edit/")
    assert (form["value0"], form["reason"]) == ("99.5%", "The slide said 99.5.")
    assert "is 99.5%. Proposed as: The target for Pick accuracy is 95%." in desk.item(candidate)
    assert "99.5" not in desk.item(candidate, desk.reviewer)
    desk.mark(candidate, reason=form["reason"])
    assert "is 99.5%" in desk.page("queue/promote/")
    desk.promote()
    assert desk.facts() == ["The target for Pick accuracy is 99.5%."]
    assert "edited it before accepting it" in desk.card_page("Pick accuracy")
    assert Decision.objects.get().reason == "The slide said 99.5."


def test_an_edit_goes_only_when_its_author_drops_it(desk):
    candidate = one(desk, TARGET)
    desk.edit(candidate, value0="99.5%")
    assert "Promote 0" in desk.post(f"queue/{candidate.pk}/edit/drop/")
    desk.mark(candidate)
    desk.promote()
    assert desk.facts() == [TARGET]


def test_an_edit_stays_when_its_mark_is_cleared(desk):
    candidate = one(desk, "Order picking is owned by Warehouse.")
    desk.edit(candidate, name1="Dispatch", meaning1="other")
    desk.decide(desk.say("Order picking is owned by Dispatch."), user=desk.reviewer)
    assert "Your edit is kept" in desk.promote()
    assert "Order picking is owned by Dispatch. Proposed as" in desk.item(candidate)


def test_accepting_on_the_runs_page_lands_the_edit_that_it_shows(desk):
    candidate = one(desk, TARGET)
    desk.edit(candidate, value0="99.5%")
    assert "is 99.5%. Proposed as" in desk.page(f"runs/{candidate.run_id}/")
    desk.post(f"runs/{candidate.run_id}/", pick="all", verdict="accept", seen=0)
    assert desk.facts() == ["The target for Pick accuracy is 99.5%."]
    assert "is cleared" not in desk.page("queue/")


def test_an_edit_adds_a_claim_with_a_scope_and_a_type(desk):
    candidate = one(desk, TARGET)
    added = {"added_subject": "pick accuracy", "added_predicate": "source-of-truth", "added_object": "Stockroom"}
    assert "needs this too" in desk.edit(candidate, **added | {"added_object": ""})
    desk.edit(candidate, contexts0="EMEA, Q1 2026", **added)
    desk.promote()
    assert desk.facts() == [
        "The target for Pick accuracy is 95% (EMEA, 2026-Q1).",
        "The source of truth for Pick accuracy is Stockroom.",
    ]
    assert types(desk) == [("Pick accuracy", "metric"), ("Stockroom", "tool")]


def test_each_edited_claim_keeps_its_own_quote(desk):
    lines = "We own Stock count.", "Fine.", "We own Returns."
    (candidate,) = desk.say(*lines).candidates.all()
    desk.edit(candidate, name0="Audit", meaning0="other", name1="Stores", name2="Refunds", meaning2="other")
    desk.promote()
    snapshot = desk.access().snapshot()
    traced = trail.traced(snapshot, snapshot.accepted(snapshot.facts().filter(predicate="owner")))
    quotes = {fact.claim.subject.title: [citation.quote.text for citation in fact.citations] for fact in traced}
    assert quotes == {"Audit": [lines[0]], "Refunds": [lines[2]]}


@pytest.mark.parametrize("marked_first", [True, False])
def test_a_new_cards_type_holds_for_every_candidate_that_names_it(desk, marked_first):
    first, second = one(desk, "Order picking is owned by Warehouse."), one(desk, "Order picking happens daily.")
    if marked_first:
        desk.mark(second)
    assert "also holds for 1 other pending candidate" in desk.edit(first, type0="state")
    assert "New state Order picking" in desk.item(second)
    if not marked_first:
        desk.mark(second)
    desk.promote()
    assert (types(desk), len(desk.facts())) == ([("Order picking", "state"), ("Warehouse", "role")], 2)


def test_a_later_correction_reaches_an_earlier_edit_and_dropping_it_frees_the_other_marks(desk):
    first, second, third = (
        one(desk, f"Order picking {rest}.") for rest in ("happens daily", "is owned by Ops", "uses Scanner")
    )
    desk.edit(first, value0="hourly")
    desk.mark(third)
    desk.edit(second, name0="Picking", meaning0="same")
    assert ("Picking is hourly" in desk.item(first), "Picking uses" in desk.item(third)) == (True, True)
    desk.post(f"queue/{second.pk}/edit/drop/")
    assert "Order picking uses Scanner. High" in desk.item(third)


def test_a_candidate_that_cannot_take_the_type_says_so(desk):
    first, second = (
        one(desk, "Order picking is owned by Warehouse."),
        one(desk, "Order picking (process) uses Scanner."),
    )
    assert "does not fit 1 other pending candidate" in desk.edit(first, type0="metric")
    assert "Accepting this makes a second card of that name" in desk.item(second)


def test_two_runs_that_guess_two_types_bring_the_card_that_was_marked_first(desk):
    first, second = (
        one(desk, "Stock list (artifact) is owned by Stores."),
        one(desk, "Stock lists (process) happens daily."),
    )
    desk.mark(second)
    assert "New process Stock lists" in desk.item(first)
    desk.mark(first)
    desk.post("queue/promote/")
    assert types(desk) == [("Stock lists", "process"), ("Stores", "role")]
    assert not Decision.objects.filter(edited=True).exists()


def test_a_chosen_type_is_never_dropped_in_silence(desk):
    desk.accept_cards([FINANCE])
    candidate = one(desk, "Payroll is owned by Finance.")
    assert "“Finance” is already a card, of type role" in desk.edit(candidate, type1="business")
    assert "“Finance” cannot be of type tool here" in desk.edit(candidate, type1="tool")
    assert "Promote 0" in desk.page("queue/")


def test_a_proposal_by_hand_says_its_cards_types(desk):
    path = f"sources/{desk.say('Support look after Zendesk.').source_id}/propose/?segment=0"
    given = {"subject": "Zendesk", "subject_type": "tool", "predicate": "owner", "object": "Support"}
    assert "cannot be of type metric" in desk.post(path, **given, object_type="metric")
    desk.post(path, **given, object_type="business")
    desk.decide(desk.module.runs.latest("pk"), 1)
    assert types(desk) == [("Support", "business"), ("Zendesk", "tool")]


def test_a_handoffs_title_follows_its_customer_whoever_changes_that(desk):
    first, second = one(desk, "Marketing supplies Sales with Leads."), one(desk, "Legal supplies Sales with Contracts.")
    desk.edit(first, name1="Finance", meaning1="same")
    desk.promote()
    assert "Leads handoff from Marketing to Finance" in desk.titles()
    assert "Contracts handoff from Legal to Finance" in desk.item(second, desk.reviewer)


@pytest.mark.parametrize(
    ("meaning", "owner", "aliases"), [("other", "Marketing", ()), ("same", "Finance", ("Marketing",))]
)
def test_another_team_and_another_name_are_different_answers(desk, meaning, owner, aliases):
    desk.accept_cards([FINANCE])
    first, second = one(desk, "Budget is owned by Marketing."), one(desk, "Newsletter is owned by Marketing.")
    assert "Choose one of the two" in desk.edit(first, name1="Finance")
    desk.edit(first, name1="Finance", meaning1=meaning)
    assert f"Newsletter is owned by {owner}." in desk.item(second)[:120]
    desk.promote()
    assert desk.card("Finance").aliases == aliases
    assert desk.pending() == [f"Newsletter is owned by {owner}."]


@pytest.mark.parametrize("stand_in", ["Speaker 1", "Person 2", "our team"])
def test_a_stand_in_is_neither_a_card_nor_an_alias(desk, stand_in):
    desk.accept_cards([FINANCE, {"id": "r-old", "type": "role", "title": stand_in}])
    candidate = one(desk, "Budget is owned by Marketing.")
    assert "someone else in every source" in desk.edit(candidate, name1="Speaker 3", meaning1="other")
    assert "someone else in every source" in desk.change("Finance", "add", predicate="alias", object=stand_in)
    desk.make(stand_in, "merge", into="Finance")
    assert desk.card("Finance").aliases == ()
    assert one(desk, f"Payroll is owned by {stand_in}.").diff == "needs-info"


def test_a_mark_is_cleared_when_a_colleague_gives_its_name_another_meaning(desk):
    desk.accept_cards([FINANCE])
    desk.mark(one(desk, "Budget is owned by Marketing."))
    desk.make("Finance", "add", predicate="alias", object="Marketing")
    assert "is cleared" in desk.promote()
    assert desk.facts() == ["Finance is also called Marketing."]


def test_a_pending_candidate_follows_its_card_into_a_merge(desk):
    desk.accept_cards([FINANCE, {"id": "r-accounting", "type": "role", "title": "Accounting"}])
    one(desk, "Budget is owned by Accounting.")
    desk.make("Accounting", "merge", into="Finance")
    assert desk.pending() == ["Budget is owned by Finance."]


def test_a_steward_edits_a_conflict_whose_words_were_misread(desk):
    desk.decide(desk.say(TARGET))
    candidate = one(desk, "The target for Pick accuracy is 80%.")
    assert "As edited, this contradicts" in desk.edit(candidate, value0="81%")
    assert "a steward settles" in desk.edit(candidate, desk.reviewer, name0="Pack accuracy")
    desk.edit(candidate, name0="Pack accuracy")
    desk.promote()
    assert desk.facts() == [TARGET, "The target for Pack accuracy is 80%."]


def test_an_edit_does_not_show_a_hidden_card_that_has_taken_its_name(desk):
    candidate = one(desk, "Budget is owned by Marketing.")
    desk.edit(candidate, desk.reviewer, name0="Falcon", meaning0="other")
    desk.accept('p-f IS process\np-f HAS title: "Acquisition"\np-f HAS alias: "Falcon"', level=Sensitivity.RESTRICTED)
    pages = [desk.page(path, desk.reviewer) for path in ("queue/", "queue/promote/", f"runs/{candidate.run_id}/")]
    assert not any("Acquisition" in page for page in [*pages, desk.promote(desk.reviewer)])
    assert not Fact.objects.filter(predicate="owner").exists()


def test_when_a_colleague_decided_first_the_form_says_who_and_keeps_what_was_typed(desk):
    candidate = one(desk, TARGET)
    path = f"queue/{candidate.pk}/edit/"
    typed = desk.offered(path) | {"value0": "99.5%", "seen": 0}
    desk.decide(candidate.run, 1, "reject", desk.reviewer)
    assert "sales-reviewer has rejected it, in revision 1" in desk.page(path)
    reply = desk.client(desk.steward).post(desk.url(path), typed)
    assert ('value="99.5%"' in reply.content.decode(), reply.status_code) == (True, 200)
    assert Candidate.objects.get().state == "rejected"


def test_a_selection_across_passages_is_cited_whole(desk):
    source = desk.say("Who has the stock count?", "That is Stores, as always.").source
    path = f"sources/{source.pk}/propose/?segment=0&start=8&last=1&end=14"
    desk.post(path, subject="Stock count", predicate="owner", object="Stores")
    desk.decide(desk.module.runs.latest("pk"), 1)
    marks = desk.tree(f"card/?id={desk.card('Stock count').id}").iter("mark")
    assert [mark.text for mark in marks] == ["the stock count?", "That is Stores"]
