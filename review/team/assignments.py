"""Gives work to a member, and knows who looks after each team."""

import uuid
from collections.abc import Iterable
from functools import cache

from django.db import transaction
from django.db.models import Q

from extraction.matching import lineage
from extraction.models import Candidate, Run
from ontology.access import Access, operator
from ontology.claims import Ref
from ontology.errors import Refusal
from ontology.models import Module, Role, User
from ontology.snapshot import Snapshot
from review.models import Notice, Question, TeamSteward
from review.team import notices

MOST_STEPS_UP = 8


def able(module: Module, role: Role, level: int) -> list[User]:
    """The members who may do this, or if there are none, the site admins."""
    members = Q(memberships__module=module, memberships__role__gte=role, memberships__clearance__gte=level)
    active = User.objects.filter(is_active=True).order_by("username")
    return list(active.filter(members)) or list(active.filter(is_superuser=True))


def members(access: Access, level: int, role: Role = Role.CONTRIBUTOR) -> list[User]:
    """To whom work at this level can be given."""
    cleared = access.module.memberships.filter(role__gte=role, clearance__gte=level).values("user")
    return list(User.objects.filter(Q(pk__in=cleared) | Q(is_superuser=True), is_active=True).order_by("username"))


def assign(access: Access, work: Run | Candidate | Question, user_id: int | None) -> None:
    access.require(Role.REVIEWER, "assign work")
    about = work.candidate if isinstance(work, Question) else work
    level = about.source.sensitivity if isinstance(about, Run) else about.level
    user = next((member for member in members(access, level) if member.pk == user_id), None)
    if user_id and not user:
        raise Refusal("That member cannot see this, so it cannot be theirs.")
    with transaction.atomic():
        Module.locked(access.module.pk)
        is_new = type(work).objects.filter(pk=work.pk).exclude(assignee=user).update(assignee=user)
        if is_new and user and user != access.user:
            kind = Notice.Kind.QUESTION if isinstance(work, Question) else Notice.Kind.ASSIGNED
            notices.tell(
                [user], access.module, kind, uuid.uuid4(), **{"run" if isinstance(about, Run) else "candidate": about}
            )


def steward_of(snapshot: Snapshot, team: Ref) -> User | None:
    """Named on the team's own card, or on one that was merged into it."""
    rows = lineage.with_merged(snapshot, snapshot.row_ids([team.id]))
    found = TeamSteward.objects.filter(card__in=rows).select_related("user").order_by("pk").last()
    return found.user if found else None


def name_steward(access: Access, team: Ref, user_id: int | None) -> None:
    access.require(Role.STEWARD, "name a team's steward")
    snapshot = access.snapshot()
    user = next((member for member in members(access, 0, Role.STEWARD) if member.pk == user_id), None)
    if user_id and not user:
        raise Refusal("It takes a steward of the module to settle a team's conflicts.")
    with transaction.atomic():
        TeamSteward.objects.filter(card__in=lineage.with_merged(snapshot, snapshot.row_ids([team.id]))).delete()
        if user:
            TeamSteward.objects.create(card=snapshot.rows([team.id]).get(), user=user)


class Stewards:
    """Finds who answers for a card: the steward of its team, of its owner, or of a team that these are part of."""

    def __init__(self, module: Module) -> None:
        self.snapshot, self._found = Snapshot.unrestricted(module), dict[str, list[User]]()
        self.cleared_for = cache(lambda level: members(operator(module), level, Role.STEWARD))
        self.are_named = TeamSteward.objects.filter(card__module=module).exists()

    def of(self, keys: Iterable[str], level: int) -> User | None:
        """One who may see this level, and is still a steward."""
        named = [user for key in keys if self.are_named for user in self._above(key)]
        return next((user for user in named if user in self.cleared_for(level)), None)

    def _above(self, key: str) -> list[User]:
        if key not in self._found:
            self._found[key], card = [], next((card.ref for card in self.snapshot.cards([key])), None)
            for _ in range(MOST_STEPS_UP):
                if card is None:
                    break
                self._found[key] += filter(None, [steward_of(self.snapshot, card)])
                upward = (fact.claim for fact in self.snapshot.standing([card.id], ["owner", "part-of"]))
                card = next((claim.refs[-1] for claim in upward if not claim.negated), None)
        return self._found[key]
