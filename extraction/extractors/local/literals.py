"""Reads the values that cues point at: amounts, cadences, clauses and lists of stages."""

import re

from extraction.extractors.local.words import either, finder, listed
from extraction.grounding import MOST_CLAUSE_WORDS
from ontology.numbers import in_digits

_SPOKEN = (
    "zero|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|(?:thir|four|fif|six|seven|eigh|nine)teen|"
    "twenty|thirty|forty|fifty|sixty|seventy|eighty|ninety|hundred|thousand|million|billion"
)
_BOUND = (
    r"(?:under|over|below|above|within|inside|at least|at most|up to|no more than|no less than|less than|more than|"
    r"about|around|roughly|approximately) |[<>≤≥~]=? ?"
)
_NUMBER = (
    rf"(?:[$€£] ?)?(?:\d(?:[\d,]*\d)?(?:\.\d+)?(?:[kmb]\b)?|(?:an? (?=hundred|thousand|million))?(?:{_SPOKEN})\b)"
    rf"(?:[ -](?:(?:and |point )?(?:{_SPOKEN})|and a half)\b)*"
)
_UNIT = rf"(?: ?%|[ -]?(?:(?:working|business|calendar) )?{either('units')}\b)"
_PER = r"(?: (?:per|a|an|each) (?!lot|bit|few|little)[a-z]+\b)"
AMOUNT_OPENS = rf"(?:{_BOUND})?{_NUMBER}"
AMOUNT = rf"(?:{_BOUND})?{_NUMBER}(?:(?:-|–| to ){_NUMBER})?{_UNIT}?(?: or (?:less|more|better|higher|lower))?{_PER}?"

_DAY = "(?:mon|tues|wednes|thurs|fri|satur|sun)day"
_PERIOD = (
    r"(?:(?:working |business |week)?day|hour|minute|week|fortnight|month|quarter|year|sprint|shift|"
    rf"morning|afternoon|evening|night|{_DAY})"
)
EVERY = (
    rf"(?:(?:every|each) (?:single |other |second |(?:\d+|{_SPOKEN}) )?{_PERIOD}s?"
    rf"|(?:once|twice|(?:\d+|{_SPOKEN}) times) (?:a|an|per|every|each) {_PERIOD}"
    r"|(?:(?:bi|semi)-?)?(?:hourly|daily|nightly|weekly|fortnightly|monthly|quarterly|yearly|annually)"
    rf"|on {_DAY}s)\b"
)
_AMOUNT, _EVERY = re.compile(rf"(?<![\w.]){AMOUNT}", re.IGNORECASE), re.compile(rf"\b{EVERY}", re.IGNORECASE)
_CLAUSE_ENDS = re.compile(
    r",? (?:because|which means|so that)\b|, (?:so|but|which|since|and (?:i|we|that|it|then|you)|that is|right|okay|ok|"
    r"if that|as you|i |you |we |it is|full stop|end of|no matter|nothing|not )| - ",
    re.IGNORECASE,
)
_STAGE_BREAKS = re.compile(
    r",? (?:and |or )?(?:then|finally)(?: to| on to)? |,? (?:and|or|to|through to|into) |, | ?(?:->|→|>) ?"
)
LONGEST_STAGE = 4


def amount(text: str, following: str = "") -> tuple[str, bool]:
    """The amount that the text opens with, or the one that corrects it, and whether `following` was needed."""
    found = _corrected(_AMOUNT, text)
    if not found:
        return "", False
    value = _tidy(found)
    if later := _AMOUNT.search(following):
        opens = not following[: later.start()].strip("* ")
        restates = opens and _tidy(later[0]).startswith(value) and _tidy(later[0]) != value
        if restates or _corrects(following, later):
            return _with_unit(_tidy(later[0]), value), True
    first = _AMOUNT.search(text)
    return _with_unit(value, _tidy(first[0]) if first else ""), False


def cadence(text: str) -> str:
    found = _corrected(_EVERY, text)
    return re.sub(r"^on (\w+)s$", r"every \1", found[:1].lower() + found[1:]).replace("single ", "")


def clause(text: str) -> str:
    """The operative part, without the reasons or asides that follow."""
    words = _CLAUSE_ENDS.split(text.strip(" ,:-"))[0].rstrip(".!?;:, ").split()
    if len(words) > MOST_CLAUSE_WORDS:
        words = " ".join(words[:MOST_CLAUSE_WORDS]).rpartition(",")[0].split()
    return " ".join(words)


def stages(text: str) -> list[str]:
    listing = re.split(r", (?:and|but|so) (?:\w+ ){1,2}(?:is|are|was|has|have)\b", clause(text))[0]
    found = [
        re.sub(r"^(?:the|a|an|either|first|being|it is) ", "", each.strip()) for each in _STAGE_BREAKS.split(listing)
    ]
    short = next((at for at, each in enumerate(found) if not 0 < len(each.split()) <= LONGEST_STAGE), len(found))
    named = [each for each in found[:short] if each.lower() not in listed("vague") and each != "in that order"]
    return named if len(named) >= 3 and not any(_AMOUNT.match(each) for each in named) else []


def _corrected(pattern: re.Pattern[str], text: str) -> str:
    """The first match, or a later one that the speaker corrects it to."""
    chosen = None
    for match in pattern.finditer(text):
        between = text[chosen.end() : match.start()] if chosen else ""
        if not chosen or (len(between) < 40 and finder("corrections").search(between) and "not" not in between.split()):
            chosen = match
    return chosen[0] if chosen else ""


def _corrects(text: str, match: re.Match[str]) -> bool:
    before = text[: match.start()]
    starred = before.strip() == "*" or text[match.end() :].startswith("*")
    return starred or (len(before) < 30 and bool(finder("corrections").match(before.strip("* "))))


def _tidy(said: str) -> str:
    digits = said if re.search(r"\d", said) else in_digits(said)
    return re.sub(r" x$", "x", re.sub(r" ?(?:percent|per cent|pct|%)", "%", digits, flags=re.IGNORECASE))


def _with_unit(value: str, earlier: str) -> str:
    """In "four days, sorry, five", the correction keeps the unit."""
    return value + re.sub(r"^.*\d", "", earlier) if value[-1].isdigit() else value
