"""A job's life. Every change of state is a conditional update, so a task that arrives twice does no harm."""

import datetime
import errno
import logging
import time
from collections.abc import Callable
from contextlib import suppress

from django.db import InterfaceError, OperationalError
from django.db.models import QuerySet
from django.utils import timezone

from ontology.errors import Busy, Refusal
from ontology.jobs import broker
from ontology.jobs.leases import LEASE, MOST_ATTEMPTS, Lease, State, Stopped, ended
from ontology.models import BackgroundJob

Jobs = QuerySet[BackgroundJob]
# The machine is short of something, or a disk is failing. Another attempt may succeed.
_PASSING = {errno.ENOSPC, errno.EDQUOT, errno.ENOMEM, errno.EMFILE, errno.ENFILE, errno.EAGAIN, errno.EIO}

logger = logging.getLogger(__name__)


def resend_time() -> datetime.datetime:
    """When the message for a job that is queued now is taken to be lost."""
    return timezone.now() + LEASE * 4 / 3


def send(job: BackgroundJob) -> None:
    broker.send(job.task, job.pk)


def work(lease: Lease, steps: Callable[[Lease], None]) -> None:
    """Does nothing if the job has ended or another worker has it. `steps` ends the lease when it succeeds."""
    if not lease.take():
        return
    started = time.monotonic()
    with suppress(Stopped), lease.kept_alive():
        try:
            steps(lease)
        except Stopped:
            raise
        except Busy:
            lease.give_back()
        except KeyboardInterrupt:
            lease.end(State.CANCELLED)
            raise
        except Exception as error:
            _fail(lease, error)
    state = lease.model._default_manager.filter(pk=lease.pk).values_list("state", flat=True).first()
    seconds = round(time.monotonic() - started, 2)
    logger.info("%s ended.", lease, extra=lease.for_the_log | {"state": state, "seconds": seconds})


def cancel(jobs: Jobs) -> int:
    return jobs.filter(state__in=(*BackgroundJob.ACTIVE, State.HELD)).update(**ended(State.CANCELLED))


def retry(job: BackgroundJob, **changes: object) -> None:
    stopped = type(job)._default_manager.filter(pk=job.pk, state__in=(State.FAILED, State.CANCELLED, State.HELD))
    fresh = {"attempts": 0, "error": "", "stage": "", "percent": 0, "finished": None}
    if stopped.update(state=State.QUEUED, due=resend_time(), **fresh, **changes):
        send(job)


def work_if_room(lease: Lease, steps: Callable[[Lease], None]) -> None:
    """For large work, which must leave one process of each worker free for small sources."""
    with broker.place_for_large_work() as is_free:
        if not is_free:
            # The next sweep sends it again.
            lease.model._default_manager.filter(pk=lease.pk, state=State.QUEUED).update(due=timezone.now())
            return
        work(lease, steps)
    # The next large one need not wait for the scheduler.
    sweep(lease.model)


def sweep(model: type[BackgroundJob]) -> None:
    """Sends again what no worker has, and gives up on a job that has killed several."""
    overdue = model._default_manager.filter(state__in=model.ACTIVE, due__lt=timezone.now())
    error = f"The worker stopped {MOST_ATTEMPTS} times on this, perhaps for lack of memory or disk space."
    overdue.filter(attempts__gte=MOST_ATTEMPTS).update(**ended(State.FAILED), error=error)
    for pk in list(overdue.order_by("pk").values_list("pk", flat=True)):
        if overdue.filter(pk=pk).update(state=State.QUEUED, worker=None, due=resend_time()):
            broker.send(model.task, pk)


def _fail(lease: Lease, error: Exception) -> None:
    if isinstance(error, Refusal):
        lease.end(State.FAILED, error=str(error))
        return
    if isinstance(error, OperationalError | InterfaceError) or (isinstance(error, OSError) and error.errno in _PASSING):
        # The lease runs out, and the job is tried again.
        logger.warning("%s was cut short.", lease, extra=lease.for_the_log)
        raise error
    if isinstance(error, OSError) and error.strerror:
        place = f" for {error.filename}" if error.filename else ""
        message = f"The server's system reported “{error.strerror}”{place}. Ask its admin to mend that, and then retry."
    else:
        message = f"Factdesk met an error of its own ({type(error).__name__}). See the log."
    lease.end(State.FAILED, error=message)
    logger.error("%s failed.", lease, exc_info=error, extra=lease.for_the_log)
