"""Turns verdicts into exact changes, and refuses any that would leave the model inconsistent. It writes nothing."""

from collections import defaultdict
from collections.abc import Hashable
from dataclasses import replace

from django.db.models import Q

from extraction.candidates.diff import Effect, is_complete
from extraction.candidates.rediffing import Pending
from extraction.matching.catalog import Catalog
from ontology import logic
from ontology.claims import Claim, KnownCard, Pointer, Ref, Value
from ontology.errors import Refusal
from ontology.ledger.rulings import Addition, Ruling
from ontology.models import Verdict
from ontology.sensitivity import Sensitivity
from ontology.snapshot import Snapshot
from ontology.storage.chunks import chunked
from ontology.vocabulary import IDENTITY

MOST_SHARED = 5000


class Plan:
    """Takes candidates in ascending sensitivity, so that what two of them share is added at the lower level."""

    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot, self.vocabulary = snapshot, snapshot.module.vocabulary
        self.rulings: list[Ruling] = []
        # The cards that it brings: by id, and those outside large batches also by name.
        self._brought: set[str] = set()
        self._named, self._shares_names = Catalog([], self.vocabulary, Sensitivity.RESTRICTED), True
        # What the plan holds true: the claim, the fact that stands for it, and the candidate's number.
        self._held: dict[Hashable, list[tuple[Claim, Addition | int, int]]] = defaultdict(list)
        self._retired: set[int] = set()
        self._retracted: list[Claim] = []
        # Where a change only carries facts on, each keeps its own level.
        self._level: int | None = None
        # The titles and types that the candidate states outright, by card and predicate.
        self._identities: dict[tuple[str, str], Claim] = {}

    def add(self, pending: Pending, verdict: Verdict, reason: str, level: int, *, edited: bool = False) -> None:
        candidate = pending.candidate
        ruling = Ruling(candidate.run.source, candidate.run_id, candidate.number, verdict, reason, level, edited)
        self.rulings.append(ruling)
        if not verdict.promotes:
            if not candidate.is_batch:
                claims = pending.comparison.claims
                by_ids = [claim.by_ids() for claim in claims if candidate.run.is_exact]
                ruling.rejected_keys = set(map(logic.claim_key, (*claims, *by_ids)))
            return
        if problem := pending.comparison.problem:
            raise Refusal(f"Candidate {candidate.number} does not fit: {problem}.")
        if not all(map(is_complete, pending.comparison.claims)):
            raise Refusal(f"Candidate {candidate.number} does not fit: a name or a value is empty.")
        stated = (each for each in pending.comparison.claims if each.predicate in IDENTITY and not each.is_retraction)
        self._identities = {(each.subject.id, each.predicate): each for each in stated}
        self._shares_names = not candidate.is_batch or len(pending.rows) < MOST_SHARED
        for row, effect in zip(pending.rows, pending.comparison.effects, strict=True):
            if not (candidate.run.is_exact or effect.hidden or candidate.headline):
                effect = replace(effect, claim=self._sharing_new_cards(effect.claim))
            self._level = max(effect.level, candidate.run.source.sensitivity) if candidate.headline else None
            self._promote(effect, row.pointers, ruling)
        ruling.citations = list(dict.fromkeys(ruling.citations))

    @property
    def added(self) -> list[Claim]:
        return [each.claim for ruling in self.rulings for each in ruling.additions]

    def check(self) -> None:
        """What only the whole plan can show."""
        added = self.added
        self._check_dangling(added)
        if clash := next((n for held in self._held.values() for _, fact, n in held if fact in self._retired), None):
            raise Refusal(f"Candidate {clash} confirms a fact that another retires. Promote only one.")
        for name in {claim.predicate for claim in added if self.vocabulary[claim.predicate].acyclic}:
            self._check_cycles(name, added)
        if retyped := {c.subject.id: c.object_text for c in added if c.predicate == "type" and not c.subject.new}:
            self._check_new_types(retyped, added)

    def _sharing_new_cards(self, claim: Claim) -> Claim:
        relinked = self._named.relink(claim)
        subject = relinked.subject if claim.subject.new else claim.subject
        target = relinked.object if isinstance(claim.object, Ref) and claim.object.new else claim.object
        return replace(claim, subject=subject, object=target)

    def _promote(self, effect: Effect, evidence: tuple[Pointer, ...], ruling: Ruling) -> None:
        claim = effect.claim
        if claim.is_retraction:
            self._retire({each.pk for each in effect.retracts}, ruling)
            self._retracted.append(claim)
            return
        for ref in claim.refs:
            if ref.new and ref.id not in self._brought:
                self._bring(ref, effect, evidence, ruling)
        self._retire({each.pk for each in effect.contradicts}, ruling)
        self._hold(claim, [each.pk for each in effect.confirms], evidence, ruling)

    def _bring(self, ref: Ref, effect: Effect, evidence: tuple[Pointer, ...], ruling: Ruling) -> None:
        self._brought.add(ref.id)
        if self._shares_names:
            self._named.add(KnownCard(ref.id, ref.title, ref.type))
        standing = {each.claim.predicate: each for each in effect.hidden if each.claim.subject.id == ref.id}
        for name, text in zip(IDENTITY, (ref.title, ref.type), strict=True):
            fact = standing.get(name)
            stays = [fact.pk] if fact and fact.sensitivity <= ruling.sensitivity else []
            if fact and not stays:
                self._retire({fact.pk}, ruling)
            if not any(each.claim.predicate == name for each in effect.contradicts):
                claim = self._identities.get((ref.id, name)) or Claim(ref, name, Value(text))
                self._hold(claim, stays, evidence, ruling)

    def _retire(self, facts: set[int], ruling: Ruling) -> None:
        ruling.retirements |= facts - self._retired
        self._retired |= facts

    def _hold(self, claim: Claim, standing: list[int], evidence: tuple[Pointer, ...], ruling: Ruling) -> None:
        held = self._held[logic.slot(claim, self.vocabulary)]
        for other, _, number in held:
            if logic.contradict(claim, other, self.vocabulary):
                raise Refusal(f"Candidates {number} and {ruling.number} contradict each other. Promote only one.")
        facts: list[Addition | int] = [*standing] or [fact for other, fact, _ in held if logic.implies(other, claim)]
        if not facts:
            ruling.additions.append(Addition(claim, self._level))
            facts = [ruling.additions[-1]]
        if not any(fact == facts[0] for _, fact, _ in held):
            held.append((claim, facts[0], ruling.number))
        if claim.carries:
            ruling.heirs += [(fact, claim.carries) for fact in facts]
        # The quote with which "both hold" narrows a standing fact speaks for the other side.
        if not (claim.carries and ruling.verdict == Verdict.BOTH):
            ruling.citations += [(fact, pointer) for fact in facts for pointer in evidence]

    def _check_dangling(self, added: list[Claim]) -> None:
        titled = {claim.subject.id for claim in added if claim.predicate == "title"}
        gone = {claim.subject.id for claim in self._retracted if claim.predicate == "title"} - titled
        for keys in chunked(gone):
            rows = self.snapshot.row_ids(keys)
            about = self.snapshot.facts().filter(Q(subject__in=rows) | Q(object__in=rows)).values_list("pk", flat=True)
            if not self._retired.issuperset(about) or any(ref.id in gone for claim in added for ref in claim.refs):
                raise Refusal("Other facts still mention a card that this would remove. Propose the change afresh.")

    def _check_cycles(self, predicate: str, added: list[Claim]) -> None:
        links = self.snapshot.facts().filter(predicate=predicate, negated=False)
        edges: dict[str, set[str]] = defaultdict(set)
        for pk, start, end in links.values_list("pk", "subject__key", "object__key"):
            if pk not in self._retired:
                edges[start].add(end)
        for claim in added:
            if claim.predicate != predicate or claim.negated or not isinstance(claim.object, Ref):
                continue
            reached, frontier = set[str](), {claim.object.id}
            while frontier:
                reached |= frontier
                frontier = {end for start in frontier for end in edges[start]} - reached
            if claim.subject.id in reached:
                raise Refusal(f"“{self.vocabulary.sentence(claim)}” would close a circle, so it cannot be accepted.")
            edges[claim.subject.id].add(claim.object.id)

    def _check_new_types(self, types: dict[str, str], added: list[Claim]) -> None:
        def retyped(ref: Ref) -> Ref:
            return replace(ref, type=types.get(ref.id, ref.type))

        cards = self.snapshot.rows(types)
        facts = self.snapshot.facts().filter(Q(subject__in=cards) | Q(object__in=cards))
        staying = [each.claim for each in self.snapshot.accepted(facts) if each.fact.pk not in self._retired]
        for claim in (*staying, *added):
            target = retyped(claim.object) if isinstance(claim.object, Ref) else claim.object
            if problem := self.vocabulary.misfit(replace(claim, subject=retyped(claim.subject), object=target)):
                raise Refusal(f"A card's new type does not fit the facts that it has: {problem}.")
