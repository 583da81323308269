"""CSV and its relatives."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from extraction.readers import dates, limits
from extraction.readers.documents import markdown, prose
from extraction.readers.options import Options
from extraction.readers.tables import grid
from extraction.readers.tables.grid import Row
from extraction.segments import Document
from ontology.errors import Refusal

DELIMITERS = {"\t": "tabs", ";": "semicolons", ",": "commas", "|": "bars"}
_DECLARED = re.compile(r'"?sep=(.)"?[,;\t]*\s*', re.IGNORECASE)
# A quote that is still open after this many lines was never closed.
_LONGEST_RECORD = 1000

csv.field_size_limit(limits.MAX_LINE)


def is_table(lines: list[str]) -> bool:
    if _DECLARED.fullmatch(lines[0]):
        return True
    if markdown.has_sections([line.rstrip("\r\n") for line in lines[:600]]):
        # A page's commas may fall as a table's do, though never in every line. A table's cells may hold Markdown.
        return max(_fit(lines, delimiter)[0] for delimiter in "\t;,") >= 0.95
    return max(_fit(lines, delimiter)[0] for delimiter in DELIMITERS) >= 0.6


def read(lines: list[str], options: Options) -> Document:
    warnings: list[str] = []
    segments = tuple(grid.table(rows_of(lines, options, warnings, warnings), warnings))
    titles = [each.text for each in segments[:5] if each.kind == "paragraph"]
    return Document("csv", "table", segments, tuple(warnings), date=dates.first_date(titles))


def rows_of(lines: list[str], options: Options, warnings: list[str], skipped: list[str]) -> list[Row]:
    declared = _DECLARED.fullmatch(lines[0])
    delimiter = options.delimiter or (declared[1] if declared else _likeliest(lines, warnings))
    if len(delimiter) != 1 or delimiter in '"\r\n':
        raise Refusal("The separator must be one character, such as a comma, a semicolon or a tab.")
    return list(_rows(lines, delimiter, skipped, skip=bool(declared)))


def _likeliest(lines: list[str], warnings: list[str]) -> str:
    fits = {each: _fit(lines, each) for each in DELIMITERS}
    # Of two that fit equally, the comma is more likely part of a number or a name.
    best, second = sorted(fits, key=lambda each: (round(fits[each][0], 1), fits[each][1], each != ","))[:-3:-1]
    if fits[second][0] >= max(0.9, fits[best][0]) and fits[second][1] >= fits[best][1]:
        warnings.append(f"Columns were split at {DELIMITERS[best]}, though {DELIMITERS[second]} would fit too.")
    return best if fits[best][0] else ","


def _fit(lines: list[str], delimiter: str) -> tuple[float, int]:
    """The share of the first rows that have the usual width, and how many rows that takes in."""
    rows = list(islice(_rows(lines[:400], delimiter, []), 60))
    widths = [len(row.cells) for row in rows]
    usual = Counter(width for width in widths if width > 1).most_common(1)
    if not usual:
        return 0, 0
    width = usual[0][0]
    # Titles and footers have one cell, and do not count against it.
    inside = [at for at, each in enumerate(widths) if each > 1]
    body = rows[inside[0] : inside[-1] + 1]
    if inside[0] > 12 or len(rows) - inside[-1] > 12 or _reads_as_prose(body, len(rows), lines, delimiter):
        return 0, 0
    if len(body) == 1 and (len(rows) > 1 or width < 3):
        return 0, 0
    # Some tools leave out the empty cells at the end of a row.
    short = sum(1 < len(row.cells) < len(body[0].cells) != width or width < len(row.cells) for row in body)
    return (sum(len(row.cells) == width for row in body) + short / 2) / len(body), len(body)


def _reads_as_prose(body: list[Row], total: int, lines: list[str], delimiter: str) -> bool:
    header = body[0].cells
    if any(re.fullmatch(r":?-{3,}:?", cell) for row in body[:2] for cell in row.cells):
        return True
    if all(row.cells[0] == "" for row in body) and delimiter == "\t" and len(header) == 2:
        return True
    first = lines[body[0].lines[0] - 1] if body[0].lines else ""
    spaced = delimiter != "\t" and " ".join(first.split()).count(f"{delimiter} ") >= len(header) - 1
    wordy = any(len(cell.split()) > 4 or re.search(r"\w: |\d:\d\d", cell) for cell in header)
    # Notes have a comma here and there, as in "Weekly sync, 3 March".
    ragged = sum(len(row.cells) == len(header) for row in body) <= total / 2
    listed = any(prose.BULLET.match(row.cells[0]) for row in body)
    return spaced and (wordy or ragged or listed or first.rstrip().endswith((".", "!", "?")) or len(body) == 1)


def _rows(lines: list[str], delimiter: str, warnings: list[str], *, skip: bool = False) -> Iterator[Row]:
    """Rows are numbered as a spreadsheet would show them: blank ones count, and line breaks in a cell do not."""
    at, number, gap = int(skip), 0, False
    while at < len(lines):
        cells, used = _record(lines, at, delimiter)
        number += 1
        if cells is None:
            warnings.append(f"Row {number} opens a quote that is never closed, so it was skipped.")
        elif any(cells):
            limits.check_records(number - 50)
            yield Row(cells, f"row {number}", (at + 1, at + used), gap)
        at, gap = at + used, cells is not None and not any(cells)


def _record(lines: list[str], at: int, delimiter: str) -> tuple[list[str] | None, int]:
    """The cells of the record that starts at a line, and how many lines it takes."""
    if '"' not in lines[at]:
        return [cell.strip() for cell in lines[at].split(delimiter)], 1
    following = (lines[index] for index in range(at, min(at + _LONGEST_RECORD, len(lines))))
    reader = csv.reader(following, delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        return [cell.strip() for cell in next(reader)], reader.line_num
    except csv.Error:
        if lines[at].count('"') % 2:
            return None, 1
        # Quotes that pair up on one line were meant as text.
        return [cell.strip() for cell in next(csv.reader([lines[at]], delimiter=delimiter, skipinitialspace=True))], 1
