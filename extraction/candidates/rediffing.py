"""Keeps the diffs of pending candidates true as the accepted facts change."""

from collections.abc import Container, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from django.db import transaction
from django.db.models import Max, Q, QuerySet

from extraction.candidates import BATCH_CLAIMS_SHOWN, claim_rows, describing, diff
from extraction.candidates.diff import Comparison
from extraction.models import Candidate, ProposedClaim, Run
from ontology import syncs
from ontology.claims import Claim
from ontology.models import Module
from ontology.snapshot import Snapshot
from ontology.storage.chunks import chunked
from ontology.values.names import name_key
from ontology.vocabulary import NAMING

_DIFF_FIELDS = [
    *("statement", "status", "diff", "sensitivity", "high_risk", "counts", "impact", "key", "slot"),
    *("contradicts", "conflicts_with", "rivals", "basis", "diffed", "changed"),
]


@dataclass(frozen=True)
class Pending:
    """A pending candidate, its stored claims, and how they compare with the accepted facts now."""

    candidate: Candidate
    rows: list[claim_rows.Row]
    comparison: Comparison


def pending_of(run: Run, snapshot: Snapshot, batches: Container[Candidate] = ()) -> list[Pending]:
    """Those that are not batches, and the batches that are asked for."""
    found = list(run.candidates.filter(state=Candidate.State.PENDING))
    rows = claim_rows.read(
        ProposedClaim.objects.filter(
            candidate__run=run, candidate__is_batch=False, candidate__state=Candidate.State.PENDING
        )
    )
    for batch in (each for each in found if each.is_batch and each in batches):
        rows |= claim_rows.read(batch.claims.all())
    # One may have been decided between the queries.
    found = [each for each in found if each.pk in rows]
    comparisons = describing.compared(
        run, [(each.is_batch, [row.claim for row in rows[each.pk]]) for each in found], snapshot
    )
    return [Pending(each, rows[each.pk], compared) for each, compared in zip(found, comparisons, strict=True)]


def refresh(run: Run) -> int:
    """Renews the diffs of the run's pending candidates, and returns the revision for which they hold."""
    pending = run.candidates.filter(state=Candidate.State.PENDING)
    while True:
        snapshot = Snapshot.unrestricted(Module.latest(run.module_id))
        outdated = list(pending.filter(diffed__lt=snapshot.revision))
        if not outdated:
            return snapshot.revision
        # A batch may take long, so it is compared before the lock is taken.
        touched = [each for each in outdated if each.is_batch and claim_rows.is_touched(each, snapshot)]
        batches = [each for each in pending_of(run, snapshot, touched) if each.candidate.is_batch] if touched else []
        with transaction.atomic():
            now = Snapshot.unrestricted(Module.locked(run.module_id))
            for batch in batches:
                if pending.filter(pk=batch.candidate.pk, diffed=batch.candidate.diffed).exists():
                    _renew_batch(batch, snapshot)
            pending.filter(is_batch=True, diffed__lt=snapshot.revision).update(diffed=snapshot.revision)
            others = pending_of(run, now)
            floors = [max(each.candidate.sensitivity, run.source.sensitivity) for each in others]
            for each, level in zip(
                others, describing.levels([each.comparison for each in others], floors), strict=True
            ):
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
    runs = {run for some in chunked(handles, 400) for run in rows.filter(Q(subject__in=some) | Q(object__in=some))}
    return Run.objects.filter(pk__in=runs).select_related("source")


def _renew(pending: Pending, level: int, rivals: list[int], snapshot: Snapshot) -> None:
    candidate, comparison = pending.candidate, pending.comparison
    candidate.diffed = snapshot.revision
    before = [getattr(candidate, name) for name in _DIFF_FIELDS]
    describing.describe(candidate, comparison, level, rivals, snapshot)
    if before != [getattr(candidate, name) for name in _DIFF_FIELDS]:
        candidate.save(update_fields=_DIFF_FIELDS)
    # Of a batch, only the first claims are shown with their cards.
    pairs = islice(
        zip(pending.rows, comparison.claims, strict=True), BATCH_CLAIMS_SHOWN if candidate.is_batch else None
    )
    claim_rows.relink({row.pk: claim for row, claim in pairs if row.claim != claim}, exact=candidate.is_batch)


def _renew_batch(pending: Pending, snapshot: Snapshot) -> None:
    """A batch never conflicts. Claims of it that have come to do so become candidates of their own."""
    batch, pairs = pending.candidate, list(zip(pending.rows, pending.comparison.effects, strict=True))
    last = batch.run.candidates.aggregate(last=Max("number"))["last"]
    apart = [(row, effect) for row, effect in pairs if effect.contradicts]
    for number, (row, effect) in enumerate(apart, last + 1):
        same = {name: getattr(batch, name) for name in ("run", "why", "sensitivity", "diffed", "changed")}
        conflict = Candidate.objects.create(number=number, confidence=row.claim.confidence, **same)
        ProposedClaim.objects.filter(pk=row.pk).update(candidate=conflict)
        claim_rows.relink({row.pk: effect.claim}, exact=False)
    syncs.unsettle(batch.run_id, [at.first for row, _ in apart for at in row.pointers])
    if kept := [(row, effect) for row, effect in pairs if not effect.contradicts]:
        comparison = replace(pending.comparison, effects=[effect for _, effect in kept])
        level = max(batch.sensitivity, batch.run.source.sensitivity, comparison.level)
        _renew(Pending(batch, [row for row, _ in kept], comparison), int(level), [], snapshot)
    else:
        Candidate.objects.filter(pk=batch.pk).update(state=Candidate.State.SUPERSEDED)
