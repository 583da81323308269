"""Starts, stops and retries runs, and says who may see and change them."""

from django.db import transaction
from django.db.models import QuerySet

from extraction import extractors
from extraction.models import Candidate, Run
from ontology import jobs
from ontology.access import Access
from ontology.claims import Json
from ontology.errors import NotAllowed, NotFound, Refusal
from ontology.jobs.leases import ended
from ontology.models import Module, Role, Source

LARGE_BYTES = 500_000
# In place of an extractor, for a source that is only to be read and redacted.
READ_ONLY = "none"


def extractor_choices() -> list[tuple[str, str]]:
    labels = {name: offered.label for name, offered in extractors.EXTRACTORS.items()}
    return list((dict(Module.Extractor.choices) | labels).items())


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


def lock(source: Source) -> None:
    """Keeps the source from being discarded or erased until the transaction ends, and refuses if it just was."""
    Module.locked(source.module_id)
    if not Source.objects.filter(pk=source.pk, erased=None).exists():
        raise NotFound("The source has just been discarded or erased.")


def start(
    access: Access, source: Source, *, extractor: str = "", queue: bool = True, mapping: Json | None = None
) -> Run:
    """Without `queue`, the caller processes the run itself."""
    access.require(Role.CONTRIBUTOR, "start a run")
    module = access.module
    require_turned_on(module, extractor)
    with transaction.atomic():
        lock(source)
        run = Run.objects.create(
            module=module,
            source=source,
            kind=Run.Kind.CONNECT if mapping else Run.Kind.EXTRACT,
            mapping=mapping or {},
            extractor="" if mapping else extractor or module.extractor,
            starter=access.user,
            due=jobs.resend_time(),
        )
    if queue:
        jobs.send(run)
    return run


def require_turned_on(module: Module, extractor: str) -> None:
    if extractor != module.extractor and (receiver := extractors.named(extractor).sends_to):
        raise Refusal(f"{receiver} is off for {module}. A steward can turn it on in the module's settings.")


def record(access: Access, source: Source, kind: Run.Kind, **fields: object) -> Run:
    """For work that was done in the request, and needs no worker. It belongs in a transaction."""
    lock(source)
    return Run.objects.create(
        module=access.module, source=source, kind=kind, starter=access.user, **ended(Run.State.DONE), **fields
    )


def start_afresh(access: Access, source: Source) -> Run:
    """After a change that makes the earlier runs' pending candidates wrong."""
    lock(source)
    stop_all(source)
    Candidate.objects.filter(
        run__source=source, run__kind__in=(Run.Kind.EXTRACT, Run.Kind.AGENT), state=Candidate.State.PENDING
    ).update(state=Candidate.State.SUPERSEDED)
    # A source that was only to be read must not be extracted, or sent anywhere, because something else changed.
    last = source.runs.filter(kind=Run.Kind.EXTRACT).order_by("pk").last()
    return start(access, source, extractor=READ_ONLY if last and last.extractor == READ_ONLY else "")


def stop_all(source: Source) -> None:
    jobs.cancel(source.runs.all())


def cancel(access: Access, run: Run) -> bool:
    """False if it had already ended."""
    require_change(access, run.source)
    return bool(jobs.cancel(Run.objects.filter(pk=run.pk)))


def retry(access: Access, run: Run) -> None:
    """It takes the module's extractor of today, which may be what mends it."""
    require_change(access, run.source)
    extractor = run.extractor if run.extractor == READ_ONLY or run.mapping else access.module.extractor
    jobs.retry(run, extractor=extractor)


def is_large(run_id: int) -> bool:
    return Run.objects.filter(pk=run_id, source__upload__size__gt=LARGE_BYTES).exists()
