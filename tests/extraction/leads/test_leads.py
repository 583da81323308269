"""Leads, from an extractor that points at given passages, so that nothing here depends on the model's weights."""

import pytest

from extraction import runs
from extraction.extractors import local
from extraction.extractors.interface import Extraction, Finding, Lead, Quote
from extraction.models import Candidate
from extraction.pipeline import process
from extraction.sources import corrections
from factdesk import serializers
from ontology.claims import Claim, Ref
from ontology.sensitivity import Sensitivity
from tests.desk import text_of

ROTA = "The rota sort of sits with the Nursery desk."
PAGE = f"Legal owns contract review.\n\n{ROTA}\n\nLunch is at one.\n"


def words(job, index, start, end):
    return Quote(index, index, job.segments[index].text[start:end], start)


@pytest.fixture(autouse=True)
def pointing(monkeypatch):
    def extract(job):
        whole = [words(job, index, 0, None) for index in range(len(job.segments))]
        owned = Claim(Ref("Contract review", "process"), "owner", Ref("Legal", "role"))
        leads = [Lead(each, 0.4 - index / 1000, "decision") for index, each in enumerate(whole)]
        leads[1] = Lead(whole[1], 0.9, "owner", words(job, 1, 4, 8), words(job, 1, 31, -1))
        return Extraction((Finding(owned, whole[0], chance=0.7),), leads=tuple(leads))

    monkeypatch.setattr(local, "extract", extract)


def quotes(desk, run):
    return [each["quote"] for each in serializers.of_run(desk.access(), run)["leads"]]


def again(desk, run):
    later = runs.start_afresh(desk.access(), run.source)
    process(later.pk)
    return later


def test_a_passage_that_gave_a_candidate_is_no_lead_and_the_likeliest_lead_is_first(desk):
    run = desk.extract(PAGE)
    assert serializers.of_run(desk.access(), run)["leads"] == [
        {"locator": "L3", "lines": [3, 3], "quote": ROTA, "predicate": "owner"},
        {"locator": "L5", "lines": [5, 5], "quote": "Lunch is at one.", "predicate": "decision"},
    ]
    assert "Who owns something?" in desk.page(f"runs/{run.pk}/")
    assert "Lead. Who owns something?" in desk.page(f"sources/{run.source_id}/")


def test_leads_are_few(desk):
    assert desk.extract(PAGE + "".join(f"\nSo it goes on day {day}.\n" for day in range(50))).leads.count() == 5


def test_a_passage_that_is_repeated_is_one_lead(desk):
    assert quotes(desk, desk.extract(PAGE + "\nSo it goes.\n" * 3)) == [ROTA, "Lunch is at one.", "So it goes."]


def test_a_doubtful_reading_caps_the_candidate_but_not_the_fact_that_a_person_accepts(desk):
    run = desk.extract(PAGE)
    candidate = run.candidates.get()
    assert (candidate.confidence, candidate.band, candidate.status) == (0.7, "medium", "candidate")
    assert "right about 7 times in 10" in candidate.why
    desk.decide(run)
    assert not any(each.is_tentative for each in desk.claims())


def test_proposing_from_a_lead_starts_from_the_guess_and_closes_it(desk):
    run = desk.extract(PAGE)
    path = f"sources/{run.source_id}/propose/?lead={run.leads.first().pk}"
    start = desk.client(desk.contributor).get(desk.url(path)).context["form"].initial
    assert start == {"subject": "Rota", "predicate": "owner", "object": "Nursery desk"}
    desk.post(path, desk.contributor, **start)
    proposed = Candidate.objects.get(run__kind="manual")
    assert (proposed.statement, proposed.claims.get().pointers[0].first) == ("Rota is owned by Nursery desk.", 1)
    assert quotes(desk, run) == ["Lunch is at one."]
    assert quotes(desk, again(desk, run)) == ["Lunch is at one."]


def test_a_decision_needs_no_card_named_but_anything_else_does(desk):
    run = desk.extract(PAGE)
    path = f"sources/{run.source_id}/propose/?lead={run.leads.last().pk}"
    assert "Name the card" in desk.post(path, subject="", predicate="owner", object="Catering")
    desk.post(path, subject="", predicate="decision", object="lunch is at one")
    assert Candidate.objects.get(run__kind="manual").claims.get().claim.subject.title == "Lunch is at one"


def test_a_dismissed_lead_stays_away_when_the_source_runs_again_until_it_is_brought_back(desk):
    run = desk.extract(PAGE)
    desk.post(f"leads/{run.leads.first().pk}/dismiss/")
    later = again(desk, run)
    assert (quotes(desk, run), quotes(desk, later)) == ([], ["Lunch is at one."])
    desk.post(f"runs/{later.pk}/leads/")
    assert len(quotes(desk, later)) == 2


def test_a_name_that_is_hidden_later_is_gone_from_the_lead_and_its_form(desk):
    run = desk.extract(PAGE)
    lead = run.leads.first()
    corrections.hide(desk.access(desk.steward), run.source, "Nursery")
    form = desk.client(desk.steward).get(desk.url(f"sources/{run.source_id}/propose/?lead={lead.pk}"))
    assert (form.context["form"].initial["object"], "Nursery" in text_of(form)) == ("", False)
    assert "Nursery" not in " ".join(quotes(desk, run))


def test_a_lead_is_absent_below_its_sources_level(desk):
    secret, plain = desk.extract(PAGE, level=Sensitivity.RESTRICTED), desk.extract(PAGE + "\nMore.")
    path = f"sources/{plain.source_id}/propose/?lead={secret.leads.first().pk}"
    assert "That lead is gone" in desk.page(path, desk.contributor)
