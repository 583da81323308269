from celery import shared_task

from ontology.jobs import broker
from review.jobs import promotions


@shared_task  # type: ignore[untyped-decorator]
def promote(promotion_id: int) -> None:
    with broker.place_for_large_work() as free:
        if free:
            promotions.carry_out(promotion_id)


@shared_task  # type: ignore[untyped-decorator]
def sweep() -> None:
    promotions.sweep()
