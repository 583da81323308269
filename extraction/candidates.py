"""Stores a run's candidates, and keeps their diffs true as the accepted facts change."""

import hashlib
from collections.abc import Container, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from django.db import transaction
from django.db.models import Count, Max, Q, QuerySet

from extraction import diff, proposed, statements
from extraction.diff import Comparison
from extraction.models import Candidate, ProposedClaim, Run
from extraction.proposals import Proposal
from ontology import syncs
from ontology.access import Access
from ontology.batches import batched
from ontology.claims import Claim, Value
from ontology.logic import claim_key
from ontology.models import Module, Rejection
from ontology.names import name_key
from ontology.snapshot import Snapshot
from ontology.vocabulary import NAMING

BATCH_CLAIMS_SHOWN = 100
_DIFF_FIELDS = [
    *("statement", "status", "diff", "sensitivity", "high_risk", "counts", "impact", "key", "slot"),
    *("contradicts", "conflicts_with", "rivals", "basis", "diffed", "changed"),
]


@dataclass(frozen=True)
class Pending:
    """A pending candidate, its stored claims, and how they compare with the accepted facts now."""

    candidate: Candidate
    rows: list[proposed.Row]
    comparison: Comparison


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
    comparisons = _compared(run, groups, snapshot)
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
        _describe(candidate, comparison, levels[index], [numbers[each] for each in comparison.rivals], snapshot)
        candidate.save()
        proposed.write(candidate, zip(comparison.claims, (each.evidence for each in proposal.claims), strict=True))


def unheard_of(run: Run, proposals: Sequence[Proposal], snapshot: Snapshot) -> list[Proposal]:
    """Those that are neither accepted, nor were proposed before."""
    comparisons = _compared(
        run, [(False, [each.claim for each in proposal.claims]) for proposal in proposals], snapshot
    )
    keys = [_key(each.claims) for each in comparisons]
    earlier = Candidate.objects.filter(run__module=run.module_id, key__in=keys, sensitivity__lte=run.source.sensitivity)
    heard = set(earlier.exclude(state=Candidate.State.SUPERSEDED).values_list("key", flat=True))
    found = zip(proposals, comparisons, keys, strict=True)
    return [each for each, compared, key in found if key not in heard and compared.kind != Candidate.Diff.CONFIRMS]


def pending_of(run: Run, snapshot: Snapshot, batches: Container[Candidate] = ()) -> list[Pending]:
    """Those that are not batches, and the batches that are asked for."""
    found = list(run.candidates.filter(state=Candidate.State.PENDING))
    rows = proposed.read(
        ProposedClaim.objects.filter(
            candidate__run=run, candidate__is_batch=False, candidate__state=Candidate.State.PENDING
        )
    )
    for batch in (each for each in found if each.is_batch and each in batches):
        rows |= proposed.read(batch.claims.all())
    # One may have been decided between the queries.
    found = [each for each in found if each.pk in rows]
    comparisons = _compared(run, [(each.is_batch, [row.claim for row in rows[each.pk]]) for each in found], snapshot)
    return [Pending(each, rows[each.pk], compared) for each, compared in zip(found, comparisons, strict=True)]


def refresh(run: Run) -> int:
    """Renews the diffs of the run's pending candidates, and returns the revision for which they hold."""
    pending = run.candidates.filter(state=Candidate.State.PENDING)
    while True:
        snapshot = Snapshot.of(Module.objects.get(pk=run.module_id))
        outdated = list(pending.filter(diffed__lt=snapshot.revision))
        if not outdated:
            return snapshot.revision
        # A batch may take long, so it is compared before the lock is taken.
        touched = [each for each in outdated if each.is_batch and proposed.is_touched(each, snapshot)]
        batches = [each for each in pending_of(run, snapshot, touched) if each.candidate.is_batch] if touched else []
        with transaction.atomic():
            # Keeps out the controller, and whoever else is refreshing.
            now = Snapshot.of(Module.objects.select_for_update().get(pk=run.module_id))
            for batch in batches:
                if pending.filter(pk=batch.candidate.pk, diffed=batch.candidate.diffed).exists():
                    _renew_batch(batch, snapshot)
            pending.filter(is_batch=True, diffed__lt=snapshot.revision).update(diffed=snapshot.revision)
            others = pending_of(run, now)
            floors = [max(each.candidate.sensitivity, run.source.sensitivity) for each in others]
            for each, level in zip(others, _levels([each.comparison for each in others], floors), strict=True):
                _renew(each, level, [others[index].candidate.number for index in each.comparison.rivals], now)
            pending.filter(is_batch=False).update(diffed=now.revision)


def touched_runs(module: Module, claims: Sequence[Claim]) -> QuerySet[Run]:
    """The runs with a pending candidate that these newly accepted claims bear on. Batches wait until they are read."""
    pending = Candidate.objects.filter(run__module=module, state=Candidate.State.PENDING, is_batch=False)
    if len(claims) > diff.CHUNK:
        return Run.objects.filter(pk__in=pending.values("run")).select_related("source")
    handles = {claim.subject.id for claim in claims}
    handles |= {f"name:{name_key(claim.object_text)}" for claim in claims if claim.predicate in NAMING}
    rows = (
        ProposedClaim.objects.filter(
            candidate__run__module=module, candidate__state=Candidate.State.PENDING, candidate__is_batch=False
        )
        .order_by()
        .values_list("candidate__run", flat=True)
    )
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
    # Of a batch, only the first claims are shown with their cards.
    pairs = islice(
        zip(pending.rows, comparison.claims, strict=True), BATCH_CLAIMS_SHOWN if candidate.is_batch else None
    )
    proposed.relink({row.pk: claim for row, claim in pairs if row.claim != claim}, exact=candidate.is_batch)


def _describe(candidate: Candidate, comparison: Comparison, level: int, rivals: list[int], at: Snapshot) -> None:
    if candidate.basis != comparison.basis:
        candidate.basis, candidate.changed = comparison.basis, at.revision
    candidate.diffed, candidate.sensitivity = at.revision, level
    candidate.diff, candidate.high_risk = comparison.kind, comparison.high_risk
    candidate.contradicts = [each.pk for each in comparison.contradicted]
    candidate.conflicts_with = list(dict.fromkeys(each.claim.subject.id for each in comparison.contradicted))
    candidate.rivals, candidate.impact = sorted(rivals), _impact(candidate, comparison)
    if candidate.is_batch:
        candidate.counts, candidate.status = comparison.counts, Candidate.Status.CANDIDATE
        candidate.statement = statements.batch_statement(candidate.counts)
        return
    candidate.statement = candidate.headline or statements.statement(comparison.claims, comparison.vocabulary)
    first = comparison.claims[0]
    single = not (comparison.vocabulary.allows_many(first) or first.negated or first.is_retraction or candidate.missing)
    candidate.key = _key(comparison.claims)
    candidate.slot = claim_key(replace(first, object=Value(""))) if single else ""
    unopposed = Candidate.Status.HYPOTHESIS if candidate.tentative else Candidate.Status.CANDIDATE
    candidate.status = Candidate.Status.CONFLICT if comparison.conflicts else unopposed


def _key(claims: list[Claim]) -> str:
    return hashlib.sha256(
        "".join(sorted(f"{claim_key(each)}{each.is_retraction}" for each in claims)).encode()
    ).hexdigest()


def _impact(candidate: Candidate, comparison: Comparison) -> int:
    """Sources of truth and ownership, then definitions, other changes and hypotheses. Within each, conflicts lead."""
    predicate = "" if candidate.is_batch else comparison.claims[0].predicate
    weighty = predicate and diff.is_weighty(comparison.claims[0], comparison.vocabulary)
    rank = 3 if candidate.tentative else 0 if weighty else 1 if predicate in ("definition", "formula", "target") else 2
    return 2 * rank + (not comparison.conflicts)


def _renew_batch(pending: Pending, snapshot: Snapshot) -> None:
    """A batch never conflicts. Claims of it that have come to do so become candidates of their own."""
    batch, pairs = pending.candidate, list(zip(pending.rows, pending.comparison.effects, strict=True))
    last = batch.run.candidates.aggregate(last=Max("number"))["last"]
    apart = [(row, effect) for row, effect in pairs if effect.contradicts]
    for number, (row, effect) in enumerate(apart, last + 1):
        same = {name: getattr(batch, name) for name in ("run", "why", "sensitivity", "diffed", "changed")}
        conflict = Candidate.objects.create(number=number, confidence=row.claim.confidence, **same)
        ProposedClaim.objects.filter(pk=row.pk).update(candidate=conflict)
        proposed.relink({row.pk: effect.claim}, exact=False)
    syncs.unsettle(batch.run_id, [at.first for row, _ in apart for at in row.pointers])
    if kept := [(row, effect) for row, effect in pairs if not effect.contradicts]:
        comparison = replace(pending.comparison, effects=[effect for _, effect in kept])
        level = max(batch.sensitivity, batch.run.source.sensitivity, comparison.level)
        _renew(Pending(batch, [row for row, _ in kept], comparison), int(level), [], snapshot)
    else:
        Candidate.objects.filter(pk=batch.pk).update(state=Candidate.State.SUPERSEDED)


def _compared(run: Run, groups: list[tuple[bool, list[Claim]]], snapshot: Snapshot) -> list[Comparison]:
    """Takes each candidate's claims, and whether it is a batch. A batch has no rivals, so it is compared alone."""
    level, vocabulary = run.source.sensitivity, snapshot.module.vocabulary
    others = [[] if is_batch else claims for is_batch, claims in groups]
    return [
        Comparison(list(diff.effects(claims, snapshot, level)), vocabulary, is_mapped=run.kind == Run.Kind.CONNECT)
        if is_batch
        else compared
        for (is_batch, claims), compared in zip(
            groups, diff.compare(others, snapshot, level, exact=run.is_exact), strict=True
        )
    ]


def _rejections(claims: list[Claim], snapshot: Snapshot, level: int) -> dict[str, int]:
    """The latest decision that rejected each claim, among those that this source's audience may know of."""
    within = Q(decision__sensitivity__lte=level, decision__source__sensitivity__lte=level)
    rows = Rejection.objects.filter(within, decision__in=snapshot.decisions()).order_by("pk")
    keys = batched({claim_key(claim) for claim in claims})
    return {key: pk for some in keys for key, pk in rows.filter(key__in=some).values_list("key", "decision")}
