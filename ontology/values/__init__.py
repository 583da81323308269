"""Parses and compares values, so that a rewording ("two days", "48h") is not a contradiction."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache

from ontology.claims import Value
from ontology.values import names
from ontology.values.numbers import in_digits, plain

_SECONDS = {
    spelling: Decimal(seconds)
    for seconds, spellings in {
        "0.001": "ms millisecond",
        "1": "s sec second",
        "60": "min minute",
        "3600": "h hr hrs hour",
        "86400": "d day",
        "604800": "w wk wks week",
        "1209600": "fortnight",
    }.items()
    for spelling in spellings.split()
}
# Months have no fixed length, so they never equal a number of days.
_MONTHS = {"mo": 1, "month": 1, "quarter": 3, "y": 12, "yr": 12, "yrs": 12, "year": 12}
_SYMBOLS = {"%": " percent ", "$": " usd ", "€": " eur ", "£": " gbp ", "×": " x ", "/": " per "}
_UNIT_WORDS = {"dollar": "usd", "euro": "eur", "pct": "percent", "working": "business", "yr": "year", "mo": "month"}
_CURRENCIES = r"[$€£]|usd |eur |gbp "
_QUANTITY = re.compile(
    rf"(?:~|about |around |roughly |approximately )?\s*(?P<currency>{_CURRENCIES})?\s*(?P<number>-?\d+(?:\.\d+)?)"
    r"[\s-]*(?P<unit>\D{0,40})"
)
_A_PERIOD = re.compile(r"^an? (?=(?:minute|hour|day|week|month|year)$)")
_DATE = re.compile(r"\d{4}-(?:\d\d(?:-\d\d)?|Q[1-4]|H[12])")
_ADVERBS = {
    "hourly": "every hour",
    "daily": "every day",
    "nightly": "every day night",
    "weekly": "every week",
    "biweekly": "every 2 week",
    "fortnightly": "every 2 week",
    "monthly": "every month",
    "quarterly": "every quarter",
    "yearly": "every year",
    "annually": "every year",
    "annual": "every year",
}
_TIMES_OF = {
    **dict.fromkeys(["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"], "week"),
    **dict.fromkeys(["morning", "afternoon", "evening", "night"], "day"),
}
_CADENCE = re.compile(
    r"(?:every|each|once (?:an?|per|every|each)) (?:(?P<count>\d+|other) )?(?P<period>\w+) ?(?P<rest>.*)"
)
_BOUNDS = {
    "<": re.compile(
        r"^(?:under|below|within|inside|at most|up to|no more than|less than|[<≤]=?) ?| or (?:less|lower)$"
    ),
    ">": re.compile(r"^(?:over|above|at least|no less than|more than|[>≥]=?) ?| or (?:more|higher|better)$"),
}
_FILLER = {"a", "an", "the", "on", "at"}
_SIGNS = re.compile(r"(-?\d+(?:\.\d+)?|[<>≤≥=/*+%$€£]|(?<= )-(?= ))")


@dataclass(frozen=True, slots=True)
class Quantity:
    number: Decimal
    unit: str


def value_of(text: str) -> Value:
    """A value of the kind that its text suggests."""
    if _DATE.fullmatch(text):
        return Value(text, "date")
    if text in ("true", "false"):
        return Value(text, "boolean")
    return Value(text, "number" if quantity(text) else "text")


def quantity(text: str) -> Quantity | None:
    """In its base unit: seconds for durations up to weeks, and months for longer ones."""
    if (amount := as_written(text)) is None:
        return None
    for base, lengths in (("s", _SECONDS), ("month", _MONTHS)):
        if amount.unit in lengths:
            return Quantity(amount.number * lengths[amount.unit], base)
    return amount


def in_other_units(amount: Quantity) -> list[Quantity]:
    """The amount in every unit that it converts to, its own included."""
    for lengths in (_SECONDS, _MONTHS):
        if amount.unit in lengths:
            return [Quantity(amount.number * lengths[amount.unit] / each, unit) for unit, each in lengths.items()]
    return [amount]


@lru_cache(maxsize=4096)
def as_written(text: str) -> Quantity | None:
    """In the unit that the text gives: "1.2K users" is 1200 of "user"."""
    spelled = _A_PERIOD.sub("1 ", in_digits(text.strip()).casefold())
    match = _QUANTITY.fullmatch(spelled)
    if not match:
        return None
    return Quantity(Decimal(match["number"]), _unit(f"{match['currency'] or ''} {match['unit']}"))


@lru_cache(maxsize=4096)
def _unit(written: str) -> str:
    for symbol, word in _SYMBOLS.items():
        written = written.replace(symbol, word)
    unit = " ".join(_UNIT_WORDS.get(word, word) for word in names.words(written)).replace("per cent", "percent")
    return "x" if unit == "time" else unit


@lru_cache(maxsize=4096)
def value_key(value: Value, stem: Callable[[str], str] = names.singular) -> str:
    """Equal for two wordings of one value."""
    if value.kind in ("code", "atom", "json", "date"):
        return value.text
    if amount := quantity(value.text):
        return f"{plain(amount.number)} {amount.unit}".strip()
    # Signs and numbers are kept as they are: "score > 70" is not "score < 70".
    pieces = _SIGNS.split(in_digits(value.text))
    parts = [word for at, piece in enumerate(pieces) for word in ([piece] if at % 2 else names.words(piece, stem))]
    return _cadence(parts) or " ".join(word for word in parts if word not in _FILLER) or value.text


def same_value(one: Value, other: Value) -> bool:
    """A value also agrees with a more exact one: "weekly" with "every Thursday", and "4h" with "under 4h"."""
    (bound, one), (other_bound, other) = _bounded(one), _bounded(other)
    if bound and other_bound and bound != other_bound:
        return False
    shorter, longer = sorted((value_key(one), value_key(other)), key=len)
    return shorter == longer or (shorter.startswith("every ") and longer.startswith(f"{shorter}: "))


def _bounded(value: Value) -> tuple[str, Value]:
    """Which way an amount is a limit, and the amount itself."""
    for direction, pattern in _BOUNDS.items():
        bare = pattern.sub("", value.text)
        if bare != value.text and value.kind in ("text", "number") and quantity(bare):
            return direction, Value(bare, "number")
    return "", value


def _cadence(parts: list[str]) -> str | None:
    if not parts:
        return None
    match = _CADENCE.fullmatch(" ".join([_ADVERBS.get(parts[0], parts[0]), *parts[1:]]))
    if not match:
        return None
    period, rest = match["period"], match["rest"].split()
    if period in _TIMES_OF:
        period, rest = _TIMES_OF[period], [period, *rest]
    if period not in _SECONDS and period not in _MONTHS:
        return None
    length = quantity(f"{2 if match['count'] == 'other' else match['count'] or 1} {period}")
    detail = " ".join(word for word in rest if word not in _FILLER)
    return f"every {plain(length.number)} {length.unit}{f': {detail}' if detail else ''}" if length else None
