"""A worker's hold on a job. It lapses unless it is renewed, and then the sweeper sends the job again."""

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

from ontology.models import BackgroundJob

LEASE = datetime.timedelta(seconds=settings.LEASE_SECONDS)
MOST_ATTEMPTS = 3
State = BackgroundJob.State

logger = logging.getLogger(__name__)


class Stopped(Exception):
    """The job was cancelled or deleted, or has passed to another worker."""


@dataclass
class Lease:
    model: type[BackgroundJob]
    pk: int
    # Is told of each stage as it begins.
    announce: Callable[[str], None] = lambda stage: None
    worker: uuid.UUID = field(default_factory=uuid.uuid4)
    _reported: float = 0

    def __str__(self) -> str:
        return f"{self.model.__name__} {self.pk}"

    @property
    def for_the_log(self) -> dict[str, object]:
        return {self.model.__name__.lower(): self.pk}

    def take(self) -> bool:
        lapsed = Q(state=State.RUNNING, due__lt=timezone.now(), attempts__lt=MOST_ATTEMPTS)
        free = self.model._default_manager.filter(Q(state=State.QUEUED) | lapsed, pk=self.pk)
        taken = {"state": State.RUNNING, "worker": self.worker, "due": timezone.now() + LEASE, "waiting": ""}
        return bool(free.update(**taken, attempts=F("attempts") + 1))

    def update(self, **fields: object) -> None:
        held = self.model._default_manager.filter(pk=self.pk, state=State.RUNNING, worker=self.worker)
        if not held.update(**{"due": timezone.now() + LEASE, **fields}):
            raise Stopped

    def begin(self, stage: str) -> None:
        self.update(stage=stage, percent=0)
        logger.info("%s: %s.", self, stage, extra=self.for_the_log | {"stage": stage})
        self.announce(stage)

    def progress(self, done: int, total: int) -> None:
        if time.monotonic() - self._reported > 0.5:
            self._reported = time.monotonic()
            self.update(percent=min(100, 100 * done // max(total, 1)))

    def wait(self, what: str) -> None:
        self.update(waiting=what)
        if what:
            self.announce(f"waiting for {what}")

    def give_back(self) -> None:
        """For a moment. It does not count as an attempt."""
        self.update(state=State.QUEUED, worker=None, due=timezone.now() + LEASE / 9, attempts=F("attempts") - 1)

    def end(self, state: State, **fields: object) -> None:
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


def ended(state: State) -> dict[str, object]:
    return {"state": state, "worker": None, "due": None, "waiting": "", "finished": timezone.now()}
