"""The form that Claude's answer must have, and its reading into findings."""

import json
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from extraction.extractors.interface import Basis, Finding, Quote
from extraction.privacy import screen
from ontology.claims import Claim, Ref, Value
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
    uncertainty: str = Field(description="How far a number may be off, if the text says.")
    code: bool = Field(description="The value is code, to be kept exactly.")
    subject_alias: str = Field(description="Another name that the text gives the subject.")
    object_alias: str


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


def cleaned(text: str) -> str:
    """The answer as it may be stored: an item that holds contact details or a secret is emptied. Empty if malformed."""
    try:
        items = _Answer.model_validate_json(text).findings
    except ValidationError:
        return ""
    for at, each in enumerate(items):
        texts = [value for value in each.values() if isinstance(value, str)] if isinstance(each, dict) else []
        if screen.forbidden([json.dumps(each, ensure_ascii=False)]) or "\0" in "".join(texts):
            items[at] = None
    return json.dumps({"findings": items})


def parse(text: str, vocabulary: Vocabulary, first_segment: int) -> tuple[list[Finding], int]:
    """The findings, and how many items were malformed. Whether they are true to the source is grounding's job."""
    items, findings = _Answer.model_validate_json(text).findings, []
    for each in items:
        try:
            findings.append(_finding(_Item.model_validate(each), vocabulary, first_segment))
        except ValidationError:
            continue
    return findings, len(items) - len(findings)


def _finding(item: _Item, vocabulary: Vocabulary, first_segment: int) -> Finding:
    predicate = vocabulary.predicate(item.predicate)
    is_value = predicate and predicate.takes_value and (item.object_type == "value" or not predicate.takes_card)
    value = Value(item.object.strip("`"), "code") if item.code else value_of(item.object.strip())
    aliases = ((item.subject, item.subject_alias), (item.object, "" if is_value else item.object_alias))
    claim = Claim(
        subject=Ref(item.subject, item.subject_type),
        predicate=item.predicate,
        object=value if is_value else Ref(item.object, item.object_type),
        negated=item.negated,
        contexts=tuple(dict.fromkeys(filter(None, item.contexts)))[:5],
        tags=(f"polarity:{item.polarity}",) if item.polarity else (),
        uncertainty=item.uncertainty,
        position=min(max(item.position, 0), 1000),
    )
    return Finding(
        claim,
        Quote(item.first_segment + first_segment, item.last_segment + first_segment, item.quote),
        basis=item.basis,
        hedged=item.hedged,
        cited=item.cited,
        handed_over=Ref(item.handed_over, "artifact") if item.handed_over else None,
        cadence=item.cadence,
        aliases=tuple(pair for pair in aliases if all(pair)),
    )
