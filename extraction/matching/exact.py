"""Gives titles and types to the cards of claims that name them by id alone. It never goes by similarity."""

from collections.abc import Iterable
from dataclasses import replace

from extraction.matching import lineage
from extraction.matching.catalog import Catalog
from ontology.claims import Claim, KnownCard, Ref
from ontology.formats.cave import terms
from ontology.snapshot import Snapshot
from ontology.values.names import name_key
from ontology.vocabulary import IDENTITY, Vocabulary


class Cards:
    """The card that each id stands for: one with that id, one that took it in, one with that name, or a new one.

    Each claim comes with the id of its subject, since the records of a table share claims that differ only in that.
    """

    def __init__(self, claims: Iterable[tuple[str, Claim]], snapshot: Snapshot, level: int) -> None:
        vocabulary = snapshot.module.vocabulary
        stated, allowed = _said_of_cards(claims, vocabulary)

        def title_of(key: str) -> str:
            return stated.get((key, "title"), terms.content(key))

        def as_said(key: str, card: KnownCard) -> Ref:
            """A source brings a hidden card to its own audience only by spelling out its title."""
            is_brought = card.sensitivity > level and name_key(title_of(key)) == name_key(card.title)
            return replace(card.ref, title=title_of(key), new=True) if is_brought else card.ref

        self._refs = refs = dict[str, Ref]()
        # Those that more members see than will see these claims.
        self.wider: dict[str, KnownCard] = {}
        for known in snapshot.cards(allowed):
            refs[known.id] = as_said(known.id, known)
            if known.sensitivity < level:
                self.wider[known.id] = known
        self.merged = lineage.Merged(snapshot, allowed)
        refs |= {key: replace(card, id=key) for key, card in self.merged.into.items()}
        unknown = [key for key in allowed if key not in refs]
        by_name = [] if vocabulary.ids == "name" else [key for key in unknown if (key, "title") not in stated]
        named = snapshot.keys_named(name_key(terms.content(key)) for key in by_name)
        catalog = Catalog(snapshot.cards(named), vocabulary, snapshot.clearance)
        for key in unknown:
            refs[key] = Ref(title_of(key), stated.get((key, "type"), allowed[key][0]), key, new=True)
        for key in by_name:
            ref = refs[key]
            if card := catalog.named(ref, (ref.type,) if (key, "type") in stated else allowed[key]):
                refs[key] = as_said(key, card)
            elif terms.is_literal(terms.term_of(key)) and ref.type in vocabulary.types:
                # A name with spaces is no id, in a vocabulary that mints its own.
                refs[key] = catalog.minted(ref)

    def linked(self, subject: str, claim: Claim) -> Claim | None:
        """None if a merge has left it nothing to say."""
        target = self._refs[claim.object.id] if isinstance(claim.object, Ref) else claim.object
        return self.merged.redirected(claim.between(self._refs[subject], target))


def _said_of_cards(
    claims: Iterable[tuple[str, Claim]], vocabulary: Vocabulary
) -> tuple[dict[tuple[str, str], str], dict[str, tuple[str, ...]]]:
    """The titles and types that are stated, and for each id the types that fit all that is said of it."""
    stated, every, is_typed = {}, tuple(vocabulary.types), vocabulary.is_typed
    allowed: dict[str, tuple[str, ...]] = {}

    def narrow(key: str, types: tuple[str, ...]) -> None:
        narrower, wider = sorted((allowed[key], types or every), key=len)
        allowed[key] = tuple(name for name in narrower if name in wider and name != "value") or allowed[key]

    for subject, claim in claims:
        if claim.predicate in IDENTITY and not (claim.negated or claim.is_retraction):
            stated[subject, claim.predicate] = claim.object_text
        rules = vocabulary.predicate(claim.predicate) if is_typed else None
        allowed.setdefault(subject, every)
        if rules:
            narrow(subject, rules.subject)
        if isinstance(claim.object, Ref):
            allowed.setdefault(claim.object.id, every)
            if rules:
                narrow(claim.object.id, rules.object)
    return stated, allowed
