"""Tells the workers that a row has work due. The row is the truth, so a message may be lost or doubled."""

import logging
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from celery import current_app
from django.conf import settings
from django.db import transaction
from filelock import FileLock, Timeout

from ontology.storage.digests import digest_of

logger = logging.getLogger(__name__)


def send(task: str, pk: int) -> None:
    def now() -> None:
        try:
            # One try, so that an upload does not wait for a broker that is down.
            with current_app.connection_for_write() as connection:
                connection.ensure_connection(max_retries=0)
                current_app.send_task(task, [pk], retry=False, connection=connection)
        except Exception as error:
            logger.warning("%s for %s is left to the sweeper (%s).", task, pk, type(error).__name__)

    transaction.on_commit(now)


@contextmanager
def place_for_large_work() -> Iterator[bool]:
    """One process of each worker stays free for small sources. A lock ends with its process, however that ends."""
    worker = f"{os.getuid()}-{os.getppid()}-{digest_of(str(settings.HOME))[:8]}"
    for number in range(max(1, settings.WORKERS - 1)):
        lock = FileLock(Path(tempfile.gettempdir()) / f"factdesk-{worker}-{number}.lock")
        try:
            lock.acquire(blocking=False)
        except Timeout:
            continue
        try:
            yield True
        finally:
            lock.release()
        return
    yield False
