"""Reads a verb with its object, as in "cancel a booking", and has a noun for it. It names an ability or a task."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from extraction.extractors.local.rules.phrases import Phrase, Phrases
from extraction.extractors.local.words import NOUNS_OF_VERBS, forms, listed
from extraction.privacy import dictionary
from ontology.values import names

_PARTICLES = {"in", "out", "up", "off", "on"}
_BEFORE_A_VERB = {",", "and", "or", "then", "they", "can"}


@dataclass(frozen=True, slots=True)
class Action:
    # The token of its verb.
    at: int
    verb: str
    noun: str
    thing: Phrase | None


def actions_from(phrases: Phrases, at: int) -> Iterator[Action]:
    """The action whose verb stands here, and those that are listed with it."""
    doc = phrases.doc
    verbs = [at]
    for token in doc[at + 2 :]:
        # The parser takes "and download receipts" for more of the object.
        is_verb = (
            token.dep_ == "conj" and token.head.i in verbs and token.tag_ == "VB"
        ) or token.text in NOUNS_OF_VERBS
        verbs += [token.i] if is_verb and doc[token.i - 1].lower_ in _BEFORE_A_VERB else []
    return (action for verb in verbs if (action := _action(phrases, verb)))


def singular(name: str) -> str:
    rest, space, last = name.rpartition(" ")
    if not re.fullmatch(r"[A-Z]?[a-z]+s|[A-Z]+s", last) or last.endswith(("ics", "news", "ss", "us", "is")):
        return name
    return rest + space + (last[:-1] if last[:-1].isupper() else last[0] + names.singular(last.lower())[1:])


def _action(phrases: Phrases, at: int) -> Action | None:
    doc = phrases.doc
    if at + 1 >= len(doc) or (verb := doc[at].lower_) in listed("idle_verbs") or not verb.isalpha():
        return None
    if doc[at].pos_ != "VERB" and not dictionary.is_word(verb):
        return None
    following = doc[at + 1].lower_
    if following in _PARTICLES and (noun := NOUNS_OF_VERBS.get(f"{verb}_{following}")):
        # In "sign in with a passkey", the means tells it from other ways of signing in.
        start = at + 2 + (doc[at + 2 : at + 3].text in ("with", "for", "using", "via"))
        thing = next(iter(phrases.after(start)), None)
        return Action(at, verb, noun, None if thing and thing.is_pronoun else thing)
    thing = next(iter(phrases.after(at + 1 + (verb == "decide" and following == "on"))), None)
    if not thing or thing.is_pronoun or doc[thing.end - 1].tag_ in ("JJ", "VBN", "VBD"):
        return None
    return Action(at, verb, NOUNS_OF_VERBS.get(verb, forms(verb)[2]), thing)
