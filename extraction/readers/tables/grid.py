"""Finds the table among a sheet's rows: titles above it, a header, records, and a footer."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise, zip_longest
from typing import NamedTuple

from extraction.readers import limits
from extraction.segments import Segment, SegmentKind, join_cells

_FOOTER = re.compile(
    r"(?:(?:grand |sub-?)?totals?(?: ?[:(].*)?|(?:generated|exported|printed) (?:by|on|at)\b.*|copyright\b.*|©.*)",
    re.IGNORECASE,
)


class _Covered(str):
    __slots__ = ()


# The empty text of a cell that its left neighbour is merged over.
COVERED = _Covered()


@dataclass(frozen=True, slots=True)
class Row:
    cells: list[str]
    locator: str
    lines: tuple[int, int] | None = None
    after_gap: bool = False

    @property
    def filled(self) -> int:
        return sum(map(bool, self.cells))

    @property
    def reach(self) -> int:
        """Its width without the empty cells at the end."""
        return next(
            (at for at in range(len(self.cells), 0, -1) if self.cells[at - 1] or self.cells[at - 1] is COVERED), 0
        )


class Parts(NamedTuple):
    titles: list[Row]
    header: Row
    # Those that reach past `width` have slipped.
    body: list[Row]
    footer: list[Row]
    width: int


def parts(rows: list[Row]) -> Parts:
    """Takes the rows that are not blank, of which there must be one."""
    rows = with_one_header(rows)
    usual = Counter(row.filled for row in rows[:200] if row.filled > 1).most_common(1)
    header = next((at for at, row in enumerate(rows[:50]) if _could_head(row, usual[0][0] if usual else 1)), 0)
    width = max(rows[header].reach, Counter(row.reach for row in rows[header:][:200]).most_common(1)[0][0])
    limits.check_table(len(rows), width)
    limits.check_text(sum(sum(map(len, row.cells)) for row in rows))
    footer = _footer(rows, header, width)
    body = [row for row in rows[header + 1 : footer] if row.cells != rows[header].cells]
    return Parts(rows[:header], rows[header], body, rows[footer:], width)


def with_one_header(rows: list[Row]) -> list[Row]:
    """Joins "Price", merged over "Monthly" and "Yearly", to "Price Monthly" and "Price Yearly"."""
    for at, (upper, lower) in enumerate(pairwise(rows[:6])):
        if headings := _joined(upper.cells, lower.cells):
            return [*rows[:at], replace(lower, cells=headings), *rows[at + 2 :]]
        if upper.filled > 1:
            break
    return rows


def _joined(upper: list[str], lower: list[str]) -> list[str]:
    """Empty unless the two rows are one header. A title is merged over all the columns, and is none."""
    pairs = list(zip_longest(upper, lower, fillvalue=""))
    merged = {at - step for at, cell in enumerate(upper) if cell is COVERED for step in (0, 1)}
    if not merged or (upper[0] and sum(map(bool, upper)) == 1):
        return []
    headings, top = [], ""
    for at, (above, below) in enumerate(pairs):
        is_record = above and below and above != below and at not in merged
        if is_record or (at in merged and not below):
            return []
        top = top if above is COVERED else above
        headings.append(below if top == below else f"{top} {below}".strip())
    return headings


def table(rows: list[Row], warnings: list[str]) -> Iterator[Segment]:
    if not rows:
        return
    titles, header, body, footer, width = parts(rows)
    yield from map(note, titles)
    yield _record(header, width, "header")
    for row in body:
        if any(row.cells[width:]):
            # Its cells have slipped, so a name could stand under any heading.
            warnings.append(slipped(row))
        else:
            yield _record(row, width, "row")
    yield from map(note, footer)


def slipped(row: Row) -> str:
    return f"{row.locator.replace('row ', 'Row ')} has more cells than the header, so it was skipped."


def records(header: Row, rows: list[Row]) -> Iterator[Segment]:
    """For a format that says which its header is."""
    if filled := [row for row in rows if row.filled]:
        yield _record(header, len(header.cells), "header")
        yield from (_record(row, len(header.cells), "row") for row in filled)


def _could_head(row: Row, usual: int) -> bool:
    return row.filled > usual / 2 and not next(cell for cell in row.cells if cell).endswith(":")


def _footer(rows: list[Row], header: int, width: int) -> int:
    """Where the closing notes start: a totals line, or lone cells after the last record."""
    start = len(rows)
    for at in range(len(rows) - 1, max(header, len(rows) - 20), -1):
        row = rows[at]
        named = _FOOTER.fullmatch(next(cell for cell in row.cells if cell)[:200])
        if not named and (row.filled > 1 or width == 1):
            break
        if named or row.after_gap or (len(row.cells) == 1 and width > 2):
            start = at
    return start


def _record(row: Row, width: int, kind: SegmentKind) -> Segment:
    text, spans = join_cells([*row.cells[:width], *[""] * (width - len(row.cells))])
    return Segment(text, row.locator, row.lines, kind=kind, cells=spans)


def note(row: Row) -> Segment:
    return Segment(" ".join(filter(None, row.cells)), row.locator, row.lines)
