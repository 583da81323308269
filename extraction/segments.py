"""What a reader makes of a file, before and after redaction."""

import datetime
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

SegmentKind = Literal["speech", "message", "paragraph", "heading", "item", "code", "header", "row"]
DocumentKind = Literal["transcript", "chat", "document", "table"]
Span = tuple[int, int]
CELL_SEPARATOR = " | "
# The format of a source that is a person's typed reason, and the locator of its one segment.
REASON = "reason"
# The format of a source that holds the mapped cells of a table.
MAPPED = "mapped table"


@dataclass(frozen=True, slots=True)
class Mask:
    """A hidden span of the text as it was before redaction, and the token that stands in its place."""

    start: int
    end: int
    token: str


@dataclass(frozen=True, slots=True)
class Segment:
    """A speaker's sentences, a message, a paragraph, a list item or a table row.

    Offsets in `cells` and `masks` count code points of the text before redaction, so that hiding one more name
    moves nothing. A table is a `header` segment and the `row` segments after it.
    """

    text: str
    locator: str
    # One-based and inclusive, in the file as uploaded. None where the format has no lines.
    lines: tuple[int, int] | None = None
    speaker: str = ""
    kind: SegmentKind = "paragraph"
    cells: tuple[Span, ...] = ()
    # In order, and never overlapping.
    masks: tuple[Mask, ...] = ()
    # A heading's level, or how deep a list item is nested, from 1.
    depth: int = 0

    def redacted_offset(self, original: int, *, end: bool = False) -> int:
        """Where an offset of the original falls in `text`. Inside a mask, a span grows to take in the token."""
        shift = 0
        for mask in self.masks:
            if original <= mask.start:
                break
            if original < mask.end:
                return mask.start + shift + (len(mask.token) if end else 0)
            shift += len(mask.token) - (mask.end - mask.start)
        return original + shift

    def original_offset(self, redacted: int, *, end: bool = False) -> int:
        """The inverse of `redacted_offset`."""
        shift = 0
        for mask in self.masks:
            if redacted <= mask.start + shift:
                break
            if redacted < mask.start + shift + len(mask.token):
                return mask.end if end else mask.start
            shift += len(mask.token) - (mask.end - mask.start)
        return redacted - shift

    def cell_span(self, column: int) -> Span:
        """Where a cell stands in `text`."""
        start, end = self.cells[column]
        return self.redacted_offset(start), self.redacted_offset(end, end=True)

    def cell(self, column: int) -> str:
        """A cell's text; empty past the end of a short row."""
        return self.text[slice(*self.cell_span(column))] if column < len(self.cells) else ""


@dataclass(frozen=True, slots=True)
class Document:
    format: str
    kind: DocumentKind
    segments: tuple[Segment, ...]
    # What was skipped or assumed, by locator. Never the source's own words.
    warnings: tuple[str, ...] = ()
    # Names that the file lists besides its speakers. Redaction empties it.
    people: tuple[str, ...] = ()
    # The names of sheets, tables or channels that stand in locators and warnings, and may be personal.
    places: tuple[str, ...] = ()
    # When it was said, if the file says so.
    date: datetime.date | None = None


def join_cells(cells: list[str]) -> tuple[str, tuple[Span, ...]]:
    """The text of a table row, and each cell's span in it."""
    return CELL_SEPARATOR.join(cells), _spans(tuple(map(len, cells)))


# The rows of a long table have few shapes, and share them.
@lru_cache(maxsize=4096)
def _spans(lengths: tuple[int, ...]) -> tuple[Span, ...]:
    spans, start = [], 0
    for length in lengths:
        spans.append((start, start + length))
        start += length + len(CELL_SEPARATOR)
    return tuple(spans)


def line_locator(lines: tuple[int, int]) -> str:
    return f"L{lines[0]}" if lines[0] == lines[1] else f"L{lines[0]}-L{lines[1]}"


def cells_of(segment: Segment) -> list[str]:
    return [segment.cell(at) for at in range(len(segment.cells))]
