"""Read, redact, extract, ground, match, diff. It ends in candidates, and writes no fact."""

import datetime
import importlib
import logging
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict

from django.db import InterfaceError, OperationalError, transaction

from extraction import (
    candidates,
    columns,
    grounding,
    lifecycles,
    originals,
    profiles,
    proposals,
    readers,
    runs,
    sources,
    speakers,
)
from extraction.extractors import tables
from extraction.extractors.interface import Extraction, Job, Observation
from extraction.mapping import connecting, saved
from extraction.matching import Catalog, cards_in
from extraction.metering import RunAccount
from extraction.models import Run, StoredSegment, Upload
from extraction.privacy import instructions, markings
from extraction.privacy.redaction import Redacted, redact
from extraction.readers import dates
from extraction.runs import READ_ONLY, Lease, Stopped
from extraction.segments import Document, Segment
from ontology.batches import batched
from ontology.claims import Json, KnownCard
from ontology.errors import Refusal
from ontology.models import Module, Source
from ontology.sensitivity import Sensitivity
from ontology.snapshot import Snapshot

# Imported when used, since each brings a large library.
EXTRACTORS = {"local": "extraction.extractors.local", "claude": "extraction.extractors.claude"}
logger = logging.getLogger(__name__)


def process(run_id: int, announce: Callable[[str], None] = lambda stage: None) -> None:
    """Does nothing if the run has ended or another worker has it."""
    lease = Lease(run_id)
    if not lease.take():
        return
    about, started = {"run": run_id}, time.monotonic()
    with suppress(Stopped), lease.kept_alive():
        try:
            _Pipeline(lease, announce).run_through()
        except Stopped:
            raise
        except Refusal as refusal:
            lease.end(Run.State.FAILED, error=str(refusal))
        except KeyboardInterrupt:
            lease.end(Run.State.CANCELLED)
            raise
        except (OperationalError, InterfaceError, OSError):
            # The database or the disk is at fault, not the file. The lease runs out, and it is tried again.
            logger.warning("Run %s was cut short.", run_id, extra=about)
            raise
        except Exception as error:
            lease.end(
                Run.State.FAILED, error=f"Factdesk met an error of its own ({type(error).__name__}). See the log."
            )
            logger.exception("Run %s failed.", run_id, extra=about)
    state = Run.objects.filter(pk=run_id).values_list("state", flat=True).first()
    logger.info(
        "Run %s ended.", run_id, extra=about | {"state": state, "seconds": round(time.monotonic() - started, 2)}
    )


def finished(run: Run, announce: Callable[[str], None] = lambda stage: None) -> Run:
    """Does the work here, unless a worker already has it, and waits for its end."""
    while True:
        process(run.pk, announce)
        if not (latest := Run.objects.filter(pk=run.pk).first()):
            raise Refusal("The source was discarded meanwhile.")
        if not latest.active:
            if latest.state != Run.State.DONE:
                raise Refusal(latest.error or "The run was cancelled.")
            return latest
        runs.sweep()
        time.sleep(0.5)


class _Pipeline:
    def __init__(self, lease: Lease, announce: Callable[[str], None]) -> None:
        self.lease, self.announce = lease, announce
        self.run = Run.objects.select_related("module", "source__upload").get(pk=lease.run_id)
        self.module, self.source = self.run.module, self.run.source
        self._mentioned: list[KnownCard] | None = None

    def run_through(self) -> None:
        if self.run.kind == Run.Kind.CONNECT:
            connecting.work(self.run, self.lease, self._begin)
            return
        segments = tuple(row.segment for row in self.source.segments.all()) if self.source.upload.format else ()
        segments = segments or self._read()
        self._begin(Run.Stage.EXTRACT)
        # A steward may have changed either while the run waited.
        self.source.refresh_from_db()
        self.module.refresh_from_db()
        level, cards = self.source.sensitivity, self._cards(segments)
        is_table = self.source.upload.kind == "table"
        staged = lifecycles.accepted(Snapshot.of(self.module, Sensitivity(level))) if is_table else ()
        cards = list(dict.fromkeys([*cards, *(each.card for each in staged)]))
        job = Job(
            segments=segments,
            kind=self.source.upload.kind,  # type: ignore[arg-type]
            vocabulary=self.module.vocabulary,
            cards=tuple(card for card in cards if card.sensitivity <= level),
            date=self.source.date,
            stand_ins=speakers.stand_ins(self.source),
            tables=tuple(columns.profiles_of(self.source)),
            lifecycles=staged,
            model=self.module.claude_model,
            account=RunAccount(self.run, self.lease),
            progress=self.lease.progress,
        )
        extraction = self._extract(job)
        self._begin(Run.Stage.GROUND)
        grounded, dropped = grounding.ground(extraction.findings, job)
        instructing = instructions.find(segments)
        self._begin(Run.Stage.MATCH)
        snapshot = Snapshot.of(self.module)
        gathered = proposals.gather(
            grounded, segments, set(instructing), Catalog(cards, job.vocabulary, level), snapshot
        )
        self._begin(Run.Stage.DIFF)
        is_mapped, warnings = saved.run_all(self.run) if is_table else (False, [])
        if is_mapped:
            # Week after week, only what is news about the model.
            gathered = candidates.unheard_of(self.run, gathered, snapshot)
        observations = [*(Observation("instruction", index) for index in instructing), *extraction.observations]
        with transaction.atomic():
            snapshot = Snapshot.of(Module.objects.select_for_update().get(pk=self.module.pk))
            self.lease.end(
                Run.State.DONE,
                warnings=[*self.source.upload.warnings, *(() if is_mapped else extraction.warnings), *warnings],
                dropped=dict(dropped),
                observations=[each._asdict() for each in observations],
            )
            self.source.refresh_from_db()
            candidates.store(self.run, gathered, snapshot)

    def _cards(self, segments: tuple[Segment, ...]) -> list[KnownCard]:
        if self._mentioned is None:
            self._mentioned = cards_in(segments, Snapshot.of(self.module))
        return self._mentioned

    def _begin(self, stage: Run.Stage) -> None:
        self.lease.update(stage=stage, percent=0)
        logger.info(
            "Run %s: %s.", self.run.pk, stage, extra={"run": self.run.pk, "slug": self.module.slug, "stage": stage}
        )
        self.announce(stage)

    def _read(self) -> tuple[Segment, ...]:
        self._begin(Run.Stage.READ)
        name, data = originals.load(self.source)
        try:
            document = readers.read(data, readers.Options(**self.source.upload.options))
        except Refusal:
            # So that its uploader can tell which file failed.
            hidden = redact(Document("", "document", ()), name=name).name
            Upload.objects.filter(source=self.source).update(name=hidden[:255])
            raise
        self._begin(Run.Stage.REDACT)
        cards = self._cards(document.segments)
        known = [name for card in cards if card.sensitivity <= self.source.sensitivity for name in card.names]
        chosen = columns.choices(
            self.module, (profiles.cells_of(each) for each in document.segments if each.kind == "header")
        )
        redacted = redact(document, name=name, known=known, chosen=chosen, progress=self.lease.progress)
        found = profiles.of_tables(document.segments, redacted.document.segments) if document.kind == "table" else ()
        self._store(redacted, document.date or dates.in_file_name(name), list(map(asdict, found)))
        return redacted.document.segments

    def _store(self, redacted: Redacted, date: datetime.date | None, profiled: list[Json]) -> None:
        document, warnings = redacted.document, list(redacted.document.warnings)
        # An attempt that was cut off may have stored some.
        with transaction.atomic():
            self.lease.update()
            self.source.segments.all().delete()
        if (marked := markings.marking(document)) and marked > self.source.sensitivity:
            sources.raise_level(self.source, int(marked))
            warnings.append(f"The file is marked {marked.word}, so that is its sensitivity.")
        for batch in batched(enumerate(document.segments), 2000):
            with transaction.atomic():
                self.lease.update()
                StoredSegment.write(self.source, batch)
        source = Source.objects.filter(pk=self.source.pk)
        with transaction.atomic():
            self.lease.update()
            source.filter(upload__class_chosen=False).update(source_class=sources.CLASS_OF_KIND[document.kind])
            if date and date <= self.source.date:
                source.filter(upload__date_chosen=False).update(date=date)
            speakers.record(self.source, document, redacted.people)
            spoken = {each.speaker for each in document.segments}
            originals.keep_speakers(self.source, {key: who for key, who in redacted.people.items() if key in spoken})
            read = {"name": redacted.name[:255], "format": document.format, "kind": document.kind, "warnings": warnings}
            Upload.objects.filter(source=self.source).update(**read, tables=profiled)

    def _extract(self, job: Job) -> Extraction:
        if self.run.extractor == READ_ONLY:
            return Extraction()
        if job.kind == "table":
            # Tables get no language model.
            self.lease.update(extractor="table")
            return tables.extract(job)
        if self.run.extractor == Module.Extractor.CLAUDE:
            self._require_claude()
        extraction: Extraction = importlib.import_module(EXTRACTORS[self.run.extractor]).extract(job)
        return extraction

    def _require_claude(self) -> None:
        if self.module.extractor != Module.Extractor.CLAUDE:
            raise Refusal("Claude has been turned off for this module. Nothing was sent. Retry to extract locally.")
        if self.source.sensitivity > self.module.claude_ceiling:
            level, ceiling = Sensitivity(self.source.sensitivity), Sensitivity(self.module.claude_ceiling)
            raise Refusal(
                f"The source is {level.word}, and this module sends Claude nothing above {ceiling.word}. Nothing was "
                "sent. A steward can raise that limit or choose the local extractor, and then retry."
            )
