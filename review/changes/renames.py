"""Gives a card another title or type."""

from dataclasses import replace

from extraction.matching import handoffs
from extraction.models import Candidate
from ontology.access import Access
from ontology.claims import Claim, KnownCard, Value
from ontology.errors import Refusal
from ontology.values.names import is_stand_in, name_key
from review.changes import by_hand, typed


def rename(access: Access, card: KnownCard, title: str, reason: str, card_type: str = "") -> Candidate:
    """The old title stays as an alias, so that sources which use it still link."""
    title, claims, sentences = " ".join(title.split()), [], []
    if title != card.title:
        claims += [*_retitling(access, card, title), *of_its_handoffs(access, card, title)]
        sentences.append(f"Rename {card.title} to {title}.")
    if card_type and card_type != card.type:
        claims += [Claim(card.ref, "type", Value(card.type)).retracted(), Claim(card.ref, "type", Value(card_type))]
        sentences.append(f"Change the type of {title} from {card.type} to {card_type}.")
    if not claims:
        raise Refusal("That is the card's title already. Change it, or go back to the card.")
    level = by_hand.level_of(access, claims, is_whole=True)
    return by_hand.propose(access, claims, reason, level, headline=" ".join(sentences))


def _retitling(access: Access, card: KnownCard, title: str) -> list[Claim]:
    snapshot, key = access.snapshot(), name_key(title)
    claims = [Claim(card.ref, "title", Value(card.title)).retracted(), Claim(card.ref, "title", Value(title))]
    typed.refuse_stand_ins(claims[1])
    if key == name_key(card.title):
        return claims
    if others := snapshot.cards(snapshot.keys_named([key]) - {card.id}):
        raise Refusal(
            f"“{title}” is already a name of the {others[0].type} “{others[0].title}”. "
            "If the two are the same, merge them. Otherwise choose another title."
        )
    # A card is not its own alias.
    aliases = snapshot.facts(snapshot.row_ids([card.id])).filter(predicate="alias", name=key)
    claims += [alias.claim.retracted() for alias in snapshot.accepted(aliases)]
    return claims if is_stand_in(card.title) else [*claims, Claim(card.ref, "alias", Value(card.title))]


def of_its_handoffs(access: Access, card: KnownCard, title: str) -> list[Claim]:
    """A title that a person gave stays, and so does one whose audience is not the card's, or whose new one is taken."""
    snapshot, claims = access.snapshot(), []
    pointing = snapshot.facts(to=snapshot.row_ids([card.id])).filter(predicate__in=handoffs.ENDS, negated=False)
    linking = set(pointing.values_list("subject", flat=True))
    ends = [fact.claim for fact in snapshot.accepted(snapshot.facts(linking).filter(predicate__in=handoffs.ENDS))]
    before = handoffs.titles(ends)
    after = handoffs.titles([claim.swapping({card.ref: replace(card.ref, title=title)}) for claim in ends])
    for handoff in snapshot.cards([ref.id for ref in before if ref.title == before[ref] != after[ref]]):
        namesakes = snapshot.keys_named([name_key(after[handoff.ref])]) - {handoff.id}
        if handoff.sensitivity == card.sensitivity and not namesakes:
            old, new = (Claim(handoff.ref, "title", Value(text)) for text in (handoff.title, after[handoff.ref]))
            claims += [old.retracted(), new]
    return claims
