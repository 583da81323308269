from celery import shared_task

from review import promotions


@shared_task  # type: ignore[untyped-decorator]
def promote(promotion_id: int) -> None:
    promotions.carry_out(promotion_id)


@shared_task  # type: ignore[untyped-decorator]
def sweep() -> None:
    promotions.sweep()
