"""Stores a run's candidates, and says who may see them."""

from collections.abc import Sequence

from django.db.models import Count, Q, QuerySet

from extraction.candidates import claim_rows, describing
from extraction.candidates.proposals import Proposal
from extraction.models import Candidate, Run
from ontology.access import Access
from ontology.claims import Claim
from ontology.logic import claim_key
from ontology.models import Rejection
from ontology.snapshot import Snapshot
from ontology.storage.chunks import chunked

BATCH_CLAIMS_SHOWN = 100


def visible(access: Access) -> QuerySet[Candidate]:
    if not access.contributes:
        return Candidate.objects.none()
    within = Q(sensitivity__lte=access.clearance, run__source__sensitivity__lte=access.clearance)
    return Candidate.objects.filter(within, run__module=access.module).exclude(state=Candidate.State.UNFINISHED)


def acceptance(found: QuerySet[Candidate]) -> list[tuple[str, int, int]]:
    """For each extractor, how many of its candidates were accepted, and how many decided."""
    decided = found.filter(decision__isnull=False).exclude(run__extractor="").values_list("run__extractor")
    return list(
        decided.annotate(yes=Count("pk", filter=Q(state="accepted")), all=Count("pk")).order_by("run__extractor")
    )


def store(run: Run, proposals: Sequence[Proposal], snapshot: Snapshot, *, hidden: bool = False) -> None:
    """With `hidden` it needs no transaction around it, and nobody sees the candidates until the caller says so."""
    level = run.source.sensitivity
    groups = [(each.is_batch, [cited.claim for cited in each.claims]) for each in proposals]
    comparisons = describing.compared(run, groups, snapshot)
    levels = describing.levels(comparisons, [level] * len(proposals))
    # What fewer people may see comes last, so that the others see no gap in the numbers.
    order = sorted(range(len(proposals)), key=levels.__getitem__)
    numbers = {index: number for number, index in enumerate(order, 1)}
    rejections = _rejections([each.claims[0] for each in comparisons], snapshot, level)
    for index in order:
        proposal, comparison = proposals[index], comparisons[index]
        candidate = Candidate(
            run=run,
            number=numbers[index],
            state=Candidate.State.UNFINISHED if hidden else Candidate.State.PENDING,
            is_batch=proposal.is_batch,
            headline=proposal.headline,
            confidence=proposal.confidence,
            why=proposal.why,
            tentative=proposal.tentative,
            flagged=proposal.flagged,
            folded=proposal.folded and not comparison.conflicts,
            missing=proposal.missing,
            notes=proposal.notes,
            suggestions=proposal.suggestions,
            proposed_basis=comparison.basis,
        )
        if not proposal.is_batch and comparison.kind != Candidate.Diff.CONFIRMS:
            candidate.rejected_before_id = rejections.get(claim_key(comparison.claims[0]))
        describing.describe(
            candidate, comparison, levels[index], [numbers[each] for each in comparison.rivals], snapshot
        )
        candidate.save()
        claim_rows.write(candidate, zip(comparison.claims, (each.evidence for each in proposal.claims), strict=True))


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


def _rejections(claims: list[Claim], snapshot: Snapshot, level: int) -> dict[str, int]:
    """The latest decision that rejected each claim, among those that this source's audience may know of."""
    within = Q(decision__sensitivity__lte=level, decision__source__sensitivity__lte=level)
    rows = Rejection.objects.filter(within, decision__in=snapshot.decisions()).order_by("pk")
    keys = chunked({claim_key(claim) for claim in claims})
    return {key: pk for some in keys for key, pk in rows.filter(key__in=some).values_list("key", "decision")}
