"""The periods that a text names, as contexts: "next quarter", said in February 2026, is 2026-Q2."""

import calendar
import datetime
import re
from collections.abc import Iterator
from dataclasses import dataclass

PERIOD = re.compile(r"\d{4}(?:-(?:Q[1-4]|H[12]|\d\d(?:-\d\d)?))?")
_MONTHS = {name.lower(): number for number, name in enumerate(calendar.month_name) if name}
_ORDINALS = {"first": 1, "second": 2, "third": 3, "fourth": 4}
_SHIFTS = {"last": -1, "this": 0, "the current": 0, "next": 1}
_SHIFT = "|".join(_SHIFTS)
_NAMED = re.compile(
    rf"""\b(?:
      (?P<iso>20\d\d-(?:Q[1-4]|H[12]|[01]\d(?:-[0-3]\d)?))
    | (?: (?P<letter>[QH])(?P<digit>[1-4])
        | (?P<ordinal>{"|".join(_ORDINALS)})\ (?P<part>quarter|half)
        | (?:(?<=in\ )|(?<=for\ )|(?<=during\ )|(?=\w+\ 20\d\d))(?P<month>{"|".join(_MONTHS)})
      )(?:,?\ (?:of\ )?(?:(?:FY\ ?)?(?P<of_year>20\d\d)|(?P<of_shift>{_SHIFT})\ year))?
    | (?P<shift>{_SHIFT})\ (?:fiscal\ |financial\ )?(?P<length>month|quarter|half|year)
    | (?:(?<=in\ )|(?<=for\ )|(?<=during\ )|(?<=the\ )|FY\ ?)(?P<year>20\d\d)(?![-\d])
    )\b""",
    re.IGNORECASE | re.VERBOSE,
)


@dataclass(frozen=True, slots=True)
class Period:
    context: str
    start: int
    end: int


def periods_in(text: str, date: datetime.date | None) -> Iterator[Period]:
    """Without the date on which the text was said, only periods that name their year are found."""
    for match in _NAMED.finditer(text):
        if context := _context(match, date):
            yield Period(context, *match.span())


def _context(match: re.Match[str], date: datetime.date | None) -> str:
    if match["iso"] or match["year"]:
        return (match["iso"] or match["year"]).upper()
    if match["length"]:
        return _shifted(date, match["length"].lower(), _SHIFTS[match["shift"].lower()]) if date else ""
    year = match["of_year"] or (date and date.year + _SHIFTS[(match["of_shift"] or "this").lower()])
    if not year:
        return ""
    if match["month"]:
        return f"{year}-{_MONTHS[match['month'].lower()]:02}"
    letter = (match["letter"] or match["part"][0]).upper()
    number = int(match["digit"] or _ORDINALS[match["ordinal"].lower()])
    return f"{year}-{letter}{number}" if letter == "Q" or number <= 2 else ""


def _shifted(date: datetime.date, length: str, shift: int) -> str:
    in_a_year = {"month": 12, "quarter": 4, "half": 2, "year": 1}[length]
    year, part = divmod(date.year * in_a_year + (date.month - 1) * in_a_year // 12 + shift, in_a_year)
    suffix = {"month": f"-{part + 1:02}", "quarter": f"-Q{part + 1}", "half": f"-H{part + 1}", "year": ""}
    return f"{year}{suffix[length]}"
