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
        self.parts = {word: Part(word, self) for word in _words_of_names(self.spellings) if not self.is_named(word)}
        # A text that names them holds one of these, once it is folded.
        self.clues = {max(words, key=len) for words in self._forms}

    def is_named(self, text: str) -> bool:
        """Whether the text is a spelling, and no more."""
        return tuple(map(fold, _WORD.findall(text))) in self._forms

    def is_in(self, value: Any) -> bool:
        """Takes a text, or any JSON."""
        if isinstance(value, str):
            return bool(self._spans(value))
        parts = [*value, *value.values()] if isinstance(value, dict) else value
        return isinstance(parts, list | tuple) and any(map(self.is_in, parts))

    def around(self, text: str, most: int = 60) -> str:
        """The first place at which the text names them, with a little on either side."""
        return next((text[max(0, start - most) : end + most] for start, end in self._spans(text)), "")

    def removed_from(self, value: Any) -> Any:
        if isinstance(value, str):
            return masked(value, [Hit(start, end, REMOVED) for start, end in self._spans(value)])[0]
        if isinstance(value, dict):
            return {self.removed_from(key): self.removed_from(each) for key, each in value.items()}
        return [self.removed_from(each) for each in value] if isinstance(value, list) else value

    def _spans(self, text: str) -> list[tuple[int, int]]:
        # Nearly every text is ruled out here, ten times as fast.
        folded = fold(text)
        return self._phrases.spans(text) if any(word in folded for word in self.clues) else []


class Part(Wanted):
    """One word of a name, or a user name made from it, where it stands outside the whole name."""

    def __init__(self, word: str, whole: Wanted) -> None:
        super().__init__([word])
        self._whole = whole

    def _spans(self, text: str) -> list[tuple[int, int]]:
        spans = super()._spans(text)
        whole = self._whole._spans(text) if spans else []
        return [
            (start, end) for start, end in spans if not any(first <= start and end <= last for first, last in whole)
        ]


def _words_of_names(spellings: Iterable[str]) -> list[str]:
    """Each once, as it was first typed."""
    found: dict[str, str] = {}
    for each in spellings:
        words = _WORD.findall(_HOST.sub(" ", each))
        if "".join(words).isalpha():
            handles = [f"{words[0][0]}{words[-1]}".lower()] if len(words) > 1 else []
            for word in (*words, *handles):
                found.setdefault(fold(word), word)
    return sorted(word for word in found.values() if len(word) > 2)
