"""A worker's hold on a run. It lapses unless it is renewed, and then the sweeper sends the run again."""

import datetime
import logging
import threading
import time
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field

from django.conf import settings
from django.db import DatabaseError, connection
from django.db.models import F, Q
from django.utils import timezone

from extraction.models import Run

LEASE = datetime.timedelta(seconds=settings.LEASE_SECONDS)
MOST_ATTEMPTS = 3

logger = logging.getLogger(__name__)


class Stopped(Exception):
    """The run was cancelled or discarded, or has passed to another worker."""


@dataclass
class Lease:
    """One worker's hold on a run."""

    run_id: int
    # Is told of each stage as it begins.
    announce: Callable[[str], None] = lambda stage: None
    worker: uuid.UUID = field(default_factory=uuid.uuid4)
    _reported: float = 0

    def take(self) -> bool:
        lapsed = Q(state=Run.State.RUNNING, due__lt=timezone.now(), attempts__lt=MOST_ATTEMPTS)
        free = Run.objects.filter(Q(state=Run.State.QUEUED) | lapsed, pk=self.run_id)
        taken = {"state": Run.State.RUNNING, "worker": self.worker, "due": timezone.now() + LEASE, "waiting": ""}
        return bool(free.update(**taken, attempts=F("attempts") + 1))

    def update(self, **fields: object) -> None:
        held = Run.objects.filter(pk=self.run_id, state=Run.State.RUNNING, worker=self.worker)
        if not held.update(**{"due": timezone.now() + LEASE, **fields}):
            raise Stopped

    def begin(self, stage: Run.Stage) -> None:
        self.update(stage=stage, percent=0)
        logger.info("Run %s: %s.", self.run_id, stage, extra={"run": self.run_id, "stage": stage})
        self.announce(stage)

    def progress(self, done: int, total: int) -> None:
        if time.monotonic() - self._reported > 0.5:
            self._reported = time.monotonic()
            self.update(percent=100 * done // max(total, 1))

    def wait(self, what: str) -> None:
        self.update(waiting=what)
        if what:
            self.announce(f"waiting for {what}")

    def end(self, state: Run.State, **fields: object) -> None:
        self.update(**ended(state), **fields)

    @contextmanager
    def kept_alive(self) -> Iterator[None]:
        """Renews the lease during steps that report no progress, such as waiting for a model."""
        over = threading.Event()

        def renew() -> None:
            while not over.wait(LEASE.total_seconds() / 3):
                with suppress(Stopped, DatabaseError):
                    self.update()
                connection.close()

        threading.Thread(target=renew, daemon=True).start()
        try:
            yield
        finally:
            over.set()


def ended(state: Run.State) -> dict[str, object]:
    return {"state": state, "worker": None, "due": None, "waiting": "", "finished": timezone.now()}
