"""The form that a model's answer must have, and its reading into findings and leads."""

import json
from dataclasses import replace
from typing import Any

from pydantic import BaseModel, ConfigDict, ValidationError

from extraction.extractors.interface import Finding, Lead, Quote
from extraction.extractors.items import Item, finding_of, predicate_named
from extraction.extractors.llm.chunks import Chunk
from extraction.privacy import screen
from ontology.values.periods import day_in
from ontology.vocabulary import Vocabulary


class _Hint(BaseModel):
    model_config = ConfigDict(extra="forbid")

    segment: int
    quote: str
    predicate: str


class _Answer(BaseModel):
    findings: list[Any]
    leads: list[Any] = []


def schema(vocabulary: Vocabulary) -> dict[str, Any]:
    item, hint = Item.model_json_schema(), _Hint.model_json_schema()
    fields = item["properties"]
    # Strict servers want every field required, and a model that may leave one out soon stops thinking about it.
    item["required"] = list(fields)
    for field in fields.values():
        field.pop("default", None)
    fields["subject_type"]["enum"] = list(vocabulary.types)
    fields["object_type"]["enum"] = [*vocabulary.types, "value"]
    if not vocabulary.any_verb:
        extracted = [name for name, predicate in vocabulary.predicates.items() if predicate.extracted]
        fields["predicate"]["enum"] = hint["properties"]["predicate"]["enum"] = extracted
    lists = {"findings": {"type": "array", "items": item}, "leads": {"type": "array", "items": hint}}
    return {"type": "object", "properties": lists, "required": list(lists), "additionalProperties": False}


def cleaned(text: str) -> str:
    """The answer as it may be stored: an item that holds contact details or a secret is emptied. Empty if malformed."""
    # A server that enforces no schema leaves the model's thoughts, and a code fence, around the JSON.
    text = text if text.lstrip().startswith("{") else text.rpartition("</think>")[2]
    try:
        given = _Answer.model_validate_json(text[text.find("{") : text.rfind("}") + 1])
    except ValidationError:
        return ""
    return json.dumps({name: [item if _may_be_stored(item) else None for item in items] for name, items in given})


def parse(text: str, chunk: Chunk) -> tuple[list[Finding], list[Lead], int]:
    """Also how many findings were malformed. Whether they are true to the source is grounding's job."""
    given, findings, leads = _Answer.model_validate_json(text), [], []
    vocabulary, first = chunk.job.vocabulary, chunk.indexes.start
    for item in given.findings:
        try:
            found = finding_of(Item.model_validate(item), vocabulary, first)
        except ValidationError:
            continue
        # Code, not the model, works out which day "by Friday" is.
        findings.append(replace(found, due=found.due and (day_in(found.quote.text, chunk.job.date) or found.due)))
    for rank, item in enumerate(given.leads):
        try:
            hint = _Hint.model_validate(item)
        except ValidationError:
            continue
        predicate = predicate_named(hint.predicate, vocabulary)
        if 0 <= hint.segment < len(chunk.indexes) and vocabulary.predicate(predicate):
            quote = Quote(first + hint.segment, first + hint.segment, hint.quote)
            # It is asked to give the likeliest first.
            leads.append(Lead(quote, 1 / (rank + 2), predicate[:100]))
    return findings, leads, len(given.findings) - len(findings)


def _may_be_stored(item: Any) -> bool:
    texts = [value for value in item.values() if isinstance(value, str)] if isinstance(item, dict) else []
    return not screen.forbidden([json.dumps(item, ensure_ascii=False)]) and "\0" not in "".join(texts)
