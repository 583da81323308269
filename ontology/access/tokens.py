"""Tokens for scripts and agents. A token reads, and perhaps proposes. It never decides."""

import datetime
import secrets

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from ontology.access import Access, access_of
from ontology.errors import NotAllowed
from ontology.jobs import broker
from ontology.models import Event, Role, Token
from ontology.sensitivity import Sensitivity
from ontology.storage.digests import secret_digest

PREFIX = "fdk_"


def create(access: Access, *, name: str, proposes: bool, clearance: Sensitivity, days: int | None = None) -> str:
    """Returns the secret, of which only a hash is stored."""
    if proposes:
        access.require(Role.CONTRIBUTOR, "make a token that proposes")
    if clearance > access.clearance:
        raise NotAllowed("That clearance is above your own.")
    secret = PREFIX + secrets.token_urlsafe(32)
    with transaction.atomic():
        token = Token.objects.create(
            module=access.module,
            user=access.member,
            name=name,
            digest=secret_digest(secret),
            proposes=proposes,
            clearance=int(clearance),
            until=timezone.now() + datetime.timedelta(days) if days else None,
        )
        _record(access, f"made token {token.pk}, which {token.scope}, up to {clearance.word}")
    return secret


def visible(access: Access) -> QuerySet[Token]:
    """Members look after their own tokens, and stewards after everyone's."""
    tokens = access.module.tokens.select_related("user").order_by("-pk")
    return tokens if access.stewards else tokens.filter(user=access.member)


def revoke(access: Access, pk: int) -> bool:
    with transaction.atomic():
        if found := visible(access).filter(pk=pk).delete()[0]:
            _record(access, f"revoked token {pk}")
    return bool(found)


def access_by(secret: str) -> Access | None:
    """No more than its maker may do today. None for a token that is unknown, revoked or out of date."""
    now = timezone.now()
    found = Token.objects.filter(Q(until=None) | Q(until__gt=now), digest=secret_digest(secret))
    token = found.select_related("user", "module").first()
    if token is None or (maker := access_of(token.user, token.module)) is None:
        return None
    if token.used is None or now - token.used > datetime.timedelta(minutes=10):
        # A worker notes it, so that a request that only reads never waits for SQLite's one write lock.
        broker.send("factdesk.tasks.note_token_use", token.pk)
    role = min(maker.role, Role.CONTRIBUTOR if token.proposes else Role.VIEWER)
    return Access(token.module, token.user, role, min(maker.clearance, Sensitivity(token.clearance)), by_token=True)


def note_use(pk: int) -> None:
    Token.objects.filter(pk=pk).update(used=timezone.now())


def _record(access: Access, what: str) -> None:
    Event.objects.create(module=access.module, kind=Event.Kind.TOKEN, user=access.user, detail=what)
