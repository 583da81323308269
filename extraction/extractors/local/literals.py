"""Reads the values that cues point at: amounts, cadences, clauses and lists of stages."""

import re
from collections.abc import Iterator

from extraction.extractors.local.sentences import with_tokens
from extraction.extractors.local.words import either, finder, listed
from extraction.grounding import MOST_CLAUSE_WORDS, MOST_WORDS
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
_GIVE_OR_TAKE = r"(?:give or take|plus or minus|\+/-|±) ?"
_EMPTY_WORDS = {"that", "this", "they", "them", "those", "these", "the", "and", "are", "will", "you", "for", "not"}
_EMPTY_WORDS |= {"still", "like", "just", "really", "now", "then", "there", "going", "gonna", "kind", "thing"}
SUM_OPENS = r"[^,.]{3,80} (?:divided by|minus|multiplied by|as a (?:percentage|share) of) "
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
_STAGE_BREAKS = re.compile(
    r",? (?:and |or )?(?:then|finally)(?: to| on to)? |,? (?:and|or|to|through to|into) |, | ?(?:->|→|>) ?"
)
LONGEST_STAGE = 4


def spans(text: str) -> Iterator[tuple[str, int, int]]:
    """Each cadence and amount in the text."""
    cadences = [match.span() for match in _EVERY.finditer(text)]
    yield from (("every", *span) for span in cadences)
    for match in _AMOUNT.finditer(text):
        if match[0].lower() != "one" and not any(start <= match.start() < end for start, end in cadences):
            yield "amount", *match.span()


def corrected(kind: str, texts: list[str]) -> tuple[str, int]:
    """The first amount or cadence, or the one that its speaker corrects it to, and which text that stands in."""
    pattern, joined = _AMOUNT if kind == "amount" else _EVERY, " ".join(texts)
    value, end = "", 0
    for match in pattern.finditer(joined):
        said, between = _tidy(match[0]) if kind == "amount" else _tidy_cadence(match[0]), joined[end : match.start()]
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


def cadence(text: str) -> str:
    return corrected("every", [text])[0]


def with_uncertainty(value: str) -> tuple[str, str]:
    said, *margin = re.split(rf",? ?{_GIVE_OR_TAKE}", value, maxsplit=1, flags=re.IGNORECASE)
    return (said, in_digits(margin[0])) if margin and _AMOUNT.fullmatch(value) else (value, "")


def operative(text: str) -> str:
    """The clause, if it has enough words of its own to stand as a definition or a decision."""
    said = clause(text)
    substance = [word for word in re.findall(r"[^\W_]{3,}|\d+", said.lower()) if word not in _EMPTY_WORDS]
    return with_tokens(said) if len(substance) >= 3 else ""


def clause(text: str) -> str:
    """The operative part, without the reasons or asides that follow."""
    words = _CLAUSE_ENDS.split(text.strip(" ,:-"))[0].rstrip(".!?;:, ").split()
    if len(words) > MOST_CLAUSE_WORDS:
        words = " ".join(words[:MOST_CLAUSE_WORDS]).rpartition(",")[0].split()
    return " ".join(words)


def shortened(text: str) -> str:
    """As many whole phrases as a title may hold. Where there is no place to cut, it shows that it was cut."""
    words = text.split()
    if len(words) <= MOST_WORDS:
        return text
    joints = listed("joints")
    for end in range(MOST_WORDS, 3, -1):
        last = words[end - 1].lower()
        if last.endswith((",", ":")) or (words[end].lower() in joints and last not in joints | listed("unfinished")):
            return " ".join(words[:end]).rstrip(",:")
    return " ".join(words[:MOST_WORDS]) + "…"


def stages(text: str) -> list[str]:
    listing = re.split(r", (?:and|but|so) (?:\w+ ){1,2}(?:is|are|was|has|have)\b", clause(text))[0]
    found = [
        re.sub(r"^(?:the|a|an|either|first|being|it is) ", "", each.strip()) for each in _STAGE_BREAKS.split(listing)
    ]
    short = next((at for at, each in enumerate(found) if not 0 < len(each.split()) <= LONGEST_STAGE), len(found))
    named = [each for each in found[:short] if each.lower() not in listed("vague") and each != "in that order"]
    return named if len(named) >= 3 and not any(_AMOUNT.match(each) for each in named) else []


def _tidy(said: str) -> str:
    digits = said if re.search(r"\d", said) else in_digits(said)
    return re.sub(r" x$", "x", re.sub(r" ?(?:percent|per cent|pct|%)", "%", digits, flags=re.IGNORECASE))


def _tidy_cadence(said: str) -> str:
    return re.sub(r"^on (\w+)s$", r"every \1", said[:1].lower() + said[1:]).replace("single ", "")
