"""Their arguments are ids only, so the broker never holds a source's text."""

from celery import shared_task

from extraction import pipeline, runs
from ontology.jobs import broker


@shared_task  # type: ignore[untyped-decorator]
def process_run(run_id: int) -> None:
    if not runs.is_large(run_id):
        pipeline.process(run_id)
        return
    with broker.place_for_large_work() as free:
        (pipeline.process if free else runs.put_off)(run_id)
    if free:
        # The next large one need not wait for the scheduler.
        runs.sweep()


@shared_task  # type: ignore[untyped-decorator]
def sweep() -> None:
    runs.sweep()
