"""Compares a run's candidates with the accepted facts, and writes the result on them."""

import hashlib
from dataclasses import replace

from extraction.candidates import statements, worth
from extraction.candidates.assessment import assess
from extraction.candidates.diff import Comparison
from extraction.models import Candidate, Run
from ontology.claims import Claim, Value
from ontology.logic import claim_key
from ontology.sensitivity import Sensitivity
from ontology.snapshot import Snapshot
from ontology.vocabulary import IDENTITY

_NARROWS = "Accepting it narrows the audience"


def _narrowing(comparison: Comparison, was: int, now: int) -> str:
    lower, higher = Sensitivity(was).word, Sensitivity(now).word
    note = (
        f"{_NARROWS}, from {lower} to {higher}. Members who are not cleared for {higher} will see that the old fact "
        "has gone, and nothing in its place."
    )
    going = (*comparison.contradicted, *comparison.retracted)
    if any(fact.claim.predicate in IDENTITY and fact.sensitivity < now for fact in going):
        note += " A card whose title or type goes is then removed for them, with all its facts."
    return note


def levels(comparisons: list[Comparison], floors: list[int]) -> list[int]:
    own = [int(max(floor, each.level)) for floor, each in zip(floors, comparisons, strict=True)]
    return [max([own[index], *(own[rival] for rival in each.rivals)]) for index, each in enumerate(comparisons)]


def describe(candidate: Candidate, comparison: Comparison, level: int, rivals: list[int], at: Snapshot) -> None:
    if candidate.basis != comparison.basis or candidate.is_conflict != comparison.conflicts:
        candidate.basis, candidate.changed = comparison.basis, at.revision
    candidate.diffed, candidate.sensitivity = at.revision, level
    candidate.diff = Candidate.Diff.WITHDRAWN if candidate.withdraws else comparison.kind
    candidate.high_risk = comparison.high_risk
    candidate.contradicts = [each.pk for each in comparison.contradicted]
    candidate.conflicts_with = list(dict.fromkeys(each.claim.subject.id for each in comparison.contradicted))
    candidate.rivals, candidate.impact = sorted(rivals), _impact(candidate, comparison)
    # A merge or a revert leaves each fact at its own level.
    if not candidate.headline:
        candidate.notes = [note for note in candidate.notes if not note.startswith(_NARROWS)]
        if (lower := comparison.audience_lost(level)) is not None:
            candidate.notes.append(_narrowing(comparison, lower, level))
    if candidate.is_batch:
        candidate.counts, candidate.status = comparison.counts, Candidate.Status.CANDIDATE
        candidate.statement = candidate.headline or statements.batch_statement(candidate.counts)
        return
    candidate.statement = candidate.headline or statements.statement(comparison.claims, comparison.vocabulary)
    first = comparison.claims[0]
    single = not (comparison.vocabulary.allows_many(first) or first.negated or first.is_retraction or candidate.missing)
    candidate.key = key_of(comparison.claims)
    candidate.slot = claim_key(replace(first, object=Value(""))) if single else ""
    unopposed = Candidate.Status.HYPOTHESIS if candidate.tentative else Candidate.Status.CANDIDATE
    candidate.status = Candidate.Status.CONFLICT if comparison.conflicts else unopposed


def key_of(claims: list[Claim]) -> str:
    parts = []
    for claim in claims:
        conditions = "".join(f"{qualifier.kind} {qualifier.text}" for qualifier in claim.qualifiers)
        parts.append(f"{claim_key(claim)}{claim.is_retraction}{claim.tag('polarity')}{conditions}")
    return hashlib.sha256("".join(sorted(parts)).encode()).hexdigest()


def _impact(candidate: Candidate, comparison: Comparison) -> int:
    """By worth, with hypotheses and low confidence, and last what is folded or was rejected. Conflicts lead each."""
    rank = worth.USUAL if candidate.is_batch else worth.rank(comparison.claims[0], comparison.vocabulary)
    is_doubtful = candidate.tentative or (candidate.band == "low" and not comparison.conflicts)
    is_last = candidate.folded or candidate.rejected_before_id
    rank = worth.USUAL + 2 if is_last else worth.USUAL + 1 if is_doubtful else rank
    return 2 * rank + (not comparison.conflicts)


def compared(
    run: Run, groups: list[tuple[bool, list[Claim]]], snapshot: Snapshot, *, exact: bool = False
) -> list[Comparison]:
    """Takes each candidate's claims, and whether it is a batch. A batch has no rivals, so it is compared alone."""
    level, single = run.source.sensitivity, [[] if is_batch else claims for is_batch, claims in groups]
    comparisons = assess(single, snapshot, level, exact=exact or run.is_exact)
    for index, (is_batch, claims) in enumerate(groups):
        if is_batch:
            (comparisons[index],) = assess([claims], snapshot, level, exact=True)
            comparisons[index].is_mapped = run.kind == Run.Kind.CONNECT
    return comparisons
