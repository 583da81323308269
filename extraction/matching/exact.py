"""Gives titles and types to the cards of claims that name them by id alone. It never goes by similarity."""

from collections.abc import Sequence

from extraction.matching.catalog import Catalog
from ontology.claims import Claim, Ref
from ontology.formats.cave import terms
from ontology.snapshot import Snapshot
from ontology.values.names import name_key
from ontology.vocabulary import IDENTITY


def cards_for(claims: Sequence[Claim], snapshot: Snapshot) -> dict[str, Ref]:
    """The card that each id stands for: one with that id, one with exactly that name, or a new one."""
    vocabulary = snapshot.module.vocabulary
    stated = {(each.subject.id, each.predicate): each.object_text for each in claims if _gives_identity(each)}
    # A card that is given no type takes the first that fits all that is said of it.
    allowed: dict[str, tuple[str, ...]] = {}
    if not vocabulary.is_typed:
        allowed = dict.fromkeys((ref.id for claim in claims for ref in claim.refs), tuple(vocabulary.types))
    for claim in claims if vocabulary.is_typed else ():
        rules = vocabulary.predicate(claim.predicate)
        for ref, types in zip(claim.refs, (rules.subject, rules.object) if rules else ((), ()), strict=False):
            narrow, wide = sorted(
                (allowed.get(ref.id, tuple(vocabulary.types)), types or tuple(vocabulary.types)), key=len
            )
            allowed[ref.id] = tuple(each for each in narrow if each in wide and each != "value") or allowed.get(
                ref.id, wide
            )
    refs = {card.id: card.ref for card in snapshot.cards(allowed)}
    unknown = [key for key in allowed if key not in refs]
    by_name = [] if vocabulary.ids == "name" else [key for key in unknown if (key, "title") not in stated]
    named = snapshot.keys_named(name_key(terms.content(key)) for key in by_name)
    catalog = Catalog(snapshot.cards(named), vocabulary, snapshot.clearance)
    for key in unknown:
        title, card_type = stated.get((key, "title"), terms.content(key)), stated.get((key, "type"), allowed[key][0])
        refs[key] = Ref(title, card_type, key, new=True)
    for key in by_name:
        ref = refs[key]
        if card := catalog.named(ref, (ref.type,) if (key, "type") in stated else allowed[key]):
            refs[key] = card.ref
        elif terms.is_literal(terms.term_of(key)) and ref.type in vocabulary.types:
            # A name with spaces is no id, in a vocabulary that mints its own.
            refs[key] = catalog.minted(ref)
    return refs


def _gives_identity(claim: Claim) -> bool:
    return claim.predicate in IDENTITY and not (claim.negated or claim.is_retraction)
