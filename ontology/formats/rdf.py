"""Turtle and JSON-LD: cards as SKOS concepts, facts as triples, and their provenance in PROV-O."""

import json
from decimal import Decimal
from typing import Any
from urllib.parse import quote

from rdflib import DCTERMS, PROV, RDF, RDFS, SKOS, Graph, Literal, Namespace, URIRef
from rdflib.term import Node

from ontology.claims import Ref, Value
from ontology.formats.exported import Exported, Said
from ontology.formats.front_matter import typed

OURS = Namespace("urn:factdesk:term:")
_STANDARD = {
    "title": SKOS.prefLabel,
    "alias": SKOS.altLabel,
    "definition": SKOS.definition,
    "description": SKOS.definition,
    "body": SKOS.note,
    "broader": SKOS.broader,
    "relates": SKOS.related,
    "type": RDF.type,
}


def turtle(model: Exported) -> str:
    return _Builder(model).graph.serialize(format="turtle")


def json_ld(model: Exported) -> str:
    builder = _Builder(model)
    document = json.loads(builder.graph.serialize(format="json-ld", context=builder.prefixes))
    return json.dumps(_in_order(document), indent=2, ensure_ascii=False, sort_keys=True) + "\n"


class _Builder:
    def __init__(self, model: Exported) -> None:
        self.graph, self.base = Graph(bind_namespaces="core"), f"urn:factdesk:module:{model.slug}"
        self.prefixes = {"skos": str(SKOS), "prov": str(PROV), "dcterms": str(DCTERMS), "fd": str(OURS)}
        self.prefixes |= {"rdf": str(RDF), "rdfs": str(RDFS)}
        self.prefixes |= {kind: f"{self.base}:{kind}:" for kind in ("card", "type", "is", "fact", "source", "revision")}
        for prefix, start in self.prefixes.items():
            self.graph.bind(prefix, start)
        self.scheme = URIRef(self.base)
        self._say(self.scheme, {RDF.type: SKOS.ConceptScheme, DCTERMS.title: Literal(model.name)})
        for each in model.facts:
            self._add(each)

    def _add(self, each: Said) -> None:
        claim = each.claim
        subject, predicate = self._name("card", claim.subject.id), self._predicate(claim.predicate)
        target = self._name("type", claim.object_text) if claim.predicate == "type" else self._term(claim.object)
        if claim.predicate == "type":
            self._say(subject, {RDF.type: SKOS.Concept, SKOS.inScheme: self.scheme})
        # A bare triple would assert without limit what the fact denies, or says only of some time or place.
        if not (claim.negated or claim.contexts or claim.qualifiers):
            self.graph.add((subject, predicate, target))
        fact = self._name("fact", each.digest[:16])
        self._say(fact, {RDF.type: RDF.Statement, RDF.subject: subject, RDF.predicate: predicate, RDF.object: target})
        details: list[tuple[str, Any]] = [
            ("confidence", Decimal(str(claim.confidence))),
            ("sensitivity", each.level.word),
            *((name, getattr(claim, name)) for name in ("negated", "uncertainty", "important", "comment", "position")),
            *(("context", text) for text in claim.contexts),
            *(("tag", text) for text in claim.tags),
            *(("qualifier", f"{one.kind} {one.text}") for one in claim.qualifiers),
            *(("evidence", str(cite)) for cite in each.cites),
        ]
        for name, detail in (pair for pair in details if pair[1]):
            self.graph.add((fact, OURS[name], Literal(detail)))
        self._trace(fact, each)

    def _trace(self, fact: URIRef, each: Said) -> None:
        self._say(fact, {RDF.type: PROV.Entity})
        if each.revision:
            entry, person = self._name("revision", str(each.revision)), self._name("member", each.person)
            self._say(fact, {PROV.wasGeneratedBy: entry})
            self._say(
                entry, {RDF.type: PROV.Activity, PROV.endedAtTime: Literal(each.time), PROV.wasAssociatedWith: person}
            )
            self._say(person, {RDF.type: PROV.Agent, RDFS.label: Literal(each.person)})
        for origin in (cite.origin for cite in each.cites):
            source = self._name("source", origin.uid)
            self._say(fact, {PROV.wasDerivedFrom: source})
            self._say(
                source, {RDF.type: PROV.Entity, RDFS.label: Literal(origin.name), DCTERMS.date: Literal(origin.date)}
            )
            self._say(source, {OURS["class"]: Literal(origin.source_class)})

    def _say(self, subject: URIRef, said: dict[URIRef, Node]) -> None:
        for predicate, target in said.items():
            self.graph.add((subject, predicate, target))

    def _name(self, kind: str, key: str) -> URIRef:
        return URIRef(f"{self.base}:{kind}:{quote(key, safe='/')}")

    def _predicate(self, name: str) -> URIRef:
        # Left to itself, rdflib would split a predicate at an odd character and number the prefixes as they come.
        plain = "".join(
            each if each.isascii() and (each.isalnum() or each in "-_") else f"_{ord(each):x}_"
            for each in name.replace(":", "_", 1)
        )
        return _STANDARD.get(name) or self._name("is", plain)

    def _term(self, term: Ref | Value) -> Node:
        if isinstance(term, Ref):
            return self._name("card", term.id)
        value = typed(term.text) if term.kind in ("number", "boolean") else term.text
        return Literal(Decimal(term.text) if isinstance(value, float) else value)


def _in_order(value: Any) -> Any:
    """Every list here is a set, which rdflib writes in no fixed order."""
    if isinstance(value, dict):
        return {name: _in_order(each) for name, each in value.items()}
    if isinstance(value, list):
        return sorted(map(_in_order, value), key=lambda each: json.dumps(each, sort_keys=True))
    return value
