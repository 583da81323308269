"""Any member can say that a fact is wrong. It becomes a proposal to retire it, and they hear what came of it."""

from dataclasses import replace

from django.db import transaction
from django.db.models import Q

from extraction.models import Candidate
from ontology.access import Access, access_of
from ontology.errors import Refusal
from ontology.models import Evidence, Fact, Module, Role
from ontology.snapshot import Accepted
from review.changes import by_hand
from review.models import Dispute, Notice
from review.team import notices

MOST_OPEN = 50


def raise_one(access: Access, fact: Accepted, reason: str) -> None:
    own = Dispute.objects.filter(user=access.member, fact__module=access.module)
    with transaction.atomic():
        Module.locked(access.module.pk)
        if own.filter(fact=fact.fact).exists():
            raise Refusal("You have said so already. You will hear the outcome in your inbox.")
        if own.count() >= MOST_OPEN:
            raise Refusal(f"You have {MOST_OPEN} such reports waiting. Ask a steward to look at those first.")
        # This one proposal is open to a viewer too.
        candidate = by_hand.retire(replace(access, role=max(access.role, Role.CONTRIBUTOR)), fact, reason)
        note = (
            f"{access.member} says that this is wrong. Accept to retire it, reject to keep it, or edit to correct it."
        )
        Candidate.objects.filter(pk=candidate.pk).update(notes=[note, *candidate.notes])
        Dispute.objects.create(fact=fact.fact, user=access.member, candidate=candidate)


def report_outcomes() -> None:
    waiting = Dispute.objects.filter(candidate__state=Candidate.State.PENDING, fact__retired=None)
    for dispute in Dispute.objects.exclude(pk__in=waiting).select_related("fact__module", "user", "candidate"):
        fact, candidate = dispute.fact, dispute.candidate
        if fact.retired and fact.retired > fact.module.revision:
            # A large promotion is still being written.
            continue
        if heir := _carried_on_as(fact):
            Dispute.objects.filter(fact=heir, user=dispute.user).delete()
            Dispute.objects.filter(pk=dispute.pk).update(fact=heir)
            continue
        kind = Notice.Kind.RETIRED if fact.retired else Notice.Kind.KEPT
        decision = fact.retired_by_id or (candidate.decision_id if candidate else None)
        with transaction.atomic():
            Module.locked(fact.module_id)
            # The fact was corrected by another change.
            Candidate.objects.filter(pk=dispute.candidate_id or 0, state=Candidate.State.PENDING).update(
                state=Candidate.State.SUPERSEDED
            )
            if (access := access_of(dispute.user, fact.module)) and fact.sensitivity > access.clearance:
                notices.tell([dispute.user], fact.module, Notice.Kind.OUT_OF_VIEW, dispute.pk)
            else:
                notices.tell([dispute.user], fact.module, kind, dispute.pk, fact=fact, decision_id=decision)
            dispute.delete()


def _carried_on_as(fact: Fact) -> int | None:
    """A merge retires a fact, and says it again of the card that stays. Its revert does so of the one that returns."""
    moved = Q(parent__in=fact.evidence.values("pk"))
    moved_back = Q(parent__in=fact.evidence.values("parent"), fact__value=fact.value, fact__contexts=fact.contexts)
    inherited = Evidence.objects.filter(moved | moved_back, decision=fact.retired_by_id or 0)
    return inherited.filter(fact__predicate=fact.predicate).values_list("fact", flat=True).first()
