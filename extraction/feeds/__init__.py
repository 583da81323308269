"""Sources that arrive by themselves. A look can be cut off anywhere: the next one takes what is missing, once."""

import datetime

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from extraction import runs
from extraction.candidates import storing, withdrawals
from extraction.feeds import folders, mailboxes
from extraction.models import Arrival, Feed, Run
from ontology import jobs
from ontology.access import Access, secrets
from ontology.claims import Json
from ontology.errors import Refusal
from ontology.jobs.leases import Lease
from ontology.models import Event, Module, Role
from ontology.snapshot import Snapshot

# A file that has just come is looked at again soon, to see whether it is whole.
USUALLY, SOON = (datetime.timedelta(seconds=settings.LEASE_SECONDS * times) for times in (4 / 3, 1 / 9))


def add(access: Access, kind: str, given: Json, level: int, password: str = "") -> Feed:
    require_admin(access)
    if kind == Feed.Kind.FOLDER:
        given = {"path": str(folders.checked(given["path"]))}
    if access.module.feeds.filter(kind=kind, settings=given).exists():
        raise Refusal("This module has that already.")
    with transaction.atomic():
        fields = {"kind": kind, "settings": given, "sensitivity": int(level), "state": Feed.State.DONE}
        feed = access.module.feeds.create(**fields, next_look=timezone.now())
        if password:
            secrets.keep(mailboxes.password_name(feed), password)
        _record(access, f"A {kind} is watched, number {feed.pk}")
        look_now(feed)
    return feed


def remove(access: Access, feed: Feed) -> None:
    """Its sources stay."""
    require_admin(access)
    with transaction.atomic():
        _record(access, f"The {feed.kind} number {feed.pk} is no longer watched")
        secrets.forget(mailboxes.password_name(feed))
        feed.delete()


def look_now(feed: Feed) -> None:
    idle = Feed.objects.filter(pk=feed.pk).exclude(state__in=Feed.ACTIVE)
    if idle.update(state=Feed.State.QUEUED, attempts=0, due=jobs.resend_time(), next_look=timezone.now() + USUALLY):
        jobs.send(feed)


def sweep() -> None:
    jobs.sweep(Feed)
    for feed in Feed.objects.filter(next_look__lte=timezone.now()):
        look_now(feed)


def look(lease: Lease) -> None:
    feed = Feed.objects.select_related("module").get(pk=lease.pk)
    has_more = (folders if feed.kind == Feed.Kind.FOLDER else mailboxes).look(feed, lease)
    lease.end(Feed.State.DONE, error="", next_look=timezone.now() + (SOON if has_more else USUALLY))


def vanished(access: Access) -> QuerySet[Arrival]:
    found = Arrival.objects.filter(feed__module=access.module, state=Arrival.State.VANISHED, source__erased=None)
    return found.filter(source__sensitivity__lte=access.clearance).select_related("source__upload").order_by("pk")


def answer(access: Access, arrival: Arrival, *, withdraws: bool) -> Run | None:
    """A file that is gone may only have been tidied away. Even if it was meant, each fact is retired by a person."""
    access.require(Role.STEWARD, "say what a vanished file means")
    with transaction.atomic():
        snapshot = Snapshot.unrestricted(Module.locked(access.module.pk))
        is_first = vanished(access).filter(pk=arrival.pk).update(state=Arrival.State.ANSWERED)
        if not (is_first and withdraws and arrival.source):
            return None
        run = runs.record(access, arrival.source, Run.Kind.WITHDRAW)
        storing.store(run, withdrawals.on_removal(run, snapshot), snapshot)
    return run


def require_admin(access: Access) -> None:
    access.require_admin("set up a folder or a mailbox, since the server then reads it")


def _record(access: Access, detail: str) -> None:
    Event.objects.create(module=access.module, kind=Event.Kind.SETTINGS, user=access.user, detail=detail)
