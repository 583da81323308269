from celery import shared_task

from ontology import jobs
from ontology.jobs.leases import Lease
from review.jobs import steps
from review.models import Delivery
from review.team import outlets, rounds


@shared_task  # type: ignore[untyped-decorator]
def promote(job_id: int) -> None:
    """For every kind of job. Messages that wait in a broker know it by this name."""
    steps.carry_out(job_id)


@shared_task  # type: ignore[untyped-decorator]
def sweep() -> None:
    steps.sweep()
    jobs.sweep(Delivery)
    rounds.make()


@shared_task  # type: ignore[untyped-decorator]
def deliver(delivery_id: int) -> None:
    jobs.work(Lease(Delivery, delivery_id), outlets.deliver)
