"""Where people's names are a firm's: "Hale Logistics", "Hale & Pike", "at Hale, Orr and Pike"."""

import re
from collections.abc import Iterator

from extraction.privacy import lexicon
from extraction.privacy.lexicon import fold
from extraction.privacy.masking import Phrases

_WELL_KNOWN = Phrases(lexicon.FIRMS)
_PARTNERS = re.compile(
    r"\b((?i:the|at|joined) )?([A-Z][a-z]+), ([A-Z][a-z]+),? and ([A-Z][a-z]+)\b( (?:is|was|has)\b)?"
)
_PAIR = re.compile(r"\b([A-Z][\w'’-]+)(?= (& )?([A-Z]\w+))")


def firms(text: str) -> Iterator[tuple[int, int]]:
    yield from _WELL_KNOWN.spans(text)
    for match in _PARTNERS.finditer(text):
        if (match[1] or match[5]) and all(fold(name) in lexicon.family_names() for name in match.group(2, 3, 4)):
            yield match.span()
    for match in _PAIR.finditer(text):
        if fold(match[1]) not in lexicon.given_names("en_US") if match[2] else match[3].lower() in lexicon.ORGANISATION:
            yield match.start(), match.end(3)
