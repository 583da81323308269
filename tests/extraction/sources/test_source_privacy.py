"""Corrections, speakers, the original file and erasure, through the pages."""

import json
import logging
import re
from pathlib import Path

import pytest
from django.db import connection

from extraction import pipeline
from extraction.extractors.interface import StandIn
from extraction.models import Candidate, KnownPerson, Run, Upload
from extraction.sources import erasure, originals, speakers
from factdesk.tasks import tidy
from ontology.ledger.verification import verify
from ontology.sensitivity import Sensitivity
from tests.desk import call, everything_stored

CASES = sorted((Path(__file__).parents[3] / "benchmarks" / "cases").glob("*/*/gold.json"))


def post(desk, run, action, user=None, **form):
    reply = desk.client(user or desk.steward).post(desk.url(f"sources/{run.source_id}/{action}/"), form, follow=True)
    for each in Run.objects.filter(state="queued"):
        pipeline.process(each.pk)
    return reply.text


def name_speakers(desk, run, *roles):
    rows = run.source.upload.speakers.order_by("first")
    form = {
        f"{row.pk}-{field}": text
        for row, given in zip(rows, roles, strict=False)
        for field, text in zip(("role", "organisation"), given, strict=False)
    }
    post(desk, run, "speakers", **form)
    return Run.objects.latest("pk")


@pytest.mark.parametrize("gold", CASES, ids=lambda path: path.parent.name)
def test_no_labelled_personal_string_is_in_the_database_the_logs_or_a_request(desk, claude, caplog, gold):
    caplog.set_level(logging.INFO)
    desk.configure(extractor="claude")
    desk.extract(next(gold.parent.glob("input.*")).read_bytes())
    everywhere = f"{everything_stored()} {caplog.text} {json.dumps(claude.requests, ensure_ascii=False)}"
    assert claude.requests
    personal = json.loads(gold.read_text("utf-8")).get("personal", [])
    assert [each for each in personal if re.search(rf"(?<!\w){re.escape(each)}(?!\w)", everywhere, re.IGNORECASE)] == []


def test_a_marked_name_leaves_promoted_quotes_and_the_database_and_the_ledger_verifies(desk):
    run = desk.say(
        "🎉 As little bramble knows, Legal owns contract review.",
        "The bramble team produces the cash report.",
        name="bramble.vtt",
    )
    desk.decide(run, 1)
    assert "bramble" in everything_stored()
    assert "Hidden in 2 passages" in post(desk, run, "correct", words="Bramble")
    assert "bramble" not in everything_stored().lower()
    page = desk.client(desk.viewer).get(desk.url("audit/")).text
    assert "<mark>🎉 As little [PERSON_3] knows, Legal owns contract review.</mark>" in page
    assert desk.statements(Run.objects.latest("pk")) == ["Contract review is owned by Legal."]
    assert verify(desk.module) is None


def test_a_restored_word_comes_back_and_is_extracted(desk):
    run = desk.say("Churn is tracked in Margaret.", "Write to margaret@example.com.")
    assert desk.statements(run) == []
    post(desk, run, "correct", words="margaret", restore="")
    assert desk.statements(Run.objects.latest("pk")) == ["The source of truth for Churn is Margaret."]
    assert "margaret@" not in everything_stored()
    assert "stays hidden" in post(desk, run, "correct", words="margaret@example.com", restore="")


def test_what_was_restored_is_kept_in_later_sources_of_that_level_or_above(desk):
    secret = desk.say("We booked Margaret Thornbury.", level=Sensitivity.CONFIDENTIAL)
    post(desk, secret, "correct", words="Margaret Thornbury", restore="")

    def is_shown(line, level):
        return "Margaret Thornbury" in desk.say(line, level=level).source.segments.get().text

    assert is_shown("Ask Margaret Thornbury.", Sensitivity.CONFIDENTIAL)
    assert not is_shown("Tell Margaret Thornbury.", Sensitivity.INTERNAL)
    desk.erase(secret.source)
    assert not is_shown("Call Margaret Thornbury.", Sensitivity.CONFIDENTIAL)


def test_only_the_uploader_and_stewards_see_the_speakers_names(desk):
    run = desk.say("Hello.", "Hello.", user=desk.contributor)
    address = desk.url(f"sources/{run.source_id}/speakers/")
    assert "Ottoline Farquhar" in desk.client(desk.contributor).get(address).text
    assert desk.client(desk.reviewer).get(address).status_code == 403


def test_a_role_stands_in_for_i_we_and_the_name_and_is_remembered(desk):
    run = desk.say("Lead routing is owned by my team. Bastian owns vendor onboarding.", "We use Coupa.")
    assert [each.diff for each in run.candidates.all()] == ["needs-info"] * 2
    assert desk.statements(name_speakers(desk, run, ["Sales ops"], ["Procurement"])) == [
        "Lead routing is owned by Sales ops.",
        "Vendor onboarding is owned by Procurement.",
        "Procurement uses Coupa.",
    ]
    assert not run.candidates.filter(state="pending").exists()
    assert desk.statements(desk.say("My team produces the pipeline report.")) == ["Sales ops produces Pipeline report."]
    assert "ottoline" not in everything_stored().lower()


def test_a_visitors_teams_are_cards_of_their_own(desk):
    desk.accept_cards([{"id": "r-p", "type": "role", "title": "Procurement"}])
    run = desk.say("Procurement uses Coupa.", "Procurement uses Ariba. Your legal team owns contract review.")
    assert desk.statements(name_speakers(desk, run, [], ["Buyer", "Fernhollow"])) == [
        "Contract review is owned by Legal.",
        "Procurement uses Coupa.",
        "Procurement (Fernhollow) uses Ariba.",
    ]


def test_a_numbered_speaker_is_not_remembered_and_a_person_can_be_forgotten(desk):
    name_speakers(desk, desk.extract("Speaker 1  0:01\nHello.\n\nAda Okoro  0:05\nHi.\n"), ["Legal"], ["Finance"])
    assert [(each.initials, each.role) for each in KnownPerson.objects.all()] == [("A. O.", "Finance")]
    desk.client(desk.steward).post(desk.url("people/"), {"name": "okoro, ADA"})
    assert not KnownPerson.objects.exists()
    assert "A. O." not in everything_stored()


def test_a_download_gives_the_file_as_it_came_and_is_logged(desk):
    run = desk.say("Hello.", name='a"\r\nb.vtt')
    reply = desk.client(desk.steward).post(desk.url(f"sources/{run.source_id}/original/"))
    assert (reply.content, reply["Content-Type"]) == (call("Hello.").encode(), "application/octet-stream")
    assert reply["Content-Disposition"].startswith("attachment")
    assert [(each.kind, each.user) for each in run.source.events.all()] == [("download", desk.steward)]


def test_an_original_is_deleted_after_the_retention_period_and_its_text_stays(desk):
    old, new = desk.say("Legal owns contract review."), desk.say("Hello.")
    Upload.objects.filter(source=old.source).update(stored="2001-01-01T00:00Z")
    erasure.expire_originals()
    assert (originals.exists(old.source), originals.speakers(old.source), originals.exists(new.source)) == (
        False,
        {},
        True,
    )
    old.candidates.update(state="superseded")
    post(desk, old, "again")
    assert desk.statements(Run.objects.latest("pk")) == ["Contract review is owned by Legal."]


def test_erasing_removes_the_words_keeps_the_facts_and_says_which_lost_their_evidence(desk):
    run = desk.say(
        "Frankly, Legal owns contract review.",
        "Finance produces the cash report.",
        "Tax uses Vertexa.",
        name="q3-offsite.vtt",
    )
    desk.decide(run, "1-2")
    desk.decide(desk.say("Finance produces the cash report."))
    page = post(desk, run, "erase")
    assert (page.count("Evidence lost"), page.count("Has other evidence")) == (1, 1)
    assert not [word for word in ("Frankly", "Vertexa", "offsite") if word in everything_stored()]
    assert not originals.exists(run.source)
    assert Candidate.objects.count() == 1
    assert len(desk.facts()) == 2
    assert verify(desk.module) is None
    client, card = (
        desk.client(desk.viewer),
        next(each for each in desk.access().snapshot().cards() if each.title == "Contract review"),
    )
    assert "Evidence lost" in client.get(desk.url("card/"), {"id": card.id}).text
    assert "The source has been erased." in client.get(desk.url("audit/")).text


def test_a_misread_file_can_be_read_in_another_way_until_something_is_decided(desk):
    run = desk.extract("Deal|Stage\nA|Open\nB|Won\n", name="deals.txt")
    post(desk, run, "reading", format="text")
    assert Upload.objects.get().format == "text"
    post(desk, run, "reading", format="csv", delimiter="|")
    desk.decide(Run.objects.get())
    assert "cannot change" in post(desk, run, "reading", format="text")


def test_erased_text_leaves_the_databases_files_with_the_hourly_tidying(committing_desk):
    def journal(mode=""):
        with connection.cursor() as cursor:
            return cursor.execute(f"PRAGMA journal_mode{mode and '='}{mode}").fetchall()[0][0]

    def is_in_a_file():
        files = (Path(f"{connection.settings_dict['NAME']}{end}") for end in ("", "-wal"))
        return any(b"Marzipan" in each.read_bytes() for each in files)

    is_embedded = connection.vendor == "sqlite"
    before = is_embedded and journal()
    if is_embedded:
        journal("WAL")
    erasure.erase(committing_desk.access(committing_desk.steward), committing_desk.say("Marzipan, then.").source)
    assert not is_embedded or is_in_a_file()
    tidy()
    assert "Marzipan" not in everything_stored()
    if is_embedded:
        assert not is_in_a_file()
        journal(before)


def test_a_role_is_offered_to_an_earlier_source_and_shown_beside_a_quote_that_names_the_person(desk):
    earlier, later = desk.say("Good morning.", "Hello."), desk.say("Bastian Nwosu owns claim triage.", "I do.")
    run = speakers.assign(desk.access(desk.steward), later.source, {"[PERSON_2]": StandIn("Intake")})
    assert "[PERSON_2] stands for Intake" in desk.page(f"runs/{pipeline.finished(run).pk}/")
    form = desk.client(desk.steward).get(desk.url(f"sources/{earlier.source_id}/speakers/")).text
    assert 'value="Intake"' in form
