"""A verdict on a claim holds for the pending candidates of other runs that say the same."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import replace

from django.db.models import Exists, OuterRef, Q, QuerySet

from extraction import candidates
from extraction.candidates import claim_rows
from extraction.models import Candidate, ProposedClaim
from ontology.access import Access
from ontology.claims import Claim, cards_named
from ontology.models import Verdict
from ontology.storage.chunks import chunked
from review.decisions import authority
from review.decisions.marks import Mark
from review.decisions.rulings import PLAIN

# A candidate speaks for a repeat only if it is no higher in any of these. Otherwise accepting both would write
# something other than what it shows: a wider audience, or a surer fact.
_RANKS = ("sensitivity", "tentative", "flagged")


def of(access: Access, candidate: Candidate) -> QuerySet[Candidate]:
    ranks = {f"{name}__gte": getattr(candidate, name) for name in _RANKS}
    return _comparable(access).filter(key=candidate.key, **ranks).exclude(pk=candidate.pk).order_by("pk")


def without_repeats(found: QuerySet[Candidate]) -> QuerySet[Candidate]:
    """Of each group, the one that speaks for the rest."""
    no_higher = Q(**{f"{name}__lte": OuterRef(name) for name in _RANKS})
    is_lower = Q(**{f"{name}__lt": OuterRef(name) for name in _RANKS}, _connector=Q.OR)
    speaking = _whole(found).filter(no_higher, is_lower | Q(pk__lt=OuterRef("pk")), key=OuterRef("key"))
    return found.filter(~Exists(speaking) | Q(reverts__isnull=False))


def with_repeats(access: Access, marks: Sequence[Mark], leaving: Collection[int] = ()) -> list[Mark]:
    """The marks, and one for each repeat that this person may decide alike. Those in `leaving` stay pending."""
    taken, by_key = {*leaving, *(mark.candidate_id for mark in marks)}, defaultdict(list)
    marked = Candidate.objects.in_bulk([mark.candidate_id for mark in marks])
    for keys in chunked({candidate.key for candidate in marked.values() if candidate.is_pending}):
        for repeat in _comparable(access).filter(key__in=keys).select_related("run__source").order_by("pk"):
            by_key[repeat.key].append(repeat)
    result = list(marks)
    for mark in marks:
        if not (candidate := marked.get(mark.candidate_id)) or candidate.reverts:
            continue
        for repeat in by_key[candidate.key]:
            if repeat.pk not in taken and _follows(access, repeat, candidate, mark):
                taken.add(repeat.pk)
                result.append(_alike(repeat, candidate, mark))
    return result


def _follows(access: Access, repeat: Candidate, candidate: Candidate, mark: Mark) -> bool:
    if any(getattr(repeat, name) < getattr(candidate, name) for name in _RANKS) or repeat.basis != candidate.basis:
        return False
    # One that is disputed in its own source needs a steward's reason.
    is_disputed = repeat.is_conflict and not mark.verdict.settles
    return not is_disputed and authority.may_decide(access, repeat)


def _alike(repeat: Candidate, candidate: Candidate, mark: Mark) -> Mark:
    verdict, claims = mark.verdict, mark.claims
    if verdict == Verdict.NEITHER:
        # The right value is added once, and this source does not say it.
        verdict, claims = Verdict.KEEP, ()
    alike = Mark(repeat.pk, verdict if repeat.is_conflict else PLAIN.get(verdict, verdict), mark.reason, repeat.diffed)
    if claims and verdict.promotes:
        return replace(alike, claims=claims, basis=mark.basis, as_proposed=mark.as_proposed, is_repeat=True)
    if verdict.promotes and cards_named(shown := _claims(candidate)) != cards_named(_claims(repeat)):
        return replace(alike, claims=shown, as_proposed=True, is_repeat=True)
    return replace(alike, is_repeat=True)


def _claims(candidate: Candidate) -> tuple[Claim, ...]:
    rows = claim_rows.read(ProposedClaim.objects.filter(candidate=candidate))
    return tuple(row.claim for row in rows.get(candidate.pk, ()))


def _comparable(access: Access) -> QuerySet[Candidate]:
    return _whole(candidates.visible(access).filter(state=Candidate.State.PENDING))


def _whole(found: QuerySet[Candidate]) -> QuerySet[Candidate]:
    """Two candidates with a gap may mean two teams, and two reverts two entries."""
    return found.exclude(key="").exclude(diff=Candidate.Diff.NEEDS_INFO).filter(reverts=None)
