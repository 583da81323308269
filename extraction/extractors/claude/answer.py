"""The form that Claude's answer must have, and its reading into findings."""

from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from extraction.extractors.interface import Basis, Finding, Job, Quote
from ontology.claims import Claim, Ref
from ontology.values import value_of
from ontology.vocabulary import Vocabulary


class _Item(BaseModel):
    model_config = ConfigDict(extra="forbid")

    first_segment: int
    last_segment: int
    quote: str = Field(description="The words that say it, copied exactly.")
    subject: str = Field(description="A card's name. Empty if the text names none.")
    subject_type: str
    predicate: str
    object: str = Field(description="A card's name, or the value. Empty if the text names none.")
    object_type: str = Field(description="A card type, or value.")
    negated: bool
    basis: Basis
    hedged: bool
    cited: bool = Field(description="The speaker names a document or system as the source.")
    contexts: list[str] = Field(description="Periods such as 2026, 2026-Q1 or 2026-03, or named scopes.")
    polarity: Literal["+", "-", ""] = Field(description="For an influence: whether more gives more, or less.")
    position: int = Field(description="The place in an ordered list, from 1. Otherwise 0.")
    handed_over: str = Field(description="For a handoff: what is handed over, if the text says.")
    cadence: str = Field(description="For a handoff: how often, if the text says.")


class _Answer(BaseModel):
    findings: list[Any]


def schema(vocabulary: Vocabulary) -> dict[str, Any]:
    item = _Item.model_json_schema()
    fields = item["properties"]
    fields["subject_type"]["enum"] = list(vocabulary.types)
    fields["object_type"]["enum"] = [*vocabulary.types, "value"]
    if not vocabulary.any_verb:
        fields["predicate"]["enum"] = [name for name, each in vocabulary.predicates.items() if each.extracted]
    findings = {"findings": {"type": "array", "items": item}}
    return {"type": "object", "properties": findings, "required": ["findings"], "additionalProperties": False}


def parse(text: str, job: Job) -> tuple[list[Finding], int]:
    """The findings, and how many items were malformed. Whether they are true to the source is grounding's job."""
    items, findings = _Answer.model_validate_json(text).findings, []
    for each in items:
        try:
            findings.append(_finding(_Item.model_validate(each), job.vocabulary))
        except ValidationError:
            continue
    return findings, len(items) - len(findings)


def _finding(item: _Item, vocabulary: Vocabulary) -> Finding:
    predicate = vocabulary.predicate(item.predicate)
    is_value = predicate and predicate.takes_value and (item.object_type == "value" or not predicate.takes_card)
    claim = Claim(
        subject=Ref(item.subject, item.subject_type),
        predicate=item.predicate,
        object=value_of(item.object.strip()) if is_value else Ref(item.object, item.object_type),
        negated=item.negated,
        contexts=tuple(dict.fromkeys(filter(None, item.contexts)))[:5],
        tags=(f"polarity:{item.polarity}",) if item.polarity else (),
        position=min(max(item.position, 0), 1000),
    )
    return Finding(
        claim,
        Quote(item.first_segment, item.last_segment, item.quote),
        basis=item.basis,
        hedged=item.hedged,
        cited=item.cited,
        handed_over=Ref(item.handed_over, "artifact") if item.handed_over else None,
        cadence=item.cadence,
    )
