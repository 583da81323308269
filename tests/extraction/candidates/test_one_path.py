"""Claims take one path, however they were made, and whoever makes a revision renews the diffs."""

import pytest

from extraction.candidates import rediffing
from extraction.models import Candidate
from extraction.tasks import sweep
from ontology.claims import Claim, Ref, Value
from ontology.errors import Refusal
from ontology.models import Channel, Fact, User
from ontology.sensitivity import Sensitivity
from review import controller
from review.changes import by_hand, typed
from tests.desk import LEAD_QUALITY

CARDS = [
    {"id": "r-cs", "type": "role", "title": "Customer Success"},
    {"id": "p-onboarding", "type": "process", "title": "Customer onboarding"},
]


def owned(subject, owner):
    return Claim(Ref(subject, "process"), "owner", Ref(owner, "role"))


def test_a_typed_name_is_matched_by_its_initials_and_plural_as_an_extracted_one_is(desk):
    desk.accept_cards(CARDS)
    (claim,) = typed.linked(desk.access(desk.reviewer), [owned("customer onboardings", "CS")])
    assert [(ref.id, ref.new) for ref in claim.refs] == [("p-onboarding", False), ("r-cs", False)]


def test_a_typed_name_that_is_only_similar_stays_and_the_card_is_offered(desk):
    desk.accept_cards(CARDS)
    candidate = by_hand.add(desk.access(desk.reviewer), owned("Customer onbording", "Legal"), "From the wiki.")
    assert candidate.statement == "Customer onbording is owned by Legal."
    assert next(iter(candidate.suggestions.values()))[0]["id"] == "p-onboarding"


def test_a_card_is_not_offered_on_a_candidate_that_more_people_see(desk):
    desk.accept('p-falcon IS process\np-falcon HAS title: "Falcon acquisition"', level=Sensitivity.CONFIDENTIAL)
    candidate = by_hand.add(desk.access(desk.steward), owned("Customer acquisition", "Sales"), "From the wiki.")
    assert (candidate.sensitivity, candidate.suggestions) == (Sensitivity.INTERNAL, {})


def test_typed_and_imported_contact_details_are_refused_in_the_same_words(desk):
    claim = Claim(Ref("Escalation", "term"), "definition", Value("write to help@example.com"))
    with pytest.raises(Refusal, match="it holds an e-mail address, which may not be stored"):
        by_hand.add(desk.access(desk.reviewer), claim, "From the wiki.")
    with pytest.raises(Refusal, match="it holds an e-mail address, which may not be stored"):
        desk.bring('escalation HAS definition: "write to help@example.com"')


def test_a_promotion_renews_the_diffs_that_it_touches_before_anyone_looks(desk):
    desk.accept_cards(LEAD_QUALITY)
    touched, untouched = desk.bring("m-quality HAS target: 80%"), desk.bring("churn IS metric")
    desk.accept("m-quality HAS target: 70%")
    assert list(touched.candidates.filter(state="pending").values_list("diff", flat=True)) == ["conflicts"]
    assert [rediffing.revision_of(run) for run in (touched, untouched)] == [2, 2]


def test_a_large_batch_is_left_to_the_sweeper_and_cannot_be_accepted_unseen_meanwhile(desk, monkeypatch):
    monkeypatch.setattr(rediffing, "CHUNK", 0)
    desk.accept_cards(LEAD_QUALITY)
    run = desk.bring("m-quality HAS target: 80%")
    desk.accept("m-quality HAS target: 70%")
    seen = rediffing.revision_of(run)
    assert (seen, run.candidates.get().diff) == (1, "patch")
    with pytest.raises(Refusal, match="have changed"):
        desk.decide(run, 1, seen=seen)
    sweep()
    assert (rediffing.revision_of(run), Candidate.objects.get(state="pending").diff) == (2, "conflicts")


def test_a_source_that_uses_only_the_alias_of_a_hidden_card_does_not_bring_its_title_down(desk):
    hidden = 'p-falcon IS process\np-falcon HAS title: "Falcon acquisition"\np-falcon HAS alias: "Contract review"'
    desk.accept(hidden, level=Sensitivity.RESTRICTED)
    run = desk.say("Legal owns contract review.")
    assert (desk.statements(run), desk.statements(run, desk.reviewer)) == (
        ["Falcon acquisition is owned by Legal."],
        [],
    )


def test_a_strike_renews_the_diffs_that_rested_on_the_struck_text(desk):
    desk.accept('m-quality IS metric\nm-quality HAS definition: "what Ottoline says"')
    run = desk.bring('m-quality HAS definition: "what Ottoline says" #checked')
    admin = User.objects.create(username="root", is_superuser=True)
    controller.strike(
        module=desk.module, rows=list(Fact.objects.filter(predicate="definition")), user=admin, channel=Channel.WEB
    )
    assert run.candidates.filter(state="pending", diff="conflicts").exists()
