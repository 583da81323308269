"""What a reviewer has said of a new card holds for every pending candidate that names it."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import asdict, dataclass

from extraction.candidates import diff
from ontology.claims import Claim, Json, Ref, Value, cards_named
from ontology.values.names import is_stand_in, name_key
from ontology.vocabulary import Vocabulary


@dataclass(frozen=True)
class Correction:
    """The new card with this name is this card."""

    name: str
    card: Ref
    # Its place among one reviewer's corrections, since a later one may change what an earlier one made.
    order: int = 0

    def to_json(self) -> Json:
        return asdict(self)

    @classmethod
    def from_json(cls, data: Json) -> "Correction":
        return cls(data["name"], Ref(**data["card"]), data["order"])


def corrected(claims: Sequence[Claim], corrections: Iterable[Correction], vocabulary: Vocabulary) -> list[Claim]:
    """A candidate that says of a card what its corrected type does not allow is left as it is."""
    result = list(claims)
    for correction in corrections:
        for ref in _new_cards_named(correction.name, result):
            if ref != correction.card and (swapped := _swapped(result, ref, correction.card, vocabulary)):
                result = with_alias(swapped, correction.card, ref.title)
    return result


def shared(
    claims: Sequence[Claim], brought: Collection[Ref], kept: Collection[Ref], vocabulary: Vocabulary
) -> list[Claim]:
    """One name is one card, so a new card that other marks bring is taken as they typed and spelled it."""
    # A pasted list says outright what its cards are.
    result, typed = list(claims), {claim.subject for claim in claims if claim.predicate == "type"}
    for ref in cards_named(claims):
        if not ref.new or ref in brought or ref in kept or ref in typed:
            continue
        namesakes = [card for card in brought if name_key(card.title) == name_key(ref.title)]
        for card in sorted(namesakes, key=lambda card: card.type != ref.type):
            if swapped := _swapped(result, ref, card, vocabulary):
                result = swapped
                break
    return result


def with_alias(claims: list[Claim], card: Ref, name: str) -> list[Claim]:
    """With the name as an alias of the card, if it can be one. No card is its own alias."""
    alias = Claim(card, "alias", Value(name))
    result = []
    for claim in dict.fromkeys(claims if is_stand_in(name) else [*claims, alias]):
        if claim.predicate != "alias" or name_key(claim.object_text) != name_key(claim.subject.title):
            result.append(claim)
    return result or claims


def fits(claims: Iterable[Claim], vocabulary: Vocabulary) -> bool:
    return not any(diff.is_complete(claim) and vocabulary.misfit(claim) for claim in claims)


def _new_cards_named(name: str, claims: Sequence[Claim]) -> list[Ref]:
    return [ref for ref in cards_named(claims) if ref.new and name_key(ref.title) == name_key(name)]


def _swapped(claims: Sequence[Claim], ref: Ref, card: Ref, vocabulary: Vocabulary) -> list[Claim] | None:
    swapped = [claim.swapping({ref: card}) for claim in claims]
    links_to_itself = any(claim.subject == claim.object == card for claim in swapped)
    return swapped if fits(swapped, vocabulary) and not links_to_itself else None
