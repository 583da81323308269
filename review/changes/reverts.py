"""Undoes a promotion by a new entry."""

from dataclasses import replace

from django.db import transaction
from django.utils import timezone

from extraction import candidates
from extraction.candidates import storing
from extraction.candidates.assessment import CHUNK
from extraction.models import Candidate, ProposedClaim, Run
from ontology import syncs
from ontology.access import Access
from ontology.errors import Refusal
from ontology.models import Action, Channel, Entry, Module, Role, Verdict
from ontology.snapshot import Snapshot
from ontology.storage import bulk
from ontology.storage.chunks import Progress, unreported
from review import controller
from review.changes import by_hand
from review.changes.revert_previews import Revert, preview, refuse_if_reverted
from review.decisions import authority
from review.decisions.marks import Mark

OUTDATED = (
    "A steward has asked to revert an earlier export, with which this one was compared. Once that is done, this one "
    "lacks what that one added or removed, and its counts are out of date. Map the file again for all of it."
)


def check(access: Access, reason: str) -> None:
    access.require(Role.STEWARD, "revert a promotion")
    by_hand.require_reason(reason)


def propose(access: Access, entry: Entry, reason: str, shown: str = "") -> Candidate:
    """`shown` is the digest of the preview that the person saw."""
    check(access, reason)
    revert = preview(access, entry)
    if shown and shown != revert.digest:
        raise authority.Stale("The cards have changed since you opened this page. Look at what it would do now.")
    with transaction.atomic():
        run = by_hand.run_for(access, reason, revert.level)
        return show(access, entry, store(run, revert, reason))


def store(run: Run, revert: Revert, reason: str) -> Candidate:
    """Nobody sees it yet, and a large one is written in short transactions. It replaces what a cut-off try left."""
    clear(run)
    revision = revert.entry.revision
    proposal = by_hand.proposal_of(run, by_hand.citing(reason, revert.claims), f"Revert revision {revision}.")
    proposal.reverts, proposal.is_batch = revision, len(revert.claims) > CHUNK
    storing.store(run, [proposal], Snapshot.unrestricted(Module.latest(run.module_id)), hidden=True)
    return run.candidates.get()


def clear(run: Run) -> None:
    bulk.delete(ProposedClaim.objects.filter(candidate__run=run))
    run.candidates.all().delete()


def show(access: Access, entry: Entry, candidate: Candidate) -> Candidate:
    """It belongs in a transaction."""
    module = Module.locked(access.module.pk)
    if module.writer_until and module.writer_until > timezone.now():
        raise module.busy()
    access = replace(access, module=module)
    refuse_if_reverted(access, entry)
    earlier = list(candidates.visible(access).filter(reverts=entry.revision).values_list("pk", flat=True))
    Candidate.objects.filter(pk__in=earlier, state=Candidate.State.PENDING).update(state=Candidate.State.SUPERSEDED)
    unfinished = Candidate.objects.filter(pk=candidate.pk, state=Candidate.State.UNFINISHED)
    if candidate.contradicts or not unfinished.update(state=Candidate.State.PENDING):
        raise Refusal("A later change stands in the way. Look at the cards' history.")
    candidate.state = Candidate.State.PENDING
    decided = access.snapshot().decisions().filter(revision=entry.revision).values_list("run", "number")
    compared = syncs.note_revert(access.module, decided, candidate.run_id)
    for batch in Candidate.objects.filter(run__in=compared, is_batch=True, state=Candidate.State.PENDING):
        Candidate.objects.filter(pk=batch.pk).update(flagged=True, notes=list(dict.fromkeys([OUTDATED, *batch.notes])))
    return candidate


def conclude(access: Access, candidate: Candidate, reason: str, progress: Progress = unreported) -> Entry | Candidate:
    """Where stewards may not decide on their own proposals, it waits for another."""
    if authority.is_own_upload(access, candidate):
        return candidate
    marks = [Mark(candidate.pk, Verdict.ACCEPT, reason)]
    entry = controller.decide(
        module=access.module,
        user=access.member,
        marks=marks,
        channel=Channel.WEB,
        action=Action.REVERT,
        progress=progress,
    )
    return entry or candidate
