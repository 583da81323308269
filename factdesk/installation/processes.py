"""Starts the web server, the worker and the scheduler, restarts one that dies, and stops them together."""

import ctypes
import errno
import http.client
import os
import signal
import socket
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from django.conf import settings
from filelock import FileLock, Timeout

from factdesk.celery import app
from ontology.errors import Refusal

USUAL_PORTS = range(8000, 8020)
GRACE_SECONDS = 3
# A part that dies sooner than this after starting would only die again.
SETTLED_SECONDS = 20
_PR_SET_PDEATHSIG = 1


def command(part: str, listener: socket.socket | None = None) -> list[str]:
    # -P keeps the current folder, which may hold anything, off the import path.
    python = [sys.executable, "-P", "-m"]
    if listener and part == "web":
        options = ["--config", "python:factdesk.installation.web_server"]
        return [*python, "gunicorn", "factdesk.wsgi", "--bind", f"fd://{listener.fileno()}", *options]
    celery = [*python, "celery", "--quiet", "--app", "factdesk.celery"]
    if part == "scheduler":
        return [*celery, "beat"]
    workers = str(settings.WORKERS)
    quiet = ["--without-mingle", "--without-gossip", "--without-heartbeat"]
    return [*celery, "worker", "--concurrency", workers, *quiet]


def make_queue() -> None:
    """The embedded broker makes its tables and its queue at first use, which fails if two processes do so at once."""
    if settings.CELERY_BROKER_URL.startswith("sqla"):
        with FileLock(settings.HOME / "broker.lock"), app.connection_for_write() as broker:
            broker.default_channel.queue_declare(app.conf.task_default_queue)


def listening(host: str, port: int | None) -> socket.socket:
    """The socket is opened here, so that a busy port is reported before anything starts."""
    for each in USUAL_PORTS if port is None else [port]:
        try:
            return socket.create_server((host, each), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
        except OSError as error:
            if error.errno != errno.EADDRINUSE:
                raise Refusal(f"Factdesk cannot listen on {host}, port {each}: {error.strerror}.") from error
    raise Refusal(f"Port {port or USUAL_PORTS[0]} is in use. Choose another with --port.")


def supervise(parts: list[str], listener: socket.socket, when_ready: Callable[[], None]) -> None:
    stop = threading.Event()
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, lambda *_: stop.set())
    children = {part: _start(part, listener) for part in parts}
    started, ready = dict.fromkeys(parts, time.monotonic()), False
    try:
        while not stop.wait(0.2):
            for part, child in children.items():
                if child.poll() is None:
                    continue
                _signal(child, signal.SIGKILL)
                if not ready or (child.returncode > 0 and time.monotonic() - started[part] < SETTLED_SECONDS):
                    raise Refusal(f"The {part} process could not start. Its own message is above.")
                print(f"The {part} process stopped, and is being started again.", file=sys.stderr)
                children[part], started[part] = _start(part, listener), time.monotonic()
            if not ready and (ready := answers(*listener.getsockname()[:2])):
                when_ready()
    finally:
        _stop(list(children.values()))


@contextmanager
def alone() -> Iterator[None]:
    """A second `up` on one home would run a second scheduler, and on another port."""
    try:
        held = FileLock(settings.HOME / "up.lock").acquire(blocking=False)
    except Timeout:
        raise Refusal(
            f"Factdesk is already running on {settings.HOME}. "
            "Stop that one first, or set FACTDESK_HOME to another folder."
        ) from None
    with held:
        yield


@contextmanager
def fetching_models() -> Iterator[None]:
    """Beside the server, which is usable meanwhile. Its progress, or why it failed, goes to the terminal."""
    fetch = [sys.executable, "-P", "-m", "factdesk", "models"]
    child = subprocess.Popen(
        fetch, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, start_new_session=True, preexec_fn=_end_with_parent
    )
    try:
        yield
    finally:
        _stop([child])


def _start(part: str, listener: socket.socket) -> subprocess.Popen[bytes]:
    # Each has its own process group, so that Ctrl-C reaches only the supervisor and the stop is orderly.
    return subprocess.Popen(
        command(part, listener),
        stdin=subprocess.DEVNULL,
        pass_fds=[listener.fileno()] if part == "web" else [],
        start_new_session=True,
        preexec_fn=_end_with_parent,
        # One thread for each worker process.
        env={"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"} | dict(os.environ),
    )


def _end_with_parent() -> None:
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGTERM)


def answers(host: str, port: int) -> bool:
    connection = http.client.HTTPConnection({"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host), port, timeout=1)
    try:
        connection.request("GET", "/health/live")
        return connection.getresponse().status == 200
    except (OSError, http.client.HTTPException):
        return False
    finally:
        connection.close()


def _stop(children: list[subprocess.Popen[bytes]]) -> None:
    """A run that is cut short is taken up again at the next start."""
    for child in children:
        child.terminate()
    deadline = time.monotonic() + GRACE_SECONDS
    for child in children:
        with suppress(subprocess.TimeoutExpired):
            child.wait(max(0, deadline - time.monotonic()))
        _signal(child, signal.SIGKILL)
        child.wait()


def _signal(child: subprocess.Popen[bytes], number: int) -> None:
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(child.pid, number)
