"""A new handoff's card is titled after its parties and what is handed over, and follows them when they change."""

from collections import defaultdict
from collections.abc import Sequence

from extraction.matching.catalog import Catalog
from ontology.claims import Claim, Ref
from ontology.values.names import LONGEST_NAME
from ontology.vocabulary import Vocabulary

ENDS = ("subject", "supplier", "customer")


def title(handed_over: str, supplier: str, customer: str) -> str:
    return f"{handed_over} handoff from {supplier} to {customer}"[:LONGEST_NAME]


def retitled(before: Sequence[Claim], after: Sequence[Claim], vocabulary: Vocabulary) -> list[Claim]:
    """Gives `after`, with another card for each handoff whose ends have changed. A title that a person gave stays."""
    earlier, cards = titles(before), {}
    for card, fitting in titles(after).items():
        was = earlier.get(card, fitting)
        # An accepted handoff is between its own parties, so other parties make another.
        if was != fitting and card.title == was:
            cards[card] = Catalog([], vocabulary, 0).minted(Ref(fitting, card.type))
    return [claim.swapping(cards) for claim in after] if cards else list(after)


def titles(claims: Sequence[Claim]) -> dict[Ref, str]:
    ends: dict[Ref, dict[str, str]] = defaultdict(dict)
    for claim in claims:
        if claim.predicate in ENDS and claim.subject.type == "interface":
            ends[claim.subject][claim.predicate] = claim.object_text
    return {card: title(*(named[end] for end in ENDS)) for card, named in ends.items() if len(named) == len(ENDS)}
