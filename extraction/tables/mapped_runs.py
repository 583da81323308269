"""A mapping's run: started by a person, worked through under a lease, and shown all at once at its end."""

import datetime
import hashlib
from collections.abc import Mapping

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.formats import date_format

from extraction import readers, runs
from extraction.candidates import rediffing, storing
from extraction.models import Candidate, ProposedClaim, Run, StoredSegment, Upload
from extraction.privacy import screen
from extraction.privacy.masking import Phrases
from extraction.segments import MAPPED
from extraction.sources import columns, originals, uploads
from extraction.tables import hidden, table_files, template
from extraction.tables.changes import TALLIES, Changes
from extraction.tables.comparer import Comparer
from extraction.tables.mapper import Mapper
from extraction.tables.spec import LONGEST_NAME, Spec
from ontology import syncs
from ontology.access import Access
from ontology.claims import Json
from ontology.errors import NotAllowed, Refusal
from ontology.jobs import leases
from ontology.models import Module, Record, Role, Source, SourceClass, Sync
from ontology.snapshot import Snapshot
from ontology.storage import bulk
from ontology.storage.chunks import chunked
from ontology.storage.digests import digest_of

FILE_IS_LOWER = (
    "This mapping is more sensitive than the uploaded file, whose rows more members can read. Raise the file too."
)


def mapper_for(
    table: table_files.Table, spec: Spec, snapshot: Snapshot, hidden_words: Mapping[str, Phrases] | None = None
) -> Mapper:
    return Mapper(table, spec, snapshot.verbs(), columns.choices(snapshot.module, [table.columns]), hidden_words)


def start(
    access: Access,
    spec: Spec,
    data: bytes,
    label: str,
    details: uploads.Details,
    *,
    origin: Source | None = None,
    queue: bool = True,
) -> Run:
    """`label` names the source in pages, so it must hold nothing personal. Without `queue`, the caller processes it."""
    access.require(Role.CONTRIBUTOR, "map a table")
    check_name(access, spec.name)
    _check_storable(spec)
    uploads.require_clearance(access, details.sensitivity)
    source = uploads.new_source(access, hashlib.sha256(data).hexdigest(), details)
    source.source_class = SourceClass.OBSERVATIONAL if details.source_class is None else details.source_class
    # Nothing automatic lowers the audience of what a mapping has given.
    if earlier := syncs.promoted(syncs.of_series(access.module, spec.name), Snapshot.unrestricted(access.module)):
        source.sensitivity = max(source.sensitivity, earlier[-1].source.sensitivity)
    originals.keep(source, label, [data])
    try:
        with transaction.atomic():
            if origin:
                runs.lock(origin)
                # The file holds the same records. Once decisions rest on it, raising it is the controller's work.
                if origin.sensitivity < source.sensitivity and not uploads.is_cited(origin):
                    uploads.raise_level(origin, source.sensitivity)
            source.save()
            Upload.objects.create(source=source, name=label[:255], size=len(data), stored=timezone.now(), origin=origin)
            run = runs.start(access, source, queue=queue, mapping=spec.to_json())
            Sync.objects.create(module=access.module, series=digest_of(spec.name), source=source, run=run.pk)
            return run
    except BaseException:
        originals.remove(source)
        raise


def check_name(access: Access, name: str) -> None:
    if not 0 < len(name) <= LONGEST_NAME or screen.forbidden([name]) or screen.unstorable([name]):
        raise Refusal(f"A mapping's name has 1 to {LONGEST_NAME} characters, and no contact details.")
    if syncs.of_series(access.module, name).filter(source__sensitivity__gt=access.clearance).exists():
        raise NotAllowed("That name cannot be used. Choose another.")


def _check_storable(spec: Spec) -> None:
    """The run's row holds the whole mapping, even if the run then fails."""
    if error := next(template.unstorable(spec.template), None):
        raise Refusal(f"Nothing was mapped.\n{error.within('The mapping')}")
    if found := screen.forbidden([spec.selection.sql, spec.null, *spec.prefixes.values()]):
        raise Refusal(f"Nothing was mapped. The query or an option holds {found}, which may not be stored.")


@bulk.uncollected()
def work(run: Run, lease: leases.Lease) -> None:
    spec, source = Spec.from_json(run.mapping), run.source
    lease.begin(Run.Stage.READ)
    data = originals.load(source)[1]
    origin = source.upload.origin
    options = readers.Options(**origin.upload.options) if origin else None
    words = hidden.words_in(origin, lambda: readers.read(data, options).segments) if origin else {}
    raised = [FILE_IS_LOWER] if origin and origin.sensitivity < source.sensitivity else []
    while True:
        table = table_files.read(data, spec.selection)
        raised += uploads.heed_marking(source, table.marking)
        table.warnings.extend(raised)
        snapshot = Snapshot.unrestricted(Module.latest(run.module_id))
        lease.begin(Run.Stage.MATCH)
        mapper = mapper_for(table, spec, snapshot, words)
        mapper.require_sound()
        changes = Comparer(mapper, snapshot, source.sensitivity, lease.progress).changes()
        del mapper
        lease.begin(Run.Stage.DIFF)
        _write(run, changes, snapshot, lease)
        if _show(run, spec, changes, lease):
            break
    # The mapped cells are all the evidence, and the file holds the unmapped ones too.
    originals.remove(source)
    _clear_superseded(syncs.of_series(run.module, spec.name))
    rediffing.refresh(run)


def _write(run: Run, changes: Changes, snapshot: Snapshot, lease: leases.Lease) -> None:
    sync = Sync.objects.get(run=run.pk)
    # An attempt that was cut off may have written some.
    lease.update()
    for rows in (ProposedClaim.objects.filter(candidate__run=run), sync.records.all(), run.source.segments.all()):
        bulk.delete(rows)
    run.candidates.all().delete()
    for segments in chunked(enumerate(changes.segments if changes.proposals else ()), bulk.PAGE):
        with transaction.atomic():
            lease.update()
            StoredSegment.write(run.source, segments)
    for records in chunked(changes.records.items(), bulk.PAGE):
        with transaction.atomic():
            lease.update()
            written = ((sync.pk, key, *held, index) for key, (held, index) in records)
            bulk.insert(Record, ("sync", "key", "digest", "claims", "cards", "settled", "segment"), written)
    changes.segments.clear()
    changes.records.clear()
    storing.store(run, changes.proposals, snapshot, hidden=True)


def _show(run: Run, spec: Spec, changes: Changes, lease: leases.Lease) -> bool:
    """False if an earlier run was promoted meanwhile, so that the records must be compared afresh."""
    with transaction.atomic():
        snapshot = Snapshot.unrestricted(Module.locked(run.module_id))
        series = syncs.of_series(run.module, spec.name)
        promoted, date = syncs.promoted(series, snapshot), _date_of(run.source)
        others = Run.objects.filter(pk__in=series.values("run"), state=Run.State.DONE).exclude(pk=run.pk)
        newer = others.filter(source__date__gt=date, candidates__state=Candidate.State.PENDING).first()
        latest = bool(newer) or others.filter(pk__gt=run.pk, source__date__gte=date).exists()
        if not latest and [each.pk for each in promoted] != changes.earlier:
            return False
        if newer:
            changes.cautions.append(
                f"This export is of {date_format(date)}, and one of {date_format(newer.source.date)} waits for a "
                "decision, so this one proposes nothing. If a date is wrong, correct it on the source's page and "
                "run it again."
            )
        elif not latest:
            Candidate.objects.filter(run__in=others, state=Candidate.State.PENDING).update(
                state=Candidate.State.SUPERSEDED
            )
        run.candidates.update(state=Candidate.State.SUPERSEDED if latest else Candidate.State.PENDING)
        if promoted and not latest and (accepted := promoted[-1].source.date) > date:
            changes.cautions.append(
                f"This export is of {date_format(date)}, and one of {date_format(accepted)} has been accepted. "
                "Accepting this would put older values back, so “all” leaves it out."
            )
            changes.is_routine = False
        if not changes.is_routine:
            run.candidates.update(flagged=True)
        for batch in run.candidates.filter(is_batch=True):
            run.candidates.filter(pk=batch.pk).update(notes=[*changes.cautions, *batch.notes])
        if not latest and Record.objects.filter(sync__run=run.pk).exists():
            numbers = run.candidates.filter(is_batch=True).values_list("number", flat=True)
            series.filter(run=run.pk).update(batches=list(numbers))
        Upload.objects.filter(source=run.source).update(format=MAPPED, stored=None)
        tally: Json = {name: changes.tally[name] for name in TALLIES}
        tally |= {"absent_cards": changes.absent} if changes.absent else {}
        lease.end(Run.State.DONE, warnings=[*changes.cautions, *changes.warnings], records=tally)
    return True


def _date_of(source: Source) -> datetime.date:
    """A file that has no date of its own is as recent as its mapping, however long ago it was first uploaded."""
    origin = source.upload.origin
    return timezone.localdate() if origin and origin.upload.is_dated_by_upload else source.date


def _clear_superseded(series: QuerySet[Sync]) -> None:
    """A file that is watched would otherwise leave a whole batch behind at each change."""
    replaced = Candidate.objects.filter(run__in=series.values("run"), is_batch=True, state=Candidate.State.SUPERSEDED)
    bulk.delete(ProposedClaim.objects.filter(candidate__in=replaced))
    bulk.delete(Record.objects.filter(sync__in=series.filter(run__in=replaced.values("run"))))
