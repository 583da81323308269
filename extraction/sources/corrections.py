"""A steward's corrections to what a source hides. A hidden name is stored nowhere.

Where decisions may rest on the source, call these inside `review.controller.redacting`.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from django.db import transaction

from extraction import readers, runs, search
from extraction.models import Candidate, ModelReply, ProposedClaim, Run, StoredSegment, Upload
from extraction.privacy import remasking, screen
from extraction.segments import Segment
from extraction.sources import originals, papers, parts
from ontology.access import Access
from ontology.errors import Refusal
from ontology.models import Event, Module, Role, Source
from ontology.storage import bulk
from ontology.storage.chunks import chunked


@dataclass(frozen=True)
class Correction:
    # How many segments changed.
    places: int
    run: Run | None
    # The titles of accepted cards whose own text holds the hidden words.
    cards: tuple[str, ...] = ()


def hide(access: Access, source: Source, said: str, *, is_a_person: bool = True) -> Correction:
    access.require(Role.STEWARD, "correct what is hidden")
    family = parts.family(source)
    with transaction.atomic():
        rows = locked_rows(family[0])
        name = remasking.Name(next_token(rows) if is_a_person else remasking.HIDDEN, said)
        changed = [_hide_in(member, name) for member in family]
        is_in_papers = any(any(papers.holding(member, name)) or papers.claiming(member, name) for member in family)
        if not is_in_papers and not any(places or is_renamed for places, is_renamed in changed):
            raise Refusal("Those words do not show in this source. Check the spelling.")
        run = _conclude(access, family[0], Event.Kind.HIDE)
        for member in family:
            scrub_runs(member, name)
    snapshot = access.snapshot()
    cited = snapshot.history().filter(pk__in=snapshot.past_evidence().filter(source__in=family).values("fact"))
    cards = snapshot.refs({card for card, value in cited.values_list("subject", "value") if name.hits(value)})
    return Correction(
        changed[0][0] or sum(places for places, _ in changed), run, tuple(card.title for card in cards.values())
    )


def restore(access: Access, source: Source, said: str) -> Correction:
    access.require(Role.STEWARD, "correct what is hidden")
    if found := screen.forbidden([said]):
        raise Refusal(f"That looks like {found}, which stays hidden.")
    source = parts.whole(source)
    file_name, original = original_of(source)
    with transaction.atomic():
        rows, upload = locked_rows(source), Upload.objects.get(source=source)
        require_same_reading(rows, original)
        name, segments = with_restored(upload.name, [row.segment for row in rows], file_name, original, [said])
        if not (places := rewrite(rows, lambda index, _: segments[index])) and name == upload.name:
            raise Refusal("Those words are not hidden in this source. Check the spelling.")
        Upload.objects.filter(source=source).update(name=name[:255], restored=[*upload.restored, said])
        return Correction(places, _conclude(access, source, Event.Kind.RESTORE))


def with_restored(
    name: str, segments: Sequence[Segment], file_name: str, original: Sequence[Segment], phrases: Sequence[str]
) -> tuple[str, list[Segment]]:
    """A redacted name and text, with these phrases as the file has them."""
    title = remasking.aligned(name, file_name) or Segment(name, "")
    shown = [title, *segments]
    for phrase in phrases:
        shown = remasking.restored(shown, [Segment(file_name if title.masks else name, ""), *original], phrase)
    return shown[0].text, shown[1:]


def restored_in(module: Module, level: int) -> list[str]:
    """What stewards have restored in its sources, which later ones keep too. A higher source tells a lower nothing."""
    uploads = Upload.objects.filter(source__module=module, source__sensitivity__lte=level).exclude(restored=[])
    return [words for restored in uploads.values_list("restored", flat=True) for words in restored]


def at_stake(source: Source) -> list[str]:
    """What people have made of a source that reading it again would remove, since its passages move."""
    pending = Candidate.objects.filter(run__source=source, state=Candidate.State.PENDING, shown_below=None)
    counts = {
        "proposal by hand": pending.filter(run__kind__in=(Run.Kind.MANUAL, Run.Kind.AGENT)).count(),
        "candidate with a reviewer's mark or edit": pending.filter(drafts__isnull=False).distinct().count(),
        "candidate with a question": pending.filter(questions__isnull=False).distinct().count(),
    }
    return [
        f"{count:,} {what if count == 1 else what.replace(' ', 's ', 1)}" for what, count in counts.items() if count
    ]


def read_again(access: Access, source: Source, options: readers.Options) -> Run:
    """With another format, encoding or separator. Segments would move, so it is only until something is decided."""
    runs.require_change(access, source)
    originals.require(source)
    with transaction.atomic():
        runs.lock(source)
        if source.decisions.exists() or hides_by_hand(source) or parts.whole(source) != source:
            raise Refusal("Decisions or corrections rest on the way that this source was read, so that cannot change.")
        parts.withdraw(parts.of(source))
        last = source.runs.filter(kind=Run.Kind.EXTRACT).order_by("pk").last()
        source.runs.all().delete()
        source.replies.all().delete()
        source.segments.all().delete()
        Upload.objects.filter(source=source).update(options=vars(options), format="", kind="", warnings=[], tables=[])
        return runs.start_like(access, source, last)


def original_of(source: Source) -> tuple[str, tuple[Segment, ...]]:
    """The file's name and segments, before redaction."""
    name, data = originals.load(source)
    return name, readers.read(data, readers.Options(**source.upload.options)).segments


def require_same_reading(rows: Sequence[StoredSegment], original: Sequence[Segment]) -> None:
    pairs = zip(rows, original, strict=False)
    if len(rows) != len(original) or not all(remasking.is_redaction_of(row.segment, one.text) for row, one in pairs):
        raise Refusal("The file no longer reads as it did when it was added. Discard or erase it, and upload it again.")


def next_token(rows: list[StoredSegment]) -> str:
    numbers = (
        int(n) for row in rows for n in re.findall(r"\[PERSON_(\d+)\]", f"{row.speaker} {row.text} {row.locator}")
    )
    return f"PERSON_{max(numbers, default=0) + 1}"


def hides_by_hand(source: Source) -> bool:
    return source.events.filter(kind__in=(Event.Kind.HIDE, Event.Kind.REMOVE)).exists()


def locked_rows(source: Source) -> list[StoredSegment]:
    runs.lock(source)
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
    if changed:
        _forget_replies(changed[0].source_id, [row.index for row in changed])
        search.purge()
    return len(changed)


def scrub_runs(source: Source, sought: papers.Sought) -> None:
    """Earlier runs worked from text that held the words."""
    for some in chunked(papers.claiming(source, sought)):
        bulk.delete(ProposedClaim.objects.filter(candidate__in=some))
        Candidate.objects.filter(pk__in=some, state=Candidate.State.PENDING).update(state=Candidate.State.SUPERSEDED)
    papers.scrub(source, sought)


def _forget_replies(source_id: int, indexes: list[int]) -> None:
    """Those to other passages stay, so that they are not paid for again."""
    for reply in ModelReply.objects.filter(source=source_id).defer("text"):
        if reply.first is None or reply.last is None or any(reply.first <= at <= reply.last for at in indexes):
            reply.delete()


def _hide_in(source: Source, name: remasking.Name) -> tuple[int, bool]:
    """How many segments changed, and whether the source's name did."""
    places = rewrite(list(source.segments.all()), lambda _, segment: remasking.with_hidden(segment, name))
    upload = Upload.objects.get(source=source)
    hidden = name.hidden_in(upload.name, is_a_label=True)[:255]
    Upload.objects.filter(source=source).update(name=hidden)
    return places, hidden != upload.name


def _conclude(access: Access, source: Source, kind: Event.Kind) -> Run | None:
    Event.about(source, kind, access.user)
    # The new run maps the records again, as they are shown now.
    parts.withdraw(parts.of(source))
    if not source.runs.filter(kind=Run.Kind.EXTRACT).exists():
        return None
    # A mark or an edit may hold words that are now to be hidden, but none that were restored.
    return runs.start_afresh(access, source, keep_marked=kind == Event.Kind.RESTORE)
