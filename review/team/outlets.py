"""Webhooks and chats. What goes out is queued as a row, and tried until it arrives."""

import base64
import datetime
import hmac
import json
import logging
import secrets as random
from collections.abc import Sequence
from urllib.parse import urlsplit

import requests
from django.conf import settings
from django.db import transaction
from django.db.models import F
from django.urls import reverse
from django.utils import timezone

from extraction.candidates.statements import counted
from extraction.models import Candidate, Run
from ontology import jobs
from ontology.access import Access, secrets
from ontology.claims import Json
from ontology.errors import Refusal
from ontology.jobs.leases import Lease
from ontology.models import Event, Module
from ontology.sensitivity import Sensitivity
from ontology.snapshot import Snapshot
from ontology.vocabulary import IDENTITY
from review.models import Delivery, Notice, Outlet

TIMEOUT_SECONDS, KEPT_DAYS = 15, 30
# The pauses between tries, as Standard Webhooks suggests them: a day and more in all.
PAUSES = [datetime.timedelta(seconds=seconds) for seconds in (5, 300, 1800, 7200, 18_000, 36_000, 50_400)]


def add(access: Access, kind: str, address: str, ceiling: int) -> str:
    """Returns a webhook's signing secret, which is not shown again."""
    require_admin(access)
    label = _host_of(address) if kind == Outlet.Kind.WEBHOOK else _service_of(address)
    signing = f"whsec_{base64.b64encode(random.token_bytes(32)).decode()}" if kind == Outlet.Kind.WEBHOOK else ""
    with transaction.atomic():
        module = Module.locked(access.module.pk)
        outlet = module.outlets.create(kind=kind, label=label[:200], ceiling=int(ceiling), revision=module.revision)
        secrets.keep(_secret_name(outlet), json.dumps({"address": address, "signing": signing}))
        Event.objects.create(module=module, kind=Event.Kind.SETTINGS, user=access.user, detail=f"Added: {outlet}")
    return signing


def remove(access: Access, outlet: Outlet) -> None:
    require_admin(access)
    with transaction.atomic():
        Event.objects.create(
            module=access.module, kind=Event.Kind.SETTINGS, user=access.user, detail=f"Removed: {outlet}"
        )
        secrets.forget(_secret_name(outlet))
        outlet.delete()


def require_admin(access: Access) -> None:
    access.require_admin("set an address that the server will call")


def announce_entries() -> None:
    for outlet in Outlet.objects.filter(kind=Outlet.Kind.WEBHOOK, revision__lt=F("module__revision")):
        snapshot = Snapshot.of(outlet.module, Sensitivity(outlet.ceiling))
        entries = outlet.module.entries.filter(revision__range=(outlet.revision + 1, snapshot.revision))
        for entry in entries.order_by("revision"):
            stated = snapshot.history().exclude(predicate__in=IDENTITY)
            counts = {name: stated.filter(**{name: entry.revision}).count() for name in ("added", "retired")}
            is_told = any(counts.values()) or snapshot.evidence().filter(decision__revision=entry.revision).exists()
            with transaction.atomic():
                is_next = Outlet.objects.filter(pk=outlet.pk, revision=entry.revision - 1).update(
                    revision=entry.revision
                )
                if is_next and is_told:
                    queue(outlet, "promotion", {"revision": entry.revision, "facts": counts}, entry.get_absolute_url())


def announce_conflicts(module: Module, conflicts: Sequence[Candidate]) -> None:
    for outlet in module.outlets.all() if conflicts else ():
        shown = [one for one in conflicts if one.level <= outlet.ceiling]
        for candidate in shown if outlet.kind == Outlet.Kind.WEBHOOK else ():
            data = {"run": str(candidate.run_id), "number": candidate.number}
            queue(outlet, "conflict", data, candidate.get_absolute_url())
        if shown and outlet.kind == Outlet.Kind.CHAT:
            text, path = f"{counted(len(shown), 'new conflict')} to settle.", reverse("queue", args=[module.slug])
            queue(outlet, "conflict", {"text": text}, f"{path}?show=conflicts")


def announce_waiting(run: Run) -> None:
    for outlet in run.module.outlets.filter(kind=Outlet.Kind.CHAT, ceiling__gte=run.source.sensitivity):
        queue(outlet, "waiting", {"text": f"{Notice.Kind.WAITING.label}."}, reverse("sources", args=[run.module.slug]))


def queue(outlet: Outlet, kind: str, data: Json, path: str) -> None:
    data = {"module": outlet.module.slug, **data, "url": f"{settings.PUBLIC_URL}{path}"}
    payload = {"type": kind, "timestamp": timezone.now().isoformat(), "data": data}
    jobs.send(Delivery.objects.create(outlet=outlet, payload=payload, due=jobs.resend_time()))


def deliver(lease: Lease) -> None:
    delivery = Delivery.objects.select_related("outlet__module").get(pk=lease.pk)
    if not (kept := secrets.recall(_secret_name(delivery.outlet))):
        raise Refusal("Its address is not stored, as after a restore. Remove it, and add it again.")
    send = _post if delivery.outlet.kind == Outlet.Kind.WEBHOOK else _chat
    failure, tries = send(delivery, json.loads(kept)), delivery.tries + 1
    if not failure or tries > len(PAUSES):
        lease.end(Delivery.State.FAILED if failure else Delivery.State.DONE, error=failure, tries=tries)
    else:
        # The sweeper sends it again when it is due.
        later = timezone.now() + PAUSES[tries - 1]
        lease.update(state=Delivery.State.QUEUED, worker=None, attempts=0, due=later, error=failure, tries=tries)


def forget_old_deliveries() -> None:
    Delivery.objects.filter(finished__lt=timezone.now() - datetime.timedelta(KEPT_DAYS)).delete()


def _post(delivery: Delivery, kept: Json) -> str:
    """What went wrong, if anything did. The receiver's own words are not kept."""
    name, now, body = f"msg_{delivery.uid.hex}", str(int(timezone.now().timestamp())), json.dumps(delivery.payload)
    key = base64.b64decode(kept["signing"].removeprefix("whsec_"))
    signature = base64.b64encode(hmac.digest(key, f"{name}.{now}.{body}".encode(), "sha256")).decode()
    headers = {"webhook-id": name, "webhook-timestamp": now, "webhook-signature": f"v1,{signature}"}
    headers["Content-Type"] = "application/json"
    try:
        with requests.post(
            kept["address"], body, headers=headers, timeout=TIMEOUT_SECONDS, allow_redirects=False, stream=True
        ) as reply:
            return "" if 200 <= reply.status_code < 300 else f"It answered with HTTP {reply.status_code}."
    except requests.RequestException:
        return "It could not be reached, or did not answer in time."


def _chat(delivery: Delivery, kept: Json) -> str:
    import apprise  # It loads a hundred services.

    # Its messages can hold the address, and with it a token.
    logging.getLogger("apprise").propagate = False
    data = delivery.payload["data"]
    is_sent = apprise.Apprise(kept["address"]).notify(f"{data['text']} {data['url']}", f"Factdesk: {data['module']}")
    return "" if is_sent else "The chat service refused it, or could not be reached."


def _host_of(address: str) -> str:
    try:
        parts = urlsplit(address)
        if parts.scheme in ("http", "https") and parts.hostname and parts.port != 0:
            return parts.netloc.rpartition("@")[2]
    except ValueError:
        pass
    raise Refusal("Give an address that starts with https:// or http://.")


def _service_of(address: str) -> str:
    import apprise

    logging.getLogger("apprise").propagate = False
    if not (service := apprise.Apprise.instantiate(address)):
        raise Refusal(
            "Apprise does not know that address. It looks like slack://… or discord://…, as its manual lists."
        )
    return str(service.service_name)


def _secret_name(outlet: Outlet) -> str:
    return f"outlet:{outlet.pk}"
