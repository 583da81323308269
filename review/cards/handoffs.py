"""Who supplies what to whom."""

from collections import defaultdict

from ontology.claims import Ref
from ontology.snapshot import Snapshot
from review.cards import diagrams

MOST = 500


def links(snapshot: Snapshot) -> list[diagrams.Link]:
    facts = snapshot.facts().filter(negated=False).order_by("pk")
    supplies = facts.filter(predicate="supplies-to")
    handoffs: dict[str, dict[str, list[Ref]]] = defaultdict(lambda: defaultdict(list))
    for each in snapshot.accepted(facts.filter(predicate__in=("supplier", "customer", "subject"))[: 3 * MOST]):
        handoffs[each.claim.subject.id][each.claim.predicate].append(each.claim.refs[-1])
    handed: dict[tuple[Ref, Ref], list[Ref]] = {}
    for each in snapshot.accepted(supplies[:MOST]):
        if each.claim.subject.type != "interface":
            handed[each.claim.subject, each.claim.refs[-1]] = []
    for ends in handoffs.values():
        for pair in ((supplier, customer) for supplier in ends["supplier"] for customer in ends["customer"]):
            handed.setdefault(pair, []).extend(ends["subject"])
    return [(*pair, ", ".join(each.title for each in things)) for pair, things in handed.items()]
