from celery import shared_task

from review.jobs import steps


@shared_task  # type: ignore[untyped-decorator]
def promote(job_id: int) -> None:
    """For every kind of job. Messages that wait in a broker know it by this name."""
    steps.carry_out(job_id)


@shared_task  # type: ignore[untyped-decorator]
def sweep() -> None:
    steps.sweep()
