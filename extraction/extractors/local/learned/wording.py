"""Tidies the words of a span into a name or a clause, and judges whether a clause can stand alone."""

import re

from extraction.extractors.interface import MOST_CLAUSE_WORDS
from extraction.extractors.local import literals
from extraction.extractors.local.words import either
from extraction.segments import CELL_SEPARATOR

_FILLER = re.compile(rf",?\s*\b(?:{either('fillers')}|U[mh])\b,?")
_ASIDE = re.compile(rf", {either('asides')},|…", re.IGNORECASE)
_STUTTER = re.compile(r"\b([^\W\d][\w']*(?: [\w']+){0,2}),? \1\b(?!')", re.IGNORECASE)
_DETERMINER = re.compile(r"^(?:the|an?|our|their|your|my|its|this|these|those|each|all) (?=\S)", re.IGNORECASE)
_POINTS_BACK = re.compile(
    r"^(?:it|this|that|these|those|they|them|he|she)\b"
    r"(?:'\w+| (?:is|are|was|will|would|should|must|can|needs?|has|have)\b)"
    r"|^(?:\S+ ){0,4}(?:it|this|that|these|those|them)(?: (?:one|out|in|up|then|now|for now))?$"
    r"|\b(?:the following|as follows|below|above)$",
    re.IGNORECASE,
)
_ANNOUNCING = re.compile(r"^(?:we|it)(?:'ve|'s| have| was| is)? (?:decided|agreed) (?:to|that) ", re.IGNORECASE)
# A word that was begun and given up.
_FRAGMENT = re.compile(r"(?<![\w'&/.-])(?:[b-hj-z]|th|wh)(?= [a-z]) ")
_CALCULATION = re.compile(r"\b(?:divided|minus|plus|times|multiplied|over|calculated|formula|sum|ratio)\b| [/*×÷+-] ")
_ARTICLE = re.compile(r"\b(?:an?|the) $", re.IGNORECASE)
# After a word that is too long to be an abbreviation.
_SENTENCE_END = re.compile(r"(?<=[a-z]{4})[.?!] (?=[A-Z])")
_PAIRS = (("(", ")"), ("[", "]"), ("“", "”"))


def bare_name(text: str) -> str:
    name = _DETERMINER.sub("", fluent(_SENTENCE_END.split(text)[0]).replace("`", "").strip('"“”*:,. '))
    return _balanced(name.removeprefix("[") if not re.match(r"\[[A-Z]+[_\]]", name) else name)


def clause(text: str, start: int, end: int, *, spoken: bool) -> str:
    """Empty if someone who was not there could make no sense of it."""
    # A span may stop short of the mark that closes its brackets, code or percentage.
    if closing := re.match(r"[)\]`%”\"]+", text[end:]):
        end += closing.end()
    if text[max(start - 1, 0) : start] == "`" and text[start:end].count("`") % 2:
        start -= 1
    # Labels leave out articles, and a sentence needs them.
    if article := _ARTICLE.search(text, max(0, start - 4), start):
        start = article.start()
    said = text[start:end].replace(CELL_SEPARATOR, ": ")
    if spoken:
        # Talk runs on into reasons and further sentences.
        said = literals.clause(re.split(r"(?<=\w\w)[.?!] ", _FRAGMENT.sub("", fluent(said)))[0])
    said = _balanced(_ANNOUNCING.sub("", said).strip(" ,.;:-"))
    is_sound = len(said.split()) <= MOST_CLAUSE_WORDS and not _POINTS_BACK.search(said)
    return said if is_sound and literals.has_substance(said, least=2) else ""


def is_a_calculation(text: str) -> bool:
    return bool(_CALCULATION.search(text))


def fluent(text: str) -> str:
    said = " ".join(_ASIDE.sub(" ", _FILLER.sub("", text.replace("’", "'"))).split())
    while (shorter := _STUTTER.sub(r"\1", said)) != said:
        said = shorter
    return said


def _balanced(text: str) -> str:
    """Without a bracket that is opened and never closed, or closed and never opened."""
    for opening, closing in _PAIRS:
        if text.count(opening) > text.count(closing):
            text = text.rpartition(opening)[0].rstrip() or text.replace(opening, "")
        elif text.count(opening) < text.count(closing):
            text = "".join(text.rsplit(closing, 1))
    return text.replace('"', "") if text.count('"') % 2 else text
