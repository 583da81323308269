"""A member's inbox."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from django.db.models import Q, QuerySet
from django.urls import reverse
from django.utils.http import urlencode

from extraction import candidates, runs
from extraction.candidates import statements
from ontology.access import Access
from ontology.models import Module, User
from review.audit import trail
from review.models import Notice

Kind = Notice.Kind
_PAGES = {Kind.WAITING: "sources", Kind.VANISHED: "feeds", Kind.FAILING: "feeds", Kind.DUE: "due"}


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
    slug, snapshot, result = access.module.slug, access.snapshot(), []
    for notice in notices:
        if notice.kind in _PAGES:
            about = str(notice.run.source.upload) if notice.run and notice.kind == Kind.VANISHED else ""
            result.append(Worded(notice, about, reverse(_PAGES[Kind(notice.kind)], args=[slug])))
        elif candidate := notice.candidate:
            link = candidate.get_absolute_url() if candidate.is_pending else candidate.run.get_absolute_url()
            result.append(Worded(notice, candidate.statement, link, not candidate.is_pending))
        elif notice.run:
            result.append(Worded(notice, str(notice.run.source.upload), notice.run.get_absolute_url()))
        elif notice.fact:
            claim = next(snapshot.accepted([notice.fact])).claim
            # The entry has the reviewer's reason.
            entry = trail.entries(snapshot).filter(revision=notice.revision or 0).first()
            link = (
                entry.get_absolute_url()
                if entry
                else f"{reverse('card', args=[slug])}?{urlencode({'id': claim.subject.id})}"
            )
            result.append(Worded(notice, statements.in_full(claim, access.module.vocabulary), link))
    return result
