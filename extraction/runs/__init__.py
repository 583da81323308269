"""Starts, stops and retries runs, and says who may see and change them."""

from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils.text import capfirst

from extraction import extractors
from extraction.models import Candidate, Run, Upload
from extraction.runs import line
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
    require_turned_on(access.module, extractor)
    if mapping:
        return _begin(access, source, "", queue=queue, kind=Run.Kind.CONNECT, mapping=mapping)
    return _begin(access, source, extractor, queue=queue)


def again(access: Access, source: Source, extractor: str = "", *, holds: bool | None = None) -> Run:
    """Beside the earlier runs, whose candidates stay. A steward may send one source where the module sends none."""
    if not source.runs.filter(kind=Run.Kind.EXTRACT).exists():
        raise Refusal("Only an uploaded file can be run again.")
    if not access.stewards:
        require_turned_on(access.module, extractor)
    with transaction.atomic():
        lock(source)
        if active := source.runs.filter(state__in=Run.ACTIVE).first():
            raise Refusal(f"The source is being run already, as run {active.pk}. Wait for that, or cancel it.")
        stop_all(source)
        # A version must first be compared with the one before.
        done = source.runs.filter(kind=Run.Kind.EXTRACT, state=Run.State.DONE).exclude(extractor=READ_ONLY)
        return _begin(access, source, extractor, only_adds=not source.upload.series or done.exists(), holds=holds)


def require_turned_on(module: Module, extractor: str) -> None:
    if extractor != module.extractor and (receiver := extractors.named(extractor).sends_to):
        raise Refusal(f"{capfirst(receiver)} is off for {module}. A steward can turn it on in the module's settings.")


def record(access: Access, source: Source, kind: Run.Kind, **fields: object) -> Run:
    """For work that was done in the request, and needs no worker. It belongs in a transaction."""
    lock(source)
    return Run.objects.create(
        module=access.module, source=source, kind=kind, starter=access.user, **ended(Run.State.DONE), **fields
    )


def start_afresh(access: Access, source: Source, *, keep_marked: bool = False) -> Run:
    """After a change that makes the earlier runs' pending candidates wrong.

    With `keep_marked` no word has gone, so what people have marked, edited or accepted is not asked again.
    """
    lock(source)
    last = source.runs.filter(kind=Run.Kind.EXTRACT).order_by("pk").last()
    stop_all(source)
    pending = Candidate.objects.filter(
        run__source=source, run__kind__in=(Run.Kind.EXTRACT, Run.Kind.AGENT), state=Candidate.State.PENDING
    )
    (pending.filter(Candidate.UNTOUCHED) if keep_marked else pending).update(state=Candidate.State.SUPERSEDED)
    # A version must still be compared with the one before.
    only_adds = keep_marked and not Upload.objects.filter(source=source).exclude(series=None).exists()
    return start_like(access, source, last, **({"only_adds": True} if only_adds else {}))


def start_like(access: Access, source: Source, last: Run | None, **fields: Any) -> Run:
    """A source that was kept from leaving, or waits for a look, must not be sent because something else changed."""
    if last and last.state != Run.State.DONE and (last.holds or last.state == Run.State.HELD):
        return _begin(access, source, last.extractor if last.is_chosen else "", holds=True, **fields)
    return _begin(access, source, last.extractor if last and stays_here(last) else "", **fields)


def hold(run: Run) -> None:
    """In the transaction that starts it. It will send nothing until a person says so."""
    Run.objects.filter(pk=run.pk).update(holds=True)


def stop_all(source: Source) -> None:
    jobs.cancel(source.runs.all())


def cancel(access: Access, run: Run) -> bool:
    """False if it had already ended."""
    require_change(access, run.source)
    return bool(jobs.cancel(Run.objects.filter(pk=run.pk)))


def retry(access: Access, run: Run) -> None:
    """It takes the module's extractor of today, which may be what mends it, unless another was chosen for it."""
    require_change(access, run.source)
    later = run.source.runs.filter(kind=Run.Kind.EXTRACT, pk__gt=run.pk)
    if active := later.filter(state__in=Run.ACTIVE).first():
        raise Refusal(f"The source is being run already, as run {active.pk}.")
    changes: dict[str, object] = {"only_adds": run.only_adds or later.filter(state=Run.State.DONE).exists()}
    if not (run.mapping or stays_here(run) or (run.is_chosen and access.stewards)):
        changes |= {"extractor": access.module.extractor, "is_chosen": False, "holds": _holds_for(access)}
    jobs.retry(run, **changes)


def is_large(run_id: int) -> bool:
    return Run.objects.filter(pk=run_id, source__upload__size__gt=LARGE_BYTES).exists()


def _begin(access: Access, source: Source, extractor: str, *, queue: bool = True, **fields: Any) -> Run:
    access.require(Role.CONTRIBUTOR, "start a run")
    module = access.module
    with transaction.atomic():
        lock(source)
        extractor = extractor or module.extractor
        others = source.runs.filter(kind=Run.Kind.EXTRACT, state=Run.State.DONE)
        usual = {
            "extractor": "" if "mapping" in fields else extractor,
            "is_chosen": extractor != module.extractor,
            "only_adds": others.exclude(extractor__in=(extractor, READ_ONLY, "table")).exists(),
            "holds": _holds_for(access),
            "by_feed": access.by_feed,
        }
        is_in_line = queue and bool(source.upload.collection_id) and not source.runs.exists()
        due = None if is_in_line else jobs.resend_time()
        run = Run.objects.create(module=module, source=source, starter=access.user, due=due, **usual | fields)
    if is_in_line:
        line.move_up()
    elif queue:
        jobs.send(run)
    return run


def _holds_for(access: Access) -> bool | None:
    """A command cannot wait for a person, and a script does so only where a steward has asked for that."""
    if access.by_token:
        return None if access.module.holds_each_source else False
    return False if access.user is None and not access.by_feed else None


def stays_here(run: Run) -> bool:
    return run.extractor == READ_ONLY or (
        run.is_chosen and run.extractor != "table" and not extractors.named(run.extractor).sends_to
    )
