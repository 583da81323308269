"""Their arguments are ids only, so the broker never holds a source's text."""

from celery import shared_task

from extraction import feeds, pipeline, runs
from extraction.candidates import rediffing
from extraction.models import Feed, Run
from extraction.runs import line
from ontology import jobs
from ontology.jobs import broker
from ontology.jobs.leases import Lease


@shared_task  # type: ignore[untyped-decorator]
def process_run(run_id: int) -> None:
    line.move_up(starting=run_id)
    work = jobs.work_if_room if runs.is_large(run_id) else jobs.work
    work(Lease(Run, run_id), pipeline.stages)


@shared_task  # type: ignore[untyped-decorator]
def look_at_feed(feed_id: int) -> None:
    jobs.work(Lease(Feed, feed_id), feeds.look)


@shared_task  # type: ignore[untyped-decorator]
def sweep() -> None:
    jobs.sweep(Run)
    line.move_up()
    feeds.sweep()
    # Large batches, and whatever a process that died after a promotion left undone.
    for module in rediffing.modules_behind():
        with broker.place_for_large_work() as is_free:
            rediffing.catch_up_or_leave_it(module, large_too=is_free)
