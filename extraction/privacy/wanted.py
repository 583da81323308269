"""One person who is sought by the spellings of their name and contact details, in any case and with any accents."""

import re
from collections.abc import Iterable
from typing import Any

from extraction.privacy.hits import Hit
from extraction.privacy.lexicon import fold
from extraction.privacy.masking import Phrases, masked

_WORD = re.compile(r"[^\W_]+")
# The host in an e-mail address or a link names an organisation, not the person.
_HOST = re.compile(r"(?<=\w)@\S+|(?<!\S)\S*\.\w+/")
REMOVED = "REMOVED"
# All that is left of a passage of theirs.
BLANKED = f"[{REMOVED}]"


class Wanted:
    """Only a whole spelling counts, since a first name alone may be someone else's."""

    def __init__(self, spellings: Iterable[str]) -> None:
        self.spellings = [each for each in dict.fromkeys(spellings) if _WORD.search(each)]
        given = [_WORD.findall(each) for each in self.spellings]
        # Lists put the family name first, and a handle or a number may be written in one piece.
        turned = [[words[-1], *words[:-1]] for words in given if "".join(words).isalpha()]
        forms = [*given, *turned, *(["".join(words)] for words in given)]
        self._forms = {tuple(map(fold, words)) for words in forms}
        self._phrases = Phrases(map(" ".join, forms))
        self.parts = {word: Wanted([word]) for word in _words_of_names(self.spellings) if not self.is_named(word)}
        self._longest = {max(words, key=len) for words in self._forms}

    def is_named(self, text: str) -> bool:
        """Whether the text is a spelling, and no more."""
        return tuple(map(fold, _WORD.findall(text))) in self._forms

    def is_in(self, value: Any) -> bool:
        """Takes a text, or any JSON."""
        if isinstance(value, str):
            return bool(self._spans(value))
        parts = [*value, *value.values()] if isinstance(value, dict) else value
        return isinstance(parts, list | tuple) and any(map(self.is_in, parts))

    def parts_in(self, text: str) -> list[str]:
        """The words of a full name that stand alone in the text, and so may mean them or someone else."""
        return [word for word, part in self.parts.items() if part.is_in(text) and part.is_in(self.removed_from(text))]

    def removed_from(self, value: Any) -> Any:
        if isinstance(value, str):
            return masked(value, [Hit(start, end, REMOVED) for start, end in self._spans(value)])[0]
        if isinstance(value, dict):
            return {self.removed_from(key): self.removed_from(each) for key, each in value.items()}
        return [self.removed_from(each) for each in value] if isinstance(value, list) else value

    def _spans(self, text: str) -> list[tuple[int, int]]:
        # Nearly every text is ruled out here, ten times as fast.
        folded = fold(text)
        return self._phrases.spans(text) if any(word in folded for word in self._longest) else []


def _words_of_names(spellings: Iterable[str]) -> list[str]:
    """Each once, as it was first typed."""
    found: dict[str, str] = {}
    for each in spellings:
        words = _WORD.findall(_HOST.sub(" ", each))
        if "".join(words).isalpha():
            for word in words:
                found.setdefault(fold(word), word)
    return sorted(word for word in found.values() if len(word) > 2)
