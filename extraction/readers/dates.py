"""Finds the date that a file gives for itself."""

import datetime
import itertools
import re

from dateutil import parser

from extraction.segments import Document

_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.?"
_DAY = r"\d{1,2}(?:st|nd|rd|th)?"
# All-number dates other than ISO are left out: one line cannot say which is the day and which the month.
_DATE = re.compile(
    rf"(?<!\d)(?:\d{{4}}[-/.]\d\d?[-/.]\d\d?|\b{_MONTH} {_DAY},? \d{{4}}|{_DAY}[ -]{_MONTH},?[ -]\d{{4}})(?!\d)",
    re.IGNORECASE,
)
_Numbers = tuple[int, int, int]


def in_file_name(name: str) -> datetime.date | None:
    """Recorders also write it without separators, as in GMT20260314-090000."""
    return first_date([re.sub(r"(?<!\d)(20\d\d)_?([01]\d)_?([0-3]\d)(?!\d)", r"\1-\2-\3", name)])


def in_title(document: Document) -> datetime.date | None:
    """In a short line at the top of a document. A date in a sentence is more likely what it speaks of."""
    opening = (each.text for each in document.segments[:3] if each.kind in ("heading", "paragraph"))
    titles = [text for text in opening if len(text) <= 80 and not text.endswith((".", "!", "?"))]
    return first_date(titles) if document.kind == "document" else None


def first_date(lines: list[str]) -> datetime.date | None:
    for line in lines[:10]:
        for match in _DATE.finditer(line[:200]):
            try:
                return parser.parse(match[0]).date()
            except (ValueError, OverflowError):
                continue
    return None


def last_of(numbers: list[_Numbers], chosen: str, likelier: str, warnings: list[str]) -> datetime.date | None:
    """Of a chat's dates. One order holds for the whole file: that in which the most dates exist and run forwards."""
    numbers = [each for each, _ in itertools.groupby(numbers)]
    orders = ["ymd"] if any(each[0] > 31 for each in numbers) else [chosen] if chosen else ["dmy", "mdy"]
    readings = {order: [date for each in numbers if (date := _date(each, order))] for order in orders}
    scores = {
        order: (len(dates), -sum(later < earlier for earlier, later in itertools.pairwise(dates)))
        for order, dates in readings.items()
    }
    best = max(orders, key=lambda order: (scores[order], order == likelier))
    if any(scores[order] == scores[best] and readings[order] != readings[best] for order in orders):
        first = "day" if best == "dmy" else "month"
        warnings.append(f"The dates fit either order, and were read with the {first} first.")
    return max(readings[best], default=None)


def _date(numbers: _Numbers, order: str) -> datetime.date | None:
    parts = dict(zip(order, numbers, strict=True))
    try:
        return datetime.date(parts["y"] + 2000 * (parts["y"] < 100), parts["m"], parts["d"])
    except ValueError:
        return None
