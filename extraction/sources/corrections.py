"""A steward's corrections to what a source hides. The corrected name itself is stored nowhere."""

import json
import re
from collections.abc import Callable
from dataclasses import dataclass

from django.db import transaction

from extraction import readers, runs
from extraction.models import Candidate, ProposedClaim, Run, StoredSegment, Upload
from extraction.privacy import remasking, screen
from extraction.privacy.masking import Phrases
from extraction.segments import Segment
from extraction.sources import originals
from ontology.access import Access
from ontology.errors import Refusal
from ontology.models import Event, Module, Role, Source


@dataclass(frozen=True)
class Correction:
    # How many segments changed.
    places: int
    run: Run | None
    # The ids of accepted cards whose own text holds the hidden name.
    cards: tuple[str, ...] = ()


def hide(access: Access, source: Source, said: str) -> Correction:
    access.require(Role.STEWARD, "correct what is hidden")
    with transaction.atomic():
        rows = _locked_rows(source)
        name = remasking.Name(said, next_token(rows))
        places = rewrite(rows, lambda _, segment: remasking.with_hidden(segment, name))
        upload = Upload.objects.get(source=source)
        if not places and not name.hits(upload.name):
            raise Refusal("Those words do not show in this source. Check the spelling.")
        upload.name, upload.warnings = name.hidden_in(upload.name)[:255], list(map(name.hidden_in, upload.warnings))
        upload.save(update_fields=["name", "warnings"])
        run = _conclude(access, source, Event.Kind.HIDE)
        _scrub_runs(source, name)
    snapshot = access.snapshot()
    cited = snapshot.history().filter(pk__in=snapshot.past_evidence().filter(source=source).values("fact"))
    cards = (key for key, value in cited.values_list("subject__key", "value") if name.hits(value))
    return Correction(places, run, tuple(dict.fromkeys(cards)))


def restore(access: Access, source: Source, said: str) -> Correction:
    access.require(Role.STEWARD, "correct what is hidden")
    if found := screen.forbidden([said]):
        raise Refusal(f"That looks like {found}, which stays hidden.")
    original = readers.read(originals.load(source)[1], readers.Options(**source.upload.options)).segments
    phrase = Phrases([said])

    def restored(index: int, segment: Segment) -> Segment:
        if index >= len(original) or not remasking.is_redaction_of(segment, original[index].text):
            raise Refusal("The file no longer reads as it did when it was added. Upload it again.")
        return remasking.with_restored(segment, original[index].text, phrase.spans)

    with transaction.atomic():
        if not (places := rewrite(_locked_rows(source), restored)):
            raise Refusal("Those words are not hidden in this source. Check the spelling.")
        return Correction(places, _conclude(access, source, Event.Kind.RESTORE))


def read_again(access: Access, source: Source, options: readers.Options) -> Run:
    """With another format, encoding or separator. Segments would move, so it is only until something is decided."""
    runs.require_change(access, source)
    originals.load(source)
    with transaction.atomic():
        Module.locked(source.module_id)
        if source.decisions.exists() or _hides_by_hand(source):
            raise Refusal("Decisions or corrections rest on the way that this source was read, so that cannot change.")
        source.runs.all().delete()
        source.segments.all().delete()
        Upload.objects.filter(source=source).update(options=vars(options), format="", kind="", warnings=[], tables=[])
        return runs.start(access, source)


def profile_again(access: Access, source: Source, *, redact: bool) -> Run:
    """After a correction to a table's columns. Reading it again moves no segment, so decisions keep their evidence."""
    if redact:
        originals.require(source)
        if _hides_by_hand(source):
            raise Refusal("Names in this source were hidden by hand, and redacting it again would show them.")
        Upload.objects.filter(source=source).update(format="")
    return runs.start_afresh(access, source)


def next_token(rows: list[StoredSegment]) -> str:
    numbers = (int(n) for row in rows for n in re.findall(r"\[PERSON_(\d+)\]", f"{row.speaker} {row.text}"))
    return f"PERSON_{max(numbers, default=0) + 1}"


def _hides_by_hand(source: Source) -> bool:
    return source.events.filter(kind__in=(Event.Kind.HIDE, Event.Kind.REMOVE)).exists()


def _locked_rows(source: Source) -> list[StoredSegment]:
    Module.locked(source.module_id)
    if not Upload.objects.filter(source=source).exclude(format="").exists():
        raise Refusal("The source has not been read yet. Wait for its run.")
    return list(source.segments.all())


def rewrite(rows: list[StoredSegment], change: Callable[[int, Segment], Segment]) -> int:
    changed = []
    for row in rows:
        if (segment := change(row.index, row.segment)) != row.segment:
            row.text, row.locator, row.speaker = segment.text, segment.locator, segment.speaker
            row.masks = [[mask.start, mask.end, mask.token] for mask in segment.masks]
            changed.append(row)
    StoredSegment.objects.bulk_update(changed, ["text", "masks", "locator", "speaker"], batch_size=200)
    return len(changed)


def _conclude(access: Access, source: Source, kind: Event.Kind) -> Run | None:
    Event.about(source, kind, access.user)
    return runs.start_afresh(access, source) if source.runs.filter(kind=Run.Kind.EXTRACT).exists() else None


def _scrub_runs(source: Source, name: remasking.Name) -> None:
    """Earlier runs worked from text that held the name."""
    source.replies.all().delete()
    for run in source.runs.exclude(warnings=[]):
        run.warnings = list(map(name.hidden_in, run.warnings))
        run.save(update_fields=["warnings"])
    rows = ProposedClaim.objects.filter(candidate__run__source=source)
    holding = {
        row.candidate_id for row in rows.iterator() if name.hits(json.dumps(row.claim.texts, ensure_ascii=False))
    }
    for candidate in Candidate.objects.filter(pk__in=holding):
        candidate.claims.all().delete()
        candidate.statement, candidate.missing, candidate.notes = name.hidden_in(candidate.statement), [], []
        candidate.state = Candidate.State.SUPERSEDED if candidate.is_pending else candidate.state
        candidate.save()
