"""Whether the parts of an installation are alive, for probes and for people."""

import datetime
import socket
import threading
import time
from collections.abc import Callable
from contextlib import suppress

from django.db import Error, connection
from django.http import HttpRequest
from django.utils import timezone

from factdesk.models import Heartbeat
from ontology.jobs.leases import LEASE

PARTS = ("worker", "scheduler")


def report(part: str) -> None:
    Heartbeat.objects.update_or_create(part=part, host=socket.gethostname(), defaults={"seen": timezone.now()})


def keep_reporting(part: str) -> None:
    def beat() -> None:
        while True:
            with suppress(Error):
                report(part)
            # A worker's children are forked, and must not inherit it.
            connection.close()
            time.sleep(LEASE.total_seconds() / 3)

    threading.Thread(target=beat, daemon=True).start()


def silent(*, here: bool = False) -> list[str]:
    recent = Heartbeat.objects.filter(seen__gt=timezone.now() - LEASE)
    alive = set((recent.filter(host=socket.gethostname()) if here else recent).values_list("part", flat=True))
    return [part for part in PARTS if part not in alive]


def forget_the_long_silent() -> None:
    Heartbeat.objects.filter(seen__lt=timezone.now() - datetime.timedelta(1)).delete()


def context(request: HttpRequest) -> dict[str, Callable[[], list[str]]]:
    return {"silent_parts": silent}
