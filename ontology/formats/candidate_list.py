"""A run as a YAML list of candidates."""

from collections.abc import Iterator

import yaml

from ontology.claims import Claim, Json, Ref
from ontology.formats.cards import contract
from ontology.formats.exported import ExportedRun, Offer

MOST_CITED, MOST_SPLIT = 5, 50


def write(run: ExportedRun) -> str:
    document = {"input": run.origin.name, "candidates": [each for offer in run.offers for each in _entries(offer)]}
    return yaml.safe_dump(document, sort_keys=False, allow_unicode=True, width=1000)


def _entries(offer: Offer) -> Iterator[Json]:
    """One for each link or attribute of its kind, so a list has several under one number. A large batch has one."""
    claims = [each.claim for each in offer.claims]
    alike = [each for each in claims if each.predicate == claims[0].predicate]
    distinct = {(each.refs, each.negated): each for each in (alike if len(claims) <= MOST_SPLIT else alike[:1])}
    new = list(dict.fromkeys(ref.id for each in claims for ref in each.refs if ref.new and ref.id))
    # A handoff lands on its interface card.
    is_handoff = any(each.subject.type == "interface" for each in claims)
    for claim in distinct.values():
        fields = {
            "number": offer.number,
            "statement": offer.statement,
            "type": "interface" if is_handoff else claim.subject.type,
            **_place(claim),
            "negated": claim.negated,
            "new_ids": list(new),
            "status": offer.status,
            "source": "; ".join(map(str, offer.cites[:MOST_CITED])),
            "confidence": offer.band,
            "why": offer.why,
            "diff": f"conflicts-with: {', '.join(offer.conflicts_with)}" if offer.conflicts_with else offer.diff,
            "missing": list(offer.missing),
        }
        yield {name: value for name, value in fields.items() if value}


def _place(claim: Claim) -> Json:
    """In a business's cards, an owner is a field, and not one of the ten relations."""
    if not isinstance(claim.object, Ref):
        return {"card": claim.subject.id, "attribute": claim.predicate}
    if contract.is_type(claim.subject.type) and claim.predicate not in contract.RELATIONS:
        return {"card": claim.subject.id, "attribute": claim.predicate, "to": claim.object.id}
    return {"relation": claim.predicate, "from": claim.subject.id, "to": claim.object.id}
