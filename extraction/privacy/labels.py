"""Names in the name of a file or a path, where words have no context and are often run together."""

import re
from collections.abc import Iterator
from itertools import pairwise

from extraction.privacy import lexicon, screen
from extraction.privacy.detectors.roster import Roster
from extraction.privacy.hits import Hit
from extraction.privacy.masking import masked

_WORD = re.compile(r"[A-Z]+(?![^\W\d_A-Z])|[^\W\d_][^\W\d_A-Z]*")


def names_in(label: str, roster: Roster, *, guessing: bool = True) -> Iterator[Hit]:
    """Those of the roster's people. With `guessing`, also any two words that look like a full name."""
    for word in _WORD.finditer(label):
        if token := roster.spelled_by(word[0]):
            yield Hit(*word.span(), token)
    for start, end, name in _full_names(label) if guessing else ():
        yield Hit(start, end, roster.add(name, guessed=True))


def without_names(label: str) -> str:
    """For an import, which has no roster and gets no language model."""
    return masked(label, [Hit(start, end, "NAME") for start, end, _ in _full_names(label)])[0]


def _full_names(label: str) -> Iterator[tuple[int, int, str]]:
    for first, second in pairwise(_WORD.finditer(label)):
        is_beside = label[first.end() : second.start()] in ("", " ", "-", "_", ".")
        # A file's ending is no surname.
        if is_beside and not re.fullmatch(r"\.\w{1,5}", label[first.end() :]) and _is_a_name(first[0], second[0]):
            yield first.start(), second.end(), f"{first[0]} {second[0]}".title()


def _is_a_name(first: str, second: str) -> bool:
    """Letter case says nothing here, so "grace-period" is told from "grace-okoro" by its second word alone."""
    if not screen.suspects_a_name(f"{first} {second}".title()):
        return False
    import simplemma  # Slow to load, and seldom needed here.

    return lexicon.fold(second) in lexicon.family_names("en_US") or not simplemma.is_known(second.lower(), lang="en")
