"""Tells people what they should know, once. It goes by the rows, so a round that is cut off loses nothing."""

import datetime
import zlib
from collections import defaultdict

from django.db import transaction
from django.db.models import Count, F, Max, Q
from django.utils import timezone

from extraction.models import REASON, Arrival, Candidate, Feed, Run
from ontology.access import access_of
from ontology.models import Module, Role, Source, User
from ontology.snapshot import Snapshot
from review.models import Dispute, Notice, TeamSteward
from review.team import assignments, disputes, due, notices, outlets
from review.team.assignments import Stewards

Kind = Notice.Kind
MOST_IN_A_ROUND = 200


def make() -> None:
    _announce_candidates()
    _announce_runs()
    _announce_feeds()
    _announce_raises()
    disputes.report_outcomes()
    outlets.announce_entries()


def remind() -> None:
    """Of due facts, once a week."""
    week = "{}-{}".format(*timezone.localdate().isocalendar())
    for module in Module.objects.all():
        if not due.facts(Snapshot.unrestricted(module)).exists():
            continue
        named = User.objects.filter(pk__in=TeamSteward.objects.filter(card__module=module).values("user"))
        for user in {*assignments.able(module, Role.STEWARD, 0), *named.filter(is_active=True)}:
            access = access_of(user, module)
            is_told = Notice.objects.filter(module=module, user=user, key=f"{Kind.DUE}:{week}").exists()
            if access and not is_told and due.of_a_member(access):
                notices.tell([user], module, Kind.DUE, week)


def _announce_candidates() -> None:
    disputed = Dispute.objects.values("candidate")
    weighty = Q(status=Candidate.Status.CONFLICT) | Q(withdraws__isnull=False) | Q(pk__in=disputed)
    found = Candidate.objects.filter(weighty, state=Candidate.State.PENDING, is_announced=False, shown_below=None)
    by_module = defaultdict(list)
    for candidate in found.select_related("run__module", "run__source").order_by("pk")[:MOST_IN_A_ROUND]:
        by_module[candidate.run.module].append(candidate)
    for module, some in by_module.items():
        stewards = Stewards(module)
        with transaction.atomic():
            Module.locked(module.pk)
            fresh = [one for one in some if found.filter(pk=one.pk).update(is_announced=True)]
            # One notice for all of a kind that a run brings.
            firsts: dict[tuple[User, Kind, int], Candidate] = {}
            for candidate in fresh:
                for user in _answering_for(candidate, stewards):
                    firsts.setdefault((user, _kind_of(candidate), candidate.run_id), candidate)
            for (user, kind, _), candidate in firsts.items():
                notices.tell([user], module, kind, candidate.pk, candidate=candidate)
            outlets.announce_conflicts(module, [one for one in fresh if one.is_conflict])


def _kind_of(candidate: Candidate) -> Kind:
    return Kind.CONFLICT if candidate.is_conflict else Kind.WITHDRAWN if candidate.withdraws else Kind.DISPUTED


def _answering_for(candidate: Candidate, stewards: Stewards) -> list[User]:
    """If it has no owner yet, it goes to its team's steward."""
    run = candidate.run
    level = candidate.level
    cards = [*candidate.conflicts_with, *(ref.id for row in candidate.claims.all()[:5] for ref in row.claim.refs)]
    is_able = candidate.assignee in stewards.cleared_for(level)
    owner = candidate.assignee if is_able else stewards.of(cards, level)
    if owner and not candidate.assignee_id:
        Candidate.objects.filter(pk=candidate.pk).update(assignee=owner)
    if not owner and run.kind == Run.Kind.WITHDRAW:
        # A steward has asked for these, and so taken them on.
        return []
    answering = [owner] if owner else assignments.able(run.module, Role.STEWARD, level)
    # Whoever brought it about has seen it.
    return [user for user in answering if user.pk != run.starter_id]


def _announce_runs() -> None:
    """One notice says that work waits, however many sources come before it is read."""
    ended = Run.objects.filter(is_announced=False).exclude(state__in=Run.ACTIVE)
    for run in ended.select_related("module", "source", "starter").order_by("pk")[:MOST_IN_A_ROUND]:
        starter = access_of(run.starter, run.module) if run.starter else None
        others = run.candidates.filter(state=Candidate.State.PENDING, is_announced=False)
        needs_someone = others.exists() or (not starter and run.state in (Run.State.FAILED, Run.State.HELD))
        with transaction.atomic():
            Module.locked(run.module_id)
            is_first = ended.filter(pk=run.pk).update(is_announced=True)
            if not is_first or not needs_someone or (starter and starter.reviews):
                continue
            # After a day they are told again, so that one who never looks does not silence the chat.
            recent = Notice.objects.filter(module=run.module, created__gt=timezone.now() - datetime.timedelta(1))
            unread = recent.filter(kind=Kind.WAITING, is_read=False)
            is_news, knowing = not unread.exists(), set(unread.values_list("user", flat=True))
            reviewers = assignments.able(run.module, Role.REVIEWER, run.source.sensitivity)
            notices.tell(
                (user for user in reviewers if user.pk not in knowing), run.module, Kind.WAITING, run.pk, run=run
            )
            if is_news:
                outlets.announce_waiting(run)


def _announce_feeds() -> None:
    for feed in Feed.objects.filter(state=Feed.State.FAILED).select_related("module"):
        stewards = assignments.able(feed.module, Role.STEWARD, feed.sensitivity)
        notices.tell(stewards, feed.module, Kind.FAILING, f"{feed.pk}-{timezone.localdate()}", feed=feed)
    vanished = Arrival.objects.filter(state=Arrival.State.VANISHED, source__isnull=False, source__erased=None)
    for arrival in vanished.select_related("feed__module", "source"):
        source, feed = arrival.source, arrival.feed
        # A file that comes back and goes again has another stamp.
        key = f"{arrival.pk}-{zlib.crc32(arrival.stamp.encode())}"
        if source and not Notice.objects.filter(module=feed.module, key=f"{Kind.VANISHED}:{key}").exists():
            stewards = assignments.able(feed.module, Role.STEWARD, source.sensitivity)
            notices.tell(stewards, feed.module, Kind.VANISHED, key, feed=feed, run=source.runs.order_by("pk").last())


def _announce_raises() -> None:
    """Whoever uploaded a source that has risen out of their view would think it lost, and add it again."""
    risen = Source.objects.filter(
        erased=None,
        uploader__is_superuser=False,
        uploader__memberships__module=F("module"),
        uploader__memberships__clearance__lt=F("sensitivity"),
    )
    # A typed reason rises with a hidden fact that it touches, which must not show.
    tallies = risen.exclude(upload__format=REASON).values_list("module", "uploader").annotate(Count("pk"), Max("pk"))
    for module, user, count, latest in list(tallies):
        key = f"{Kind.RAISED}:{count}-{latest}"
        Notice.objects.get_or_create(module_id=module, user_id=user, key=key, defaults={"kind": Kind.RAISED})
