"""Turns a phrase into a card's name, and judges what type of card it looks like."""

import re
from dataclasses import dataclass

from extraction.extractors.local.gazetteer import Gazetteer
from extraction.extractors.local.phrases import Phrase
from extraction.extractors.local.sentences import PERSON, Sentence, with_tokens
from extraction.extractors.local.words import KINDS, listed
from extraction.privacy import dictionary, lexicon
from ontology.claims import Ref

UNITS = frozenset({"role", "business", "production-system"})
_DOERS = re.compile(r"[a-z]{3,}(?:[eo]rs|ists|ians|ants)")


@dataclass(frozen=True, slots=True)
class Name:
    # For a person, their token.
    title: str
    # The types that it looks like, the likeliest first.
    kinds: tuple[str, ...]
    # Where it was said, which for a pronoun is an earlier sentence.
    sentence: Sentence
    known: bool = False
    plural: bool = False

    @property
    def ref(self) -> Ref:
        return Ref(self.title, self.kinds[0] if self.kinds else "")

    @property
    def is_person(self) -> bool:
        return self.title.startswith("[")

    def looks_like(self, kind: str) -> bool:
        return kind in self.kinds or (kind == "role" and not UNITS.isdisjoint(self.kinds))


def name_of(phrase: Phrase, gazetteer: Gazetteer, allowed: tuple[str, ...] = ()) -> Name | None:
    """None if it is too vague for a card, or is an accepted card of a type that is not allowed here."""
    said = phrase.text.split()
    plural = phrase.sentence.doc[phrase.end - 1].tag_ in ("NNS", "NNPS")
    if PERSON.fullmatch(said[-1]):
        return Name(with_tokens(said[-1]), ("role",), phrase.sentence)
    if PERSON.fullmatch(whose := phrase.text.removesuffix("'s team")):
        return Name(with_tokens(whose), ("role",), phrase.sentence)
    trimmed = _trimmed(said)
    for spelling in dict.fromkeys([" ".join(said), " ".join(trimmed)]):
        cards = gazetteer.meant_by(spelling)
        if card := next((each for each in cards if not allowed or each.type in allowed), None):
            return Name(card.title, (card.type,), phrase.sentence, known=True, plural=plural)
    is_team = said[-1].lower() in listed("trailing") and len(said) > 1
    if not trimmed or PERSON.search(phrase.text) or "[" in phrase.text or (_is_vague(trimmed, phrase) and not is_team):
        return None
    title = " ".join(trimmed)
    kinds = ("role",) if is_team else _kinds(trimmed, phrase)
    return Name(
        title if not trimmed[0].islower() else title[0].upper() + title[1:], kinds, phrase.sentence, plural=plural
    )


def _trimmed(said: list[str]) -> list[str]:
    while len(said) > 1 and said[0].lower() in listed("leading"):
        said = said[1:]
    return said[:-1] if len(said) > 1 and said[-1].lower() in listed("trailing") else said


def _is_vague(said: list[str], phrase: Phrase) -> bool:
    head = _head(said)
    tokens = phrase.sentence.doc[phrase.start : phrase.end]
    no_noun = all(token.pos_ in ("ADJ", "NUM", "SYM") or token.tag_ in ("VBN", "VBD") for token in tokens)
    counted = len(said) > 1 and head in ("days", "hours", "minutes") and not said[0][0].isdigit()
    alone = len(said) == 1 and (head in listed("vague_alone") or head in listed("leading") or len(head) < 2)
    familiar = any(head in words for words in KINDS.values()) or not dictionary.is_word(head)
    return alone or (no_noun and not familiar) or (head in listed("vague") and not counted) or tokens[0].like_num


def _head(said: list[str]) -> str:
    """The last word, or the last before "of", "per" or "to"."""
    ends = (at for at, word in enumerate(said) if at and word in ("of", "per", "to"))
    return said[next(ends, len(said)) - 1].lower()


def _kinds(said: list[str], phrase: Phrase) -> tuple[str, ...]:
    head, first = _head(said), said[0]
    kinds = ["tool"] if any(word.lower() in lexicon.TOOLS for word in said) and len(said) <= 2 else []
    kinds += [
        kind for kind in ("metric", "process", "artifact", "decision", "state", "tool", "role") if head in KINDS[kind]
    ]
    if "per" in said or (len(said) > 1 and said[-1].endswith("ed") and said[-2].endswith("s")):
        kinds.append("metric")
    if _DOERS.fullmatch(head) and not kinds:
        kinds.append("role")
    if head.endswith("ing") and not kinds:
        kinds += ["process", "role"] if len(said) == 1 else ["process"]
    if first.lower() in KINDS["decision"] or (first.isupper() and said[-1][0].isdigit()):
        kinds.append("decision")
    if not kinds and re.fullmatch(r"[A-Z&]{2,6}s?", said[-1]):
        kinds += ["role"] if said[-1].endswith("s") else ["metric", "role", "tool", "decision"]
    proper = not first.islower() and (phrase.start > 0 or not dictionary.is_word(first.lower()))
    if not kinds and (proper or not dictionary.is_word(head)):
        kinds += ["tool", "role"] if dictionary.is_word(head) or head.endswith("ops") else ["tool"]
    return tuple(dict.fromkeys(kinds))
