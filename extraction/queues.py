"""Tells the workers that a row has work due. The row is the truth, so a message may be lost or doubled."""

import logging

from celery import current_app
from django.db import transaction

logger = logging.getLogger(__name__)


def send(task: str, pk: int) -> None:
    def now() -> None:
        try:
            current_app.send_task(task, [pk], retry=False)
        except Exception:
            logger.warning("%s for %s could not be queued now. The sweeper will send it.", task, pk, exc_info=True)

    transaction.on_commit(now)
