"""A member's inbox."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from django.db.models import Q, QuerySet
from django.urls import reverse

from extraction import candidates, feeds, runs
from extraction.candidates import statements
from extraction.models import Candidate
from ontology.access import Access
from ontology.models import Fact, Module, User
from ontology.snapshot import Snapshot
from review.decisions.undoing import reverted_in
from review.models import Notice

Kind = Notice.Kind
_PAGES = {
    Kind.WAITING: "sources",
    Kind.VANISHED: "feeds",
    Kind.FAILING: "feeds",
    Kind.DUE: "due",
    Kind.OUT_OF_VIEW: "inbox",
    Kind.RAISED: "inbox",
    Kind.MARKS_GONE: "queue",
}
_OF_A_RUN = {Kind.CONFLICT: Q(status=Candidate.Status.CONFLICT), Kind.WITHDRAWN: Q(withdraws__isnull=False)}


@dataclass(frozen=True)
class Worded:
    notice: Notice
    about: str
    link: str
    is_done: bool = False


def tell(users: Iterable[User], module: Module, kind: Kind, key: object, **about: Any) -> None:
    rows = [Notice(module=module, user=user, kind=kind, key=f"{kind}:{key}", **about) for user in users]
    Notice.objects.bulk_create(rows, ignore_conflicts=True)


def visible(access: Access) -> QuerySet[Notice]:
    """By today's role and clearance, and today's level of what each is about."""
    found = Notice.objects.filter(
        Q(candidate=None) | Q(candidate__in=candidates.visible(access).values("pk")),
        Q(run=None) | Q(run__in=runs.visible(access).values("pk")),
        Q(fact=None) | Q(fact__sensitivity__lte=access.clearance),
        module=access.module,
        user=access.user,
    )
    return found.filter(Q(feed=None) | Q(feed__sensitivity__lte=access.clearance) if access.stewards else Q(feed=None))


def worded(access: Access, notices: Iterable[Notice]) -> list[Worded]:
    return [_worded(access, notice) for notice in notices]


def _worded(access: Access, notice: Notice) -> Worded:
    slug, candidate, run = access.module.slug, notice.candidate, notice.run
    if notice.kind == Kind.VANISHED and run:
        is_open = feeds.vanished(access).filter(source=run.source_id).exists()
        link = reverse("feeds", args=[slug]) if is_open else run.source.runs.latest("pk").get_absolute_url()
        return Worded(notice, str(run.source.upload), link, not is_open)
    if candidate and notice.kind in _OF_A_RUN:
        return _of_a_run(access, notice, candidate)
    if candidate:
        link = candidate.get_absolute_url() if candidate.is_pending else candidate.run.get_absolute_url()
        return Worded(notice, candidate.statement, link, not candidate.is_pending)
    if notice.fact:
        return _of_a_dispute(access, notice, notice.fact)
    if run and notice.kind not in _PAGES:
        return Worded(notice, str(run.source.upload), run.get_absolute_url())
    return Worded(notice, "", reverse(_PAGES[Kind(notice.kind)], args=[slug]))


def _of_a_run(access: Access, notice: Notice, first: Candidate) -> Worded:
    """It stands for all of its kind from one run that are not someone else's."""
    own = Q(assignee=None) | Q(assignee=access.user)
    found = candidates.visible(access).filter(own, _OF_A_RUN[Kind(notice.kind)], run=first.run_id)
    waiting = list(found.filter(state=Candidate.State.PENDING).order_by("pk"))
    if not waiting:
        return Worded(notice, first.statement, first.run.get_absolute_url(), is_done=True)
    more = f"{len(waiting)} from {first.run.source.upload}, such as: " * (len(waiting) > 1)
    return Worded(notice, f"{more}{waiting[0].statement}", f"{waiting[0].get_absolute_url()}&run={first.run_id}")


def _of_a_dispute(access: Access, notice: Notice, fact: Fact) -> Worded:
    snapshot = access.snapshot()
    claim = next(snapshot.accepted([fact])).claim
    decision = snapshot.decisions().filter(pk=notice.decision_id or 0).first()
    reason = f" The reason: {decision.reason}" if decision and decision.reason else ""
    if notice.kind == Kind.RETIRED and fact.retired and (undone := reverted_in(snapshot, fact.retired)):
        reason += f" Since then, revision {undone} has undone that. If it is still wrong, say so again."
    for successor in snapshot.accepted(_successors(snapshot, fact) if notice.kind == Kind.RETIRED else ()):
        reason += f" In its place: {statements.in_full(successor.claim, access.module.vocabulary)}"
    link = access.module.card_url(claim.subject.id)
    if decision and not snapshot.cards([claim.subject.id]):
        link = reverse("entry", args=[access.module.slug, decision.revision])
    return Worded(notice, f"{statements.in_full(claim, access.module.vocabulary)}{reason}", link)


def _successors(snapshot: Snapshot, fact: Fact) -> QuerySet[Fact]:
    return snapshot.facts([fact.subject_id]).filter(decision=fact.retired_by_id or 0, predicate=fact.predicate)[:3]
