"""The words that ask for each predicate and card type. They are the vocabulary's own, and words that mean the same."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from ontology.vocabulary import Predicate, Vocabulary
from review.asking import words
from review.asking.words import forms

# A predicate's own word, one that means the same, an "is" that most questions have, and a word from its description.
OWN, ALIKE, COPULA, HINT = 3.0, 2.0, 1.25, 1.0
# Among a predicate's words, it says that the predicate answers a bare "What is X?".
WHAT_IS = "what is?"
_TEAMS = {"role", "team", "person", "people", "department", "group", "unit", "staff"}
_PEOPLE = _TEAMS | {"supplier", "vendor", "company"}
_OF_A_TEMPLATE = {"subject", "object", "card", "other", "kind", "also", "more"}


@dataclass(frozen=True)
class Cue:
    phrase: str
    weight: float
    # The object does this to the subject, as with "owns" for `owner`.
    is_inverse: bool = False


@dataclass(frozen=True)
class Cues:
    predicates: dict[str, list[Cue]]
    # For each word, the types that it names.
    types: dict[str, set[str]]
    # The types that can answer "who".
    people: set[str]
    # Those of them that are the company's own.
    teams: set[str]
    # Every single word of them all.
    known: frozenset[str]


@lru_cache(maxsize=50)
def of(vocabulary: Vocabulary) -> Cues:
    types: dict[str, set[str]] = defaultdict(set)
    for name, card_type in vocabulary.types.items() if vocabulary.is_typed else ():
        for phrase in (name, *card_type.asked_as):
            types[phrase.casefold()].add(name)
    # A type's own name outweighs another's other word for itself.
    types.update({name.casefold(): {name} for name in vocabulary.types if vocabulary.is_typed})
    type_words = {word for phrase in types for word in re.split(r"[- ]", phrase)}
    asked = {name: rules for name, rules in vocabulary.predicates.items() if rules.extracted or rules.asked_as}
    predicates = {name: list(of_predicate(name, rules, type_words)) for name, rules in asked.items()}
    phrases = [*types, *(cue.phrase for cues in predicates.values() for cue in cues)]
    people, teams = ({name for word in some for name in types.get(word, ())} for some in (_PEOPLE, _TEAMS))
    known = frozenset(word for phrase in phrases for word in re.split(r"[- ]", phrase))
    return Cues(predicates, dict(types), people or set(vocabulary.types), teams, known)


def of_predicate(name: str, rules: Predicate, type_words: set[str]) -> Iterator[Cue]:
    # In "is owned by" and "is kept in", the subject is the one that it is done to.
    said = words.split(re.sub(r"\{\w+\}", "", rules.sentence))
    is_passive = any(word.plain in words.BEING and following.is_participle for word, following in pairwise(said))
    # A declared verb such as ASSIGNED-TO leaves out its "is".
    is_passive |= len(said) == 2 and said[0].is_participle and said[0].plain not in words.BEING and said[1].is_small
    own = _content(f"{name.rpartition(':')[2]} {rules.label} {rules.sentence}", type_words - {name.casefold()})
    # The TO of ASSIGNED-TO is in capitals, and still too common to ask for it.
    own = [word for word in own if word not in words.SMALL] or own
    for word in own:
        yield Cue(word, COPULA if word in words.BEING else OWN, is_passive)
    for group in words.ALIKE:
        if group[0] in own:
            yield from (Cue(phrase, ALIKE, is_passive) for phrase in group[1:])
    for phrases, is_inverse in ((rules.asked_as, False), (rules.inverse_asked_as, True)):
        for phrase in phrases:
            if phrase != WHAT_IS:
                yield Cue(phrase.casefold().rstrip("?"), HINT if phrase.endswith("?") else OWN, is_inverse)
    # A vocabulary that lists its words needs no guesses from a description.
    if not rules.asked_as:
        yield from (Cue(word, HINT, is_passive) for word in _content(rules.about, type_words))
        opening = rules.about.casefold().partition(" ")[0]
        if opening in ("where", "when", "who"):
            yield Cue(opening, HINT, is_passive)


def _content(text: str, type_words: set[str]) -> list[str]:
    said = (word for word in words.split(re.sub(r"[-_]", " ", text)) if not word.is_small)
    found = (
        form for word in said if forms(word.plain).isdisjoint(_OF_A_TEMPLATE | type_words) for form in forms(word.plain)
    )
    return sorted(set(found))
