"""Merges a duplicate card into the one that stays."""

from dataclasses import replace

from django.db.models import Q

from extraction.models import Candidate
from ontology.access import Access
from ontology.claims import Claim, KnownCard
from ontology.errors import Refusal
from review.changes import by_hand, typed


def merge(access: Access, card: KnownCard, into: KnownCard, reason: str) -> Candidate:
    """Moves a duplicate's facts to the card that stays. Where the two disagree, the one that stays holds."""
    if card.id == into.id:
        raise Refusal("Choose another card to merge this one into.")
    snapshot = access.snapshot()
    (row,) = snapshot.row_ids([card.id])
    facts = list(snapshot.accepted(snapshot.facts().filter(Q(subject=row) | Q(object=row)).order_by("pk")))

    copies = []
    for fact in facts:
        moved = _moved(fact.claim, card, into)
        if moved.predicate != "type" and moved.subject != moved.object:
            copies.append(by_hand.carrying(moved, fact))

    claims, notes = [fact.claim.retracted() for fact in facts], []
    for effect in typed.check(access, copies).effects:
        # The duplicate's own facts go in the same stroke, so they are in nobody's way.
        if any(card.ref not in standing.claim.refs for standing in effect.contradicts):
            lost = access.module.vocabulary.sentence(effect.claim)
            notes.append(f"Not carried over, since {into.title} says otherwise: {lost}")
        else:
            claims.append(effect.claim)
    return by_hand.propose(access, claims, reason, f"Merge {card.title} into {into.title}.", notes)


def _moved(claim: Claim, card: KnownCard, into: KnownCard) -> Claim:
    """The duplicate's title becomes an alias."""
    cards = {ref.id: into.ref if ref.id == card.id else ref for ref in claim.refs}
    return replace(claim.naming(cards), predicate="alias" if claim.predicate == "title" else claim.predicate)
