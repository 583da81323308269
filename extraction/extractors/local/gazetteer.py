"""The accepted cards, as they might be mentioned."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from extraction.extractors.local.words import listed
from ontology.claims import KnownCard
from ontology.values.names import acronyms, name_key, short_forms, words

LONGEST = 8
_WORD = re.compile(r"[^\W_]+[+#]*|&")


class Gazetteer:
    def __init__(self, cards: Iterable[KnownCard], *, as_written: bool = False, keeps_code: bool = False) -> None:
        # Whether a new name keeps its small first letter.
        self.as_written = as_written
        # Whether code is a name of its own, whatever is said around it.
        self.keeps_code = keeps_code or as_written
        self._named: dict[str, list[KnownCard]] = defaultdict(list)
        self._shortened: dict[str, list[KnownCard]] = defaultdict(list)
        for card in cards:
            for key in {name_key(name) for name in card.names}:
                self._named[key].append(card)
            short = map(name_key, short_forms(card.title))
            for key in {*short, *(each.lower() for each in acronyms(card.title) if len(each) > 2)} - {""}:
                self._shortened[key].append(card)

    def spans(self, text: str) -> Iterator[tuple[int, int]]:
        """Where names of several words stand, the longest first."""
        found = list(_WORD.finditer(text)) if self._named else []
        keys, at = [" ".join(words(each[0])) for each in found], 0
        while at < len(found):
            ends = range(min(len(found), at + LONGEST), at + 1, -1)
            end = next((end for end in ends if " ".join(keys[at:end]) in self._named), 0)
            if end:
                yield found[at].start(), found[end - 1].end()
            at = end or at + 1

    def exactly(self, name: str) -> list[KnownCard]:
        return self._named.get(name_key(name), [])

    def meant_by(self, name: str) -> list[KnownCard]:
        if exact := self.exactly(name):
            return exact
        rest, _, last = name.rpartition(" ")
        if rest and last.lower() in listed("generic") and (fuller := self.exactly(rest)):
            return fuller
        shortened = self._shortened.get(name_key(name), [])
        return shortened if len(shortened) == 1 and name.lower() not in listed("vague_alone") else []
