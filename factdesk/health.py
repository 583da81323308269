"""Whether the parts of an installation are alive, for probes and for people."""

import datetime
import errno
import socket
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress

from django.db import Error, InterfaceError, OperationalError, connection
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils import timezone

from extraction.runs import LEASE
from factdesk.middleware import Handler
from factdesk.models import Heartbeat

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


def probes(get_response: Handler) -> Handler:
    """First in line, since a probe comes over plain HTTP and by any host name."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.path == "/health/live":
            return JsonResponse({"web": True})
        if request.path != "/health/ready":
            return get_response(request)
        try:
            missing = silent()
        except Error:
            return JsonResponse({"database": False}, status=503)
        # Without a worker, pages still work and uploads wait.
        return JsonResponse({"database": True, **{part: part not in missing for part in PARTS}})

    return middleware


def server_error(request: HttpRequest) -> HttpResponse:
    error = sys.exception()
    if getattr(error, "errno", None) == errno.ENOSPC or isinstance(error, OperationalError | InterfaceError):
        message = "Factdesk cannot reach its database, or its disk is full. Nothing was half done. Try again shortly."
        return HttpResponse(
            render_to_string("refusal.html", {"title": "Not available", "message": message}), status=503
        )
    return HttpResponse(render_to_string("500.html"), status=500)
