"""Claims that a person has typed or changed. They take the same path as an extractor's."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence

from extraction.candidates import diff
from extraction.candidates.assessment import assess
from extraction.candidates.diff import Comparison
from extraction.candidates.statements import listing
from extraction.extractors import titles
from extraction.findings.grounding import OUTCOMES
from extraction.matching.catalog import Catalog
from extraction.models import Candidate
from extraction.privacy import screen
from ontology.access import Access
from ontology.claims import Claim, Ref, Value
from ontology.errors import Refusal
from ontology.models import Module
from ontology.snapshot import Snapshot
from ontology.values import value_of
from ontology.values.names import is_stand_in
from ontology.vocabulary import NAMING, Vocabulary


def linked(access: Access, claims: Sequence[Claim], chosen: Collection[Ref] = ()) -> list[Claim]:
    """Matches the names that have no id, among the cards that this member may see.

    The type of a name is a guess, unless it is among those `chosen`. Then it holds, or the claims are refused.
    """
    snapshot, vocabulary = access.snapshot(), access.module.vocabulary
    for claim in claims:
        if vocabulary.predicate(claim.predicate) is None:
            raise Refusal(f"The {vocabulary.name} vocabulary has no predicate “{claim.predicate}”.")
        if not diff.is_complete(claim) or not claim.object_text.strip():
            raise Refusal("A name or a value is empty.")
        refuse_stand_ins(claim)
    (comparison,) = assess([claims], snapshot, access.clearance, names=Catalog.for_typed(claims, snapshot))
    for claim, matched in zip(claims, comparison.claims, strict=True):
        for ref, card in cards_of(claim, matched).items():
            if ref in chosen and card.type != ref.type:
                raise Refusal(_why_not(ref, card, claim, vocabulary))
    return _storable(comparison).claims


def cards_of(claim: Claim, matched: Claim) -> dict[Ref, Ref]:
    """The card that each name was matched to. Matching turns a verb's inverse round."""
    cards = matched.refs if matched.predicate == claim.predicate else matched.refs[::-1]
    return dict(zip(claim.refs, cards, strict=True))


def retitled(claims: Sequence[Claim]) -> list[Claim]:
    """A decision or an open item that is titled after its words follows them when they are corrected."""
    result, outcomes = list(claims), [claim for claim in claims if claim.predicate in OUTCOMES and not claim.negated]
    following = {
        old.subject for old in outcomes if old.is_retraction and old.subject.title == titles.of_clause(old.object_text)
    }
    for claim in outcomes:
        card, title = claim.subject, titles.of_clause(claim.object_text)
        if card in following and not claim.is_retraction and title != card.title:
            result += [Claim(card, "title", Value(card.title)).retracted(), Claim(card, "title", Value(title))]
    return result


def refuse_stand_ins(claim: Claim) -> None:
    names = [ref.title for ref in claim.refs if not ref.id]
    for name in [*names, claim.object_text] if claim.predicate in NAMING else names:
        if is_stand_in(name):
            raise Refusal(f"“{name}” is someone else in every source. Give a team or a role.")


def _why_not(ref: Ref, card: Ref, claim: Claim, vocabulary: Vocabulary) -> str:
    predicate = vocabulary[claim.predicate]
    allowed = predicate.subject if ref == claim.subject else predicate.object
    if ref.type not in allowed:
        types = ", ".join(name for name in allowed if name != "value")
        return f"“{ref.title}” cannot be of type {ref.type} here. “{predicate.label}” takes one of these: {types}."
    if card.new:
        return f"“{ref.title}” cannot be of type {ref.type} beside all else that is said of it here."
    return (
        f"“{card.title}” is already a card, of type {card.type}. Change its type on its own page, "
        "or give this one a name of its own."
    )


def check(access: Access, claims: Sequence[Claim]) -> Comparison:
    """For claims whose cards are known."""
    return _storable(assess([claims], access.snapshot(), access.clearance, exact=True)[0])


def _storable(comparison: Comparison) -> Comparison:
    if comparison.problem:
        raise Refusal(f"That does not fit: {comparison.problem}.")
    # The person saw redacted text, and may have copied a token from it.
    if found := screen.unfit_for_a_card([text for claim in comparison.claims for text in claim.texts]):
        raise Refusal(f"That holds {found}, which may not become part of the model.")
    return comparison


def name_warning(claims: Sequence[Claim]) -> str:
    typed = [text for claim in claims for text in (claim.subject.title, claim.object_text)]
    if not (suspects := [f"“{text[:60]}”" for text in dict.fromkeys(typed) if screen.suspects_a_name(text)]):
        return ""
    return (
        f"{listing(suspects[:5])} may hold a person's name. What is accepted is permanent, so name their team or role. "
        "A role's own page can say who holds it."
    )


def term(module: Module, predicate: str, text: str, card_type: str = "") -> Ref | Value:
    """A typed object, as a card's name or as a value, whichever the predicate takes."""
    rules = module.vocabulary.predicate(predicate)
    is_value = rules is None or not rules.takes_card or (rules.takes_value and value_of(text).kind != "text")
    return value_of(text) if is_value else Ref(text, card_type)


def compared(module: Module, claims: Mapping[Candidate, Sequence[Claim]]) -> dict[Candidate, Comparison]:
    """As the controller would compare them, if they were these candidates' claims. It sees every level."""
    alike, comparisons = defaultdict(list), dict[Candidate, Comparison]()
    for candidate in claims:
        alike[candidate.run.source.sensitivity, candidate.is_exact].append(candidate)
    for (level, exact), group in alike.items():
        found = assess([claims[candidate] for candidate in group], Snapshot.unrestricted(module), level, exact=exact)
        comparisons.update(zip(group, found, strict=True))
    return comparisons
