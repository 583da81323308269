"""Whether a finding's names and values are made of the source's words."""

import re
from functools import cached_property
from itertools import pairwise

from rapidfuzz.distance import Prefix

from extraction.findings.figures import CARRIERS
from ontology.values.names import name_key, words

# The share of its words that must be there: of a name or a value, an accepted card's name, and a reworded clause.
MOST, HALF, SOME = 0.6, 0.5, 0.4
_SMALL = {"a", "an", "the", "of", "to", "and", "or", "for", "in", "on", "at", "by", "is", "are", "team", "per"}
_SMALL |= {"be", "will", "must", "should", "shall", "with", "from", "that", "who", "all", "any", "as", "someone"}
_PRONOUNS = ("it", "us", "me", "who")
# A name may end in one of these to say what it is, where the speaker did not.
_KINDS = {"time", "rate", "count", "process"}
# A name may make a noun of the source's verb. It may not cut a noun short: production is not product.
_INFLECTION = re.compile(r"(?<=\w{3})(?:ing|ied|ed|ly|y|e)$")
_ENDING = re.compile(r"(?<=\w{3})(?:ation|ion|ment|ing|ied|ed|er|or|al|ly|y|e)$")


class Words:
    def __init__(self, source: str) -> None:
        self.source = source

    def hold_name(self, name: str, *, loosely: bool = False) -> bool:
        # The IT team is not every "it".
        if name.isupper() and name.lower() in _PRONOUNS and not re.search(rf"\b{name}\b", self.source):
            return False
        wanted = self._wanted(name)
        if len(wanted) > 1 and wanted[-1] in _KINDS and not self._hold(wanted[-1]):
            wanted.pop()
        return self._hold_share(wanted, HALF if loosely else MOST) and (loosely or self.hold_proper_names(name))

    def hold_value(self, value: str, *, reworded: bool = False) -> bool:
        """Its figures are checked apart."""
        bare = CARRIERS.sub(" ", value)
        return self._hold_share(self._wanted(bare), SOME if reworded else MOST) and self.hold_proper_names(bare)

    def hold_proper_names(self, text: str) -> bool:
        proper = words(" ".join(re.findall(r"(?<=\w )[A-Z][a-z]+\b", text)))
        return all(word in _SMALL or self._hold(word) for word in proper)

    def hold_phrase(self, name: str, up_to: int | None = None) -> bool:
        """Word for word, in one of the lines up to this one."""
        return name.lower() not in _PRONOUNS and any(
            f" {name_key(name)} " in line for line in self._lines[: None if up_to is None else up_to + 1]
        )

    def _hold_share(self, wanted: list[str], share: float) -> bool:
        return sum(map(self._hold, wanted)) >= share * len(wanted)

    def _hold(self, word: str) -> bool:
        """Allowing for endings, for a short form such as "ops", and for "staff loom" as one word."""
        if word in self._said:
            return True
        # "Confirmation" is of "confirm", and "rotation" of "rotate".
        stems = [_ENDING.sub("", word), *([word.removesuffix("ion")] if word.endswith("ation") else [])]
        for other in self._said:
            if other[:3] == word[:3]:
                is_short_form = len(other) <= 4 < len(word) and word.startswith(other)
                if is_short_form or any(_are_alike(stem, _INFLECTION.sub("", other)) for stem in stems):
                    return True
        return False

    def _wanted(self, text: str) -> list[str]:
        return [word for word in words(text) if word not in _SMALL and not word[0].isdigit()]

    @cached_property
    def _said(self) -> set[str]:
        said = words(self.source)
        return {*said, *(one + other for one, other in pairwise(said))}

    @cached_property
    def _lines(self) -> list[str]:
        return [f" {' '.join(words(line))} " for line in self.source.split("\n")]


def _are_alike(stem: str, other: str) -> bool:
    shared = Prefix.similarity(stem, other)
    return shared >= max(len(stem), len(other)) - 1 and shared >= min(len(stem), len(other), 4)
