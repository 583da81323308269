"""Settles a conflict: keep, replace, both hold, or neither."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from django.db import transaction

from ontology import logic
from ontology.access import Access
from ontology.claims import Claim, Ref, cards_named
from ontology.errors import Refusal
from ontology.models import Entry, Verdict
from ontology.values.periods import PERIOD, contexts_in
from ontology.vocabulary import IDENTITY
from review.changes import by_hand, typed
from review.decisions.marks import Mark
from review.decisions.rulings import PLAIN
from review.models import ReviewJob
from review.queue import corrections, promotion
from review.queue.items import QueueItem
from review.queue.workspace import Workspace


@dataclass(frozen=True)
class Conflict:
    """A candidate, with the facts that it contradicts, and the pending candidates that it cannot stand beside."""

    access: Access
    item: QueueItem
    rivals: Sequence[QueueItem]

    @property
    def is_of_a_card_itself(self) -> bool:
        """A rename or a merge is taken whole or not at all, and a card has one title everywhere."""
        return bool(self.item.candidate.headline) or any(
            fact.claim.predicate in IDENTITY for fact in self.item.standing
        )

    def disputed(self, side: QueueItem) -> Claim:
        """Of a side's claims, the one that another side contradicts."""
        others = [fact.claim for fact in self.item.standing]
        others += [claim for other in (self.item, *self.rivals) if other is not side for claim in other.claims]
        vocabulary = self.access.module.vocabulary
        clashing = (claim for claim in side.claims if any(logic.clash(claim, other, vocabulary) for other in others))
        return next(clashing, side.claims[0])

    def settle(
        self, verdict: Verdict, *, reason: str, seen: int, scopes: Mapping[str, str], value: str = ""
    ) -> Entry | ReviewJob | None:
        """`scopes` says where each side holds: `ours` for what stands, `theirs` for the item, and each rival's id."""
        if not reason.strip():
            raise Refusal("Give a reason for settling the conflict. It goes in the audit trail.")
        if self.is_of_a_card_itself and verdict in (Verdict.BOTH, Verdict.NEITHER):
            raise Refusal("This one can only be kept or replaced.")

        def mark(side: QueueItem, verdict: Verdict, claims: Sequence[Claim] = ()) -> Mark:
            # Candidates of two runs contradict each other without either being a conflict.
            verdict = verdict if side.candidate.is_conflict else PLAIN.get(verdict, verdict)
            return Mark(side.candidate.pk, verdict, reason, seen, tuple(claims))

        losers = [mark(rival, Verdict.KEEP) for rival in self.rivals]
        with transaction.atomic():
            if verdict == Verdict.BOTH:
                marks = [mark(side, verdict, claims) for side, claims in self._apart(scopes)]
            elif verdict == Verdict.NEITHER:
                claims = self._instead(value)
                level = max(self.item.candidate.sensitivity, typed.check(self.access, claims).level)
                source = by_hand.source_of(self.access, reason, level)
                marks = [replace(mark(self.item, verdict, claims), reason_source=source.pk), *losers]
            else:
                marks = [mark(self.item, verdict), *(losers if verdict == Verdict.REPLACE else ())]
            return promotion.promote(Workspace(self.access), marks)

    def _apart(self, scopes: Mapping[str, str]) -> list[tuple[QueueItem, list[Claim]]]:
        """Each side that is accepted, under its scope. A further rival that is given none stays pending."""
        vocabulary, narrowing, held = self.access.module.vocabulary, [], []
        for fact in self.item.standing:
            (narrowed,) = _within([fact.claim], scopes.get("ours", ""))
            held.append(narrowed)
            if narrowed != fact.claim:
                narrowing += [fact.claim.retracted(), replace(narrowed, carries=fact.fact.pk)]
        sides = [(self.item, _within(self.item.claims, scopes.get("theirs", "")))]
        brought = [ref for ref in cards_named(self.item.claims) if ref.new]
        for rival in self.rivals:
            scope = scopes.get(str(rival.candidate.pk), "")
            if scope.strip() or (not self.item.standing and len(self.rivals) == 1):
                sides.append((rival, _within(corrections.shared(rival.claims, brought, (), vocabulary), scope)))
        if len(sides) == 1 and not held:
            raise Refusal("Say where or when another side holds too.")
        held += [claim for _, claims in sides for claim in claims]
        typed.check(self.access, held)
        if any(logic.clash(one, other, vocabulary) for one in held for other in held):
            raise Refusal("Those overlap, so the conflict would remain. Use periods or scopes that are apart.")
        return [(side, [*claims, *narrowing]) for side, claims in sides]

    def _instead(self, value: str) -> list[Claim]:
        """The right value, in the place of every side."""
        disputed, standing = self.disputed(self.item), [fact.claim for fact in self.item.standing]
        if not value.strip():
            raise Refusal("Type the right value.")
        guess = disputed.object.type if isinstance(disputed.object, Ref) else ""
        right = typed.term(self.access.module, disputed.predicate, value.strip(), guess)
        stated = replace(disputed, object=right, negated=False, confidence=1.0, uncertainty="", carries=0)
        (claim,) = typed.linked(self.access, [stated])
        if any(logic.implies(side, claim) and logic.implies(claim, side) for side in (disputed, *standing)):
            raise Refusal("That is what one side says already. Choose Keep or Replace.")
        return typed.retitled([claim, *(fact.retracted() for fact in standing)])


def _within(claims: Sequence[Claim], scope: str) -> list[Claim]:
    """A new period takes the place of an old one. A card's other names hold everywhere."""
    contexts = contexts_in(scope)
    if not contexts and not any(claim.contexts for claim in claims):
        raise Refusal("Say where or when each side holds, such as EMEA or 2026-Q1.")
    has_a_period, result = any(map(PERIOD.fullmatch, contexts)), []
    for claim in claims:
        kept = [context for context in claim.contexts if not (has_a_period and PERIOD.fullmatch(context))]
        is_scoped = claim.predicate != "alias" and not claim.is_retraction
        result.append(replace(claim, contexts=tuple(dict.fromkeys([*kept, *contexts]))) if is_scoped else claim)
    return result
