"""A question's words, and what plain English says of them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from importlib import resources

import simplemma
import yaml

from ontology.values import names

MOST_WORDS = 60
_LISTS = yaml.safe_load((resources.files(__package__) / "words.yaml").read_text("utf-8"))
SMALL, LISTING = set(_LISTS["small"].split()), set(_LISTS["listing"].split())
FILLER = LISTING | set(_LISTS["filler"].split())
PAST, ALIKE = _LISTS["past"].split(), [line.split() for line in _LISTS["alike"]]
BEING = {"is", "are", "was", "were", "be", "been", "being", "get", "gets", "whos", "whats"}
_ENDINGS = (("s", ""), ("ed", ""), ("ed", "e"), ("ing", "e"), ("ing", ""))
_WORD = re.compile(r"([^\W_]+[+#]*)(?:['’]([a-z]{0,2})\b|(['’]))?|([,;:?!]|\.(?![a-z]))", re.IGNORECASE)


@dataclass(frozen=True)
class Word:
    text: str
    # As names are keyed: in small letters, and singular.
    key: str
    is_possessive: bool = False
    # A comma or the like stands before it.
    follows_a_break: bool = False
    # Such as the end of a web address, which is no slip of the finger.
    follows_a_dot: bool = False

    @property
    def plain(self) -> str:
        return self.text.casefold()

    @property
    def is_small(self) -> bool:
        """The IT team is not "it"."""
        return self.plain in SMALL and not (self.text.isupper() and len(self.text) == 2)

    @property
    def is_filler(self) -> bool:
        return self.is_small or not FILLER.isdisjoint(forms(self.plain))

    @property
    def is_participle(self) -> bool:
        return self.plain.endswith("ed") or (len(forms(self.plain)) > 1 and not self.plain.endswith(("s", "ing")))


def split(question: str) -> list[Word]:
    found, after_a_break = list[Word](), False
    # A question that is all in capitals says nothing by them.
    for match in _WORD.finditer((question.lower() if question.isupper() else question).replace("&", " and ")):
        text, ending = match[1], (match[2] or "").lower()
        if text and (keys := names.words(text)):
            if ending == "t" or text.lower() in ("dont", "doesnt", "isnt", "arent"):
                found += [Word("do", "do"), Word("not", "not")]
            else:
                is_possessive = (ending == "s" or bool(match[3])) and text.lower() not in SMALL
                after_a_dot = match.string.endswith(".", 0, match.start())
                found.append(Word(text, keys[0], is_possessive, after_a_break, after_a_dot))
                found += [Word("is", "is")] if ending in ("s", "re") and not is_possessive else []
        after_a_break = bool(match[4])
    return found[:MOST_WORDS]


@lru_cache(maxsize=10_000)
def forms(word: str) -> frozenset[str]:
    """The word, and what it may be a form of. The dictionary alone takes "lives" for "life"."""
    bare = [word.removesuffix(end) + added for end, added in _ENDINGS if word.endswith(end)]
    return frozenset(
        {
            word,
            names.singular(word),
            simplemma.lemmatize(word, "en").lower(),
            *(stem for stem in bare if len(stem) > 2 and is_known(stem)),
        }
    )


@lru_cache(maxsize=10_000)
def is_known(word: str) -> bool:
    return bool(simplemma.is_known(word, "en"))


def places_of(phrase: str, words: Sequence[Word]) -> list[range]:
    """Where a phrase stands, in any of its forms. Its words are joined by hyphens or spaces."""
    parts = re.split(r"[- ]", phrase.casefold())
    places = (range(start, start + len(parts)) for start in range(len(words) - len(parts) + 1))
    return [at for at in places if all(part in forms(words[n].plain) for part, n in zip(parts, at, strict=True))]
