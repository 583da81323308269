"""Reads amounts, cadences and clauses whole, and tidies them."""

import re

from extraction.extractors.interface import MOST_CLAUSE_WORDS
from extraction.extractors.local.sentences import with_tokens
from extraction.extractors.local.words import either, finder
from ontology.values.numbers import in_digits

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
_GIVE_OR_TAKE = r"(?:give or take|plus or minus|\+/-|±) ?"
_EMPTY_WORDS = {"that", "this", "they", "them", "those", "these", "the", "and", "are", "will", "you", "for", "not"}
_EMPTY_WORDS |= {"still", "like", "just", "really", "now", "then", "there", "going", "gonna", "kind", "thing"}
# Code, a date or a version, which stay as they are written.
EXACT = r"`[^`]+`|\d{4}-\d\d-\d\d\b|v?\d+(?:\.\d+){2,}\b"
AMOUNT_OPENS = rf"(?:{_BOUND})?{_NUMBER}"
AMOUNT = rf"(?:{_BOUND})?{_NUMBER}(?:(?:-|–| to ){_NUMBER})?{_UNIT}?(?: or (?:less|more|better|higher|lower))?{_PER}?"
AMOUNT += rf"(?:,? {_GIVE_OR_TAKE}{_NUMBER}{_UNIT}?)?"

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


def corrected(texts: list[str]) -> tuple[str, int]:
    """The first amount, or the one that its speaker corrects it to, and which text that stands in."""
    joined, value, end = " ".join(texts), "", 0
    for match in _AMOUNT.finditer(joined):
        # As in "it is one of those".
        if match[0].lower() == "one":
            continue
        said, between = tidy_amount(match[0]), joined[end : match.start()]
        restates = between.strip() == "." and said.startswith(value)
        starred = between.endswith("*") or joined.startswith("*", match.end())
        corrects = (
            len(between) < 60
            and finder("corrections").search(between)
            and not re.search(r"\b(?:not|was|from) $", between)
        )
        if not value or restates or starred or corrects:
            # In "four days, sorry, five", the correction keeps the unit.
            value, end = said + re.sub(r"^.*\d", "", value) if said[-1].isdigit() else said, match.end()
    return value, sum(end > len(" ".join(texts[:count])) for count in range(1, len(texts)))


def whole_amount(text: str, start: int, end: int) -> str:
    """These words of the text, with any comparator, currency, unit or margin that they cut off."""
    earlier = ""
    for match in _AMOUNT.finditer(text):
        if match.start() < end and start < match.end():
            start, end = min(start, match.start()), max(end, match.end())
        elif match.end() <= start and finder("corrections").search(text, match.end(), start):
            earlier = tidy_amount(match[0])
    said = tidy_amount(text[start:end])
    return said + re.sub(r"^.*\d", "", earlier) if said.isdigit() else said


def cadence(text: str) -> str:
    return tidy_cadence(match[0]) if (match := _EVERY.search(text)) else ""


def with_uncertainty(value: str) -> tuple[str, str]:
    said, *margin = re.split(rf",? ?{_GIVE_OR_TAKE}", value, maxsplit=1, flags=re.IGNORECASE)
    return (said, in_digits(margin[0])) if margin and _AMOUNT.fullmatch(value) else (value, "")


def operative(text: str) -> str:
    """The clause, if it has enough words of its own to stand as a definition or a decision."""
    said = clause(text)
    return with_tokens(said) if has_substance(said, least=3) else ""


def has_substance(text: str, *, least: int) -> bool:
    return sum(word not in _EMPTY_WORDS for word in re.findall(r"[^\W_]{3,}|\d+", text.lower())) >= least


def clause(text: str) -> str:
    """The operative part, without the reasons or asides that follow."""
    words = _CLAUSE_ENDS.split(text.strip(" ,:-"))[0].rstrip(".!?;:, ").split()
    if len(words) > MOST_CLAUSE_WORDS:
        words = " ".join(words[:MOST_CLAUSE_WORDS]).rpartition(",")[0].split()
    return " ".join(words)


def tidy_amount(said: str) -> str:
    digits = said if re.search(r"\d", said) else in_digits(said)
    return re.sub(r" x$", "x", re.sub(r" ?(?:percent|per cent|pct|%)", "%", digits, flags=re.IGNORECASE))


def tidy_cadence(said: str) -> str:
    return re.sub(r"^on (\w+)s$", r"every \1", said[:1].lower() + said[1:] if _EVERY.match(said) else said).replace(
        "single ", ""
    )
