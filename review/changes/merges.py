"""Merges a duplicate card into the one that stays."""

from dataclasses import replace

from django.db.models import Q

from extraction.models import Candidate
from ontology.access import Access
from ontology.claims import Claim, KnownCard, Value
from ontology.errors import Refusal
from ontology.values.names import is_stand_in, name_key
from ontology.vocabulary import IDENTITY
from review.changes import by_hand, renames, typed


def merge(access: Access, card: KnownCard, into: KnownCard, reason: str) -> Candidate:
    """Moves a duplicate's facts to the card that stays. Where the two disagree, the one that stays holds."""
    if card.id == into.id:
        raise Refusal("Choose another card to merge this one into.")
    snapshot = access.snapshot()
    (row,) = snapshot.row_ids([card.id])
    facts = list(snapshot.accepted(snapshot.facts().filter(Q(subject=row) | Q(object=row)).order_by("pk")))

    copies = [_name_of(card, into)]
    for fact in facts:
        moved = replace(fact.claim.swapping({card.ref: into.ref}), carries=fact.fact.pk)
        is_own_name = moved.predicate == "alias" and name_key(moved.object_text) == name_key(into.title)
        if moved.predicate not in IDENTITY and moved.subject != moved.object and not is_own_name:
            copies.append(moved)

    claims, notes = [fact.claim.retracted() for fact in facts], []
    if into.sensitivity > card.sensitivity:
        level_name = into.sensitivity.word
        notes.append(
            f"{into.title} is {level_name}. Members not cleared for that will lose {card.title} and its facts."
        )
    for effect in typed.check(access, copies).effects:
        # The duplicate's own facts go in the same stroke, so they are in nobody's way.
        if any(card.ref not in standing.claim.refs for standing in effect.contradicts):
            lost = next((fact.claim for fact in facts if fact.fact.pk == effect.claim.carries), effect.claim)
            notes.append(
                f"Not carried over, since {into.title} keeps its own: {access.module.vocabulary.sentence(lost)}"
            )
        else:
            claims.append(effect.claim)
    if into.sensitivity <= card.sensitivity and card.type != "interface":
        claims += renames.of_its_handoffs(access, card, into.title)
    going, staying = (one.title if card.type == into.type else f"the {one.type} {one.title}" for one in (card, into))
    level, headline = by_hand.level_of(access, claims, is_whole=True), f"Merge {going} into {staying}."
    return by_hand.propose(access, claims, reason, level, headline=headline, notes=notes)


def _name_of(card: KnownCard, into: KnownCard) -> Claim:
    """The duplicate's title as an alias, where it can be one. The reason is cited here, which ties the two cards."""
    if name_key(card.title) == name_key(into.title) or is_stand_in(card.title):
        return Claim(into.ref, "title", Value(into.title))
    return Claim(into.ref, "alias", Value(card.title))
