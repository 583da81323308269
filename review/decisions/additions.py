"""Checks a card type or a relation that a steward wants to add to a module's vocabulary."""

import json
from collections.abc import Iterator

from extraction.privacy import screen
from ontology import vocabulary as vocabularies
from ontology.claims import Json
from ontology.errors import Refusal
from ontology.formats.cards import contract
from ontology.models import Module

# The exchange formats use these for fields and verbs of their own.
_RESERVED = {
    *contract.FIELDS,
    *[
        "id",
        "uid",
        "slug",
        "kind",
        "any",
        "value",
        "unit",
        "links",
        "attrs",
        "aliases",
        "tags",
        "is",
        "has",
        "not",
        "where",
        "entity",
    ],
}


def with_addition(module: Module, addition: Json, revision: int) -> str:
    """The module's additions, with this one."""
    vocabulary, name = module.vocabulary, addition["name"]
    if vocabulary.any_verb:
        raise Refusal("This module takes any verb and any attribute already.")
    taken = vocabulary.types if "type" in addition else vocabulary.predicates
    labels = {rules.label.casefold() for rules in vocabulary.predicates.values() if "predicate" in addition}
    if not name or name in _RESERVED or name.replace("-", " ") in labels or name in map(str.lower, taken):
        raise Refusal(f"“{name}” is taken, or is no name. Choose another, in Latin letters.")
    if found := screen.unfit_for_a_card(list(_texts(addition))):
        raise Refusal(f"That holds {found}, which may not become part of the model.")
    additions = json.dumps([*json.loads(module.vocabulary_additions or "[]"), addition | {"revision": revision}])
    if module.vocabulary_file:
        vocabularies.parse(module.vocabulary_file, additions=additions)
    else:
        vocabularies.built_in(module.vocabulary_name, additions)
    return additions


def _texts(addition: Json) -> Iterator[str]:
    yield addition["name"]
    for value in (addition.get("type") or addition["predicate"]).values():
        yield from [value] if isinstance(value, str) else value if isinstance(value, list) else []
