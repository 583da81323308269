"""Whether a finding's amounts and frequencies are those of its quote, however either of them is worded."""

import calendar
import re
from dataclasses import dataclass
from decimal import Decimal

from ontology.values import as_written, quantity
from ontology.values.numbers import find_numbers, in_digits

_TIME = r"(?:second|minute|hour|day|week|fortnight|month|quarter|year)"
_WEEKDAY = r"(?:mon|tues|wednes|thurs|fri|satur|sun)day"
_FRACTION = re.compile(r"\b(a|one|two|three)[ -](quarter|third)s? of an? ", re.IGNORECASE)
# Spoken forms that hide a number from `find_numbers`.
_SPOKEN = [
    (r"\b(?:nought|naught|oh) point\b", "zero point"),
    (r"\bmil\b", "million"),
    (r"\bhalf-(?=hour|day)", "half a "),
]
_A_LENGTH = re.compile(rf"\b(?:an?|a single) ((?:working |business )?{_TIME})\b(?! and a half)")
_IDIOMS = [
    (rf"\ban? ({_TIME}) and a half", r"1.5 \1"),
    (_A_LENGTH.pattern, r"1 \1"),
    (r"\b(?:a )?couple(?: of)?\b|\btwice\b", "2"),
    (r"\bhalf a dozen\b", "6"),
    (r"\ba dozen\b", "12"),
    (r"\bper cent\b", "percent"),
    (r"\bnone\b", "0"),
    (r"\bhalv(?:e|es|ed|ing)\b|\bby half\b", "50%"),
]
_SHARE = re.compile(r"\b(\d{1,3}) out of ([1-9]\d{0,2})\b")
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")
_CURRENCIES = {"$": "usd", "€": "eur", "£": "gbp", "usd": "usd", "eur": "eur", "gbp": "gbp"}
_CURRENCIES |= {"dollar": "usd", "buck": "usd", "euro": "eur", "pound": "gbp", "quid": "gbp"}
_CURRENCY = re.compile(r"[$€£]|\b(?:(?:usd|eur|gbp)(?![a-z])|(?:dollar|buck|euro|pound|quid)(?=s?\b))")
_BELOW = r"under|below|within|inside|at most|up to|(?:less|fewer|(?:low|short|small)er) than"
_BELOW += r"|max(?:imum)?(?: of)?|capped at|[<≤]=?"
_ABOVE = r"over|above|at least|past|beyond|(?:more|(?:great|high|long|bigg|larg)er) than"
_ABOVE += r"|min(?:imum)?(?: of)?|north of|exceed(?:s|ing)?|[>≥]=?"
_BEFORE = re.compile(
    r"(?P<denied>(?:\bno|\bnot|n't|\bnever) (?:\w+ ){0,2})?"
    rf"(?<!\w)(?:(?P<below>{_BELOW})|{_ABOVE}) ?(?:[$€£]|usd |eur |gbp )?$"
)
_AFTER = re.compile(
    r"\+|%?(?: ?[a-z]+){0,2}?,? (?:is the )?"
    r"(?:(?P<below>or (?:less|fewer|lower)|at most|tops|max(?:imum)?|ceiling|cap)"
    r"|or (?:more|higher)|at least|minimum|floor)\b"
)
_UNIT = re.compile(r"[ -]?(?:(?:working|business|calendar) )?(%|[a-z]+)")
_DAYS = {"hour": 1 / 24, "day": 1, "morning": 1, "evening": 1, "night": 1, "week": 7, "fortnight": 14}
_DAYS |= {"month": 30, "quarter": 90, "year": 360}
_ADVERBS = {"hourly": 1 / 24, "daily": 1, "nightly": 1, "weekly": 7, "biweekly": 14, "fortnightly": 14, "monthly": 30}
_ADVERBS |= {"bimonthly": 60, "quarterly": 90, "semiannual": 180, "biannual": 180, "annual": 360, "yearly": 360}
_DAYS |= {month.lower(): 360 for month in calendar.month_name[1:]}
_PERIOD = rf"(?:(?:working |business |week)?(?P<period>{'|'.join(_DAYS)})|{_WEEKDAY})s?"
_FREQUENCY = re.compile(
    r"\b(?:(?P<times>once|twice|\d+ ?(?:times|x)) )?"
    rf"(?:(?:every|each|per|an?) (?:single )?(?P<count>other |second |\d+ )?{_PERIOD}"
    rf"|(?P<adverb>{'|'.join(_ADVERBS)})(?:ly)?|(?P<on>{_WEEKDAY}(?:s| \w+ings)))\b"
)
# Words that only carry a figure, and that the figure's own check has answered for.
CARRIERS = re.compile(
    rf"{_FREQUENCY.pattern}|(?<!\w)(?:no |not )?(?:{_BELOW}|{_ABOVE})(?!\w)|{_CURRENCY.pattern}s?"
    rf"|\b(?:{_TIME}s?|ms|mins?|hrs?|percent|business|working|semi|or (?:less|more))\b|(?<=\d)[a-z]{{1,2}}\b",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class _Amount:
    number: Decimal
    # A currency, `percent`, or the base of a length of time. Empty for anything else.
    unit: str
    in_base_unit: Decimal
    # Which way it is a limit, if it is one.
    bound: str


def are_in(claimed: str, quote: str, nearby: str) -> bool:
    """A unit that the quote leaves out may stand nearby, as in a question or a table's header."""
    claimed, quote = _plain(claimed), _plain(quote)
    if not set(re.findall(_WEEKDAY, claimed)) <= set(re.findall(_WEEKDAY, nearby.lower())):
        return False
    if not _currencies(claimed) <= _currencies(nearby.lower()):
        return False
    frequencies = _frequencies(quote)
    # Sixty a day is not sixty a week.
    if frequencies and not _frequencies(claimed) <= _frequencies(_plain(nearby)) | frequencies:
        return False
    # "Every 2 weeks" is said by "fortnightly", which has no number.
    claimed = _FREQUENCY.sub(lambda match: " " if _days(match) in frequencies else match[0], claimed)
    said, claimed = _amounts(_with_idioms(quote)), _as_percentages(claimed)
    return all(any(_agrees(one, other, nearby) for other in said) for one in _amounts(_A_LENGTH.sub(r"1 \1", claimed)))


def is_frequency_of(claimed: str, quote: str) -> bool:
    return _frequencies(_plain(claimed)) <= _frequencies(_plain(quote))


def _plain(text: str) -> str:
    def decimal(match: re.Match[str]) -> str:
        parts = {"two": 2, "three": 3}.get(match[1].lower(), 1)
        return f"{parts / (4 if match[2].lower() == 'quarter' else 3):.2f} "

    text = _FRACTION.sub(decimal, text)
    for pattern, replacement in _SPOKEN:
        text = re.sub(pattern, replacement, text, flags=re.IGNORECASE)
    # Capitals tell 1.2M from 1.2m, so numbers are read first.
    text = in_digits(text).lower().replace("’", "'")
    return re.sub(r"\b(semi|bi)-", r"\1", re.sub(r"\b(?:on )?alternate ", "every other ", text))


def _as_percentages(text: str) -> str:
    return _SHARE.sub(lambda match: f"{100 * int(match[1]) / int(match[2]):g}%", text)


def _with_idioms(text: str) -> str:
    for pattern, replacement in _IDIOMS:
        text = re.sub(pattern, replacement, text)
    text = _as_percentages(text)
    places = [str(place) for place, word in enumerate(_ORDINALS, 1) if re.search(rf"\b{word}\b", text)]
    return " ; ".join([text, *places, *(["100"] if "percentage" in text else [])])


def _amounts(text: str) -> list[_Amount]:
    # The minutes of a time on the hour say nothing more.
    text, amounts = re.sub(r"(?<=\d):0\b", "", text), []
    for number in find_numbers(text):
        before, after = text[max(0, number.start - 40) : number.start], text[number.end : number.end + 40]
        word = match[1] if (match := _UNIT.match(after)) else ""
        length, written = quantity(f"{number.value:f} {word}"), as_written(f"1 {word}")
        currency = _currencies(before[-4:]) or _currencies(word)
        if length and length.unit in ("s", "month"):
            unit, in_base_unit = length.unit, length.number
        else:
            unit = min(currency) if currency else "percent" if written and written.unit == "percent" else ""
            in_base_unit = number.value
        amounts.append(_Amount(number.value, unit, in_base_unit, _bound(before, after)))
    return amounts


def _bound(before: str, after: str) -> str:
    if match := _BEFORE.search(before):
        return "<" if bool(match["below"]) != bool(match["denied"]) else ">"
    return ("<" if match["below"] else ">") if (match := _AFTER.match(after)) else ""


def _agrees(claimed: _Amount, said: _Amount, nearby: str) -> bool:
    if claimed.bound and said.bound and claimed.bound != said.bound:
        return False
    if claimed.unit and said.unit:
        return (claimed.unit, claimed.in_base_unit) == (said.unit, said.in_base_unit)
    if claimed.number != said.number:
        return False
    if claimed.unit not in ("s", "month"):
        return True
    units = set(re.findall(r"[a-z]+", nearby.lower()))
    return any(
        (length := quantity(f"{said.number:f} {unit}"))
        and (length.unit, length.number) == (claimed.unit, claimed.in_base_unit)
        for unit in units
    )


def _currencies(text: str) -> set[str]:
    return {_CURRENCIES[each] for each in _CURRENCY.findall(text)}


def _frequencies(text: str) -> set[float]:
    matches = list(_FREQUENCY.finditer(text))
    # "On Tuesdays" says weekly only where nothing else says how often.
    return {_days(match) for match in [each for each in matches if not each["on"]] or matches}


def _days(match: re.Match[str]) -> float:
    """How many days lie between two times."""
    count, times = (match["count"] or "1").strip(), re.sub(r"\D", "", match["times"] or "")
    length = _ADVERBS.get(match["adverb"]) or _DAYS.get(match["period"], 7) * (int(count) if count.isdigit() else 2)
    return length / (2 if match["times"] == "twice" else max(int(times or 1), 1))
