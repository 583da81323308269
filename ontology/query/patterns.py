"""Parses a question."""

import re
from dataclasses import dataclass, field

from ontology.errors import Refusal
from ontology.formats.cave import terms, verbs

LONGEST, MOST_FILTERS = 2000, 20
OPERATORS = {"=": "exact", "!=": "exact", ">": "gt", ">=": "gte", "<": "lt", "<=": "lte"}
_SHAPE = "A question is a subject, a VERB in capitals and an object, such as: ?x USES crm. Quote a name with spaces."


@dataclass(frozen=True)
class Filter:
    field: str
    operator: str
    value: str


@dataclass
class Pattern:
    """Each part is as written: a ?variable, the wildcard _, or a term. An empty payload matches anything or nothing."""

    subject: str
    verb: str
    transitive: bool = False
    negated: bool = False
    attribute: str = ""
    payload: str = ""
    filters: list[Filter] = field(default_factory=list)

    @property
    def variables(self) -> list[str]:
        parts = (self.subject, self.verb, self.attribute, self.payload)
        return list(dict.fromkeys(part[1:] for part in parts if part.startswith("?")))


def is_open(part: str) -> bool:
    return part in ("", "_") or part.startswith("?")


def parse(text: str) -> Pattern:
    """Takes the pattern and its WHERE filters, on one line or on several."""
    if len(text) > LONGEST or not text.replace("\n", "").replace("\r", "").replace("\t", "").isprintable():
        raise Refusal(f"A question is plain text of at most {LONGEST:,} characters.")
    clauses: list[list[str]] = [[]]
    for token in (
        token for line in text.translate({0x201C: '"', 0x201D: '"'}).splitlines() for token in terms.split(line)[0]
    ):
        if token[0] in '"`' and not terms.is_literal(token):
            raise Refusal("A quote in the question is not closed.")
        if token == "WHERE":
            clauses.append([])
        else:
            clauses[-1].append(token)
    pattern = _pattern(clauses[0])
    pattern.filters += map(_filter, clauses[1:])
    if len(pattern.filters) > MOST_FILTERS:
        raise Refusal(f"A question has at most {MOST_FILTERS} filters.")
    if pattern.transitive and (pattern.negated or pattern.attribute or pattern.filters):
        raise Refusal(f"{pattern.verb}+ follows links from card to card. It takes no NOT, attribute or filter.")
    return pattern


def _pattern(tokens: list[str]) -> Pattern:
    if len(tokens) < 2 or not (is_open(tokens[1]) or verbs.SPELLING.fullmatch(tokens[1].removesuffix("+"))):
        raise Refusal(_SHAPE)
    subject, verb, *rest = tokens
    pattern = Pattern(subject, verb.removesuffix("+"), transitive=verb.endswith("+"), negated=rest[:1] == ["NOT"])
    payload = []
    for token in rest[pattern.negated :]:
        if token == "@":
            raise Refusal("To ask about confidence, add a filter: WHERE conf >= 0.7")
        if token[0] in "@#" and len(token) > 1:
            pattern.filters.append(Filter("context" if token[0] == "@" else "whole tag", "=", token[1:]))
        else:
            payload.append(token)
    if payload and payload[0].endswith(":") and len(payload[0]) > 1:
        pattern.attribute = payload.pop(0)[:-1]
        if not payload:
            raise Refusal(f"A value, a ?variable or _ must follow {pattern.attribute}:")
    pattern.payload = " ".join(payload)
    if len(payload) > 1 and not terms.is_number(pattern.payload):
        raise Refusal(_SHAPE)
    if "?" in (subject, pattern.verb, pattern.attribute, pattern.payload):
        raise Refusal("A variable needs a name, such as ?x. To match anything without naming it, write _.")
    if pattern.transitive and is_open(pattern.verb):
        raise Refusal("To follow links, name their verb, such as PART-OF+.")
    others = [subject, pattern.payload]
    if any(part.startswith("?") and part in others for part in (pattern.verb, pattern.attribute)) or (
        pattern.verb.startswith("?") and pattern.verb == pattern.attribute
    ):
        raise Refusal("The variable for a verb or an attribute needs a name of its own.")
    return pattern


def _filter(tokens: list[str]) -> Filter:
    match = re.fullmatch(r"(conf|tag|context|value|tx) ?(>=|<=|!=|=|>|<) ?(.+)", " ".join(tokens))
    if not match:
        raise Refusal("A filter is WHERE, then conf, tag, context, value or tx, then a comparison: WHERE conf >= 0.7")
    if match[1] in ("tag", "context") and match[2] != "=":
        raise Refusal(f"A {match[1]} is compared with = only.")
    return Filter(match[1], match[2], terms.content(match[3]))
