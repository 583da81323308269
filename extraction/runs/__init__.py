"""A run's life. Every change of state is a conditional update, so a task that arrives twice does no harm."""

from django.db.models import QuerySet
from django.utils import timezone

from extraction.models import Candidate, Run
from extraction.runs.leases import LEASE, MOST_ATTEMPTS, ended
from ontology.access import Access
from ontology.claims import Json
from ontology.errors import NotAllowed, Refusal
from ontology.jobs import broker
from ontology.models import Module, Role, Source

# How long a queued run waits for a worker before its message is sent again.
RESEND = LEASE * 4 / 3
LARGE_BYTES = 500_000
# In place of an extractor, for a source that is only to be read and redacted.
READ_ONLY = "none"
ACTIVE = (Run.State.QUEUED, Run.State.RUNNING)


def visible(access: Access) -> QuerySet[Run]:
    runs = Run.objects.filter(module=access.module, source__sensitivity__lte=access.clearance)
    return runs.select_related("module", "source__upload") if access.contributes else runs.none()


def may_change(access: Access, source: Source) -> bool:
    """Contributors look after their own uploads, and reviewers after anyone's."""
    own = access.user is None or source.uploader_id == access.user.pk
    return source.sensitivity <= access.clearance and (access.reviews or (access.contributes and own))


def require_change(access: Access, source: Source) -> None:
    if not may_change(access, source):
        raise NotAllowed("Only its uploader or a reviewer can change this source.")


def start(
    access: Access, source: Source, *, extractor: str = "", queue: bool = True, mapping: Json | None = None
) -> Run:
    """Without `queue`, the caller processes the run itself."""
    access.require(Role.CONTRIBUTOR, "start a run")
    module = access.module
    if extractor == Module.Extractor.CLAUDE and module.extractor != extractor:
        raise Refusal(f"Claude is off for {module}. A steward can turn it on in the module's settings.")
    run = Run.objects.create(
        module=module,
        source=source,
        kind=Run.Kind.CONNECT if mapping else Run.Kind.EXTRACT,
        mapping=mapping or {},
        extractor="" if mapping else extractor or module.extractor,
        starter=access.user,
        due=timezone.now() + RESEND,
    )
    if queue:
        _send(run.pk)
    return run


def record(access: Access, source: Source, kind: Run.Kind, **fields: object) -> Run:
    """For work that was done in the request, and needs no worker."""
    return Run.objects.create(
        module=access.module, source=source, kind=kind, starter=access.user, **ended(Run.State.DONE), **fields
    )


def start_afresh(access: Access, source: Source) -> Run:
    """After a change that makes the earlier runs' pending candidates wrong."""
    Module.locked(source.module_id)
    stop_all(source)
    Candidate.objects.filter(
        run__source=source, run__kind__in=(Run.Kind.EXTRACT, Run.Kind.AGENT), state=Candidate.State.PENDING
    ).update(state=Candidate.State.SUPERSEDED)
    # A source that was only to be read must not be extracted, or sent anywhere, because something else changed.
    last = source.runs.filter(kind=Run.Kind.EXTRACT).order_by("pk").last()
    return start(access, source, extractor=READ_ONLY if last and last.extractor == READ_ONLY else "")


def stop_all(source: Source) -> None:
    source.runs.filter(state__in=ACTIVE).update(**ended(Run.State.CANCELLED))


def cancel(access: Access, run: Run) -> bool:
    """False if it had already ended."""
    require_change(access, run.source)
    return bool(Run.objects.filter(pk=run.pk, state__in=ACTIVE).update(**ended(Run.State.CANCELLED)))


def retry(access: Access, run: Run) -> None:
    """It takes the module's extractor of today, which may be what mends it."""
    require_change(access, run.source)
    stopped = Run.objects.filter(pk=run.pk, state__in=(Run.State.FAILED, Run.State.CANCELLED))
    fresh = {"attempts": 0, "error": "", "stage": "", "percent": 0, "finished": None}
    extractor = run.extractor if run.extractor == READ_ONLY or run.mapping else access.module.extractor
    if stopped.update(state=Run.State.QUEUED, extractor=extractor, due=timezone.now() + RESEND, **fresh):
        _send(run.pk)


def is_large(run_id: int) -> bool:
    return Run.objects.filter(pk=run_id, source__upload__size__gt=LARGE_BYTES).exists()


def put_off(run_id: int) -> None:
    """Until the next sweep."""
    Run.objects.filter(pk=run_id, state=Run.State.QUEUED).update(due=timezone.now())


def sweep() -> None:
    """Sends again what no worker has, and gives up on a run that has killed several."""
    overdue = Run.objects.filter(state__in=ACTIVE, due__lt=timezone.now())
    error = f"The worker stopped {MOST_ATTEMPTS} times on this file, perhaps for lack of memory or disk space."
    overdue.filter(attempts__gte=MOST_ATTEMPTS).update(**ended(Run.State.FAILED), error=error)
    for pk in list(overdue.order_by("pk").values_list("pk", flat=True)):
        if overdue.filter(pk=pk).update(state=Run.State.QUEUED, worker=None, due=timezone.now() + RESEND):
            _send(pk)


def _send(run_id: int) -> None:
    broker.send("extraction.tasks.process_run", run_id)
