"""Rule 7: the database knows what work is due, and nothing fails in silence."""

import errno
import os

import pytest
from celery import current_app

from extraction import pipeline, runs
from extraction.extractors import local
from extraction.models import Run
from extraction.sources import originals, uploads
from factdesk.installation.logs import WithoutText
from ontology import jobs
from ontology.errors import NotAllowed, Refusal
from ontology.jobs import leases
from ontology.models import Role
from tests.desk import call, everything_stored

CALL = call("Legal owns contract review.")
LONG_AGO = "2001-01-01T00:00Z"


@pytest.fixture
def sent(monkeypatch):
    ids = []
    monkeypatch.setattr(current_app._get_current_object(), "send_task", lambda name, args, **_: ids.extend(args))
    return ids


def test_a_task_that_arrives_twice_makes_one_set_of_candidates(desk):
    run = desk.extract(CALL)
    pipeline.process(run.pk)
    assert run.candidates.count() == 1


def test_the_sweeper_sends_a_run_whose_message_was_lost(committing_desk, sent):
    run = committing_desk.upload(CALL)
    jobs.sweep(Run)
    assert sent == []
    Run.objects.update(due=LONG_AGO)
    jobs.sweep(Run)
    assert sent == [run.pk]


def test_an_upload_is_kept_when_the_broker_is_down(committing_desk, monkeypatch):
    monkeypatch.setattr(current_app._get_current_object(), "send_task", lambda *_, **__: 1 / 0)
    source = committing_desk.extract(CALL).source
    assert runs.start(committing_desk.access(), source).state == "queued"


def test_a_dead_workers_run_passes_to_another_and_the_first_cannot_finish_it(desk):
    run = desk.upload(CALL)
    first = leases.Lease(Run, run.pk)
    assert first.take()
    assert not leases.Lease(Run, run.pk).take()
    Run.objects.update(due=LONG_AGO)
    pipeline.process(run.pk)
    with pytest.raises(leases.Stopped):
        first.end(Run.State.FAILED)
    assert Run.objects.get().state == "done"


def test_a_file_that_keeps_killing_its_worker_fails_visibly(desk):
    run = desk.upload(CALL)
    for _ in range(leases.MOST_ATTEMPTS):
        assert leases.Lease(Run, run.pk).take()
        Run.objects.update(due=LONG_AGO)
        jobs.sweep(Run)
    run.refresh_from_db()
    assert (run.state, "stopped 3 times" in run.error) == ("failed", True)


def test_a_failed_run_says_why_without_quoting_the_source_and_can_be_retried(desk, monkeypatch, caplog):
    def fail(job):
        raise ValueError(job.segments[0].text)

    with monkeypatch.context() as patch:
        patch.setattr(local, "extract", fail)
        run = desk.extract(CALL)
    assert (run.state, run.stage, "ValueError" in run.error) == ("failed", "extract", True)
    caplog.records[0].exc_text = None
    assert "contract review" not in run.error + WithoutText().format(caplog.records[0])
    runs.retry(desk.access(), run)
    pipeline.process(run.pk)
    assert run.candidates.count() == 1


def test_a_permission_error_is_named_at_once_and_a_full_disk_is_tried_again(desk, monkeypatch):
    def refuse(source):
        raise OSError(number, os.strerror(number), "/data/originals/1")

    monkeypatch.setattr(originals, "load", refuse)
    number, run = errno.EACCES, desk.upload(CALL)
    pipeline.process(run.pk)
    run.refresh_from_db()
    assert (run.state, run.attempts, "“Permission denied” for /data/originals/1" in run.error) == ("failed", 1, True)

    number = errno.ENOSPC
    runs.retry(desk.access(), run)
    with pytest.raises(OSError, match="No space"):
        pipeline.process(run.pk)
    assert Run.objects.get().state == "running"


def test_a_skipped_cue_is_reported(desk):
    run = desk.extract(CALL + "\n00:xx --> later\nLost words.\n")
    assert "skipped" in run.warnings[0]
    assert run.candidates.count() == 1


def test_cancelling_stops_a_run_under_way(desk):
    run = desk.upload(CALL)
    pipeline.process(run.pk, lambda stage: stage == "extract" and runs.cancel(desk.access(), run))
    assert (Run.objects.get().state, run.candidates.count()) == ("cancelled", 0)


def test_discarding_removes_the_file_and_all_its_text(committing_desk):
    desk = committing_desk
    run = desk.extract(CALL, user=desk.contributor)
    with pytest.raises(NotAllowed):
        uploads.discard(desk.access(desk.member(Role.CONTRIBUTOR, name="colleague")), run.source)
    uploads.discard(desk.access(desk.contributor), run.source)
    assert "ontract review" not in everything_stored()
    with pytest.raises(Refusal):
        originals.load(run.source)


def test_a_source_that_decisions_rest_on_stays_as_it_is(desk):
    run = desk.extract(CALL)
    desk.decide(run)
    with pytest.raises(Refusal, match="cannot be discarded"):
        uploads.discard(desk.access(desk.steward), run.source)
    with pytest.raises(Refusal, match="no longer change"):
        uploads.correct(desk.access(desk.steward), run.source, date="2020-01-01", source_class=0)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("Weekly sync, 3 March 2025\n\nLegal owns contract review.", "Said on 3 Mar 2025 ·"),
        ("The lease began on 3 March 2025.\n\nLegal owns contract review.", "(the day of upload)"),
    ],
)
def test_notes_are_dated_by_their_title_or_said_to_be_dated_by_their_upload(desk, text, said):
    assert said in desk.page(f"runs/{desk.extract(text, name='notes.txt').pk}/")


def test_a_cancelled_run_that_a_later_one_replaced_adds_nothing_when_it_is_retried(desk, dictated):
    first = desk.upload("Billing (process) is owned by Legal.", name="page.md")
    runs.cancel(desk.access(), first)
    desk.decide(pipeline.finished(runs.again(desk.access(), first.source)))
    assert "Retry" not in desk.page(f"runs/{first.pk}/")
    runs.retry(desk.access(), first)
    assert not pipeline.finished(first).candidates.exists()
