"""Numbers a run's proposals, and stores them as candidates with their diff."""

from collections.abc import Sequence

from extraction.candidates import claim_rows, describing, receipts, rejections
from extraction.candidates.proposals import Proposal
from extraction.models import Candidate, Run
from ontology.snapshot import Snapshot


def store(run: Run, proposals: Sequence[Proposal], snapshot: Snapshot, *, hidden: bool = False) -> None:
    """With `hidden` it needs no transaction around it, and nobody sees the candidates until the caller says so."""
    level = run.source.sensitivity
    groups = [(each.is_batch, [cited.claim for cited in each.claims]) for each in proposals]
    comparisons = describing.compared(run, groups, snapshot, exact=any(each.headline for each in proposals))
    levels = describing.levels(comparisons, [level] * len(proposals))
    # What fewer people may see comes last, so that the others see no gap in the numbers. A receipt leaves none.
    order = sorted(range(len(proposals)), key=lambda index: 0 if receipts.are_given(run) else levels[index])
    numbers = {index: number for number, index in enumerate(order, 1)}
    rejected = rejections.latest(comparisons, run.source, snapshot)
    stored = {}
    for index in order:
        proposal, comparison = proposals[index], comparisons[index]
        candidate = Candidate(
            run=run,
            number=numbers[index],
            state=Candidate.State.UNFINISHED if hidden else Candidate.State.PENDING,
            is_batch=proposal.is_batch,
            headline=proposal.headline,
            reverts=proposal.reverts,
            withdraws=proposal.withdraws,
            confidence=proposal.confidence,
            why=proposal.why,
            tentative=proposal.tentative,
            flagged=proposal.flagged,
            folded=proposal.folded and not comparison.conflicts,
            missing=proposal.missing,
            notes=proposal.notes,
            suggestions=proposal.suggestions,
            proposed_basis=comparison.basis,
            rejected_before_id=None if proposal.is_batch else rejected[index],
        )
        describing.describe(
            candidate, comparison, levels[index], [numbers[each] for each in comparison.rivals], snapshot
        )
        candidate.save()
        claim_rows.write(candidate, zip(comparison.claims, (each.evidence for each in proposal.claims), strict=True))
        if receipts.are_given(run) and not proposal.is_batch:
            stored[candidate] = [(cited.claim, cited.evidence) for cited in proposal.claims]
    if stored:
        receipts.renew(run, stored, snapshot)


def unheard_of(run: Run, proposals: Sequence[Proposal], snapshot: Snapshot) -> list[Proposal]:
    """Those that are neither accepted, nor were proposed before."""
    comparisons = describing.compared(
        run, [(False, [each.claim for each in proposal.claims]) for proposal in proposals], snapshot
    )
    keys = [describing.key_of(each.claims) for each in comparisons]
    earlier = Candidate.objects.filter(run__module=run.module_id, key__in=keys, sensitivity__lte=run.source.sensitivity)
    heard = set(earlier.exclude(state=Candidate.State.SUPERSEDED).values_list("key", flat=True))
    found = zip(proposals, comparisons, keys, strict=True)
    return [each for each, compared, key in found if key not in heard and compared.kind != Candidate.Diff.CONFIRMS]
