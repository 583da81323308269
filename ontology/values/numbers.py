"""Finds numbers in English text, written or spoken."""

import re
from dataclasses import dataclass
from decimal import Decimal

_BELOW_TWENTY = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen"
)
_TENS_IN_ORDER = "twenty thirty forty fifty sixty seventy eighty ninety"
_UNITS = {word: number for number, word in enumerate(_BELOW_TWENTY.split())}
_TENS = {word: 20 + 10 * number for number, word in enumerate(_TENS_IN_ORDER.split())}
_SCALES = {"hundred": 100, "thousand": 10**3, "grand": 10**3, "million": 10**6, "billion": 10**9}
# A small m is left alone: it means minutes or metres as often as millions.
_SUFFIXES = {"k": 10**3, "K": 10**3, "M": 10**6, "B": 10**9, "bn": 10**9, "T": 10**12}

_DIGIT_WORD = "|".join(list(_UNITS)[:10])
_SMALL = rf"(?:(?:{'|'.join(_TENS)})(?:[ -](?:{_DIGIT_WORD})\b)?|{'|'.join(_UNITS)})\b"
_SCALE = rf"(?:{'|'.join(_SCALES)})\b"
_NUMBER = re.compile(
    rf"""
    (?<![\d.])(?P<digits>(?:(?<![\w-])-)?(?:\d{{1,3}}(?:,\d{{3}})+(?!\d)|\d+)(?:\.\d+)?)
        (?:(?-i:(?P<suffix>{"|".join(_SUFFIXES)}))\b|\ (?P<scale>{_SCALE}))?
    | \b(?P<half>half\ an?\b)(?:\ (?P<half_scale>{_SCALE}))?
    | \b(?P<spoken>(?:{_SMALL}|a(?=\ {_SCALE}))(?:\ {_SCALE}(?:\ (?:and\ )?{_SMALL})?)*)
        (?:(?:\ point(?P<decimals>(?:\ (?:{_DIGIT_WORD})\b)+)|(?P<and_half>\ and\ a\ half\b))
           (?:\ (?P<after>{_SCALE}))?)?
    """,
    re.IGNORECASE | re.VERBOSE,
)


@dataclass(frozen=True, slots=True)
class Number:
    value: Decimal
    start: int
    end: int


def find_numbers(text: str) -> list[Number]:
    return [Number(_value(match), *match.span()) for match in _NUMBER.finditer(text)]


def in_digits(text: str) -> str:
    """Rewrites each number in plain digits: "three and a half x" becomes "3.5 x", and "1.2K" becomes "1200"."""
    return _NUMBER.sub(lambda match: plain(_value(match)), text)


def plain(number: Decimal) -> str:
    digits = f"{number:f}"
    return digits.rstrip("0").rstrip(".") if "." in digits else digits


def _value(match: re.Match[str]) -> Decimal:
    scale = _SCALES.get((match["scale"] or match["half_scale"] or match["after"] or "").casefold(), 1)
    if match["digits"]:
        number, scale = Decimal(match["digits"].replace(",", "")), _SUFFIXES.get(match["suffix"], scale)
        # Multiplying rounds to 28 digits, which would make two long ids equal.
        return number if scale == 1 else number * scale
    if match["half"]:
        return Decimal("0.5") * scale
    decimals = "".join(str(_UNITS.get(word, 0)) for word in (match["decimals"] or "").casefold().split())
    fraction = Decimal("0.5") if match["and_half"] else Decimal(f"0.{decimals}0")
    return (_whole(match["spoken"]) + fraction) * scale


def _whole(spoken: str) -> int:
    total = group = 0
    for word in re.split("[ -]", spoken.casefold()):
        if word == "hundred":
            group = max(group, 1) * 100
        elif word in _SCALES:
            total, group = total + max(group, 1) * _SCALES[word], 0
        else:
            group += _UNITS.get(word, 0) + _TENS.get(word, 0)
    return total + group
