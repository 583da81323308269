"""A run's first two stages: reads a source's file, redacts it, and stores its segments."""

import datetime
from dataclasses import asdict, replace

from django.db import transaction

from extraction import readers
from extraction.extractors import profiles
from extraction.extractors.interface import Job
from extraction.matching import lifecycles
from extraction.matching.catalog import cards_in
from extraction.models import Run, StoredSegment, Upload
from extraction.nlp import language, names
from extraction.privacy import markings, remasking, screen
from extraction.privacy.redaction import Redacted, redact, redacted_name
from extraction.readers import dates
from extraction.segments import Document, Segment, cells_of
from extraction.sources import columns, corrections, originals, speakers, uploads, versions
from ontology.claims import Json, KnownCard
from ontology.errors import Refusal
from ontology.jobs.leases import Lease
from ontology.models import Module, Source
from ontology.sensitivity import Sensitivity
from ontology.snapshot import Snapshot
from ontology.storage.chunks import chunked


def take_in(source: Source, lease: Lease) -> tuple[tuple[Segment, ...], list[KnownCard]]:
    """The redacted segments, and the cards that they may mention. A source is read only once."""
    if source.upload.format and (stored := versions.segments_of(source)):
        return stored, cards_in(stored, Snapshot.unrestricted(Module.latest(source.module_id)))
    lease.begin(Run.Stage.READ)
    language.model_path(lease.wait)
    names.load(lease.wait)
    name, document = _read(source)
    lease.begin(Run.Stage.REDACT)
    cards = cards_in(document.segments, Snapshot.unrestricted(Module.latest(source.module_id)))
    visible = (card for card in cards if card.sensitivity <= source.sensitivity)
    known = [name for card in visible for name in card.names if not screen.may_be_a_person(name, card.type)]
    known += corrections.restored_in(source.module, source.sensitivity)
    headings = (cells_of(each) for each in document.segments if each.kind == "header")
    chosen = columns.choices(source.module, headings)
    redacted = redact(document, name=name, known=known, chosen=chosen, progress=lease.progress)
    if source.upload.restored:
        shown, segments = corrections.with_restored(
            redacted.name, redacted.document.segments, name, document.segments, source.upload.restored
        )
        redacted = replace(redacted, name=shown, document=replace(redacted.document, segments=tuple(segments)))
    if (hidden := versions.hidden_before(source, redacted.document.segments)) is not None:
        redacted = _with_hidden(redacted, hidden)
    found = profiles.of_tables(document.segments, redacted.document.segments) if document.kind == "table" else ()
    date = document.date or dates.in_file_name(name) or dates.in_title(document)
    _store(source, lease, redacted, date, list(map(asdict, found)))
    return redacted.document.segments, cards


def job_for(source: Source, module: Module, segments: tuple[Segment, ...], cards: list[KnownCard]) -> Job:
    """What an extractor is given. It is told of no card above its source's sensitivity."""
    level = Sensitivity(source.sensitivity)
    staged = lifecycles.accepted(Snapshot.of(module, level)) if source.upload.kind == "table" else ()
    known = dict.fromkeys([*cards, *(lifecycle.card for lifecycle in staged)])
    return Job(
        segments=segments,
        kind=source.upload.kind,  # type: ignore[arg-type]
        vocabulary=module.vocabulary,
        cards=tuple(card for card in known if card.sensitivity <= level),
        date=source.date,
        stand_ins=speakers.stand_ins(source),
        tables=tuple(columns.profiles_of(source)),
        lifecycles=staged,
        model=module.claude_model,
        name=source.upload.name,
    )


def _with_hidden(redacted: Redacted, hidden: list[remasking.Name]) -> Redacted:
    document, name = redacted.document, redacted.name
    for words in hidden:
        document = replace(document, segments=tuple(remasking.with_hidden(one, words) for one in document.segments))
        name = words.hidden_in(name, is_a_label=True)
    return replace(
        redacted, name=name, document=replace(document, warnings=(*document.warnings, versions.HIDDEN_AGAIN))
    )


def _read(source: Source) -> tuple[str, Document]:
    name, data = originals.load(source)
    try:
        return name, readers.read(data, readers.Options(**source.upload.options))
    except Refusal:
        # So that its uploader can tell which file failed.
        Upload.objects.filter(source=source).update(name=redacted_name(name)[:255])
        raise


def _store(source: Source, lease: Lease, redacted: Redacted, date: datetime.date | None, profiled: list[Json]) -> None:
    document, warnings = redacted.document, list(redacted.document.warnings)
    # An attempt that was cut off may have stored some.
    with transaction.atomic():
        lease.update()
        source.segments.all().delete()
    warnings += uploads.heed_marking(source, markings.marking(document))
    for some in chunked(enumerate(document.segments), 2000):
        with transaction.atomic():
            lease.update()
            StoredSegment.write(source, some)
    row = Source.objects.filter(pk=source.pk)
    alike = (
        None if source.upload.series else versions.resembled(source, redacted.name, document.kind, document.segments)
    )
    with transaction.atomic():
        lease.update()
        row.filter(upload__class_chosen=False).update(source_class=uploads.CLASS_OF_KIND[document.kind])
        if date and date <= source.date:
            row.filter(upload__date_chosen=False).update(date=date)
        speakers.record(source, document, redacted.people)
        versions.carry_the_team(source)
        spoken = {each.speaker for each in document.segments}
        originals.keep_speakers(source, {token: who for token, who in redacted.people.items() if token in spoken})
        read = {"name": redacted.name[:255], "format": document.format, "kind": document.kind, "warnings": warnings}
        Upload.objects.filter(source=source).update(**read, tables=profiled, resembles=alike)
