"""The pending candidates of all a module's runs, highest impact first. Repeats of one claim are one item."""

import re
from collections.abc import Sequence

from django.db.models import Count, Q, QuerySet

from extraction.candidates import visible
from extraction.models import Candidate, ProposedClaim, Run
from extraction.sources import versions
from ontology.access import Access
from ontology.claims import HIGH
from ontology.models import Source
from ontology.snapshot import Accepted
from review.decisions import repeats
from review.models import Question

MOST_DISPUTING = 100
_NOT_PLAIN = Q(diff__in=(Candidate.Diff.NEEDS_INFO, Candidate.Diff.WITHDRAWN))
FILTERS = {
    "conflicts": ("Conflicts", Q(status=Candidate.Status.CONFLICT)),
    "new": ("New", Q(diff__in=("new", "patch"), status=Candidate.Status.CANDIDATE)),
    "high": ("High confidence", Q(confidence__gte=HIGH, status=Candidate.Status.CANDIDATE) & ~_NOT_PLAIN),
    "confirms": ("Confirmations", Q(diff=Candidate.Diff.CONFIRMS)),
    "withdrawn": ("No longer said", Q(diff=Candidate.Diff.WITHDRAWN)),
    "hypotheses": ("Hypotheses", Q(status=Candidate.Status.HYPOTHESIS)),
    "needs-info": ("Need info", Q(diff=Candidate.Diff.NEEDS_INFO)),
    "asked": ("Questions", Q(pk__in=Question.objects.values("candidate"))),
}


def filters(access: Access) -> dict[str, tuple[str, Q]]:
    """What is assigned to a member by itself, with its run, or by a question about it."""
    asked = Question.objects.filter(assignee=access.user, answerer=None).values("candidate")
    own_runs = Run.objects.filter(module=access.module, assignee=access.user).values("pk")
    own = {"mine": ("Mine", Q(assignee=access.user) | Q(assignee=None, run__in=own_runs) | Q(pk__in=asked))}
    if access.reviews and not access.stewards:
        own["for-a-reviewer"] = "Needs no steward", ~Candidate.TAKES_A_STEWARD
    return own | FILTERS


def pending(access: Access) -> QuerySet[Candidate]:
    return visible(access).filter(state=Candidate.State.PENDING)


def listed(
    access: Access,
    *,
    search: str = "",
    run: int | None = None,
    source: int | None = None,
    collection: int | None = None,
) -> QuerySet[Candidate]:
    found = pending(access).filter(run=run) if run else pending(access)
    found = found.filter(run__source__upload__collection=collection) if collection else found
    found = found.filter(run__source__in=versions.every(Source(pk=source))) if source else found
    found = repeats.without_repeats(found)
    for word in search.split()[:8]:
        # SQLite's own comparison knows the case of ASCII letters only.
        found = found.filter(Q(statement__icontains=word) if word.isascii() else Q(statement__iregex=re.escape(word)))
    return found.order_by("impact", "pk")


def contradicting(access: Access, candidate: Candidate) -> QuerySet[Candidate]:
    """Pending candidates of other runs that give the same card another value. Their status is left as it is."""
    others = pending(access).filter(slot=candidate.slot).exclude(slot="").exclude(run=candidate.run_id)
    return others.exclude(key=candidate.key).select_related("run__source__upload").order_by("pk")


def waiting(found: QuerySet[Candidate]) -> dict[str, int]:
    pending = found.filter(state=Candidate.State.PENDING)
    return pending.aggregate(pending=Count("pk"), conflicts=Count("pk", filter=Q(status=Candidate.Status.CONFLICT)))


def disputing(access: Access, facts: Sequence[Accepted]) -> list[Candidate]:
    """The pending candidates that would replace or retire one of these facts."""
    keys = {fact.fact.pk for fact in facts}
    about = ProposedClaim.objects.filter(subject__in={fact.claim.subject.id for fact in facts}).values("candidate")
    found = pending(access).filter(Q(status=Candidate.Status.CONFLICT) | Q(withdraws__in=keys), pk__in=about)
    return [each for each in found[:MOST_DISPUTING] if each.withdraws or not keys.isdisjoint(each.contradicts)]
