"""A claim, as the columns of a fact's row."""

from typing import NamedTuple

from ontology.claims import Claim, Ref
from ontology.values import as_written
from ontology.values.names import LONGEST_NAME, name_key
from ontology.vocabulary import NAMING


class FactRow(NamedTuple):
    predicate: str
    value: str
    value_kind: str
    negated: bool
    confidence: float
    contexts: tuple[str, ...]
    tags: tuple[str, ...]
    qualifiers: list[list[str]]
    uncertainty: str
    important: bool
    comment: str
    position: int
    name: str
    number: float | None
    unit: str
    sensitivity: int
    accepted_sensitivity: int
    salt: str


def row_of(claim: Claim, level: int, salt: str = "") -> FactRow:
    text, kind = ("", "") if isinstance(claim.object, Ref) else (claim.object.text, claim.object.kind)
    name, number, unit = looked_up_by(claim.predicate, text, kind)
    level = int(max(level, claim.tagged_sensitivity) if claim.tags else level)
    qualifiers = [[qualifier.kind, qualifier.text] for qualifier in claim.qualifiers] if claim.qualifiers else []
    said = claim.predicate, text, kind, claim.negated, claim.confidence, claim.contexts, claim.tags, qualifiers
    extras = claim.uncertainty, claim.important, claim.comment, claim.position
    return FactRow(*said, *extras, name, number, unit, level, level, salt)


def looked_up_by(predicate: str, text: str, kind: str) -> tuple[str, float | None, str]:
    """The name, number and unit by which searches and queries find a value."""
    amount = as_written(text) if kind == "number" else None
    name = name_key(text) if predicate in NAMING else text[:LONGEST_NAME]
    return (name, float(amount.number), amount.unit[:100]) if amount else (name, None, "")
