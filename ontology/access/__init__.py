"""Who may see and do what in a module."""

from dataclasses import dataclass

from django.db.models import QuerySet

from ontology.errors import NotAllowed
from ontology.models import Membership, Module, Role, User
from ontology.revisions import revision_named
from ontology.sensitivity import Sensitivity
from ontology.snapshot import Snapshot


@dataclass(frozen=True)
class Access:
    module: Module
    # None for the machine's operator.
    user: User | None
    role: Role
    clearance: Sensitivity
    by_token: bool = False
    # For what arrives by itself, from a folder or a mailbox.
    by_feed: bool = False

    @property
    def member(self) -> User:
        if self.user is None:
            raise NotAllowed("The operator is no member.")
        return self.user

    @property
    def contributes(self) -> bool:
        return self.role >= Role.CONTRIBUTOR

    @property
    def reviews(self) -> bool:
        return self.role >= Role.REVIEWER

    @property
    def stewards(self) -> bool:
        return self.role >= Role.STEWARD

    def require(self, role: Role, to: str) -> None:
        if self.role < role and self.by_token:
            raise NotAllowed(f"It takes a {role.label.lower()} to {to}. This token, or its maker, may not.")
        if self.role < role:
            who = f"{self.user} is a {self.role.label.lower()}" if self.user else "The operator is no member"
            raise NotAllowed(f"It takes a {role.label.lower()} to {to}. {who} in {self.module}.")

    def require_admin(self, to: str) -> None:
        if not self.member.is_superuser:
            raise NotAllowed(f"It takes a site admin to {to}.")

    def snapshot(self, revision: int | None = None) -> Snapshot:
        return Snapshot.of(self.module, self.clearance, revision)

    def as_of(self, when: str | None) -> Snapshot:
        """At a revision, a date or a time as a person wrote it. Without one, the latest."""
        return self.snapshot(revision_named(self.module, when) if when else None)


def access_of(user: User, module: Module) -> Access | None:
    """None for an outsider."""
    if not user.is_active:
        return None
    if user.is_superuser:
        return Access(module, user, Role.STEWARD, Sensitivity.RESTRICTED)
    member = Membership.objects.filter(module=module, user=user).first()
    return Access(module, user, Role(member.role), Sensitivity(member.clearance)) if member else None


def operator(module: Module) -> Access:
    """Whoever runs commands on the machine can read everything and propose, but never decide."""
    return Access(module, None, Role.CONTRIBUTOR, Sensitivity.RESTRICTED)


def modules_of(user: User) -> QuerySet[Module]:
    return Module.objects.all() if user.is_superuser else Module.objects.filter(memberships__user=user)
