"""A run as a YAML list of candidates."""

import yaml

from ontology.claims import Json, Ref
from ontology.formats.exported import ExportedRun, Offer

MOST_CITED = 5


def write(run: ExportedRun) -> str:
    document = {"input": run.origin.name, "candidates": [_candidate(offer) for offer in run.offers]}
    return yaml.safe_dump(document, sort_keys=False, allow_unicode=True, width=1000)


def _candidate(offer: Offer) -> Json:
    claims = [each.claim for each in offer.claims]
    first = claims[0]
    # A handoff lands on its interface card.
    card = next((each.subject for each in claims if each.subject.type == "interface"), first.subject)
    link = {"relation": first.predicate, "from": first.subject.id, "to": first.refs[-1].id}
    fields = {
        "number": offer.number,
        "statement": offer.statement,
        "type": card.type,
        **(link if isinstance(first.object, Ref) else {"card": card.id, "attribute": first.predicate}),
        "new_ids": list(dict.fromkeys(ref.id for each in claims for ref in each.refs if ref.new and not offer.missing)),
        "status": offer.status,
        "source": "; ".join(map(str, offer.cites[:MOST_CITED])),
        "confidence": offer.band,
        "why": offer.why,
        "diff": f"conflicts-with: {', '.join(offer.conflicts_with)}" if offer.conflicts_with else offer.diff,
        "missing": offer.missing,
    }
    return {name: value for name, value in fields.items() if value}
