"""Undoes a promotion by a new entry."""

from django.db import transaction
from django.db.models import Q

from extraction.models import Candidate
from ontology import syncs
from ontology.access import Access
from ontology.errors import Refusal
from ontology.models import Action, Channel, Entry, Role, Verdict
from ontology.snapshot import Snapshot
from ontology.vocabulary import IDENTITY
from review import controller
from review.changes import by_hand
from review.decisions import authority
from review.decisions.marks import Mark


def check(access: Access, reason: str) -> None:
    access.require(Role.STEWARD, "revert a promotion")
    by_hand.require_reason(reason)


def propose(access: Access, entry: Entry, reason: str) -> Candidate:
    check(access, reason)
    snapshot, before = access.snapshot(), access.snapshot(entry.revision - 1)
    added = snapshot.facts().filter(added=entry.revision)
    retired = list(before.accepted(before.facts().filter(retired=entry.revision).order_by("pk")))
    # A card that later facts mention keeps the name that it was given here.
    others = Snapshot.unrestricted(access.module).facts().exclude(added=entry.revision).exclude(predicate__in=IDENTITY)
    in_use = Q(subject__in=others.values("subject")) | Q(subject__in=others.exclude(object=None).values("object"))
    renamed = Q(subject__in=[each.fact.subject_id for each in retired if each.claim.predicate in IDENTITY])
    undone = snapshot.accepted(added.exclude(Q(predicate__in=IDENTITY) & in_use & ~renamed).order_by("pk"))
    claims = [*(each.claim.retracted() for each in undone), *(by_hand.carrying(each.claim, each) for each in retired)]
    if not claims:
        raise Refusal("Nothing that this entry added still stands, and it retired nothing.")
    with transaction.atomic():
        candidate = by_hand.propose(access, claims, reason, f"Revert revision {entry.revision}.")
        if candidate.is_conflict or candidate.diff == Candidate.Diff.CONFIRMS:
            raise Refusal("A later change stands in the way, or has already undone it. Look at the cards' history.")
        decided = snapshot.decisions().filter(revision=entry.revision).values_list("run", "number")
        syncs.note_revert(access.module, decided, candidate.run_id)
    return candidate


def conclude(access: Access, candidate: Candidate, reason: str) -> Entry | Candidate:
    """Where stewards may not decide on their own proposals, it waits for another."""
    if authority.is_own_upload(access, candidate):
        return candidate
    marks = [Mark(candidate.pk, Verdict.ACCEPT, reason)]
    entry = controller.decide(
        module=access.module, user=access.member, marks=marks, channel=Channel.WEB, action=Action.REVERT
    )
    return entry or candidate
