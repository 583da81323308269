"""Who may give which verdict, and on which version of a candidate."""

from extraction.candidates.diff import Comparison
from extraction.candidates.rediffing import Pending
from extraction.models import Candidate, Run
from ontology.access import Access, access_of
from ontology.errors import NotAllowed, Refusal
from ontology.models import Module, Role, User, Verdict


class Stale(Refusal):
    """The candidate is no longer what the person saw."""


def may_decide(access: Access, candidate: Candidate) -> bool:
    """By the stored diff, for pages and for `all`. The controller goes by the live one."""
    weighty = candidate.is_conflict or candidate.high_risk
    return (access.stewards if weighty else access.reviews) and not is_own_upload(access, candidate)


def is_own_upload(access: Access, candidate: Candidate) -> bool:
    """True only where the module forbids deciding on those."""
    run = candidate.run
    authors = {run.starter_id} if run.kind == Run.Kind.MANUAL else {run.source.uploader_id}
    if run.kind == Run.Kind.AGENT:
        authors.add(run.starter_id)
    return not access.module.decide_own_uploads and access.user is not None and access.user.pk in authors


def check(access: Access, pending: Pending, verdict: Verdict, reason: str, seen: int | None, *, edited: bool) -> None:
    candidate, now = pending.candidate, pending.comparison
    name = f"Candidate {candidate.number}"
    if max(now.level, candidate.sensitivity, candidate.run.source.sensitivity) > access.clearance:
        raise NotAllowed(f"This run has no candidate {candidate.number}.")
    if is_own_upload(access, candidate):
        raise NotAllowed(f"In {access.module}, someone else decides on what you uploaded.")
    if seen is None:
        unchanged = now.basis == candidate.proposed_basis
    else:
        unchanged = now.basis == candidate.basis and candidate.changed <= seen <= access.module.revision
    if not unchanged:
        raise Stale(f"The facts that candidate {candidate.number} would confirm or retire have changed.")
    if now.conflicts or verdict.settles:
        access.require(Role.STEWARD, f"settle a conflict, such as candidate {candidate.number}")
    elif now.high_risk:
        access.require(Role.STEWARD, f"decide a high-risk change, such as candidate {candidate.number}")
    if now.conflicts and not verdict.settles:
        raise Refusal(f"{name} is a conflict. Settle it, with a reason: keep what stands, or replace it.")
    if verdict.settles and not now.conflicts:
        raise Refusal(f"{name} conflicts with nothing now. Accept it or reject it.")
    if verdict.settles and not reason:
        raise Refusal("Give a reason for settling the conflict. It goes in the audit trail.")
    if verdict.promotes and candidate.missing and not edited:
        raise Refusal(f"{name} cannot be accepted while information is missing. {candidate.missing[0]}")


def check_edit(access: Access, edited: Comparison, basis: str = "") -> None:
    """An edit cannot do what the candidate could not: retire a fact unasked, or pass as routine what is not."""
    if edited.level > access.clearance:
        raise NotAllowed("As edited, this needs someone with a higher clearance.")
    if basis and edited.basis != basis:
        raise Stale("The facts that an edited candidate would confirm or retire have changed.")
    if edited.contradicted:
        said = access.module.vocabulary.sentence(edited.contradicted[0].claim)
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
