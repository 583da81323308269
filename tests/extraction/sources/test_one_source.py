"""An upload, what was mapped from it and what was said about it go together, and no one's work is lost."""

import datetime
import threading

import pytest
from django.db import connection

from extraction.extractors.interface import StandIn
from extraction.models import Candidate, Run, Upload
from extraction.privacy import labels
from extraction.sources import originals, speakers
from extraction.tables.spec import Spec
from ontology.models import Source
from review.audit.verification import verify_all
from tests.desk import everything_stored
from tests.extraction.tables.test_profiles_and_pages import correct, table_of, work_off

DEALS = "id,Deal Name,Stage\n1,Kiln refit,Offer\n2,Glaze line for Perpetua Oyelaran,Won\n"
TITLED = Spec("deals", "?id HAS title: ?Deal_Name\n?id HAS stage: ?Stage", "id", {"id": "deal/"})


def mapped(desk, text=DEALS, **options):
    upload = desk.extract(text, name="deals.csv", **options)
    table_of(desk, upload, desk.steward).run(TITLED)
    return upload, work_off()


def act(desk, run, action, user=None, **form):
    said = desk.post(f"sources/{run.source_id}/{action}/", user, **form)
    if Run.objects.filter(state="queued").exists():
        work_off()
    return said


def texts(run):
    return [Upload.objects.get(source=run.source).name, *run.source.segments.values_list("text", flat=True)]


def test_a_mapping_shows_nothing_that_its_upload_hides(open_desk):
    upload = open_desk.extract(DEALS, name="deals.csv")
    act(open_desk, upload, "correct", words="Kiln refit", hide="words")
    table_of(open_desk, upload).run(TITLED)
    open_desk.decide(work_off())
    assert open_desk.titles() == ["Glaze line for [hidden]", "[hidden]"]
    assert [word for word in ("Kiln", "Oyelaran") if word in everything_stored()] == []


@pytest.mark.parametrize(("action", "form"), [("correct", {"words": "Kiln refit"}), ("discard", {}), ("erase", {})])
def test_what_is_done_to_an_upload_reaches_what_was_mapped_from_it(open_desk, action, form):
    upload, batch = mapped(open_desk)
    act(open_desk, upload, action, **form)
    assert not Candidate.objects.filter(run=batch.pk, state="pending").exists()
    assert "Kiln" not in everything_stored()


def test_hiding_after_a_promotion_says_which_cards_keep_the_words_and_still_verifies(open_desk):
    upload, batch = mapped(open_desk)
    open_desk.decide(batch)
    assert "a site admin strikes them: Kiln refit" in act(open_desk, upload, "correct", words="Kiln refit")
    assert "Kiln" not in " ".join(texts(batch))
    assert verify_all()[1] == []


def test_the_next_export_warns_before_it_shows_what_was_hidden(open_desk):
    upload = open_desk.extract(DEALS, name="deals.csv")
    act(open_desk, upload, "correct", words="Kiln refit", hide="words")
    table_of(open_desk, upload).run(TITLED)
    open_desk.decide(work_off())
    _, batch = mapped(open_desk, DEALS.replace("Offer", "Won"))
    assert "In 1 record, this export shows words that were hidden" in open_desk.page(f"runs/{batch.pk}/")
    assert open_desk.decide(batch) is None


def test_erasing_an_upload_names_the_facts_that_were_mapped_from_it_and_is_one_event(open_desk):
    upload, batch = mapped(open_desk)
    open_desk.decide(batch)
    assert "2 accepted facts will stay" in open_desk.page(f"sources/{upload.source_id}/")
    assert act(open_desk, upload, "erase").count("Evidence lost") == 2
    assert open_desk.module.events.filter(kind="erase").count() == 1


def test_a_column_marked_personal_withdraws_the_batch_that_would_promote_it(open_desk):
    upload, batch = mapped(open_desk)
    correct(open_desk, upload, "Deal Name", "personal", open_desk.steward)
    work_off()
    assert not batch.candidates.filter(state="pending").exists()
    assert "Kiln" not in everything_stored()


def test_sources_has_one_row_for_a_file_however_often_it_ran(open_desk):
    upload, _ = mapped(open_desk)
    act(open_desk, upload, "again")
    assert open_desk.page("sources/").count("deals.csv") == 1


def test_a_table_whose_file_has_expired_says_why_it_cannot_be_mapped(open_desk):
    upload = open_desk.extract(DEALS, name="deals.csv")
    originals.remove(upload.source)
    Upload.objects.update(stored=None)
    assert not open_desk.tree(f"runs/{upload.pk}/").xpath("//a[contains(@href, '/mapping/')]")
    assert "has been deleted" in open_desk.page(f"sources/{upload.source_id}/tables/0/mapping/")


def test_hidden_words_are_no_person_and_restoring_undoes_exactly_that(desk):
    run = desk.say("The Price list is new. Price matters, and so does the list.", name="Price list.vtt")
    before = texts(run)
    act(desk, run, "correct", words="Price list", hide="words")
    assert texts(run) == ["[HIDDEN].vtt", "The [HIDDEN] is new. Price matters, and so does the list."]
    act(desk, run, "correct", words="Price list", restore="")
    assert texts(run) == before


def test_restoring_a_name_brings_back_its_parts(desk):
    run = desk.say("The price list is new. Price matters.", name="Price list.vtt")
    before = texts(run)
    act(desk, run, "correct", words="Price list", hide="person")
    assert "Price" not in " ".join(texts(run))
    act(desk, run, "correct", words="Price list", restore="")
    assert texts(run) == before


@pytest.mark.parametrize("name", ["OttolineFarquhar.vtt", "call_farquhar_q3.vtt", "ottolinefarquhar-1on1.vtt"])
def test_a_speakers_name_leaves_the_files_name(desk, name):
    assert "farquhar" not in texts(desk.say("Hello.", name=name))[0].lower()


@pytest.mark.parametrize(
    ("path", "shown"),
    [
        ("people/ada-okoro.md", "people/[NAME].md"),
        ("MariaLopezCall.cave", "[NAME]Call.cave"),
        ("terms/grace-period.md", "terms/grace-period.md"),
        ("what will change.md", "what will change.md"),
    ],
)
def test_a_path_loses_a_full_name_and_keeps_ordinary_words(path, shown):
    assert labels.without_names(path) == shown


def test_an_imports_locators_hold_no_name(open_desk):
    open_desk.bring({"from/maria-lopez.cave": "billing USES postgres"})
    assert "lopez" not in everything_stored().lower()


def test_a_name_given_as_a_role_is_refused_or_warned_of(desk):
    run = desk.say("Hello.", "Hello.")
    row = run.source.upload.speakers.order_by("first")[0]
    assert "is a speaker's name" in act(desk, run, "speakers", **{f"{row.pk}-role": "Bastian Nwosu"})
    assert "may be a person's name" in act(desk, run, "speakers", **{f"{row.pk}-role": "Maria Lopez"})


def test_a_role_given_in_a_discarded_meeting_is_no_longer_used(desk, dictated):
    first = desk.say("Hello.")
    speakers.assign(desk.access(desk.steward), first.source, {"[PERSON_1]": StandIn("Treasury")})
    second = desk.say("Good morning.")
    act(desk, first, "discard")
    assert "Treasury" not in everything_stored()
    assert second.source.upload.speakers.get().role == ""


def test_reading_again_asks_before_it_removes_a_colleagues_work(desk, dictated):
    run = desk.say("Billing (process) is owned by Legal.")
    desk.mark(run.candidates.get(), user=desk.reviewer)
    assert "1 candidate with a reviewer's mark or edit" in act(desk, run, "reading", format="text")
    assert Run.objects.get() == run
    act(desk, run, "reading", format="text", sure="")
    assert Upload.objects.get().format == "text"


def test_restored_words_stay_when_a_source_is_read_again(desk):
    run = desk.extract("Churn is tracked in Margaret.\n", name="notes.txt")
    act(desk, run, "correct", words="Margaret", restore="")
    act(desk, run, "reading", format="markdown")
    assert texts(run)[1] == "Churn is tracked in Margaret."


def export(desk, month, stage):
    text = f"id,Deal Name,Stage\n1,Kiln refit,{stage}\n2,Wheel care,Due\n"
    upload = desk.extract(text, name="deals.csv", user=desk.steward, date=datetime.date(2025, month, 1))
    if not desk.module.mappings.exists():
        table = table_of(desk, upload, desk.steward)
        table.save(TITLED)
        table.run(TITLED)
    return work_off()


def test_an_older_export_does_not_replace_a_newer_one_that_waits(open_desk):
    december, november = export(open_desk, 12, "Won"), export(open_desk, 11, "Offer")
    assert [run.candidates.get().state for run in (december, november)] == ["pending", "superseded"]
    assert "waits for a decision" in open_desk.page(f"runs/{november.pk}/")


def test_an_export_that_gave_way_comes_back_when_it_is_uploaded_again(open_desk):
    export(open_desk, 11, "Offer")
    december = export(open_desk, 12, "Won")
    act(open_desk, december, "discard")
    assert export(open_desk, 11, "Offer").candidates.get().state == "pending"


def test_an_export_older_than_an_accepted_one_is_no_routine_change(open_desk):
    open_desk.decide(export(open_desk, 12, "Won"))
    october = export(open_desk, 10, "Offer")
    assert "would put older values back" in open_desk.page(f"runs/{october.pk}/")
    assert open_desk.decide(october) is None
    assert open_desk.ask("deal/1 HAS stage: ?stage") == ["Won"]


@pytest.mark.parametrize("action", ["again", "original", "propose"])
def test_discarding_at_the_same_moment_as_another_action_breaks_neither(committing_desk, dictated, action):
    desk, statuses = committing_desk, []
    claim = {"subject": "Billing", "subject_type": "process", "predicate": "cadence", "object": "weekly"}

    def send(client, url, ready):
        ready.wait()
        statuses.append(client.post(url, claim).status_code)
        connection.close()

    for turn in range(6):
        source, ready = desk.say(f"Billing is weekly, take {turn}.").source_id, threading.Barrier(2)
        urls = (desk.url(f"sources/{source}/{path}/") for path in ("discard", action))
        threads = [threading.Thread(target=send, args=(desk.client(desk.steward), url, ready)) for url in urls]
        for thread in threads:
            thread.start()
        for thread in threads:
            thread.join()
    assert (len(statuses), max(statuses) < 500) == (12, True)
    assert not Source.objects.filter(erased=None).exists()


@pytest.mark.parametrize(
    ("table", "key"),
    [
        (
            "Id,IsDeleted,Name,StageName,CreatedById,SystemModstamp\n"
            "0065g00000Xy001AAB,false,Fleet order 1,Won,0055g00000Ab001AAB,2026-01-02\n"
            "0065g00000Xy002AAB,false,Fleet order 2,Lost,0055g00000Ab001AAB,2026-01-03\n",
            "Id",
        ),
        (
            "Account Name,Opportunity Name,Stage\nFernhollow,Fleet order 1,Won\nMarlpit,Fleet order 2,Lost\n",
            "Opportunity Name",
        ),
    ],
)
def test_a_salesforce_export_gets_a_key_and_none_of_the_systems_own_columns(open_desk, table, key):
    mapping = table_of(open_desk, open_desk.extract(table, name="opportunities.csv")).suggested()
    assert mapping.key == key
    assert not mapping.variables & {"IsDeleted", "CreatedById", "SystemModstamp"}
