"""Turns a phrase into a card's name, and judges what type of card it looks like."""

import re
from dataclasses import dataclass, replace

from extraction import classifiers
from extraction.extractors.local.gazetteer import Gazetteer
from extraction.extractors.local.phrases import Phrase
from extraction.extractors.local.sentences import PERSON, Sentence, with_tokens
from extraction.extractors.local.words import KINDS, listed
from extraction.privacy import dictionary, lexicon
from ontology.claims import Ref

UNITS = frozenset({"role", "business", "production-system"})
LIKELY, SURE, EVERYDAY, LONGEST_LABEL = 0.25, 0.45, 0.85, 7
_DOERS = re.compile(r"[a-z]{3,}(?:[eo]rs|ists|ians|ants)")
_BY_HEAD = ("metric", "process", "artifact", "decision", "state", "tool", "role")


@dataclass(frozen=True, slots=True)
class Name:
    # For a person, their token.
    title: str
    # The types that it looks like, the likeliest first, and those of them that there is little doubt of.
    kinds: tuple[str, ...]
    # Where it was said, which for a pronoun is an earlier sentence.
    sentence: Sentence
    known: bool = False
    plural: bool = False
    sure: tuple[str, ...] = ()
    # It looks like a thing of private life, such as a sandwich.
    everyday: bool = False

    @property
    def ref(self) -> Ref:
        return Ref(self.title, self.kinds[0] if self.kinds else "")

    @property
    def is_person(self) -> bool:
        return self.title.startswith("[")

    def looks_like(self, kind: str) -> bool:
        return kind in self.kinds or (kind == "role" and not UNITS.isdisjoint(self.kinds))

    def surely(self, kind: str) -> bool:
        return kind in self.sure or ((self.known or self.is_person) and self.looks_like(kind))

    def could_be(self, allowed: tuple[str, ...]) -> bool:
        return not self.everyday or ("role" not in allowed and "metric" not in allowed and "tool" not in allowed)


def name_of(phrase: Phrase, gazetteer: Gazetteer, allowed: tuple[str, ...] = ()) -> Name | None:
    """None if it is too vague for a card."""
    tokens = phrase.sentence.doc[phrase.start : phrase.end]
    no_noun = all(token.pos_ in ("ADJ", "NUM", "SYM") or token.tag_ in ("VBN", "VBD") for token in tokens)
    # The tagger takes some product names, such as RabbitMQ, for numbers.
    a_number = tokens[0].pos_ in ("NUM", "SYM") and not re.match(r"[A-Za-z]+[A-Z]", tokens[0].text)
    counted = a_number and not (len(tokens) > 2 and tokens[1].text == "-")
    name = _name(phrase.text, phrase.sentence, gazetteer, allowed, opens=phrase.start == 0)
    familiar = name and (name.known or name.sure or not dictionary.is_word(tokens[-1].lower_))
    a_verb = len(tokens) == 1 and tokens[0].tag_ in ("VB", "VBP") and not (name and _kinds_by_words([name.title]))
    a_verb = a_verb and tokens[0].text[1:].islower()
    if not name or ((counted or a_verb) and not name.known) or (no_noun and not familiar and "`" not in phrase.text):
        return None
    return replace(name, plural=tokens[-1].tag_ in ("NNS", "NNPS"))


def name_of_label(place: Sentence, gazetteer: Gazetteer, *, text: str = "", exact: bool = True) -> Name | None:
    """For a heading, a cell or an entry of a list. Without `exact`, the name is only how the entry begins."""
    label = re.sub(r"(?i)^(?:the|our|an?) ", "", (text or place.text).strip(" .:`"))
    if not exact:
        label = re.split(r",| (?:is|are|for|which|who|that|to|in|with|owns|\w+s the)\b", label)[0]
    return _name(label, place, gazetteer, (), opens=True) if 0 < len(label.split()) <= LONGEST_LABEL else None


def _name(text: str, sentence: Sentence, gazetteer: Gazetteer, allowed: tuple[str, ...], *, opens: bool) -> Name | None:
    said = text.split()
    if PERSON.fullmatch(whose := said[-1]) or PERSON.fullmatch(whose := text.removesuffix("'s team")):
        return Name(with_tokens(whose), ("role",), sentence)
    if code := re.fullmatch(r"(?:\w+ )?`([^`]+)`(?: \w+)?", text) if gazetteer.keeps_code else None:
        return Name(code[1], (), sentence)
    trimmed = _trimmed(text.replace("`", "").split() or said)
    for spelling in dict.fromkeys([text, " ".join(trimmed)]):
        if card := next((each for each in gazetteer.meant_by(spelling) if not allowed or each.type in allowed), None):
            return Name(card.title, (card.type,), sentence, known=True)
    is_team = said[-1].lower() in listed("trailing") and len(said) > 1
    # In mid-sentence, a capital makes a product of an everyday word.
    is_proper = gazetteer.keeps_code and not opens and text.istitle()
    if PERSON.search(text) or re.search(r"[\[%]|://", text) or (_is_vague(trimmed, is_team=is_team) and not is_proper):
        return None
    title, odds = " ".join(trimmed), classifiers.name(" ".join(trimmed))
    by_words = ["role"] if is_team else _kinds_by_words(trimmed)
    learned = sorted((kind for kind in odds if kind != "other" and odds[kind] >= LIKELY), key=lambda kind: -odds[kind])
    everyday = (
        not by_words and odds.get("other", 0) >= EVERYDAY and (title.islower() or (opens and title[1:].islower()))
    )
    by_shape = [] if by_words or everyday else _kinds_by_shape(trimmed, opens=opens)
    sure = [*by_words, *(kind for kind in learned if odds[kind] >= SURE)]
    kinds = tuple(dict.fromkeys([*(kind for kind in learned if kind in by_words), *by_words, *learned, *by_shape]))
    capitalised = title[0].upper() + title[1:] if trimmed[0].islower() and not gazetteer.as_written else title
    return Name(capitalised, kinds, sentence, sure=tuple(sure), everyday=everyday)


def _trimmed(said: list[str]) -> list[str]:
    while len(said) > 1 and said[0].lower() in listed("leading") and (said[0].islower() or said[1].islower()):
        said = said[1:]
    return said[:-1] if len(said) > 1 and said[-1].lower() in listed("trailing") else said


def _is_vague(said: list[str], *, is_team: bool) -> bool:
    head = _head(said)
    alone = len(said) == 1 and (head in listed("vague_alone") or head in listed("leading") or len(head) < 2)
    counted = len(said) > 1 and head in ("days", "hours", "minutes", "one", "two", "three") and not said[0][0].isdigit()
    if is_team:
        return len(said) == 1 and (head in listed("leading") or head in listed("vague"))
    return alone or said[0].lower() == "following" or (head in listed("vague") and not counted)


def _head(said: list[str]) -> str:
    """The last word, or the last before "of", "per" or "to" unless the last says what it is."""
    ends = (at for at, word in enumerate(said) if at and word in ("of", "per", "to"))
    return said[-1].lower() if said[-1].lower() in KINDS["decision"] else said[next(ends, len(said)) - 1].lower()


def _kinds_by_words(said: list[str]) -> list[str]:
    kinds = (
        ["tool"]
        if any(word.lower() in lexicon.TOOLS for word in said[:1])
        and len(said) <= 2
        and (len(said) == 1 or not dictionary.is_word(said[0].lower()))
        else []
    )
    kinds += [kind for kind in _BY_HEAD if _head(said) in KINDS[kind]]
    if "per" in said or (len(said) > 1 and said[-1].endswith("ed") and said[-2].endswith("s")):
        kinds.append("metric")
    return (
        [*kinds, "decision"]
        if said[0].isupper() and (said[0].lower() in KINDS["decision"] or said[-1][0].isdigit())
        else kinds
    )


def _kinds_by_shape(said: list[str], *, opens: bool) -> list[str]:
    head, first = _head(said), said[0]
    if _DOERS.fullmatch(head):
        return ["role"]
    if head.endswith("ing"):
        return ["process", "role"] if len(said) == 1 else ["process"]
    if re.fullmatch(r"[A-Z&]{2,6}s?", said[-1]):
        return ["role"] if said[-1].endswith("s") else ["metric", "role", "tool", "decision"]
    if not first.islower() and (not opens or not dictionary.is_word(first.lower())):
        return ["tool", "role"] if dictionary.is_word(head) or head.endswith("ops") else ["tool"]
    return []
