"""A proposal that touches hidden facts takes their level. If it then vanished, its author would learn of them.

So those below that level see a receipt instead: a twin, compared only with what they may see, that nobody decides on.
"""

from collections.abc import Mapping, Sequence

from extraction.candidates import claim_rows, describing, rejections
from extraction.candidates.assessment import assess
from extraction.models import Candidate, ProposedClaim, Run
from ontology.claims import Claim, Pointer
from ontology.sensitivity import Sensitivity
from ontology.snapshot import Snapshot

_COPIED = ("number", "confidence", "why", "tentative", "flagged", "folded", "missing", "notes", "suggestions")
Rows = Sequence[tuple[Claim, tuple[Pointer, ...]]]


def are_given(run: Run) -> bool:
    return run.kind in (Run.Kind.MANUAL, Run.Kind.AGENT)


def renew(run: Run, pending: Mapping[Candidate, Rows], snapshot: Snapshot) -> set[int]:
    """Takes the run's pending candidates, each with its claims as proposed. Returns the numbers that have a receipt."""
    level = Sensitivity(run.source.sensitivity)
    receipts = {
        receipt.number: receipt
        for receipt in run.candidates.filter(state=Candidate.State.PENDING).exclude(shown_below=None)
    }
    if not receipts and all(candidate.sensitivity <= level for candidate in pending):
        return set()
    seen = Snapshot.of(snapshot.module, level, snapshot.revision)
    stored = claim_rows.read(ProposedClaim.objects.filter(candidate__in=receipts.values()))
    open_rows = {}
    for candidate, rows in pending.items():
        receipt = receipts.get(candidate.number)
        rows = [(row.claim, row.pointers) for row in stored.get(receipt.pk, ())] if receipt else rows
        if rows and not candidate.headline and _is_open([claim for claim, _ in rows], seen):
            open_rows[candidate] = rows
    comparisons = assess([[claim for claim, _ in rows] for rows in open_rows.values()], seen, level)
    numbers, kept = [candidate.number for candidate in open_rows], set()
    rejected = rejections.latest(comparisons, run.source, seen)
    for (candidate, rows), comparison, rejection in zip(open_rows.items(), comparisons, rejected, strict=True):
        if candidate.sensitivity <= level or comparison.level > level:
            continue
        copied = {name: getattr(candidate, name) for name in _COPIED}
        receipt = receipts.get(candidate.number) or Candidate(run=run, proposed_basis=comparison.basis, **copied)
        receipt.shown_below, receipt.rejected_before_id = candidate.sensitivity, rejection
        describing.describe(receipt, comparison, level, [numbers[index] for index in comparison.rivals], seen)
        receipt.save()
        receipt.claims.all().delete()
        claim_rows.write(receipt, zip(comparison.claims, (pointers for _, pointers in rows), strict=True))
        kept.add(candidate.number)
    waiting = {candidate.number for candidate in pending}
    for number, receipt in receipts.items():
        if number not in waiting:
            Candidate.objects.filter(pk=receipt.pk).update(state=Candidate.State.SUPERSEDED)
        elif number not in kept:
            receipt.delete()
    return kept


def _is_open(claims: Sequence[Claim], seen: Snapshot) -> bool:
    """Whether the claims repeat no fact, and name no card, that this audience may not see."""
    if any(claim.is_retraction or claim.carries for claim in claims):
        return False
    accepted = {ref.id for claim in claims for ref in claim.refs if ref.id and not ref.new}
    return len(seen.cards(accepted)) == len(accepted)
