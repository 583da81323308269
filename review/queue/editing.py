"""Turns what a reviewer changed in a candidate into matched claims, and into corrections of new cards."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace

from extraction.extractors import titles
from extraction.findings.grounding import OUTCOMES
from extraction.matching import handoffs
from ontology.access import Access
from ontology.claims import Claim, Ref, cards_named
from ontology.errors import Refusal
from ontology.values.names import is_stand_in, name_key
from ontology.vocabulary import Vocabulary
from review.changes import by_hand, typed
from review.queue import corrections
from review.queue.corrections import Correction


@dataclass(frozen=True)
class Typed:
    # The claims that are kept or added, still with the cards that the page showed.
    claims: Sequence[Claim]
    # What the person made of each of those cards: a name without an id, or an accepted card.
    names: Mapping[Ref, Ref] = field(default_factory=dict)
    # The new cards that are the same thing under their other name. Any other changed name is another thing.
    same: Collection[Ref] = ()
    # The names whose type the person chose.
    chosen: Collection[Ref] = ()
    # The candidate's retractions, which no edit changes.
    retiring: Sequence[Claim] = ()


@dataclass(frozen=True)
class Edit:
    claims: list[Claim]
    corrections: list[Correction]


def split(claims: Sequence[Claim]) -> tuple[list[Claim], list[Claim]]:
    """A candidate's retractions, which no edit changes, and the claims that a person can edit."""
    # A corrected decision's title is made afresh from its words.
    reworded = {claim.subject for claim in claims if claim.is_retraction and claim.predicate in OUTCOMES}
    own = [claim for claim in claims if claim.predicate != "title" or claim.subject not in reworded]
    retiring = [claim for claim in own if claim.is_retraction]
    stating = [claim for claim in own if not claim.is_retraction]
    # Alone, a retraction is the draft of what takes its place.
    return retiring, stating or [replace(claim, confidence=1.0) for claim in retiring]


def title_after_words(card: Ref, before: Sequence[Claim], now: Sequence[Claim]) -> str:
    """A new decision or open item is titled after its words, and follows them."""
    for claim in now:
        is_reworded = all(claim.object != old.object for old in before)
        if card.new and claim.subject == card and claim.predicate in OUTCOMES and is_reworded:
            return titles.of_clause(claim.object_text)
    return card.title


def resolved(access: Access, shown: Sequence[Claim], given: Typed) -> Edit:
    vocabulary, names = access.module.vocabulary, dict(given.names)
    same = {ref for ref, name in names.items() if ref in given.same or name_key(ref.title) == name_key(name.title)}
    # The other names of one thing are not those of another.
    replaced = names.keys() - same
    kept = [claim for claim in given.claims if not (claim.predicate == "alias" and claim.subject in replaced)]
    if not kept:
        raise Refusal("Keep at least one claim, or reject the candidate.")
    for ref in cards_named(kept):
        about = [claim for claim in kept if ref in claim.refs and vocabulary.predicate(claim.predicate)]
        # Its type was a guess, which something else that is now said of it may overturn.
        if ref.new and ref not in names and not _allows(access, ref, about):
            names[ref] = Ref(ref.title, ref.type)

    named = [claim.swapping(names) for claim in kept]
    claims, cards = typed.linked(access, named, given.chosen), dict[Ref, Ref]()
    for claim, matched in zip(named, claims, strict=True):
        cards |= typed.cards_of(claim, matched)
        if matched.subject == matched.object and claim.subject != claim.object:
            raise Refusal(f"Both names mean “{matched.subject.title}”. Give one of them a name of its own.")

    made = []
    for ref, name in given.names.items():
        if ref.new and ref in same and name in cards and not is_stand_in(ref.title):
            made.append(Correction(ref.title, cards[name]))
            claims = corrections.with_alias(claims, cards[name], ref.title)
    made += [Correction(card.title, card) for name, card in cards.items() if name in given.chosen and card.new]
    claims = typed.retitled([*given.retiring, *(_in_place_of(given.retiring, claim, vocabulary) for claim in claims)])
    return Edit(handoffs.retitled(shown, claims, vocabulary), list(dict.fromkeys(made)))


def _in_place_of(retiring: Sequence[Claim], claim: Claim, vocabulary: Vocabulary) -> Claim:
    """It keeps the old fact's quotes only while they still speak for it."""
    if not claim.carries and claim.retracted() in retiring:
        raise Refusal("That is the fact which would be retired. Change it to what holds, or cancel.")
    is_restated = any(by_hand.restates(claim, old, vocabulary) for old in retiring)
    return claim if is_restated else replace(claim, carries=0)


def _allows(access: Access, ref: Ref, claims: Sequence[Claim]) -> bool:
    for claim in claims:
        predicate = access.module.vocabulary[claim.predicate]
        if ref.type not in (predicate.subject if ref == claim.subject else predicate.object):
            return False
    return True
