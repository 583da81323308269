"""Invitations, roles and clearances. Every change is on record."""

import datetime
import secrets

from django.db import transaction
from django.utils import timezone

from ontology.access import Access
from ontology.errors import NotAllowed, Refusal
from ontology.models import Event, Invitation, Membership, Module, Role, User
from ontology.sensitivity import Sensitivity
from ontology.storage.digests import secret_digest

INVITATION_DAYS = 7


def usual_clearance(role: Role) -> Sensitivity:
    return Sensitivity.RESTRICTED if role == Role.STEWARD else Sensitivity.INTERNAL


def add_member(
    *, module: Module, user: User, role: Role, clearance: Sensitivity | None = None, by: User | None = None
) -> Membership:
    if clearance is None:
        clearance = usual_clearance(role)
    with transaction.atomic():
        member, _ = Membership.objects.update_or_create(
            module=module, user=user, defaults={"role": role, "clearance": int(clearance)}
        )
        detail = f"{user} is a {role.label.lower()}, cleared for {clearance.word}"
        Event.objects.create(module=module, kind=Event.Kind.MEMBER, user=by, detail=detail)
    return member


def change(access: Access, member: Membership, role: Role, clearance: Sensitivity) -> None:
    _require_standing(access, member, clearance)
    add_member(module=access.module, user=member.user, role=role, clearance=clearance, by=access.user)


def remove(access: Access, member: Membership) -> None:
    _require_standing(access, member, Sensitivity.PUBLIC)
    with transaction.atomic():
        member.delete()
        access.module.tokens.filter(user=member.user).delete()
        Event.objects.create(
            module=access.module,
            kind=Event.Kind.MEMBER,
            user=access.user,
            detail=f"{member.user} is no longer a member",
        )


def invite(access: Access, role: Role, clearance: Sensitivity | None = None) -> str:
    """Returns the link's token, of which only a hash is stored."""
    if clearance is None:
        clearance = min(usual_clearance(role), access.clearance)
    _require_standing(access, None, clearance)
    token, until = secrets.token_urlsafe(24), timezone.now() + datetime.timedelta(INVITATION_DAYS)
    Invitation.objects.create(
        module=access.module,
        inviter=access.member,
        role=role,
        clearance=int(clearance),
        digest=secret_digest(token),
        until=until,
    )
    return token


def invitation(token: str) -> Invitation | None:
    return (
        Invitation.objects.filter(digest=secret_digest(token), until__gt=timezone.now(), inviter__is_active=True)
        .select_related("module")
        .first()
    )


def accept(token: str, user: User) -> Module:
    with transaction.atomic():
        found = invitation(token)
        if found is None or not Invitation.objects.filter(pk=found.pk).delete()[0]:
            raise Refusal("This invitation has been used, withdrawn or has expired. Ask for a new one.")
        if found.module.memberships.filter(user=user).exists() or user.is_superuser:
            raise Refusal(f"You already belong to {found.module}. The link is still good for someone else.")
        add_member(
            module=found.module,
            user=user,
            role=Role(found.role),
            clearance=Sensitivity(found.clearance),
            by=found.inviter,
        )
    return found.module


def _require_standing(access: Access, member: Membership | None, clearance: Sensitivity) -> None:
    access.require(Role.STEWARD, "manage members")
    if max(clearance, member.clearance if member else 0) > access.clearance:
        raise NotAllowed("That clearance is above your own.")
    if member and member.user == access.user:
        raise Refusal("Ask another steward or a site admin to change your own membership.")
    if member:
        # An invitation is no better than its author's standing.
        Invitation.objects.filter(module=access.module, inviter=member.user).delete()
