"""Where one person is in a source, and taking them out of it while the rest of it stays evidence."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field

from django.db import transaction
from django.db.models import Q

from extraction import readers, runs
from extraction.candidates import claim_rows
from extraction.models import Candidate, ProposedClaim, Speaker, Upload
from extraction.privacy import remasking
from extraction.privacy.wanted import BLANKED, Wanted
from extraction.readers.archives import Archive
from extraction.readers.decoding import decode
from extraction.segments import Segment
from extraction.sources import corrections, erasure, originals, speakers
from ontology.access import Access
from ontology.errors import Refusal
from ontology.models import Event, Module, Role, Source
from ontology.storage.chunks import chunked
from ontology.storage.sieve import may_hold
from review.decisions import strikes


@dataclass
class Presence:
    source: Source
    # Their tokens, if they speak in it or the module knew their role.
    tokens: set[str] = field(default_factory=set)
    # The indexes of the segments that are theirs: what they said, and the rows of a table that name them.
    own: set[int] = field(default_factory=set)
    # How many other segments show the name, because redaction missed it or the source is an import.
    shown: int = 0
    # The first passage that shows it.
    example: str = ""
    in_original: bool = False
    # The original is kept, but its text cannot be had. A scan may hold anything.
    unsearched: bool = False

    def __bool__(self) -> bool:
        return bool(self.tokens or self.own or self.shown or self.in_original)


def of(wanted: Wanted, source: Source) -> Presence:
    found, upload = Presence(source), source.upload
    keys = speakers.keys_of(source.module, wanted.spellings)
    found.tokens = set(upload.speakers.filter(key__in=keys).values_list("token", flat=True))
    found.tokens |= {token for token, name in originals.speakers(source).items() if wanted.is_in(name)}
    found.shown = wanted.is_in([upload.name, upload.warnings])
    likely = source.segments.filter(may_hold(["text", "locator"], wanted.clues) | Q(speaker__in=found.tokens))
    for index, kind, speaker, *texts in likely.values_list("index", "kind", "speaker", "text", "locator"):
        is_shown = wanted.is_in(texts)
        found.example = found.example or (wanted.around(texts[0]) if is_shown else "")
        if speaker in found.tokens or (is_shown and kind == "row"):
            found.own.add(index)
        else:
            found.shown += is_shown
    if originals.exists(source):
        _search_original(wanted, found)
    return found


def remove(access: Access, wanted: Wanted, found: Presence) -> None:
    """Blanks their own segments, hides their name in the others, and deletes the original. No pointer moves."""
    access.require(Role.STEWARD, "remove a person")
    source = found.source
    with transaction.atomic():
        Module.locked(source.module_id)
        upload = Upload.objects.filter(source=source).exclude(format="").first()
        if upload is None:
            # It was never read, so its file is all that there is of it.
            erasure.remove_text(source, access.user)
        else:
            runs.stop_all(source)
            _rewrite(upload, wanted, found)
            Speaker.objects.filter(upload=upload, token__in=found.tokens).delete()
            source.replies.all().delete()
            _withdraw_candidates(source, found.own)
            Event.about(source, Event.Kind.REMOVE, access.user)
    originals.remove(source)


def _search_original(wanted: Wanted, found: Presence) -> None:
    name, data = originals.load(found.source)
    found.in_original = wanted.is_in(name) or any(map(wanted.is_in, _raw_lines(data)))
    try:
        document = readers.read(data, readers.Options(**found.source.upload.options))
    except Refusal:
        found.unsearched = not found.in_original
        return
    naming = [at for at, each in enumerate(document.segments) if wanted.is_in([each.speaker, each.text])]
    # Only the original tells whom a word means, where redaction has hidden it.
    found.example = found.example or next((wanted.around(document.segments[at].text) for at in naming), "")
    found.in_original = found.in_original or bool(naming) or wanted.is_in([document.people, document.places])
    if found.source.segments.count() == len(document.segments):
        found.own |= {at for at in naming if document.segments[at].kind == "row"}


def _raw_lines(data: bytes) -> Iterator[str]:
    """A reader leaves some of a file out, such as an e-mail's signature and a document's comments."""
    with suppress(Refusal):
        if not data.startswith(b"PK\x03\x04"):
            yield from decode(data)[0].splitlines()
            return
        archive = Archive(data)
        for name in archive.names:
            yield from (name, *archive.read(name).decode(errors="replace").split("<"))


def _rewrite(upload: Upload, wanted: Wanted, found: Presence) -> None:
    rows = list(upload.source.segments.all())
    token = min(found.tokens).strip("[]") if found.tokens else corrections.next_token(rows)
    name = remasking.Name(token, *wanted.spellings)

    def without_them(index: int, segment: Segment) -> Segment:
        segment = remasking.with_hidden(segment, name)
        is_theirs = index in found.own or wanted.is_in(segment.text)
        return remasking.emptied(segment, BLANKED) if is_theirs else segment

    corrections.rewrite(rows, without_them)
    upload.name = name.hidden_in(wanted.removed_from(upload.name), is_a_label=True)[:255]
    upload.warnings = wanted.removed_from(upload.warnings)
    upload.stored = None
    upload.save(update_fields=["name", "warnings", "stored"])


def _withdraw_candidates(source: Source, blanked: set[int]) -> None:
    """No evidence, no candidate. Its statement would still give their words, unless a person has accepted it."""
    found = Candidate.objects.filter(run__source=source, is_batch=False).exclude(state=Candidate.State.ACCEPTED)
    unfounded = (
        candidate
        for candidate, rows in claim_rows.read(ProposedClaim.objects.filter(candidate__in=found)).items()
        if all(at.last in blanked for row in rows for at in row.pointers) and any(row.pointers for row in rows)
    )
    for some in chunked(unfounded):
        strikes.blank(some)
