"""Reads and writes claims JSON: a list of subjects, predicates and typed objects. docs/formats.md describes it."""

import json
import re
from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal
from typing import Any, Literal, TypeVar, get_args
from urllib.parse import quote, unquote

from pydantic import BaseModel, Field, StrictBool, StrictStr, ValidationError

from ontology.claims import CITING, Claim, Json, Ref, Value
from ontology.formats.cave import reading, syntax, terms, writing
from ontology.formats.cave.verbs import Verbs
from ontology.formats.exported import Exported, Said
from ontology.formats.imported import Imported, ImportedFile, Malformed, Stated
from ontology.values import value_of
from ontology.values.numbers import plain

SourceClass = Literal["Regulatory", "Clinical", "Observational", "Expert", "Community", "Anecdotal"]
Valid = TypeVar("Valid", bound=BaseModel)
ACCEPTED = "Accepted in Factdesk."
# What the schema has no field for follows this in the rationale, as a CAVE line.
_IN_FULL = "\nIn full: "
_NUMBER = re.compile(r"-?(?:0|[1-9][0-9]{0,14})(?:\.[0-9]+)?")
_SPAN = re.compile(r"(?P<source>.*?)(?:#char=(?P<start>[0-9]{1,12}),(?P<end>[0-9]{1,12}))?")
_DECODER = json.JSONDecoder(parse_float=Decimal, parse_int=Decimal)


class _Object(BaseModel):
    type: Literal["Text", "Number", "Boolean", "Reference"]
    value: StrictBool | StrictStr | Decimal


class _Span(BaseModel):
    start: int = Field(ge=0, lt=10**12)
    end: int = Field(ge=0, lt=10**12)
    text: str


class _Item(BaseModel):
    subject: str = Field(pattern=r"\S")
    predicate: str = Field(pattern=r"^\S(?:.{0,58}\S)?$")
    object: _Object
    confidence: float = Field(1.0, gt=0, le=1)
    extraction_rationale: str = ""
    entity_aliases: list[str] = []
    source_span: _Span | None = None


class _Source(BaseModel):
    url: str | None = None
    source_class: SourceClass = "Expert"
    content_hash: str | None = None


def read(path: str, text: str, verbs: Verbs) -> Imported:
    file = ImportedFile(path, text)
    result = Imported([file], format="claims")
    try:
        items, about = _items(text)
        source = _valid(_Source, about, text.count("\n", 0, max(0, text.rfind('"source"'))) + 1)
    except Malformed as error:
        return Imported(errors=[error.within(path)])
    result.source_class = source.source_class
    cited = source.url or (f"hash:{source.content_hash}" if source.content_hash else "")
    for data, line, length in items:
        try:
            item = _valid(_Item, data, line)
            claim = _claim(item, cited, verbs, line)
        except Malformed as error:
            result.errors.append(error.within(path))
            continue
        subject = _ref(item.subject)
        aliases = [Claim(subject, "alias", Value(each.strip())) for each in item.entity_aliases if each.strip()]
        tags = tuple(tag for tag in claim.tags if tag.startswith("sensitivity:"))
        words = item.source_span.text if item.source_span else ""
        file.stated += [
            Stated(each, line, length, words) for each in (claim, *(replace(one, tags=tags) for one in aliases))
        ]
    return result


def _items(text: str) -> tuple[list[tuple[Any, int, int]], Any]:
    """Each claim with its first line and its length, and what the file says of its source."""
    try:
        whole = _DECODER.decode(text)
    except json.JSONDecodeError as error:
        raise Malformed(error.lineno, "the JSON is broken or cut short") from None
    except RecursionError:
        raise Malformed(1, "the JSON is nested too deeply") from None
    openings = re.finditer(r'"claims"\s*:\s*(?=\[)', text)
    claims = whole.get("claims") if isinstance(whole, dict) else None
    at = next((each.end() for each in openings if _DECODER.raw_decode(text, each.end())[0] == claims), None)
    if at is None or not isinstance(claims, list):
        raise Malformed(1, "claims JSON is an object with a list of “claims”")
    items, line, counted = [], 1, 0
    for data in claims:
        start = re.compile(r"\s*[\[,]\s*").match(text, at).end()  # type: ignore[union-attr]
        at = _DECODER.raw_decode(text, start)[1]
        line, counted = line + text.count("\n", counted, start), start
        items.append((data, line, text.count("\n", start, at) + 1))
    return items, whole.get("source") or {}


def _valid(model: type[Valid], data: Any, line: int) -> Valid:
    try:
        return model.model_validate(data)
    except ValidationError as error:
        first = error.errors()[0]
        raise Malformed(line, f"{'.'.join(map(str, first['loc'][:2])) or 'it'} is wrong: {first['msg']}") from None


def _claim(item: _Item, cited: str, verbs: Verbs, line: int) -> Claim:
    rationale, _, in_full = item.extraction_rationale.partition(_IN_FULL)
    claim = _plain_claim(item, verbs, line)
    for each in syntax.parse(in_full, line)[0][:1]:
        # If someone has edited the claim since, the line is out of date.
        fuller = reading.claim_of(each, verbs)
        claim = fuller if _plain_claim(_Item(**_triple(fuller)), verbs, line) == claim else claim
    span = f"#char={item.source_span.start},{item.source_span.end}" if item.source_span else ""
    citation = [CITING + quote(cited or "unknown", safe="/:") + span] if cited or span else []
    comment = claim.comment if in_full or rationale == ACCEPTED else " ".join(rationale.split())
    return replace(claim, confidence=round(item.confidence, 6), comment=comment, tags=(*claim.tags, *citation))


def _plain_claim(item: _Item, verbs: Verbs, line: int) -> Claim:
    subject, value, kind = _ref(item.subject), item.object.value, item.object.type
    if not isinstance(value, {"Number": Decimal, "Boolean": bool}.get(kind, str)):
        raise Malformed(line, f"the object's value is not of its type, {kind}")
    if isinstance(value, Decimal) and not -30 < value.adjusted() < 30:
        raise Malformed(line, "the number is too large or too small")
    name = re.sub(r"[\W_]+", "-", item.predicate)
    declared = next((each for each in (item.predicate, name) if each in verbs.vocabulary.predicates), "")
    if kind == "Reference":
        verb, backwards = verbs.primary(name.upper())
        ends = (_ref(str(value)), subject) if backwards else (subject, _ref(str(value)))
        return Claim(ends[0], declared or verbs.predicate(verb), ends[1])
    predicate = declared if declared and not verbs.vocabulary.any_verb else verbs.attribute(item.predicate)
    if isinstance(value, str):
        is_text = _NUMBER.fullmatch(value) or value in ("true", "false") or predicate in ("title", "type")
        return Claim(subject, predicate, Value(value) if is_text else value_of(value))
    said = Value(str(value).lower(), "boolean") if isinstance(value, bool) else Value(plain(value), "number")
    return Claim(subject, predicate, said)


def _ref(name: str) -> Ref:
    return Ref(terms.content(name.strip()), id=name.strip())


def write(model: Exported) -> str:
    verbs = Verbs(model.vocabulary)
    items = [item for _, facts in model.stated_by_card() for item in _items_of(facts, verbs)]
    meta = {"total_claims": len(items), "unique_subjects": len({item["subject"] for item in items})}
    return json.dumps({"claims": items, "source": _source(model), "meta": meta}, indent=2, ensure_ascii=False) + "\n"


def _items_of(facts: list[Said], verbs: Verbs) -> Iterator[Json]:
    """Aliases go with the card's other claims, if it has any at their level."""
    levels = {each.level for each in facts if each.claim.predicate != "alias"}
    aliases = [
        each for each in facts if each.claim.predicate == "alias" and each.level in levels and not each.claim.negated
    ]
    for each in (each for each in facts if each not in aliases):
        claim = writing.as_read(
            replace(each.labelled, tags=tuple(t for t in each.labelled.tags if not t.startswith(CITING)))
        )
        item, rationale = _triple(claim), claim.comment or each.why or ACCEPTED
        if not _says_it_all(item, claim, verbs):
            rationale += _IN_FULL + writing.line(claim, verbs)
        yield item | {
            "confidence": claim.confidence,
            "extraction_rationale": rationale,
            "entity_aliases": [alias.claim.object_text for alias in aliases if alias.level <= each.level],
            **_span(each),
        }


def _says_it_all(item: Json, claim: Claim, verbs: Verbs) -> bool:
    try:
        read_back = _plain_claim(_Item(**item), verbs, 0)
    except (Malformed, ValidationError):
        return False
    return replace(read_back, confidence=claim.confidence, comment=" ".join(claim.comment.split())) == claim


def _triple(claim: Claim) -> Json:
    """A denial gets a predicate of its own, so that no reader takes it for its opposite."""
    prefix, colon, field = claim.predicate.partition(":")
    name = (field if prefix == "has" else f"meta.{field}") if colon else claim.predicate.lower().replace("-", "_")
    target: tuple[str, Any] = ("Text", claim.object_text)
    if isinstance(claim.object, Ref):
        target = "Reference", claim.object.id
    elif claim.object.kind == "boolean":
        target = "Boolean", claim.object.text == "true"
    elif claim.object.kind == "number" and _NUMBER.fullmatch(claim.object.text):
        target = "Number", json.loads(claim.object.text)
    predicate = f"{'not_' * claim.negated}{name}"[:60].strip()
    return {
        "subject": claim.subject.id,
        "predicate": predicate,
        "object": dict(zip(("type", "value"), target, strict=True)),
    }


def _span(each: Said) -> Json:
    """Offsets are the imported file's own, or count the redacted text. They are never made up."""
    given = next((match for text in each.claim.citations if (match := _SPAN.fullmatch(text)) and match["start"]), None)
    for cite in each.cites:
        if given and cite.quote and cite.origin.format == "claims":
            return {"source_span": {"start": int(given["start"]), "end": int(given["end"]), "text": cite.quote}}
        if cite.start is not None:
            return {"source_span": {"start": cite.start, "end": cite.start + len(cite.quote), "text": cite.quote}}
    return {}


def _source(model: Exported) -> Json:
    """The schema has room for one source. For several, it gets the weakest of their classes."""
    origins = {cite.origin for each in model.facts for cite in each.cites}
    weakest = max((each.source_class for each in origins), key=get_args(SourceClass).index, default="Expert")
    cited = {unquote(text.partition("#")[0]) for each in model.facts for text in each.claim.citations}
    about = {"source_class": weakest}
    if len(origins) == 1:
        about["content_hash"] = next(iter(origins)).digest
        if len(cited) == 1 and (name := cited.pop()).startswith(("http://", "https://", "hash:")):
            about |= {"content_hash": name[5:]} if name.startswith("hash:") else {"url": name}
    return about
