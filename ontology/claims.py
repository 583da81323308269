"""The claim: the value object that every extractor, format and query shares."""

import sys
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields, replace
from functools import lru_cache
from operator import attrgetter
from typing import Any, Literal

from ontology.sensitivity import Sensitivity

ValueKind = Literal["text", "code", "atom", "number", "boolean", "date", "json"]
Json = dict[str, Any]
# Starts a tag that keeps the source which an imported claim itself cited.
CITING = "@src:"
# Start the tags that are part of what a claim says.
OWN_TAGS = ("polarity:", "sensitivity:")
# Where the bands of confidence start. Below the high one, a claim reads as tentative.
HIGH, MEDIUM = 0.85, 0.6


@dataclass(frozen=True, slots=True)
class Ref:
    """A card, as a claim names it. Before matching, `id` may be empty and `type` is a guess."""

    title: str
    type: str = ""
    id: str = ""
    new: bool = False


@dataclass(frozen=True, slots=True)
class Value:
    """A literal, exactly as written. `ontology.values` parses and compares them."""

    text: str
    kind: ValueKind = "text"


@dataclass(frozen=True, slots=True)
class Qualifier:
    kind: Literal["WHEN", "UNLESS", "VIA", "BECAUSE"]
    text: str


@dataclass(frozen=True, slots=True)
class Claim:
    subject: Ref
    predicate: str
    object: Ref | Value
    negated: bool = False
    confidence: float = 1.0
    # Where it holds: a period (2026, 2026-Q1, 2026-03) or a named scope (production).
    contexts: tuple[str, ...] = ()
    # `name` or `name:value`, such as `polarity:-` or `sensitivity:restricted`.
    tags: tuple[str, ...] = ()
    qualifiers: tuple[Qualifier, ...] = ()
    # How far the value may be off, such as `100 users (2σ)`.
    uncertainty: str = ""
    important: bool = False
    comment: str = ""
    # Its place in an ordered list, such as the stages of a pipeline.
    position: int = 0
    # The fact that it carries on, whose evidence it inherits: after a merge, a revert or "both hold".
    carries: int = field(default=0, compare=False)
    # In an edit, the stored claim that it was made from, whose evidence it keeps.
    edits: int = field(default=0, compare=False)

    @property
    def refs(self) -> tuple[Ref, ...]:
        return (self.subject, self.object) if isinstance(self.object, Ref) else (self.subject,)

    @property
    def is_tentative(self) -> bool:
        return self.confidence < HIGH

    @property
    def object_text(self) -> str:
        return self.object.title if isinstance(self.object, Ref) else self.object.text

    @property
    def texts(self) -> tuple[str, ...]:
        """Every piece of text that accepting the claim would make permanent."""
        subject, target = self.subject, self.object
        said, key = (target.title, target.id) if isinstance(target, Ref) else (target.text, "")
        parts = [subject.title, self.predicate, said, self.uncertainty, self.comment, subject.id, key]
        if self.contexts or self.tags or self.qualifiers:
            parts += [*self.contexts, *self.tags, *(qualifier.text for qualifier in self.qualifiers)]
        return tuple(filter(None, parts))

    @property
    def tagged_sensitivity(self) -> Sensitivity:
        """The level that its own tags ask for; the lowest if they ask for none."""
        if not self.tags:
            return Sensitivity.PUBLIC
        labels = (tag.partition(":") for tag in self.tags)
        levels = (Sensitivity.from_label(label) for name, _, label in labels if name.lower() == "sensitivity")
        return max(levels, default=Sensitivity.PUBLIC)

    @property
    def citations(self) -> list[str]:
        return [tag.removeprefix(CITING) for tag in self.tags if tag.startswith(CITING)]

    @property
    def is_retraction(self) -> bool:
        """A claim with no confidence asks for the fact that it repeats to be retired."""
        return self.confidence == 0

    @property
    def is_stopgap(self) -> bool:
        """The title of a card that was named by its id alone."""
        return self.predicate == "title" and self.subject.id in (
            f"{mark}{self.object_text}{mark}" for mark in ("", '"', "`")
        )

    def naming(self, refs: Mapping[str, Ref]) -> "Claim":
        """With these cards in place of those whose ids they are listed under."""
        return self.between(
            refs[self.subject.id], refs[self.object.id] if isinstance(self.object, Ref) else self.object
        )

    def swapping(self, refs: Mapping[Ref, Ref]) -> "Claim":
        """With those of its cards that are listed replaced."""
        target = refs.get(self.object, self.object) if isinstance(self.object, Ref) else self.object
        return self.between(refs.get(self.subject, self.subject), target)

    def between(self, subject: Ref, target: Ref | Value) -> "Claim":
        if (subject, target) == (self.subject, self.object):
            return self
        return Claim(subject, self.predicate, target, *_after_object(self))

    def by_ids(self) -> "Claim":
        """With each card's id for its title, which a rename does not change."""
        return self.naming({ref.id: replace(ref, title=ref.id) for ref in self.refs})

    def at_least(self, level: Sensitivity) -> "Claim":
        """Tagged with the level, unless it would get that anyway."""
        if level <= max(Sensitivity.INTERNAL, self.tagged_sensitivity):
            return self
        return replace(self, tags=(*self.tags, f"sensitivity:{level.word}"))

    def saying(self, predicate: str) -> "Claim":
        """With another predicate, and without the direction and the place that belonged to the old one."""
        if predicate == self.predicate:
            return self
        tags = tuple(tag for tag in self.tags if not tag.startswith("polarity:"))
        return replace(self, predicate=predicate, tags=tags, position=0)

    def retracted(self) -> "Claim":
        if self.comment or self.tags:
            tags = tuple(tag for tag in self.tags if not tag.startswith(CITING))
            return replace(self, confidence=0.0, comment="", tags=tags)
        return replace(self, confidence=0.0)

    def bare(self) -> "Claim":
        """Without the citations, tags and comment that its first source added, which no other source vouches for."""
        if not (self.comment or self.tags):
            return self
        return replace(self, comment="", tags=tuple(tag for tag in self.tags if tag.startswith(OWN_TAGS)))

    def tag(self, name: str) -> str:
        return next((tag.partition(":")[2] for tag in self.tags if tag.startswith(f"{name}:")), "")

    def to_json(self) -> Json:
        """The form that scripts read and that pending candidates store. Empty extras are left out."""
        data = {
            "subject": _term_to_json(self.subject),
            "predicate": self.predicate,
            "object": _term_to_json(self.object),
            "negated": self.negated,
            "confidence": self.confidence,
        }
        if any(extras := _extras(self)):
            for name, value in zip(_EXTRAS, extras, strict=True):
                if value:
                    data[name] = list(value) if isinstance(value, tuple) else value
        if self.qualifiers:
            data["qualifiers"] = [{"kind": qualifier.kind, "text": qualifier.text} for qualifier in self.qualifiers]
        return data

    @classmethod
    def from_json(cls, data: Json) -> "Claim":
        term = data["object"]
        subject, predicate = _ref_from(data["subject"]), sys.intern(data["predicate"])
        target = _shared_value(term["value"], term["kind"]) if "value" in term else _ref_from(term)
        plain = subject, predicate, target, data.get("negated", False), _shared_float(data.get("confidence", 1.0))
        if _EXTRA_NAMES.isdisjoint(data):
            return cls(*plain)
        extras = {name: data[name] for name in data.keys() & _EXTRA_NAMES}
        for name in extras.keys() & {"contexts", "tags"}:
            extras[name] = tuple(extras[name])
        if "qualifiers" in extras:
            extras["qualifiers"] = tuple(Qualifier(**qualifier) for qualifier in extras["qualifiers"])
        return cls(*plain, **extras)


# A large batch relinks every claim, and `replace` takes several times as long.
_after_object = attrgetter(*(each.name for each in fields(Claim)[3:]))
_EXTRAS = tuple(each.name for each in fields(Claim)[5:])
_extras, _EXTRA_NAMES = attrgetter(*_EXTRAS), frozenset(_EXTRAS)
# It also names each card many times, and one object for them all halves its memory.
_shared_ref, _shared_value = lru_cache(maxsize=20_000)(Ref), lru_cache(maxsize=20_000)(Value)
_shared_float = lru_cache(maxsize=100)(float)


@dataclass(frozen=True, slots=True)
class KnownCard:
    """An accepted card, with what it takes to recognise it in a text."""

    id: str
    title: str
    type: str
    aliases: tuple[str, ...] = ()
    sensitivity: Sensitivity = Sensitivity.INTERNAL

    @property
    def ref(self) -> Ref:
        return Ref(self.title, self.type, self.id)

    @property
    def names(self) -> tuple[str, ...]:
        return (self.title, *self.aliases)


@dataclass(frozen=True, slots=True, order=True)
class Pointer:
    """Evidence: from `start` in segment `first` to `end` in segment `last`, counting the text before redaction."""

    first: int
    start: int
    last: int
    end: int

    def holds(self, other: "Pointer") -> bool:
        starts_within = (self.first, self.start) <= (other.first, other.start)
        return starts_within and (other.last, other.end) <= (self.last, self.end)


def _term_to_json(term: Ref | Value) -> Json:
    if isinstance(term, Value):
        return {"value": term.text, "kind": term.kind}
    return {"id": term.id, "title": term.title, "type": term.type, "new": term.new}


def _ref_from(term: Json) -> Ref:
    return _shared_ref(term["title"], term.get("type", ""), term.get("id", ""), term.get("new", False))


def cards_named(claims: Iterable[Claim]) -> list[Ref]:
    """Each once, in the order in which they come."""
    return list(dict.fromkeys(ref for claim in claims for ref in claim.refs))


def read_alike(claims: Iterable[Claim], others: Iterable[Claim]) -> bool:
    """Whether a page would show the same titles and types for the cards of both."""
    ours, theirs = ([(ref.title, ref.type) for claim in some for ref in claim.refs] for some in (claims, others))
    return ours == theirs


def band(confidence: float) -> str:
    return "high" if confidence >= HIGH else "medium" if confidence >= MEDIUM else "low"
