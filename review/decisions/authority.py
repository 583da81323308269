"""Who may give which verdict, and on which version of a candidate."""

from collections.abc import Collection

from django.utils.text import capfirst

from extraction.candidates.diff import Comparison
from extraction.candidates.rediffing import Pending
from extraction.models import Candidate, Run
from ontology.access import Access, access_of
from ontology.claims import read_alike
from ontology.errors import NotAllowed, Refusal
from ontology.models import Module, Role, User
from ontology.snapshot import Standing
from review.decisions.marks import Mark


class Stale(Refusal):
    """The candidate is no longer what the person saw."""


def may_decide(access: Access, candidate: Candidate) -> bool:
    """By the stored diff, for pages and for `all`. The controller goes by the live one."""
    return (
        (access.stewards if candidate.takes_a_steward else access.reviews)
        and not is_own_upload(access, candidate)
        and not candidate.is_receipt
    )


def is_own_upload(access: Access, candidate: Candidate) -> bool:
    """True only where the module forbids deciding on those."""
    run = candidate.run
    authors = {run.starter_id} if run.kind == Run.Kind.MANUAL else {run.source.uploader_id}
    if run.kind == Run.Kind.AGENT:
        authors.add(run.starter_id)
    return not access.module.decide_own_uploads and access.user is not None and access.user.pk in authors


def check(access: Access, pending: Pending, mark: Mark, name: str) -> None:
    candidate, now, verdict = pending.candidate, pending.comparison, mark.verdict
    if max(now.level, candidate.level) > access.clearance:
        raise NotAllowed(f"This run has no candidate {candidate.number}.")
    if is_own_upload(access, candidate):
        raise NotAllowed(f"In {access.module}, someone else decides on what you uploaded.")
    if mark.seen is None:
        unchanged = now.basis == candidate.proposed_basis
    else:
        unchanged = now.basis == candidate.basis and candidate.changed <= mark.seen <= access.module.revision
        unchanged &= candidate.is_batch or read_alike((row.claim for row in pending.rows), now.claims)
    if not unchanged:
        raise Stale(f"The facts or cards that {name} bears on have changed.")
    if now.conflicts or verdict.settles:
        access.require(Role.STEWARD, f"settle a conflict, such as {name}")
    elif now.high_risk or candidate.reverts:
        access.require(Role.STEWARD, f"decide a high-risk change, such as {name}")
    # An edit can show that the words were misread, and that there is no conflict.
    is_edited = bool(mark.claims) and not mark.as_proposed
    if now.conflicts and not verdict.settles and not (is_edited and verdict.promotes):
        raise Refusal(f"{capfirst(name)} is a conflict. Settle it, with a reason: keep what stands, or replace it.")
    if verdict.settles and not now.conflicts and not is_edited:
        raise Refusal(f"{capfirst(name)} conflicts with nothing now. Accept it or reject it.")
    if verdict.settles and not mark.reason.strip():
        raise Refusal("Give a reason for settling the conflict. It goes in the audit trail.")
    if verdict.promotes and candidate.missing and not is_edited:
        raise Refusal(f"{capfirst(name)} cannot be accepted while information is missing. {candidate.missing[0]}")


def check_edit(access: Access, edited: Comparison, retiring: Collection[Standing] = ()) -> None:
    """An edit cannot do what the candidate could not: retire a fact unasked, or pass as routine what is not."""
    if edited.level > access.clearance:
        raise NotAllowed("As edited, this needs someone with a higher clearance.")
    for fact in edited.contradicted:
        if fact not in retiring:
            said = access.module.vocabulary.sentence(fact.claim)
            raise Refusal(f"As edited, this contradicts “{said}” Propose that change from the card's page.")
    if edited.high_risk:
        access.require(Role.STEWARD, "decide a high-risk change")


def member(user: User, module: Module) -> Access:
    # Read afresh: the role may have been taken away since the person signed in.
    access = access_of(User.objects.get(pk=user.pk), module)
    if access is None:
        raise NotAllowed(f"{user} is not a member of {module}.")
    return access


def reviewer(user: User, module: Module) -> Access:
    access = member(user, module)
    access.require(Role.REVIEWER, "decide")
    return access
