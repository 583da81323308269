"""Turns verdicts into exact changes, and refuses any that would leave the model inconsistent. It writes nothing."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import NamedTuple

from django.utils.text import capfirst

from extraction.candidates.diff import Comparison, Effect, is_complete
from ontology import logic
from ontology.claims import Claim, Pointer, Ref, Value
from ontology.errors import Refusal
from ontology.ledger.rulings import Addition, Ruling
from ontology.models import Fact, Source, Verdict
from ontology.sensitivity import Sensitivity
from ontology.snapshot import Snapshot, Standing
from ontology.storage import bulk
from ontology.storage.chunks import chunked
from ontology.vocabulary import IDENTITY
from review.decisions.consistency import HiddenInTheWay, Outcome


@dataclass(frozen=True)
class Step:
    """One verdict that promotes, with the claims as they would land."""

    ruling: Ruling
    comparison: Comparison
    # The pointers of each claim.
    evidence: Sequence[tuple[Pointer, ...]]
    # What a refusal calls it.
    name: str
    # An import or a mapping, which says itself which cards there are and how sure each fact is.
    is_given: bool = False
    # A rename, a merge or a revert. It moves facts that stand, and must find them as they were.
    is_whole: bool = False


class _Held(NamedTuple):
    claim: Claim
    fact: Addition | int
    by: Step


class Plan:
    """What two steps share is added as the first says it. So they come by sensitivity, and guesses last in each."""

    def __init__(self, snapshot: Snapshot, clearance: Sensitivity, steps: Sequence[Step]) -> None:
        self.vocabulary, self._steps = snapshot.module.vocabulary, steps
        self._outcome = Outcome(snapshot, clearance)
        self._brought: set[str] = set()
        # What the plan holds true, by card and slot. To save room, a card goes after its last mention.
        self._held: dict[str, dict[Hashable, list[_Held]]] = defaultdict(dict)
        self._mentions = Counter(ref.id for step in steps for claim in step.comparison.claims for ref in claim.refs)
        # The standing facts that it holds true, and the first step that does.
        self._upheld: dict[int, str] = {}
        # Each tentative fact that a plain statement takes the place of.
        self._firmed: dict[int, Addition | int] = {}
        # The level, tags and comment of each fact that a claim carries on.
        self._carried: dict[int, tuple[int, list[str], str]] = {}
        # The titles and types that the current step states outright, by card and predicate.
        self._identities: dict[tuple[str, str], Claim] = {}

    def fill_rulings(self) -> None:
        for step in self._steps:
            self._add(step)
        gone = self._outcome.retired - self._firmed.keys()
        for fact, name in self._upheld.items():
            if fact in gone:
                raise Refusal(f"{capfirst(name)} confirms a fact that another retires. Promote only one.")
        self._outcome.check()

    def _add(self, step: Step) -> None:
        comparison, ruling = step.comparison, step.ruling
        if comparison.problem:
            raise Refusal(f"{capfirst(step.name)} does not fit: {comparison.problem}.")
        if not all(map(is_complete, comparison.claims)):
            raise Refusal(f"{capfirst(step.name)} does not fit: a name or a value is empty.")
        stated = (claim for claim in comparison.claims if claim.predicate in IDENTITY and not claim.is_retraction)
        self._identities = {(claim.subject.id, claim.predicate): claim for claim in stated}
        if step.is_whole and not self._finds_all_as_it_was(comparison):
            raise Refusal(f"{capfirst(step.name)} is out of date: the cards have changed since it was proposed.")
        for carried in chunked(claim.carries for claim in comparison.claims if claim.carries):
            for pk, level, tags, comment in Fact.objects.filter(pk__in=bulk.listed(carried)).values_list(
                "pk", "sensitivity", "tags", "comment"
            ):
                self._carried[pk] = level, tags, comment
        for effect, evidence in zip(comparison.effects, step.evidence, strict=True):
            if effect.claim.is_retraction:
                self._retire({fact.pk for fact in effect.retracts}, ruling)
                self._outcome.retracted.append(effect.claim)
            # A revert states nothing of its own.
            elif effect.claim.carries or not ruling.reverts:
                self._state(effect, evidence, step)
            self._forget_after(effect.claim)
        ruling.heirs = list(dict.fromkeys(ruling.heirs))
        added = [addition.claim for addition in ruling.additions]
        self._outcome.added += added
        self._outcome.named += [] if step.is_given else added

    def _forget_after(self, claim: Claim) -> None:
        for ref in claim.refs:
            self._mentions[ref.id] = left = self._mentions[ref.id] - 1
            if not left:
                self._held.pop(ref.id, None)

    def _finds_all_as_it_was(self, comparison: Comparison) -> bool:
        for effect in comparison.effects:
            if effect.claim.is_retraction and not effect.retracts:
                return False
            if any(ref.new and (ref.id, "type") not in self._identities for ref in effect.claim.refs):
                return False
        return True

    def _state(self, effect: Effect, evidence: tuple[Pointer, ...], step: Step) -> None:
        claim, ruling = effect.claim, step.ruling
        for ref in claim.refs:
            if ref.new and ref.id not in self._brought:
                self._bring(ref, effect, evidence, step)
        if effect.contradicts:
            self._retire({fact.pk for fact in effect.contradicts}, ruling)
        if not effect.confirms:
            self._hold(claim, (), evidence, step, effect.level)
            return
        tentative = None if step.is_given or claim.carries else effect.firms_up
        # A source with a narrower audience adds evidence, but tells the wider one nothing new.
        if tentative and tentative.pk not in self._firmed and tentative.sensitivity >= ruling.sensitivity:
            self._firm_up(tentative, claim.confidence, ruling)
        standing = [self._firmed.get(fact.pk, fact.pk) for fact in effect.confirms]
        self._hold(claim, standing, evidence, step, effect.level)

    def _firm_up(self, fact: Standing, confidence: float, ruling: Ruling) -> None:
        self._firmed[fact.pk] = firm = Addition(replace(fact.claim, confidence=confidence))
        self._retire({fact.pk}, ruling)
        ruling.additions.append(firm)
        ruling.heirs.append((firm, fact.pk))

    def _bring(self, ref: Ref, effect: Effect, evidence: tuple[Pointer, ...], step: Step) -> None:
        self._brought.add(ref.id)
        hidden = {fact.claim.predicate: fact for fact in effect.hidden if fact.claim.subject.id == ref.id}
        disputed = [other.claim.predicate for other in effect.contradicts]
        for name, text in zip(IDENTITY, (ref.title, ref.type), strict=True):
            fact = hidden.get(name)
            stays = [fact.pk] if fact and fact.sensitivity <= step.ruling.sensitivity else []
            if fact and not stays:
                self._retire({fact.pk}, step.ruling)
            if name not in disputed:
                claim = self._identities.get((ref.id, name)) or Claim(ref, name, Value(text))
                self._hold(claim, stays, evidence, step, 0 if claim.carries else effect.level)

    def _retire(self, facts: set[int], ruling: Ruling) -> None:
        ruling.retirements |= facts - self._outcome.retired
        self._outcome.retired |= facts

    def _hold(
        self, claim: Claim, standing: Sequence[Addition | int], evidence: tuple[Pointer, ...], step: Step, level: int
    ) -> None:
        ruling = step.ruling
        slot = self._held[claim.subject.id].setdefault(logic.slot(claim, self.vocabulary), [])
        facts = [*standing]
        for held in slot:
            if logic.contradict(claim, held.claim, self.vocabulary):
                if held.by is step:
                    raise Refusal(f"Two claims of {step.name} contradict each other.")
                raise Refusal(f"{capfirst(held.by.name)} and {step.name} contradict each other. Promote only one.")
            if not standing and logic.implies(held.claim, claim):
                facts.append(held.fact)
        if not facts:
            facts.append(addition := self._addition(claim, level, step))
            ruling.additions.append(addition)
        elif isinstance(facts[0], int):
            self._upheld.setdefault(facts[0], step.name)
        # A fact that an earlier step narrowed in the same way has its evidence already.
        if claim.carries and not any(held.claim.carries == claim.carries and held.by is not step for held in slot):
            ruling.heirs += [(fact, claim.carries) for fact in facts]
        if not slot or not any(held.fact == facts[0] for held in slot):
            slot.append(_Held(claim, facts[0], step))
        # A fact that is only moved or narrowed was not said again.
        if not (claim.carries and (step.is_whole or ruling.verdict == Verdict.BOTH)):
            for fact in facts:
                _cite(fact, evidence, step, slot)

    def _addition(self, claim: Claim, level: int, step: Step) -> Addition:
        """What only moves keeps its own audience, and all that its first source added."""
        if claim.carries:
            own_level, tags, comment = self._carried[claim.carries]
            kept = [tag for tag in tags if tag in claim.tags or not tag.startswith("polarity:")]
            if kept or comment:
                claim = replace(claim, tags=tuple(dict.fromkeys([*kept, *claim.tags])), comment=comment)
            return Addition(claim, max(level, own_level))
        if step.is_whole:
            titles = (fact.sensitivity for fact in step.comparison.retracted if fact.claim.predicate == "title")
            return Addition(claim, max([level, *titles]))
        return Addition(claim)


def _cite(fact: Addition | int, evidence: tuple[Pointer, ...], step: Step, slot: list[_Held]) -> None:
    for held in slot:
        if isinstance(fact, Addition) and held.fact is fact and held.by is step:
            fact.evidence = _each_once(fact.evidence + evidence)
            return
    step.ruling.citations[fact] = _each_once(step.ruling.citations.get(fact, ()) + evidence)


def _each_once(pointers: tuple[Pointer, ...]) -> tuple[Pointer, ...]:
    return tuple(dict.fromkeys(pointers)) if len(pointers) > 1 else pointers


def tried(
    comparison: Comparison,
    snapshot: Snapshot,
    clearance: Sensitivity,
    level: int,
    *,
    is_given: bool = False,
    is_whole: bool = False,
    reverts: int | None = None,
) -> Ruling:
    """What accepting these claims alone would write. It refuses what the controller would, unless that is hidden."""
    ruling = Ruling(Source(), 0, 0, Verdict.ACCEPT, "", level, reverts=reverts)
    step = Step(ruling, comparison, [()] * len(comparison.effects), "this", is_given, is_whole)
    with suppress(HiddenInTheWay):
        Plan(snapshot, clearance, [step]).fill_rulings()
    return ruling
