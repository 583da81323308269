"""Stores a run's candidates, and keeps their diffs true as the accepted facts change."""

import hashlib
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import astuple, dataclass, replace

from django.db import transaction
from django.db.models import Count, Max, Q, QuerySet

from extraction import diff, statements
from extraction.diff import Comparison
from extraction.models import Candidate, ProposedClaim, Run
from extraction.proposals import Proposal
from ontology.access import Access
from ontology.batches import batched
from ontology.claims import Claim, Ref, Value
from ontology.logic import claim_key
from ontology.models import Module, Rejection
from ontology.names import name_key
from ontology.snapshot import Snapshot

_DIFF_FIELDS = [
    *("statement", "status", "diff", "sensitivity", "high_risk", "counts", "impact", "key", "slot"),
    *("contradicts", "conflicts_with", "rivals", "basis", "diffed", "changed"),
]


@dataclass(frozen=True)
class Pending:
    """A pending candidate, its stored claims, and how they compare with the accepted facts now."""

    candidate: Candidate
    rows: list[ProposedClaim]
    comparison: Comparison


def visible(access: Access) -> QuerySet[Candidate]:
    if not access.contributes:
        return Candidate.objects.none()
    within = Q(sensitivity__lte=access.clearance, run__source__sensitivity__lte=access.clearance)
    return Candidate.objects.filter(within, run__module=access.module)


def acceptance(found: QuerySet[Candidate]) -> list[tuple[str, int, int]]:
    """For each extractor, how many of its candidates were accepted, and how many decided."""
    decided = found.filter(decision__isnull=False).exclude(run__extractor="").values_list("run__extractor")
    return list(
        decided.annotate(yes=Count("pk", filter=Q(state="accepted")), all=Count("pk")).order_by("run__extractor")
    )


def store(run: Run, proposals: Sequence[Proposal], snapshot: Snapshot) -> None:
    level, exact = run.source.sensitivity, run.is_exact
    comparisons = diff.compare([[each.claim for each in p.claims] for p in proposals], snapshot, level, exact=exact)
    levels = _levels(comparisons, [level] * len(proposals))
    # What fewer people may see comes last, so that the others see no gap in the numbers.
    order = sorted(range(len(proposals)), key=levels.__getitem__)
    numbers = {index: number for number, index in enumerate(order, 1)}
    rejections = _rejections([each.claims[0] for each in comparisons], snapshot, level)
    for index in order:
        proposal, comparison = proposals[index], comparisons[index]
        candidate = Candidate(
            run=run,
            number=numbers[index],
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
        _describe(candidate, comparison, levels[index], [numbers[each] for each in comparison.rivals], snapshot)
        candidate.save()
        rows = [
            _holding(ProposedClaim(candidate=candidate, evidence=[astuple(each) for each in cited.evidence]), claim)
            for cited, claim in zip(proposal.claims, comparison.claims, strict=True)
        ]
        ProposedClaim.objects.bulk_create(rows, batch_size=2000)


def pending_of(run: Run, snapshot: Snapshot) -> list[Pending]:
    candidates = list(run.candidates.filter(state=Candidate.State.PENDING))
    rows = defaultdict(list)
    for row in ProposedClaim.objects.filter(candidate__run=run, candidate__state=Candidate.State.PENDING):
        rows[row.candidate_id].append(row)
    # One may have been decided between the two queries.
    candidates = [each for each in candidates if rows[each.pk]]
    groups = [[row.claim for row in rows[each.pk]] for each in candidates]
    comparisons = diff.compare(groups, snapshot, run.source.sensitivity, exact=run.is_exact)
    return [Pending(each, rows[each.pk], compared) for each, compared in zip(candidates, comparisons, strict=True)]


def refresh(run: Run) -> int:
    """Renews the diffs of the run's pending candidates, and returns the revision for which they hold."""
    module = Module.objects.get(pk=run.module_id)
    if not run.candidates.filter(state=Candidate.State.PENDING, diffed__lt=module.revision).exists():
        return module.revision
    with transaction.atomic():
        # Keeps out the controller, and whoever else is refreshing.
        snapshot = Snapshot.of(Module.objects.select_for_update().get(pk=run.module_id))
        pending = pending_of(run, snapshot)
        if any(_split_conflicts(each) for each in pending if each.candidate.is_batch):
            pending = pending_of(run, snapshot)
        floors = [max(each.candidate.sensitivity, run.source.sensitivity) for each in pending]
        for each, level in zip(pending, _levels([each.comparison for each in pending], floors), strict=True):
            _renew(each, level, [pending[index].candidate.number for index in each.comparison.rivals], snapshot)
        run.candidates.filter(state=Candidate.State.PENDING).update(diffed=snapshot.revision)
    return snapshot.revision


def touched_runs(module: Module, claims: Iterable[Claim]) -> QuerySet[Run]:
    """The runs with a pending candidate that these newly accepted claims bear on. Batches wait until they are read."""
    handles = set()
    for claim in claims:
        handles.add(claim.subject.id)
        if claim.predicate in ("title", "alias"):
            handles.add(f"name:{name_key(claim.object_text)}")
    rows = ProposedClaim.objects.filter(
        candidate__run__module=module, candidate__state=Candidate.State.PENDING, candidate__is_batch=False
    ).values_list("candidate__run", flat=True)
    runs = {run for some in batched(handles, 400) for run in rows.filter(Q(subject__in=some) | Q(object__in=some))}
    return Run.objects.filter(pk__in=runs).select_related("source")


def _levels(comparisons: list[Comparison], floors: list[int]) -> list[int]:
    own = [int(max(floor, each.level)) for floor, each in zip(floors, comparisons, strict=True)]
    return [max([own[index], *(own[rival] for rival in each.rivals)]) for index, each in enumerate(comparisons)]


def _renew(pending: Pending, level: int, rivals: list[int], snapshot: Snapshot) -> None:
    candidate, comparison = pending.candidate, pending.comparison
    candidate.diffed = snapshot.revision
    before = [getattr(candidate, name) for name in _DIFF_FIELDS]
    _describe(candidate, comparison, level, rivals, snapshot)
    if before != [getattr(candidate, name) for name in _DIFF_FIELDS]:
        candidate.save(update_fields=_DIFF_FIELDS)
    pairs = zip(pending.rows, comparison.claims, strict=True)
    relinked = [_holding(row, claim) for row, claim in pairs if row.data != claim.to_json()]
    ProposedClaim.objects.bulk_update(relinked, ["data", "subject", "object"], batch_size=200)


def _describe(candidate: Candidate, comparison: Comparison, level: int, rivals: list[int], at: Snapshot) -> None:
    if candidate.basis != comparison.basis:
        candidate.basis, candidate.changed = comparison.basis, at.revision
    candidate.diffed, candidate.sensitivity = at.revision, level
    candidate.diff, candidate.high_risk = comparison.kind, comparison.high_risk
    candidate.contradicts = [each.fact.pk for each in comparison.contradicted]
    candidate.conflicts_with = list(dict.fromkeys(each.claim.subject.id for each in comparison.contradicted))
    candidate.rivals, candidate.impact = sorted(rivals), _impact(candidate, comparison)
    if candidate.is_batch:
        candidate.counts, candidate.status = comparison.counts, Candidate.Status.CANDIDATE
        candidate.statement = statements.batch_statement(candidate.counts)
        return
    candidate.statement = candidate.headline or statements.statement(comparison.claims, comparison.vocabulary)
    first, said = comparison.claims[0], (f"{claim_key(each)}{each.is_retraction}" for each in comparison.claims)
    single = not (comparison.vocabulary.allows_many(first) or first.negated or first.is_retraction or candidate.missing)
    candidate.key = hashlib.sha256("".join(sorted(said)).encode()).hexdigest()
    candidate.slot = claim_key(replace(first, object=Value(""))) if single else ""
    unopposed = Candidate.Status.HYPOTHESIS if candidate.tentative else Candidate.Status.CANDIDATE
    candidate.status = Candidate.Status.CONFLICT if comparison.conflicts else unopposed


def _impact(candidate: Candidate, comparison: Comparison) -> int:
    """Sources of truth and ownership, then definitions, other changes and hypotheses. Within each, conflicts lead."""
    predicate = "" if candidate.is_batch else comparison.claims[0].predicate
    weighty = predicate == "owner" or (predicate and comparison.vocabulary[predicate].high_risk)
    rank = 3 if candidate.tentative else 0 if weighty else 1 if predicate in ("definition", "formula", "target") else 2
    return 2 * rank + (not comparison.conflicts)


def _split_conflicts(pending: Pending) -> bool:
    """A batch never conflicts. Claims of it that have come to do so become candidates of their own."""
    batch = pending.candidate
    rows = [row for row, effect in zip(pending.rows, pending.comparison.effects, strict=True) if effect.contradicts]
    last = batch.run.candidates.aggregate(last=Max("number"))["last"]
    for number, row in enumerate(rows, last + 1):
        row.candidate = Candidate.objects.create(
            run=batch.run,
            number=number,
            confidence=row.claim.confidence,
            why=batch.why,
            sensitivity=batch.sensitivity,
            diffed=batch.diffed,
            changed=batch.changed,
        )
        row.save(update_fields=["candidate"])
    if len(rows) == len(pending.rows):
        Candidate.objects.filter(pk=batch.pk).update(state=Candidate.State.SUPERSEDED)
    return bool(rows)


def _holding(row: ProposedClaim, claim: Claim) -> ProposedClaim:
    row.data, row.subject = claim.to_json(), _handle(claim.subject)
    row.object = _handle(claim.object) if isinstance(claim.object, Ref) else ""
    return row


def _handle(ref: Ref) -> str:
    return f"name:{name_key(ref.title)}" if ref.new else ref.id


def _rejections(claims: list[Claim], snapshot: Snapshot, level: int) -> dict[str, int]:
    """The latest decision that rejected each claim, among those that this source's audience may know of."""
    within = Q(decision__sensitivity__lte=level, decision__source__sensitivity__lte=level)
    rows = Rejection.objects.filter(within, decision__in=snapshot.decisions()).order_by("pk")
    keys = batched({claim_key(claim) for claim in claims})
    return {key: pk for some in keys for key, pk in rows.filter(key__in=some).values_list("key", "decision")}
