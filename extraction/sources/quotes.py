"""Draws quotes from a source through evidence pointers. No quote is ever stored."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from itertools import groupby
from operator import itemgetter

from django.db.models import Q

from extraction.extractors.interface import StandIn
from extraction.models import Speaker, StoredSegment
from extraction.privacy.screen import PERSON
from extraction.segments import Segment, line_locator
from ontology.claims import Json, Pointer
from ontology.sensitivity import Sensitivity
from ontology.storage.chunks import chunked

AROUND = 160


@dataclass(frozen=True, slots=True)
class Part:
    """One segment of a quote: the cited words, and what stands around them."""

    speaker: str
    before: str
    cited: str
    after: str
    # Where the cited words begin in the segment.
    start: int = 0


@dataclass(frozen=True, slots=True)
class Excerpt:
    source_id: int
    # The index of its first segment.
    index: int
    locator: str
    lines: tuple[int, int] | None
    parts: tuple[Part, ...]
    # The tokens in the cited words that stand for a role. The same token is someone else in another source.
    roles: tuple[tuple[str, str], ...] = ()

    @property
    def text(self) -> str:
        return " ".join(part.cited for part in self.parts)

    def to_json(self) -> Json:
        return {"locator": self.locator, "lines": self.lines and list(self.lines), "quote": self.text}


def draw(wanted: Iterable[tuple[int, Pointer]], clearance: Sensitivity) -> dict[tuple[int, Pointer], Excerpt]:
    """Takes source ids and pointers. Those into a source that is erased, or above the clearance, are left out."""
    wanted = set(wanted)
    places = sorted({(source, index) for source, at in wanted for index in range(at.first, at.last + 1)})
    segments: dict[tuple[int, int], Segment] = {}
    for some in chunked(places, 400):
        within = Q()
        for source, own in groupby(some, itemgetter(0)):
            within |= Q(source=source, index__in=[index for _, index in own])
        for row in StoredSegment.objects.filter(within, source__sensitivity__lte=clearance):
            segments[row.source_id, row.index] = row.segment
    roles = Speaker.objects.filter(upload__in={source for source, _ in wanted}).exclude(role="", organisation="")
    titles = {(row.upload_id, row.token): StandIn(row.role, row.organisation).title for row in roles}
    for key, segment in segments.items():
        segments[key] = replace(segment, speaker=titles.get((key[0], segment.speaker), segment.speaker))
    excerpts = {}
    for source, at in wanted:
        if (source, at.first) in segments:
            cited = [segments[source, index] for index in range(at.first, at.last + 1)]
            excerpts[source, at] = _quote(source, at, cited, titles)
    return excerpts


def passage(quotes: list[Excerpt], around: int, clearance: Sensitivity) -> list[tuple[int, str, Part]]:
    """The whole segments around the first of one source's quotes, with the cited words set apart."""
    if not quotes:
        return []
    cited = {index: part for quote in reversed(quotes) for index, part in enumerate(quote.parts, quote.index)}
    near = Q(index__range=(quotes[0].index - around, quotes[0].index + around)) | Q(index__in=cited)
    shown = []
    for row in StoredSegment.objects.filter(near, source=quotes[0].source_id, source__sensitivity__lte=clearance):
        part = cited.get(row.index, Part(row.speaker, "", "", ""))
        before, after = row.text[: part.start], row.text[part.start + len(part.cited) :]
        shown.append((row.index, row.locator, replace(part, before=before, after=after)))
    return shown


def _quote(source: int, pointer: Pointer, segments: list[Segment], titles: Mapping[tuple[int, str], str]) -> Excerpt:
    parts = []
    for index, segment in enumerate(segments, pointer.first):
        text = segment.text
        start = segment.redacted_offset(pointer.start) if index == pointer.first else 0
        end = segment.redacted_offset(pointer.end, end=True) if index == pointer.last else len(text)
        before = text[:start] if start <= AROUND else "… " + text[start - AROUND : start].partition(" ")[2]
        after = text[end:] if len(text) - end <= AROUND else text[end : end + AROUND].rpartition(" ")[0] + " …"
        # The rest of a table's row is a record, which says nothing about the model.
        before, after = ("", "") if segment.kind == "row" else (before, after)
        parts.append(Part(segment.speaker, before, text[start:end], after, start))
    first, last = segments[0], segments[-1]
    lines = first.lines and last.lines and (first.lines[0], last.lines[1])
    tokens = (token for part in parts for token in PERSON.findall(part.cited))
    roles = {token: titles[source, token] for token in tokens if (source, token) in titles}
    return Excerpt(source, pointer.first, _locator(first, last, lines), lines, tuple(parts), tuple(roles.items()))


def _locator(first: Segment, last: Segment, lines: tuple[int, int] | None) -> str:
    if first.locator == last.locator:
        return first.locator
    if first.lines and lines and first.locator == line_locator(first.lines):
        return line_locator(lines)
    if first.kind == "speech":
        return f"{first.locator.partition('-')[0]}-{last.locator.rpartition('-')[2]}"
    return f"{first.locator} to {last.locator}"
