"""Street addresses: a run of numbers and capitalised words that holds a street word, a flat or a postcode."""

import re
from collections.abc import Iterator

from extraction.privacy import lexicon
from extraction.privacy.hits import Hit

_TOKEN = re.compile(r"[^\W_]+(?:['’/-][^\W_]+)*")
_JOINERS = lexicon.PARTICLES | {"des", "les", "los", "las", "y", "u", "em", "na", "nad", "am", "im", "upon"}
_FLAT = re.compile(r"\b(?:apt|apartment|suite|ste|flat|p\.? ?o\.? box|post office box|psc)\b\.? ?#?\d", re.IGNORECASE)
_POSTAL = re.compile(r"\b[ADF]PO,? A[AEP] \d{5}|\b[A-Z]{1,2}\d[A-Z\d]? \d[A-Z]{2}\b|, [A-Z]{2} \d{5}\b")
_INTRODUCED = re.compile(
    r"\b(?:address(?:es)?(?: \w+){0,3}?(?: is| to)?|(?:lives?|lived|living|located|based|resides?) (?:at|on)|"
    r"moved to|(?:meet (?:me|you|us)|drops? (?:it|you) off|located) at|zip(?: code)?(?: is)?|post(?:al "
    r")?code(?: is)?)[:,]?\s+$",
    re.IGNORECASE,
)
_LOWER_CASE = re.compile(
    r"\b(?:(?:flat|apt|suite) \w{1,4},? )?(?:\d{1,6}[a-z]? ){1,2}(?:[a-z'’]+ ){1,2}(?:street|st|road|rd|"
    r"avenue|ave|lane|boulevard|blvd|crescent|terrace)\b"
    r"(?:,? (?:apt|suite|flat)\.? \w+)?(?:,? (?:[a-z]+ ){0,2}[a-z]{1,2}\d[a-z\d]? \d[a-z]{2}\b)?"
)
_A_TIME = re.compile(r"\d+ ?[AP]M\b|[QH]\d|(?:19|20)\d\d$|\d\d? [A-Z][a-z]{2,8}(?: 20\d\d)?$")
_LONGEST = 18


def addresses(text: str) -> Iterator[Hit]:
    if not re.search(r"\d", text):
        return
    yield from (Hit(*match.span(), "ADDRESS") for match in _LOWER_CASE.finditer(text) if not _is_a_count(match[0]))
    for run in _runs(text):
        if (start := _start(run, text)) is not None:
            yield Hit(run[start].start(), run[min(len(run), start + _LONGEST) - 1].end(), "ADDRESS")


def _is_a_count(text: str) -> bool:
    """As in "2 years down the road" and "3 new high street shops"."""
    return bool(
        re.search(r"\b(?:the|a|per|of|on|in|down|by|for|and|or|new|more|years?|months?|days?|miles?|km)\b", text)
    )


def _runs(text: str) -> Iterator[list[re.Match[str]]]:
    run: list[re.Match[str]] = []
    for token in _TOKEN.finditer(text):
        word = token[0]
        fits = not word[0].islower() or _is_street(word) or word in _JOINERS or word[:2] in ("l'", "d'", "l’", "d’")
        # A word before a colon is the next field's label.
        fits = fits and not text.startswith(":", token.end())
        fits = (fits or word in ("apt", "suite", "flat")) and word != "I" and not word.startswith(("I'", "I’"))
        if run and not (fits and _adjoins(run[-1], token)):
            yield _trimmed(run)
            run = []
        if fits:
            run.append(token)
    yield _trimmed(run)


def _trimmed(run: list[re.Match[str]]) -> list[re.Match[str]]:
    while run and run[-1][0] in _JOINERS:
        run.pop()
    return run


def _adjoins(before: re.Match[str], token: re.Match[str]) -> bool:
    gap = token.string[before.end() : token.start()]
    if gap.startswith("."):
        # A full stop ends the address unless it ends an abbreviation.
        abbreviated = len(before[0]) <= 4 or before[0].lower().endswith("str")
        return abbreviated and gap.strip(". ,") == "" and (not before[0].isdigit() or len(before[0]) < 3)
    return gap.strip() in ("", ",", "#", ", #", "-")


def _start(run: list[re.Match[str]], text: str) -> int | None:
    """Where in the run the address begins, if it holds one."""
    words = [token[0] for token in run]
    numbers = [at for at, word in enumerate(words) if re.fullmatch(r"\d{1,6}[A-Za-z]?(?:[/-]\d+\w?)?", word)]
    if not numbers:
        found = bool(run) and _POSTAL.search(text, run[0].start(), run[-1].end())
        return 0 if found else None
    span, named = text[run[0].start() : run[-1].end()], any(word[0].isalpha() for word in words)
    if (
        _INTRODUCED.search(text[max(0, run[0].start() - 50) : run[0].start()])
        and (named or len(span) > 3)
        and not _A_TIME.match(span)
    ):
        return 0
    streets = [at for at in range(len(words)) if _names_a_street(words, at, numbers)]
    if streets or _FLAT.search(span) or _POSTAL.search(span):
        first = min([*streets, numbers[0]])
        return first if first == numbers[0] and streets else max(0, first - 3)
    # A house number and a postcode around several names, in a language whose street words are not listed.
    postcode = len(words[numbers[-1]]) in (4, 5, 6) and not re.fullmatch(r"(?:19|20)\d\d|\d+00", words[numbers[-1]])
    plain = sum(word.istitle() for word in words) >= 3 and len(numbers) > 1 and "," not in span
    return max(0, numbers[0] - 2) if postcode and plain else None


def _names_a_street(words: list[str], at: int, numbers: list[int]) -> bool:
    word, near = words[at], [number - at for number in numbers]
    if word.lower() in lexicon.WEAK_STREET_WORDS:
        after_number = any(-4 <= gap <= -2 for gap in near) and words[at - 1].istitle() and word.istitle()
        return after_number or (word == "Via" and any(2 <= gap <= 5 for gap in near))
    if word.lower() in lexicon.STREET_WORDS or word == "u":
        return any(-5 <= gap <= 6 for gap in near) and len(words) > 2
    return _is_street(word) and word[0].isupper() and (1 in near or -1 in near)


def _is_street(word: str) -> bool:
    lower = word.lower()
    return lower in lexicon.STREET_WORDS or (
        len(word) > 6 and word[0].isupper() and lower.endswith(lexicon.STREET_ENDINGS)
    )
