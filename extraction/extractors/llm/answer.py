"""The form that Claude's answer must have, and its reading into findings."""

import json
from typing import Any

from pydantic import BaseModel, ValidationError

from extraction.extractors.interface import Finding
from extraction.extractors.items import Item, finding_of
from extraction.privacy import screen
from ontology.vocabulary import Vocabulary


class _Answer(BaseModel):
    findings: list[Any]


def schema(vocabulary: Vocabulary) -> dict[str, Any]:
    item = Item.model_json_schema()
    fields = item["properties"]
    # A model that may leave a field out soon stops thinking about it.
    item["required"] = list(fields)
    for each in fields.values():
        each.pop("default", None)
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
            findings.append(finding_of(Item.model_validate(each), vocabulary, first_segment))
        except ValidationError:
            continue
    return findings, len(items) - len(findings)
