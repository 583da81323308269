"""Keeps the diffs of pending candidates true as the accepted facts change. Pages only read them."""

import logging
from collections import defaultdict
from collections.abc import Container
from dataclasses import dataclass, replace
from itertools import chain, islice

from django.db import transaction
from django.db.models import F, Max, Min, Q, QuerySet

from extraction.candidates import BATCH_CLAIMS_SHOWN, claim_rows, describing, overtaken, receipts, rejections
from extraction.candidates.assessment import CHUNK
from extraction.candidates.diff import Comparison
from extraction.models import REASON, Candidate, ProposedClaim, Run
from extraction.sources import versions
from ontology import syncs
from ontology.claims import read_alike
from ontology.models import Amendment, Module, Source, Strike
from ontology.snapshot import Snapshot
from ontology.storage.chunks import chunked
from ontology.vocabulary import NAMING

# When this many cards have changed, every pending candidate is compared again.
MOST_CARDS = 4000
_DIFF_FIELDS = [
    *("statement", "status", "diff", "sensitivity", "high_risk", "counts", "impact", "key", "slot"),
    *("contradicts", "conflicts_with", "rivals", "basis", "diffed", "changed", "rejected_before_id", "notes"),
]

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Pending:
    """A pending candidate, its stored claims, and how they compare with the accepted facts now."""

    candidate: Candidate
    rows: list[claim_rows.StoredClaim]
    comparison: Comparison


def pending_of(run: Run, snapshot: Snapshot, batches: Container[Candidate] = ()) -> list[Pending]:
    """Those that are not batches, and the batches that are asked for."""
    found = list(run.candidates.filter(state=Candidate.State.PENDING, shown_below=None))
    rows = claim_rows.read(
        ProposedClaim.objects.filter(
            candidate__run=run, candidate__is_batch=False, candidate__state=Candidate.State.PENDING
        )
    )
    for batch in (each for each in found if each.is_batch and each in batches):
        rows |= claim_rows.read(batch.claims.all())
    # One may have been decided between the queries.
    found = [each for each in found if each.pk in rows]
    groups = [(candidate.is_batch, [row.claim for row in rows[candidate.pk]]) for candidate in found]
    comparisons = describing.compared(run, groups, snapshot, exact=any(candidate.is_exact for candidate in found))
    return [Pending(each, rows[each.pk], compared) for each, compared in zip(found, comparisons, strict=True)]


def revision_of(run: Run) -> int:
    """The revision for which the run's stored diffs hold. A page sends it back, to say what the person saw."""
    revision = Module.latest(run.module_id).revision
    oldest = run.candidates.filter(state=Candidate.State.PENDING).aggregate(oldest=Min("diffed"))["oldest"]
    return revision if oldest is None else min(oldest, revision)


def modules_behind() -> QuerySet[Module]:
    behind = Candidate.objects.filter(state=Candidate.State.PENDING, diffed__lt=F("run__module__revision"))
    return Module.objects.filter(pk__in=behind.values("run__module"))


def catch_up(module: Module, *, large_too: bool = False) -> None:
    """After a new revision. Comparing a large batch again takes long, so a request leaves that to a worker."""
    snapshot = Snapshot.unrestricted(Module.latest(module.pk))
    behind = Candidate.objects.filter(run__module=module, state=Candidate.State.PENDING, diffed__lt=snapshot.revision)
    runs_by_revision = defaultdict(set)
    for diffed, run_id in behind.order_by().values_list("diffed", "run").distinct():
        runs_by_revision[diffed].add(run_id)
    for diffed, run_ids in runs_by_revision.items():
        touched = _touched_runs(run_ids, snapshot, since=diffed)
        for untouched in chunked(run_ids - touched):
            behind.filter(run__in=untouched, diffed=diffed).update(diffed=snapshot.revision)
        for run in Run.objects.select_related("source").in_bulk(touched).values():
            refresh(run, large_too=large_too)


def catch_up_or_leave_it(module: Module, *, large_too: bool = False) -> None:
    """For a caller whose own work is done and must not seem to have failed. The sweeper tries again."""
    try:
        catch_up(module, large_too=large_too)
    except Exception:
        logger.exception("The diffs of module %s could not be renewed.", module.pk)


def refresh(run: Run, *, large_too: bool = True) -> int:
    """Renews the diffs of the run's pending candidates, and returns the revision for which they hold."""
    pending = run.candidates.filter(state=Candidate.State.PENDING)
    if not large_too:
        pending = pending.exclude(is_batch=True, counts__claims__gt=CHUNK)
    while True:
        snapshot = Snapshot.unrestricted(Module.latest(run.module_id))
        if not (outdated := list(pending.filter(diffed__lt=snapshot.revision))):
            return snapshot.revision
        # A batch may take long, so it is compared before the lock is taken.
        wanted = [old for old in outdated if old.is_batch and _touched_runs({run.pk}, snapshot, since=old.diffed)]
        batches = [found for found in pending_of(run, snapshot, wanted) if found.candidate.is_batch] if wanted else []
        with transaction.atomic():
            now = Snapshot.unrestricted(Module.locked(run.module_id))
            for batch in batches:
                if pending.filter(pk=batch.candidate.pk, diffed=batch.candidate.diffed).exists():
                    _renew_batch(batch, snapshot)
            pending.filter(is_batch=True, diffed__lt=snapshot.revision).update(diffed=snapshot.revision)
            _renew_single_ones(run, now)
        # Another revision may have come while a batch was compared.
        if not pending.filter(diffed__lt=now.revision).exists():
            return now.revision


def renew_earlier_runs(run: Run, snapshot: Snapshot) -> None:
    """A rerun or a new version takes rivals and claims away from their candidates, with no revision to say so.

    In the transaction that ends the run.
    """
    waiting = Candidate.objects.filter(run__source__in=versions.every(run.source), state=Candidate.State.PENDING)
    earlier = Run.objects.filter(pk__in=waiting.values("run"), kind=Run.Kind.EXTRACT).exclude(pk=run.pk)
    for other in earlier.select_related("source"):
        _renew_single_ones(other, snapshot)


def _touched_runs(run_ids: set[int], snapshot: Snapshot, since: int) -> set[int]:
    """Those with a claim about a card that has changed, with a rivalry that may be settled, or a rejected claim."""
    revisions = since + 1, snapshot.revision
    history, amended = snapshot.history(), Q(module=snapshot.module, revision__range=revisions, fact__isnull=False)
    changes = (
        history.filter(added__range=revisions).values_list("subject", flat=True),
        history.filter(retired__range=revisions).values_list("subject", flat=True),
        Amendment.objects.filter(amended).values_list("fact__subject", flat=True),
    )
    cards = set(chain.from_iterable(changed.distinct()[:MOST_CARDS] for changed in changes))
    # A strike leaves no name to look for.
    if len(cards) >= MOST_CARDS or Strike.objects.filter(amended).exists():
        return run_ids
    handles = set()
    for key, name in snapshot.history(cards).filter(predicate__in=NAMING).values_list("subject__key", "name"):
        handles |= {key, f"name:{name}"}
    decisions = snapshot.decisions().filter(revision__range=revisions)
    touched = set(decisions.values_list("run", flat=True))
    rejected = Candidate.objects.filter(decision__in=decisions, state=Candidate.State.REJECTED).exclude(key="")
    touched.update(Candidate.objects.filter(key__in=rejected.values("key")).values_list("run", flat=True))
    for some in chunked(handles, 400):
        # Filtering by the candidate here would make SQLite read all its rows.
        naming = ProposedClaim.objects.filter(Q(subject__in=some) | Q(object__in=some))
        touched.update(naming.order_by().values_list("candidate__run", flat=True).distinct())
    return touched & run_ids | overtaken.runs_linked_into(run_ids, snapshot, since)


def _renew_single_ones(run: Run, snapshot: Snapshot) -> None:
    singles = pending_of(run, snapshot)
    floors = [max(single.candidate.sensitivity, run.source.sensitivity) for single in singles]
    levels = describing.levels([single.comparison for single in singles], floors)
    rejected = rejections.latest([single.comparison for single in singles], run.source, snapshot)
    for single, level, rejection in zip(singles, levels, rejected, strict=True):
        if single.candidate.withdraws and not single.comparison.retracted:
            # Someone has retired or replaced the fact meanwhile.
            Candidate.objects.filter(pk=single.candidate.pk).update(state=Candidate.State.SUPERSEDED)
            continue
        if single.candidate.withdraws:
            _follow_its_fact(single)
        rivals = [singles[index].candidate.number for index in single.comparison.rivals]
        _renew(single, level, rivals, snapshot, rejection)
    if receipts.are_given(run):
        proposed = {single.candidate: [(row.claim, row.pointers) for row in single.rows] for single in singles}
        with_receipts = receipts.renew(run, proposed, snapshot)
        for candidate in (candidate for candidate in proposed if candidate.number not in with_receipts):
            _raise_its_reason(candidate)
    run.candidates.filter(state=Candidate.State.PENDING, is_batch=False).update(diffed=snapshot.revision)


def _follow_its_fact(withdrawal: Pending) -> None:
    """A merge or a revert retires the fact, and says it again."""
    facts = [fact.pk for fact in withdrawal.comparison.retracted]
    if withdrawal.candidate.withdraws not in facts:
        Candidate.objects.filter(pk=withdrawal.candidate.pk).update(withdraws=facts[0])


def _raise_its_reason(candidate: Candidate) -> None:
    """A typed reason speaks of what its proposal changes. One that is already cited is the controller's to raise."""
    reason = Source.objects.filter(pk=candidate.run.source_id, upload__format=REASON, decisions=None)
    reason.filter(sensitivity__lt=candidate.sensitivity).update(sensitivity=candidate.sensitivity)


def _renew(pending: Pending, level: int, rivals: list[int], snapshot: Snapshot, rejection: int | None = None) -> None:
    candidate, comparison = pending.candidate, pending.comparison
    candidate.diffed = snapshot.revision
    before = [getattr(candidate, name) for name in _DIFF_FIELDS]
    if not candidate.is_batch and not read_alike((row.claim for row in pending.rows), comparison.claims):
        candidate.changed = snapshot.revision
    # Within a source, two gaps may stand for two people.
    if not candidate.missing:
        candidate.rejected_before_id = rejection
    describing.describe(candidate, comparison, level, rivals, snapshot)
    if before != [getattr(candidate, name) for name in _DIFF_FIELDS]:
        candidate.save(update_fields=_DIFF_FIELDS)
    # Of a batch, only the first claims are shown with their cards.
    pairs = islice(
        zip(pending.rows, comparison.claims, strict=True), BATCH_CLAIMS_SHOWN if candidate.is_batch else None
    )
    claim_rows.relink({row.pk: claim for row, claim in pairs if row.claim != claim}, exact=candidate.is_exact)


def _renew_batch(pending: Pending, snapshot: Snapshot) -> None:
    """A batch never conflicts. Claims of it that have come to do so become candidates of their own."""
    batch, pairs = pending.candidate, list(zip(pending.rows, pending.comparison.effects, strict=True))
    if pending.comparison.is_mapped and (spent := overtaken.places(pending.comparison.effects, snapshot)):
        for some in chunked(spent):
            ProposedClaim.objects.filter(pk__in=[pairs[at][0].pk for at in some]).delete()
        pairs = [pair for at, pair in enumerate(pairs) if at not in spent]
    last = batch.run.candidates.aggregate(last=Max("number"))["last"]
    apart = [(row, effect) for row, effect in pairs if effect.contradicts]
    if apart and batch.reverts:
        # A revert is whole, or it is none.
        Candidate.objects.filter(pk=batch.pk).update(state=Candidate.State.SUPERSEDED)
        return
    for number, (row, effect) in enumerate(apart, last + 1):
        same = {name: getattr(batch, name) for name in ("run", "why", "sensitivity", "diffed", "changed")}
        conflict = Candidate.objects.create(number=number, confidence=row.claim.confidence, **same)
        ProposedClaim.objects.filter(pk=row.pk).update(candidate=conflict)
        claim_rows.relink({row.pk: effect.claim}, exact=True)
    syncs.unsettle(batch.run_id, [at.first for row, _ in apart for at in row.pointers])
    if kept := [(row, effect) for row, effect in pairs if not effect.contradicts]:
        comparison = replace(pending.comparison, effects=[effect for _, effect in kept])
        level = max(batch.level, comparison.level)
        _renew(Pending(batch, [row for row, _ in kept], comparison), int(level), [], snapshot)
        _raise_its_reason(batch)
    else:
        Candidate.objects.filter(pk=batch.pk).update(state=Candidate.State.SUPERSEDED)
