"""Their arguments are ids only, so the broker never holds a source's text."""

from celery import shared_task

from extraction import pipeline, runs


@shared_task  # type: ignore[untyped-decorator]
def process_run(run_id: int) -> None:
    pipeline.process(run_id)


@shared_task  # type: ignore[untyped-decorator]
def sweep() -> None:
    runs.sweep()
