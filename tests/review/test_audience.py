"""Rule 8: what is above a member's clearance is absent, and nothing automatic lowers a level."""

import pytest

from ontology.errors import NotAllowed, Refusal
from ontology.ledger.verification import verify
from ontology.models import Channel
from ontology.sensitivity import Sensitivity
from review import controller
from tests.desk import LEAD_QUALITY

SECRET = Sensitivity.CONFIDENTIAL


def raise_source(desk, run, user, level=SECRET):
    return controller.raise_source(source=run.source, user=user, level=level, channel=Channel.WEB)


def pages(desk, user):
    client = desk.client(user)
    paths = ["sources/", "cards/", "cards/?q=merger", "card/?id=r-legal", "audit/", "audit/1/", "audit/2/"]
    return " ".join(reply.text for reply in [client.get("/"), *(client.get(desk.url(path)) for path in paths)])


def test_a_confidential_source_leaves_no_trace_on_an_uncleared_members_pages(desk):
    desk.accept_cards([{"id": "r-legal", "type": "role", "title": "Legal"}])
    lines = "Legal owns Falcon planning.", "Legal produces the Falcon report."
    desk.decide(desk.say(*lines, name="falcon.vtt", level=SECRET), 1, reason="Falcon is go.")
    assert "falcon" in pages(desk, desk.steward).lower()
    seen = pages(desk, desk.reviewer)
    assert "falcon" not in seen.lower()
    assert "1 card<" in seen
    assert "1 to review" not in seen


@pytest.mark.parametrize(
    ("banner", "chosen", "level"),
    [("CONFIDENTIAL", 1, 2), ("Classification: eyes only", 1, 3), ("Classification: public", 2, 2), ("Notes", 0, 0)],
)
def test_the_highest_of_the_chosen_level_and_the_documents_marking_holds(desk, banner, chosen, level):
    run = desk.extract(f"{banner}\n\nLegal owns contract review.\n", level=chosen)
    assert run.candidates.get().sensitivity == level


def test_a_candidate_takes_the_level_of_a_fact_that_it_contradicts(desk):
    desk.decide(desk.say("Legal owns contract review.", level=SECRET))
    run = desk.say("Procurement owns contract review.", "Finance produces the cash report.")
    assert [(each.number, each.sensitivity) for each in run.candidates.all()] == [(1, 1), (2, 2)]
    assert desk.statements(run, desk.reviewer) == ["Finance produces Cash report."]
    desk.replace(run, 2)
    assert desk.facts(desk.reviewer) == []


def test_a_source_that_names_a_hidden_card_brings_only_its_name_to_its_own_audience(desk):
    desk.decide(desk.say("Legal owns Falcon planning.", level=SECRET))
    desk.decide(desk.say("Legal produces the risk report."), user=desk.reviewer)
    assert desk.titles(desk.reviewer) == ["Legal", "Risk report"]
    assert desk.titles() == ["Falcon planning", "Legal", "Risk report"]
    assert desk.facts(desk.reviewer) == ["Legal produces Risk report."]


def test_confidential_evidence_for_an_open_fact_stays_hidden(desk):
    desk.accept_cards([{"id": "r-legal", "type": "role", "title": "Legal"}])
    desk.decide(desk.say("Legal owns contract review."))
    desk.decide(desk.say("For the Falcon deal, Legal owns contract review.", level=SECRET))
    assert "Falcon" in pages(desk, desk.steward)
    assert "Falcon" not in pages(desk, desk.reviewer)


def test_an_uncleared_reviewer_cannot_decide_or_learn_of_a_duplicate(desk):
    run = desk.say("Legal owns contract review.", level=SECRET)
    with pytest.raises(NotAllowed):
        desk.decide(run, 1, user=desk.reviewer)
    assert desk.say("Legal owns contract review.", user=desk.contributor) != run


def test_an_uploader_raises_a_source_and_its_candidates_but_cannot_lower_it(desk):
    run = desk.say("Legal owns contract review.", user=desk.contributor)
    raise_source(desk, run, desk.contributor)
    assert desk.statements(run, desk.reviewer) == []
    with pytest.raises(Refusal, match="only be raised"):
        raise_source(desk, run, desk.steward, Sensitivity.INTERNAL)


def test_a_steward_raises_promoted_facts_with_their_source_and_the_ledger_records_it(desk):
    desk.accept_cards(LEAD_QUALITY)
    run = desk.say("Legal owns Falcon planning.", "Lead quality is tracked in the spreadsheet.")
    desk.decide(run)
    desk.decide(desk.say("Legal produces the risk report."))
    with pytest.raises(NotAllowed):
        raise_source(desk, run, desk.reviewer)
    assert raise_source(desk, run, desk.steward).action == "raise"
    assert desk.titles(desk.reviewer) == ["Lead quality", "Legal", "Risk report", "Spreadsheet"]
    assert len(desk.facts(desk.reviewer)) == 2
    assert "Falcon" not in pages(desk, desk.reviewer)
    assert verify(desk.module) is None
