"""What accepting a candidate would do to each card. The controller's own plan works it out."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from extraction.candidates import diff
from extraction.candidates.diff import Comparison
from extraction.models import Candidate
from ontology.access import Access
from ontology.claims import Claim, Ref
from ontology.errors import Refusal
from ontology.ledger.rulings import Ruling
from ontology.snapshot import Snapshot
from ontology.vocabulary import IDENTITY
from review.changes import typed
from review.decisions import authority, plan

# Of what stays as it is. All that comes or goes is shown.
MOST_UNCHANGED = 8


@dataclass(frozen=True)
class CardChange:
    card: Ref
    # What it says on these predicates now and would say then, and whether each claim goes, or comes.
    before: list[tuple[Claim, bool]]
    after: list[tuple[Claim, bool]]

    @property
    def is_removed(self) -> bool:
        return not self.after and any(claim.predicate == "title" for claim, _ in self.before)


@dataclass(frozen=True)
class Preview:
    changes: list[CardChange] = field(default_factory=list)
    # Why it cannot be accepted as it stands.
    problem: str = ""


def tried(access: Access, candidate: Candidate, claims: Sequence[Claim]) -> tuple[Comparison, Ruling]:
    comparison = typed.compared(access.module, {candidate: claims})[candidate]
    if comparison.level > access.clearance:
        raise Refusal("This needs someone with a higher clearance.")
    level = max(comparison.level, candidate.level)
    snapshot, is_whole = Snapshot.unrestricted(access.module), bool(candidate.headline)
    ruling = plan.tried(
        comparison, snapshot, access.clearance, level, is_given=candidate.run.is_exact, is_whole=is_whole
    )
    return comparison, ruling


def of(access: Access, candidate: Candidate, claims: Sequence[Claim], *, is_changed: bool = False) -> Preview:
    """With `is_changed`, the claims are judged as an edit, which may not contradict an accepted fact."""
    claims = [claim for claim in claims if diff.is_complete(claim)]
    if not claims or candidate.is_batch or candidate.reverts:
        return Preview()
    try:
        comparison, ruling = tried(access, candidate, claims)
        if is_changed:
            authority.check_edit(access, comparison)
    except Refusal as refusal:
        return Preview(problem=str(refusal))
    snapshot, cards = access.snapshot(), list(dict.fromkeys(claim.subject for claim in comparison.claims))
    said = {(claim.subject.id, claim.predicate) for claim in comparison.claims}
    standing = defaultdict(list)
    for fact in snapshot.standing([card.id for card in cards], {predicate for _, predicate in said}):
        if (fact.claim.subject.id, fact.claim.predicate) in said:
            standing[fact.claim.subject.id].append(fact)
    touched = ruling.retirements | {fact.pk for effect in comparison.effects for fact in effect.confirms}
    changes = []
    for card in cards:
        left_out = set([fact.pk for fact in standing[card.id] if fact.pk not in touched][MOST_UNCHANGED:])
        before = [(fact.claim, fact.pk in ruling.retirements) for fact in standing[card.id] if fact.pk not in left_out]
        after = [(claim, False) for claim, goes in before if not goes]
        for addition in ruling.additions:
            # A new card's title and type are shown as the card.
            if addition.claim.subject.id == card.id and not (card.new and addition.claim.predicate in IDENTITY):
                after.append((addition.claim, True))
        changes += [CardChange(card, before, after)] if before or after else []
    return Preview(changes)
