"""What accepting a group of claims would do to the accepted facts."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property

from extraction.candidates import screening
from extraction.matching.catalog import Catalog
from extraction.models import Candidate
from ontology import logic
from ontology.claims import Claim, Value
from ontology.snapshot import Snapshot, Standing
from ontology.vocabulary import IDENTITY, Vocabulary


# Not frozen, since a batch has one for each claim, and a frozen one takes five times as long to make.
@dataclass(slots=True)
class Effect:
    claim: Claim
    # The highest level among the claim's own tag, the cards that it names and the facts that it touches.
    level: int = 0
    confirms: tuple[Standing, ...] = ()
    contradicts: tuple[Standing, ...] = ()
    # The title and type of cards that are new to this source's audience, but stand at a higher level.
    hidden: tuple[Standing, ...] = ()
    # For a retraction, the facts that it asks to retire.
    retracts: tuple[Standing, ...] = ()

    @property
    def firms_up(self) -> Standing | None:
        """The tentative fact that this claim states plainly."""
        if self.claim.is_tentative or len(self.confirms) != 1:
            return None
        fact = self.confirms[0]
        return fact if fact.claim.is_tentative and fact.claim.contexts == self.claim.contexts else None


@dataclass
class Comparison:
    effects: list[Effect]
    vocabulary: Vocabulary
    # The other groups that it cannot stand beside, by index.
    rivals: set[int] = field(default_factory=set)
    # It comes from a mapping, so all that it retracts is what its own records said before.
    is_mapped: bool = False

    @cached_property
    def claims(self) -> list[Claim]:
        return [effect.claim for effect in self.effects]

    @cached_property
    def contradicted(self) -> list[Standing]:
        return list({each.pk: each for effect in self.effects for each in effect.contradicts}.values())

    @cached_property
    def retracted(self) -> list[Standing]:
        return [each for effect in self.effects for each in effect.retracts]

    @cached_property
    def problem(self) -> str:
        """Why one of its claims may not be stored, if one may not. An incomplete one is judged once it is whole."""
        for claim in filter(is_complete, self.claims):
            if not claim.is_retraction and (problem := screening.problem_with(claim, self.vocabulary)):
                return problem
        return ""

    @cached_property
    def level(self) -> int:
        return max(effect.level for effect in self.effects)

    def audience_lost(self, level: int) -> int | None:
        """The lowest level among the facts that it would replace with something at `level`, if that is lower."""
        lowest = min((fact.sensitivity for fact in (*self.contradicted, *self.retracted)), default=level)
        return lowest if lowest < level and not all(claim.is_retraction for claim in self.claims) else None

    @property
    def conflicts(self) -> bool:
        return bool(self.contradicted or self.rivals)

    @property
    def kind(self) -> Candidate.Diff:
        if not all(map(is_complete, self.claims)):
            return Candidate.Diff.NEEDS_INFO
        if self.conflicts:
            return Candidate.Diff.CONFLICTS
        # A card that is hidden from the source's audience is not new to those who can see all that it touches.
        hidden = (fact for effect in self.effects for fact in effect.hidden)
        seen = {fact.claim.subject.id for fact in hidden if fact.sensitivity <= self.level}
        if any(ref.new and ref.id not in seen for claim in self.claims for ref in claim.refs):
            return Candidate.Diff.NEW
        return (
            Candidate.Diff.CONFIRMS
            if not self.retracted and all(each.confirms or each.claim.is_retraction for each in self.effects)
            else Candidate.Diff.PATCH
        )

    @property
    def high_risk(self) -> bool:
        """Whatever replaces a fact is a conflict, which takes a steward anyway."""
        stated = {effect.claim.predicate for effect in self.effects if not effect.confirms}
        is_risky = any(self.vocabulary[predicate].high_risk for predicate in stated)
        if self.is_mapped:
            return is_risky or any(is_weighty(each.claim, self.vocabulary) for each in self.retracted)
        return not all(each.claim.is_stopgap for each in self.retracted) or is_risky

    @cached_property
    def basis(self) -> str:
        """Changes when the facts that it would confirm or retire do. Another candidate bringing its card does not."""
        confirmed = {a.pk for e in self.effects if e.claim.predicate not in IDENTITY for a in e.confirms}
        ids = sorted(confirmed), sorted(each.pk for each in (*self.contradicted, *self.retracted))
        return hashlib.sha256(repr(ids).encode()).hexdigest()

    @property
    def counts(self) -> dict[str, int]:
        cards = {ref.id: ref.new for claim in self.claims for ref in claim.refs}
        stating = [effect for effect in self.effects if not effect.claim.is_retraction]
        adding = [effect.claim for effect in stating if not effect.confirms]
        slots = Counter((each.claim.subject.id, each.claim.predicate) for each in self.retracted)
        replaced = slots and slots & Counter((claim.subject.id, claim.predicate) for claim in adding)
        changed, gone = replaced.total(), slots - replaced
        removed = {key for key, predicate in gone if predicate == "title"}
        bookkeeping = sum(gone[key, predicate] for key in removed for predicate in IDENTITY)
        # A new card's title and type are counted as the card.
        naming = sum(claim.subject.new and claim.predicate in IDENTITY for claim in adding)
        return {
            "claims": len(self.effects),
            "added": len(adding) - changed - naming,
            "changed": changed,
            "confirmed": len(stating) - len(adding),
            "retracted": len(self.retracted) - changed - bookkeeping,
            "removed_cards": len(removed),
            "new_cards": sum(cards.values()),
            "changed_cards": len({claim.subject.id for claim in adding if not claim.subject.new}),
        }


def is_weighty(claim: Claim, vocabulary: Vocabulary) -> bool:
    return claim.predicate == "owner" or vocabulary[claim.predicate].high_risk


def is_complete(claim: Claim) -> bool:
    return bool(claim.subject.title and (isinstance(claim.object, Value) or claim.object.title))


def contradicting(numbered: Iterable[tuple[int, Claim]], vocabulary: Vocabulary) -> Iterator[tuple[int, int]]:
    """The pairs of different numbers whose claims cannot both hold."""
    slots: dict[Hashable, list[tuple[int, Claim]]] = defaultdict(list)
    for number, claim in numbered:
        if claim.is_retraction or not is_complete(claim):
            continue
        earlier = slots[logic.slot(claim, vocabulary)]
        for other_number, other in earlier:
            if other_number != number and logic.contradict(claim, other, vocabulary):
                yield number, other_number
        earlier.append((number, claim))


class Slots:
    """The accepted facts that some matched claims could agree with or contradict."""

    def __init__(self, claims: list[Claim], snapshot: Snapshot, catalog: Catalog) -> None:
        self.catalog, self.vocabulary = catalog, snapshot.module.vocabulary
        self.slots: dict[Hashable, list[Standing]] = defaultdict(list)
        if not catalog.cards:
            return
        keys = {ref.id for claim in claims for ref in claim.refs if ref.new or ref is claim.subject}
        predicates = {*IDENTITY, *(claim.predicate for claim in claims)}
        for each in snapshot.standing(keys & catalog.cards.keys(), predicates):
            self.slots[logic.slot(each.claim, self.vocabulary)].append(each)

    def leaving(self, group: list[Claim]) -> set[int]:
        return {each.pk for claim in group if claim.is_retraction for each in self._effect(claim, set()).retracts}

    def effects(self, group: list[Claim], leaving: set[int]) -> list[Effect]:
        """What a group retracts is neither confirmed nor contradicted by the rest of it."""
        return [self._effect(claim, leaving) for claim in group]

    def _effect(self, claim: Claim, leaving: set[int]) -> Effect:
        levels: list[int] = [claim.tagged_sensitivity] if claim.tags else [0]
        for ref in claim.refs:
            if ref.id and not ref.new:
                levels.append(self.catalog.cards[ref.id].sensitivity)
        if not self.slots or not is_complete(claim):
            return Effect(claim, max(levels))
        new = [ref.id for ref in claim.refs if ref.new]
        hidden = tuple(each for key in new for name in IDENTITY for each in self.slots.get((key, name), ()))
        facts = self.slots.get(logic.slot(claim, self.vocabulary), [])
        if claim.is_retraction:
            same = tuple(
                each for each in facts if logic.implies(each.claim, claim) and each.claim.contexts == claim.contexts
            )
            return Effect(claim, max([*levels, *(each.sensitivity for each in same)]), retracts=same)
        facts = [each for each in facts if each.pk not in leaving]
        contradicts = tuple(each for each in facts if logic.contradict(each.claim, claim, self.vocabulary))
        confirms = tuple(each for each in facts if logic.implies(each.claim, claim) and each not in hidden)
        levels += [each.sensitivity for each in (*confirms, *contradicts)]
        if claim.negated and not self.vocabulary.allows_many(claim):
            # Otherwise denying one value after another would show which of them is the hidden one.
            levels += [fact.sensitivity for fact in facts if logic.overlap(fact.claim, claim, self.vocabulary)]
        return Effect(claim, max(levels), confirms, contradicts, hidden)
