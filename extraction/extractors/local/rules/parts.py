"""Judges which kind of card a name in a product's model looks like, if any."""

import re
from dataclasses import replace

from extraction.extractors.local.rules.naming import Name
from extraction.extractors.local.words import listed
from extraction.privacy import dictionary, lexicon
from ontology.values.names import name_key
from ontology.vocabulary import Vocabulary

# They say what a thing is, and are no part of its name.
KIND_WORDS = {"domain": "domain", "capability": "capability", "feature": "capability", "element": "element"}
_DOER = re.compile(r"[a-z]{3,}(?:[eo]r|ist|ian|ant)")


def is_a_product(vocabulary: Vocabulary) -> bool:
    return {"capability", "element", "domain"} <= vocabulary.types.keys() and "description" in vocabulary.predicates


def is_people(word: str) -> bool:
    """Doers in the plural are people, as "couriers" are, unless they are listed as parts, as "workers" are."""
    one = name_key(word)
    return one in listed("people") or (
        one != word.lower() and bool(_DOER.fullmatch(one)) and one not in listed("parts")
    )


def as_part(name: Name) -> Name | None:
    """None for people, and for talk of the work itself, such as "the design" or "this PR"."""
    if name.known:
        return name
    said = name.title.split()
    head = name_key(said[-1])
    is_code = f"`{name.title}`" in name.sentence.text
    is_talk = head in listed("shop_talk") or name_key(name.title) in listed("shop_talk_alone")
    if name.is_person or (not is_code and (is_people(said[-1]) or is_talk)):
        return None
    if head in KIND_WORDS and not is_code:
        return replace(name, title=" ".join(said[:-1]), kinds=(KIND_WORDS[head],)) if said[:-1] else None
    coined = said[-1] != said[-1].lower() and not dictionary.is_word(said[-1].lower())
    a_doer = len(said) > 1 and _DOER.fullmatch(head) and head not in listed("no_doers")
    is_element = is_code or coined or a_doer or head in listed("parts") or name.title.lower() in lexicon.TOOLS
    return replace(name, kinds=("element",) if is_element else ())
