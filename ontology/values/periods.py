"""The periods that a text names, as contexts: "next quarter", said in February 2026, is 2026-Q2."""

import calendar
import datetime
import re
from collections.abc import Iterator
from dataclasses import dataclass

PERIOD = re.compile(r"\d{4}(?:-(?:Q[1-4]|H[12]|\d\d(?:-\d\d)?))?")
_MONTHS = {name.lower(): number for number, name in enumerate(calendar.month_name) if name}
_ORDINALS = {"first": 1, "second": 2, "third": 3, "fourth": 4, "final": 4}
_SHIFTS = {"last": -1, "this": 0, "the current": 0, "next": 1, "the coming": 1}
_SHIFT = "|".join(_SHIFTS)
_AFTER_A_PREPOSITION = "|".join(rf"(?<=\b{word}\ )" for word in ("in", "for", "during", "by", "end\\ of"))
_NAMED = re.compile(
    rf"""\b(?:
      (?P<iso>20\d\d-(?:Q[1-4]|H[12]|[01]\d(?:-[0-3]\d)?))
    | (?: (?P<letter>[QH])(?P<digit>[1-4])
        | (?P<ordinal>{"|".join(_ORDINALS)})\ (?P<part>quarter|half)
        | (?:{_AFTER_A_PREPOSITION}|(?=\w+\ 20\d\d))(?P<month>{"|".join(_MONTHS)})
      )(?:,?\ (?:of\ )?(?:(?:FY\ ?)?(?P<of_year>20\d\d)|(?P<of_shift>{_SHIFT})\ year))?
    | (?P<shift>{_SHIFT})\ (?:fiscal\ |financial\ )?(?P<length>month|quarter|half|year)
    | (?:{_AFTER_A_PREPOSITION}|(?<=the\ )|FY\ ?)(?P<year>20\d\d)(?![-\d]) | FY\ ?'?(?P<short_year>\d\d)
    | (?:end|rest)\ of\ the\ (?P<current>month|quarter|year) | (?<=by\ )(?P<ending>month|quarter|year)[-\ ]end
    )\b""",
    re.IGNORECASE | re.VERBOSE,
)

_WEEKDAYS = [name.lower() for name in calendar.day_name]
_DAY = re.compile(
    rf"""\b(?:
      (?: (?P<day>\d\d?)(?:st|nd|rd|th)?\ (?:of\ )?(?P<month>{"|".join(_MONTHS)})
        | (?P<month_first>{"|".join(_MONTHS)})\ (?:the\ )?(?P<day_last>\d\d?)(?:st|nd|rd|th)?
      )(?:,?\ (?P<year>20\d\d))?
    | (?P<near>today|tonight|tomorrow)
    | (?P<weekday>{"|".join(_WEEKDAYS)})(?!,?\ (?:the|\d|{"|".join(_MONTHS)}))
    )\b""",
    re.IGNORECASE | re.VERBOSE,
)
_OPEN_ENDED = re.compile(r"(?i)\b(?:from|since|after|until|till|before|through|to|by|onwards?|except|not)\b")
_JOINING = re.compile(r"(?i)^(?:[\s()/-]|(?:in|for|during|and)\b)+|(?:[\s()/-]|\b(?:in|for|during|and))+$")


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


def contexts_in(typed: str) -> tuple[str, ...]:
    """The scopes and periods in a list that a person typed, such as "EMEA, Q1 2026"."""
    typed = re.sub(r"(?i)\b([QH]\d)[\s,/-]*(\d{4})\b", r"\2-\1", typed)
    typed = re.sub(r"(?i)\b(\d{4})[\s/-]*([QH]\d)\b", r"\1-\2", typed)
    contexts = []
    for part in re.split(r"[,;]", typed):
        part = rest = " ".join(part.split())
        # A period cannot say "until 2026", so such words stay whole.
        periods = [] if _OPEN_ENDED.search(part) else list(periods_in(part, None))
        for period in reversed(periods):
            rest = f"{rest[: period.start]},{rest[period.end :]}"
        scopes = (_JOINING.sub("", scope) if periods else scope for scope in rest.split(","))
        contexts += [*filter(None, scopes), *(period.context for period in periods)]
    return tuple(dict.fromkeys(contexts))


def day_in(text: str, date: datetime.date | None) -> str:
    """The day that words such as "by Friday" or "3 March" mean, said on this date. Empty if they name no one day."""
    match = _DAY.search(text)
    if not match or not date:
        return ""
    if match["near"]:
        return (date + datetime.timedelta(match["near"].lower() == "tomorrow")).isoformat()
    if match["weekday"]:
        ahead = (_WEEKDAYS.index(match["weekday"].lower()) - date.weekday() - 1) % 7 + 1
        # People differ on which day "next Friday" is.
        return (
            ""
            if re.search(r"(?i)\b(?:next|week|after|before)\b", text)
            else (date + datetime.timedelta(ahead)).isoformat()
        )
    month, day = _MONTHS[(match["month"] or match["month_first"]).lower()], int(match["day"] or match["day_last"])
    year = int(match["year"] or date.year + ((month, day) < (date.month, date.day)))
    return datetime.date(year, month, day).isoformat() if 0 < day <= calendar.monthrange(year, month)[1] else ""


def last_day_in(text: str, date: datetime.date | None) -> datetime.date | None:
    """The end of the one period that words such as "next month" name, said on this date."""
    found = list(periods_in(text, date))
    if len(found) != 1 or re.search(r"(?i)\b(?:after|from|starting)\b", text):
        return None
    year, _, part = found[0].context.partition("-")
    month = int(part[1]) * {"Q": 3, "H": 6}[part[0]] if part[:1] in ("Q", "H") else int(part[:2] or 12)
    return datetime.date(int(year), month, calendar.monthrange(int(year), month)[1]) if 0 < month <= 12 else None


def _context(match: re.Match[str], date: datetime.date | None) -> str:
    if match["iso"] or match["year"]:
        return (match["iso"] or match["year"]).upper()
    if match["short_year"]:
        return f"20{match['short_year']}"
    if length := match["current"] or match["ending"]:
        return _shifted(date, length.lower(), 0) if date else ""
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
