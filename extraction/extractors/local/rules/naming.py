"""Turns a phrase into a card's name."""

import re
from dataclasses import dataclass, replace

from extraction.extractors.local.gazetteer import Gazetteer
from extraction.extractors.local.rules.phrases import Phrase
from extraction.extractors.local.sentences import PERSON, Sentence, with_tokens
from extraction.extractors.local.words import is_vague, listed, without_padding
from extraction.privacy import dictionary
from ontology.claims import Ref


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


def name_of(phrase: Phrase, gazetteer: Gazetteer, allowed: tuple[str, ...] = ()) -> Name | None:
    """None if it is too vague for a card."""
    tokens = phrase.sentence.doc[phrase.start : phrase.end]
    no_noun = all(token.pos_ in ("ADJ", "NUM", "SYM") or token.tag_ in ("VBN", "VBD") for token in tokens)
    # The tagger takes some product names, such as RabbitMQ, for numbers.
    a_number = tokens[0].pos_ in ("NUM", "SYM") and not re.match(r"[A-Za-z]+[A-Z]", tokens[0].text)
    counted = a_number and not (len(tokens) > 2 and tokens[1].text == "-")
    name = _name(phrase.text, phrase.sentence, gazetteer, allowed, opens=phrase.start == 0)
    familiar = name and (
        name.known
        or not dictionary.is_word(tokens[-1].lower_)
        or ((len(tokens) > 1 or phrase.determiner) and dictionary.is_noun(tokens[-1].lower_))
    )
    a_verb = len(tokens) == 1 and tokens[0].tag_ in ("VB", "VBP") and tokens[0].text[1:].islower()
    a_verb = a_verb and not phrase.determiner
    if not name or ((counted or a_verb) and not name.known) or (no_noun and not familiar and "`" not in phrase.text):
        return None
    return replace(name, plural=tokens[-1].tag_ in ("NNS", "NNPS"))


def _name(text: str, sentence: Sentence, gazetteer: Gazetteer, allowed: tuple[str, ...], *, opens: bool) -> Name | None:
    said = text.split()
    if PERSON.fullmatch(whose := said[-1]) or PERSON.fullmatch(whose := text.removesuffix("'s team")):
        return Name(with_tokens(whose), ("role",), sentence)
    if code := re.fullmatch(r"(?:\w+ )?`([^`]+)`(?: \w+)?", text) if gazetteer.keeps_code else None:
        return Name(code[1], (), sentence)
    trimmed = without_padding(text.replace("`", "").split() or said)
    for spelling in dict.fromkeys([text, " ".join(trimmed)]):
        if card := next((each for each in gazetteer.meant_by(spelling) if not allowed or each.type in allowed), None):
            return Name(card.title, (card.type,), sentence, known=True)
    is_team = said[-1].lower() in listed("trailing") and len(said) > 1
    # In mid-sentence, a capital makes a product of an everyday word.
    is_proper = gazetteer.keeps_code and not opens and text.istitle()
    if PERSON.search(text) or re.search(r"[\[%]|://", text) or (is_vague(trimmed, is_team=is_team) and not is_proper):
        return None
    title = " ".join(trimmed)
    return Name(
        title if gazetteer.as_written or not trimmed[0].islower() else title[0].upper() + title[1:], (), sentence
    )
