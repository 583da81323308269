"""A large promotion, revert, removal, check or export is done by a worker, for the person who asked."""

import sys

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db.models import QuerySet

from extraction.models import Candidate
from extraction.sources import originals
from ontology.errors import Refusal
from ontology.jobs.leases import MOST_ATTEMPTS
from ontology.models import Fact, Membership, Module, Source, User
from review.audit import tallies
from review.changes import reverts
from review.exports import prepared
from review.jobs import dispatch, steps
from review.models import ReviewJob, Tally
from tests.desk import everything_stored

LONG_AGO = "2001-01-01T00:00Z"


@pytest.fixture(autouse=True)
def everything_is_large(monkeypatch):
    monkeypatch.setattr(dispatch, "LARGE", 0)


@pytest.fixture
def waiting(open_desk):
    run = open_desk.bring("a USES b\nb USES c")
    for _ in range(2):
        assert "Promoting a large batch" in open_desk.post(f"runs/{run.pk}/", pick="all", verdict="accept", seen=0)
    return ReviewJob.objects.get()


def test_the_worker_promotes_once_under_that_persons_name(open_desk, waiting):
    assert open_desk.facts() == []
    for _ in range(2):
        steps.carry_out(waiting.pk)
    assert (len(open_desk.facts()), open_desk.module.entries.get().user) == (2, open_desk.steward)
    for path in (f"jobs/{waiting.pk}/", f"promotions/{waiting.pk}/"):
        assert "Revision 1" in open_desk.page(path)
        assert open_desk.client(open_desk.reviewer).get(open_desk.url(path)).status_code == 404


def test_authority_is_checked_when_it_is_applied(open_desk, waiting):
    Membership.objects.filter(user=open_desk.steward).delete()
    steps.carry_out(waiting.pk)
    steps.sweep()
    job = ReviewJob.objects.get()
    assert (open_desk.facts(), "not a member" in job.error, job.arguments) == ([], True, {})


def test_it_waits_for_another_writer_and_gives_up_after_killing_three_workers(open_desk, waiting):
    Module.objects.update(writer="1" * 32, writer_until="2999-01-01T00:00Z")
    steps.carry_out(waiting.pk)
    assert dispatch.under_way(open_desk.module).get().attempts == 0
    ReviewJob.objects.update(state="running", due=LONG_AGO, attempts=MOST_ATTEMPTS)
    steps.sweep()
    assert "Nothing was promoted The worker stopped 3 times" in open_desk.page(f"jobs/{waiting.pk}/")


def test_a_revert_whose_worker_died_halfway_is_finished_by_the_next(open_desk, monkeypatch):
    open_desk.accept("a USES b")
    assert "Reverting a large promotion" in open_desk.post("audit/1/revert/", reason="Wrong file.")
    job = ReviewJob.objects.get()
    with monkeypatch.context() as patch:
        patch.setattr(reverts, "conclude", lambda *_: sys.exit())
        with pytest.raises(SystemExit):
            steps.carry_out(job.pk)
    assert open_desk.facts() == ["a uses b."]
    ReviewJob.objects.update(due=LONG_AGO)
    steps.carry_out(job.pk)
    assert (open_desk.facts(), Candidate.objects.filter(state="pending").count()) == ([], 0)
    assert "Revision 2" in open_desk.page(f"jobs/{job.pk}/")


@pytest.fixture
def in_batches(monkeypatch):
    monkeypatch.setattr(reverts, "CHUNK", 0)
    monkeypatch.setattr(tallies, "KEPT_FROM", 0)


@pytest.mark.parametrize("step", ["store", "show"])
def test_a_revert_that_was_cut_off_while_proposed_leaves_one_proposal(open_desk, in_batches, monkeypatch, step):
    open_desk.accept("a USES b")
    open_desk.post("audit/1/revert/", reason="Wrong file.")
    job = ReviewJob.objects.get()
    with monkeypatch.context() as patch:
        patch.setattr(reverts, step, lambda *_: sys.exit())
        with pytest.raises(SystemExit):
            steps.carry_out(job.pk)
    assert "Revert revision 1" not in open_desk.page("queue/")
    ReviewJob.objects.update(due=LONG_AGO)
    steps.carry_out(job.pk)
    assert (open_desk.facts(), open_desk.module.sources.count()) == ([], 2)
    assert [each.statement for each in Candidate.objects.filter(run__kind="manual")] == ["Revert revision 1."]


@pytest.mark.parametrize("attempts", [1, MOST_ATTEMPTS])
def test_a_job_that_was_cut_off_after_its_entry_still_leads_to_it(open_desk, waiting, monkeypatch, attempts):
    with monkeypatch.context() as patch:
        patch.setattr(tallies, "keep", lambda *_: sys.exit())
        with pytest.raises(SystemExit):
            steps.carry_out(waiting.pk)
    ReviewJob.objects.update(due=LONG_AGO, attempts=attempts)
    steps.sweep()
    steps.carry_out(waiting.pk)
    assert open_desk.page(f"jobs/{waiting.pk}/").startswith("Revision 1")


def test_a_second_proposal_to_revert_takes_the_place_of_the_first(open_desk):
    open_desk.accept("a USES b")
    open_desk.configure(decide_own_uploads=False)
    for reason in ("Wrong file.", "It is last week's."):
        open_desk.post("audit/1/revert/", reason=reason)
        steps.carry_out(ReviewJob.objects.latest("pk").pk)
    assert [each.state for each in Candidate.objects.filter(reverts=1).order_by("pk")] == ["superseded", "pending"]


def test_a_large_revert_that_waits_for_another_steward_is_never_split(open_desk, in_batches):
    open_desk.accept("a HAS colour: red\nb HAS colour: red")
    open_desk.accept("a HAS colour: red @ 0%\nb HAS colour: red @ 0%")
    open_desk.configure(decide_own_uploads=False)
    open_desk.post("audit/2/revert/", reason="Wrong file.")
    steps.carry_out(ReviewJob.objects.get().pk)
    revert = Candidate.objects.get(reverts=2)
    assert "Revert revision 2" in open_desk.page(f"queue/?at={revert.pk}")
    assert "Revert revision 2" in open_desk.page(f"runs/{revert.run_id}/")
    open_desk.configure(decide_own_uploads=True)
    open_desk.accept("a HAS colour: blue")
    assert [each.state for each in revert.run.candidates.all()] == ["superseded"]


@pytest.fixture
def reverting(open_desk, in_batches):
    """A revert that would bring "red" back, and that waits for another steward."""
    open_desk.accept("a HAS colour: red")
    open_desk.replace(open_desk.bring("a HAS colour: blue"))
    open_desk.configure(decide_own_uploads=False)
    open_desk.post("audit/2/revert/", reason="Wrong file.")
    steps.carry_out(ReviewJob.objects.get().pk)
    open_desk.configure(decide_own_uploads=True)
    return Candidate.objects.get(reverts=2)


def test_a_waiting_revert_does_not_bring_back_what_has_been_struck(open_desk, reverting):
    admin = User.objects.create(username="root", is_superuser=True)
    open_desk.post("audit/strike/", admin, fact=Fact.objects.get(value="red").pk)
    with pytest.raises(Refusal, match="Propose the revert afresh"):
        open_desk.decide(reverting.run, 1)


def test_a_waiting_reverts_reason_rises_with_its_facts(open_desk, reverting):
    open_desk.post(f"sources/{Fact.objects.get(value='blue').decision.source_id}/raise/", level=3)
    assert Source.objects.get(pk=reverting.run.source_id).sensitivity == 3


def test_a_revert_that_failed_unseen_leaves_nothing_behind(open_desk, in_batches, monkeypatch):
    open_desk.accept("a USES b")
    open_desk.post("audit/1/revert/", reason="Wrong file.")
    monkeypatch.setattr(reverts, "show", lambda *_: 1 / 0)
    steps.carry_out(ReviewJob.objects.get().pk)
    assert Candidate.objects.filter(reverts=1).exists()
    steps.sweep()
    assert "Wrong file" not in everything_stored()
    assert not Candidate.objects.filter(reverts=1).exists()


def test_a_large_entry_is_counted_beforehand_until_something_is_raised(open_desk, in_batches, waiting):
    steps.carry_out(waiting.pk)
    assert sorted(Tally.objects.values_list("clearance", flat=True)) == [1, 2, 3]
    Tally.objects.update(figures=Tally.objects.first().figures | {"orphans": [70, 71]})
    assert "70 → 71" in open_desk.page("audit/1/")
    open_desk.post(f"sources/{open_desk.module.sources.get().pk}/raise/", level=2)
    assert "0 → 0" in open_desk.page("audit/1/")
    tallies.keep(open_desk.module)
    assert Tally.objects.get(clearance=3).figures["orphans"] == [0, 0]


def test_a_removal_waits_without_the_name_in_the_database_and_leaves_it_nowhere(desk):
    admin = User.objects.create(username="root", is_superuser=True)
    source = desk.say("Hello.", "Morning.").source
    asked = {"spellings": "Ottoline Farquhar", "remove": "", "sources": [source.pk]}
    assert "Waiting for a worker" in desk.post("people/remove/", admin, **asked)
    assert "farquhar" not in everything_stored().lower()
    job = ReviewJob.objects.get()
    steps.carry_out(job.pk)
    page = desk.page(f"jobs/{job.pk}/", admin)
    assert ("The person is removed" in page, "The ledger verifies" in page) == (True, True)
    assert source.segments.first().text == "[REMOVED]"
    assert not (originals.folder() / job.arguments["spellings"]).exists()


@pytest.fixture
def accepted(open_desk):
    return open_desk.accept("a USES b")


def test_a_large_ledger_is_verified_by_a_worker_against_the_checkpoint(open_desk, accepted):
    true = open_desk.client(open_desk.steward).get(open_desk.url("audit/checkpoint.json")).content
    for saved, outcome in (
        (true, "true to your checkpoint of revision 1"),
        (true.replace(b": 1", b": 2"), "does not verify"),
    ):
        assert "Waiting for a worker" in open_desk.post("audit/verify/", checkpoint=SimpleUploadedFile("c.json", saved))
        steps.carry_out((job := ReviewJob.objects.latest("pk")).pk)
        assert outcome in open_desk.page(f"jobs/{job.pk}/")


@pytest.fixture
def exported(open_desk, accepted):
    assert "Making an export" in open_desk.post("exchange/", open_desk.viewer, format="cave", ceiling=1)
    steps.carry_out((job := ReviewJob.objects.get()).pk)
    return f"jobs/{job.pk}/"


def test_a_large_export_is_made_by_a_worker_for_its_asker_and_expires(open_desk, exported, monkeypatch):
    assert "Download notes.cave" in open_desk.page(exported, open_desk.viewer)
    address = open_desk.url(f"{exported}?download")
    assert open_desk.client(open_desk.viewer).get(address).getvalue().decode() == open_desk.export("cave")
    assert open_desk.client(open_desk.steward).get(address).status_code == 404
    monkeypatch.setattr(prepared, "KEPT_SECONDS", -1)
    prepared.expire()
    assert "is gone" in open_desk.page(f"{exported}?download", open_desk.viewer)


@pytest.mark.parametrize("change", ["raise", "erase", "clearance"])
def test_a_waiting_export_is_refused_once_its_asker_may_see_less(open_desk, exported, change):
    if change == "clearance":
        Membership.objects.filter(user=open_desk.viewer).update(clearance=0)
    else:
        open_desk.post(f"sources/{open_desk.module.sources.get().pk}/{change}/", level=3)
    assert "Export again" in open_desk.page(f"{exported}?download", open_desk.viewer)


def test_an_export_keeps_no_cursor_open_while_it_works(open_desk, accepted, monkeypatch):
    """On SQLite an open cursor stops every writer, and a waiting writer stops every page."""
    real = QuerySet.iterator

    def only_keys(rows, *arguments, **options):
        assert rows._fields == ("pk",)
        return real(rows, *arguments, **options)

    monkeypatch.setattr(QuerySet, "iterator", only_keys)
    assert "a USES b" in open_desk.export("cave")
    assert b"a uses b" in open_desk.client(open_desk.steward).get(open_desk.url("audit/?csv=1")).getvalue()


def test_a_search_for_a_person_is_kept_outside_the_database_until_they_are_removed(desk):
    admin = User.objects.create(username="root", is_superuser=True)
    source = desk.say("Hello.", "Morning.").source
    assert "Searching for a person" in desk.post("people/remove/", admin, spellings="Ottoline Farquhar")
    steps.carry_out((job := ReviewJob.objects.get()).pk)
    assert "farquhar" not in everything_stored().lower()
    kept = originals.folder() / ReviewJob.objects.get().outcome["report"]
    assert (kept.exists(), kept in originals.worth_a_backup()) == (True, False)
    assert "no such page" in desk.page(f"jobs/{job.pk}/")
    form = desk.tree(f"jobs/{job.pk}/", admin).forms[-1]
    assert (form.action, dict(form.form_values())["sources"]) == (desk.url("people/remove/"), str(source.pk))

    desk.post("people/remove/", admin, remove="", **dict(form.form_values()))
    steps.carry_out(ReviewJob.objects.latest("pk").pk)
    assert not kept.exists()
    assert "no longer kept" in desk.page(f"jobs/{job.pk}/", admin)


def test_an_erasure_drops_the_searches_that_may_quote_the_source(desk):
    admin = User.objects.create(username="root", is_superuser=True)
    source = desk.say("Hello.", "Morning.").source
    desk.post("people/remove/", admin, spellings="Ottoline Farquhar")
    steps.carry_out((job := ReviewJob.objects.get()).pk)
    desk.post(f"sources/{source.pk}/erase/")
    assert "no longer kept" in desk.page(f"jobs/{job.pk}/", admin)
