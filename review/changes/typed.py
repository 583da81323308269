"""Claims that a person has typed or changed. They take the same path as an extractor's."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from extraction.candidates import diff
from extraction.candidates.assessment import assess
from extraction.candidates.diff import Comparison
from extraction.matching.catalog import Catalog
from extraction.models import Candidate
from extraction.privacy import screen
from ontology.access import Access
from ontology.claims import Claim, Ref, Value
from ontology.errors import Refusal
from ontology.models import Module
from ontology.snapshot import Snapshot
from ontology.values import value_of
from ontology.values.names import name_key


def linked(access: Access, claims: Sequence[Claim]) -> list[Claim]:
    """Matches the names that have no id, among the cards that this member may see."""
    snapshot, vocabulary = access.snapshot(), access.module.vocabulary
    for claim in claims:
        if vocabulary.predicate(claim.predicate) is None:
            raise Refusal(f"The {vocabulary.name} vocabulary has no predicate “{claim.predicate}”.")
        if not diff.is_complete(claim) or not claim.object_text.strip():
            raise Refusal("A name or a value is empty.")
    (comparison,) = assess([claims], snapshot, access.clearance, names=Catalog.for_typed(claims, snapshot))
    return _storable(comparison).claims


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
    is_suspect = any(map(screen.suspects_a_name, typed))
    return "That may hold a person's name. What is accepted is permanent." if is_suspect else ""


def term(module: Module, predicate: str, text: str, card_type: str = "") -> Ref | Value:
    """A typed object, as a card's name or as a value, whichever the predicate takes."""
    rules = module.vocabulary.predicate(predicate)
    is_value = rules is None or not rules.takes_card or (rules.takes_value and value_of(text).kind != "text")
    return value_of(text) if is_value else Ref(text, card_type)


def with_names(access: Access, claims: Sequence[Claim], names: Mapping[Ref, Ref]) -> list[Claim]:
    """Renames or retypes cards throughout. A new card that turns out to be an old one leaves its name as an alias."""

    def renamed(claim: Claim) -> Claim:
        target = names.get(claim.object, claim.object) if isinstance(claim.object, Ref) else claim.object
        return replace(claim, subject=names.get(claim.subject, claim.subject), object=target)

    result = linked(access, [renamed(each) for each in claims])
    pairs = {
        (old, new)
        for before, after in zip(claims, result, strict=True)
        for old, new in zip(before.refs, after.refs, strict=False)
    }
    same = sorted(
        ((old, new) for old, new in pairs if old.new and not new.new and name_key(old.title) != name_key(new.title)),
        key=str,
    )
    return [*result, *(Claim(new, "alias", Value(old.title)) for old, new in same)]


def compared(candidate: Candidate, claims: Sequence[Claim]) -> Comparison:
    run = candidate.run
    snapshot = Snapshot.unrestricted(Module.latest(run.module_id))
    return assess([claims], snapshot, run.source.sensitivity, exact=run.is_exact)[0]
