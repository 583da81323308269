"""Changes that a person proposes by hand. Each becomes a candidate, and goes through the same gate as any other."""

import hashlib
from collections.abc import Collection, Sequence
from dataclasses import replace

from django.db import transaction

from extraction import candidates, runs
from extraction.candidates import storing
from extraction.candidates.proposals import Cited, Proposal, add_hints
from extraction.matching.catalog import Catalog
from extraction.models import REASON, Candidate, Run, StoredSegment, Upload
from extraction.segments import Segment
from extraction.sources import uploads
from ontology import logic
from ontology.access import Access
from ontology.claims import Claim, Pointer, Ref
from ontology.errors import Refusal
from ontology.models import Module, Role, Source
from ontology.sensitivity import Sensitivity
from ontology.snapshot import Accepted, Snapshot
from ontology.vocabulary import Vocabulary
from review.changes import typed
from review.decisions import plan, reasons


def from_source(
    access: Access, source: Source, pointer: Pointer, claim: Claim, chosen: Collection[Ref] = ()
) -> Candidate:
    """A fact that the extractor missed, with the selected words as its evidence."""
    claims = typed.linked(access, [claim], chosen)
    level_of(access, claims)
    with transaction.atomic():
        return _store(access, _run_on(access, source), [Cited(linked, (pointer,)) for linked in claims])


def add(access: Access, claim: Claim, reason: str, chosen: Collection[Ref] = ()) -> Candidate:
    claims = typed.linked(access, [claim], chosen)
    return propose(access, claims, reason, level_of(access, claims))


def correct(access: Access, fact: Accepted, claim: Claim, reason: str, chosen: Collection[Ref] = ()) -> Candidate:
    old = fact.claim
    (new,) = typed.linked(access, [claim], chosen)
    if new == old:
        raise Refusal("That is what the card says already. Change something, or go back to the card.")
    if restates(new, old, access.module.vocabulary):
        new = replace(new, carries=fact.fact.pk)
    claims = typed.retitled([old.retracted(), new])
    return propose(access, claims, reason, level_of(access, claims))


def restates(new: Claim, old: Claim, vocabulary: Vocabulary) -> bool:
    """Whether only the wording, scope or certainty changes, so that the old fact's quotes speak for the new one."""
    return logic.slot(new, vocabulary) == logic.slot(old, vocabulary) and logic.implies(replace(old, contexts=()), new)


def retire(access: Access, fact: Accepted, reason: str) -> Candidate:
    claims = [fact.claim.retracted()]
    return propose(access, claims, reason, level_of(access, claims))


def level_of(access: Access, claims: Sequence[Claim], *, is_whole: bool = False) -> int:
    """That of all which the change touches. It refuses a change that nobody could accept."""
    comparison = typed.check(access, claims)
    plan.tried(comparison, access.snapshot(), access.clearance, comparison.level, is_whole=is_whole)
    return comparison.level


def require_reason(reason: str) -> None:
    reasons.require_text(reason, "Give a reason. It is the evidence for the change.")


def propose(
    access: Access,
    claims: Sequence[Claim],
    reason: str,
    level: int,
    *,
    headline: str = "",
    notes: Sequence[str] = (),
) -> Candidate:
    """The author's reason is the source, and the evidence."""
    with transaction.atomic():
        return _store(access, run_for(access, reason, level), citing(reason, claims), headline, notes)


def run_for(access: Access, reason: str, level: int) -> Run:
    """It belongs in a transaction."""
    return _run_on(access, source_of(access, reason, level))


def citing(reason: str, claims: Sequence[Claim]) -> list[Cited]:
    whole = (Pointer(0, 0, 0, len(reason)),)
    # What a fact's first source added may be above this one. The plan gives it back to a fact that is carried on.
    return [Cited(claim.bare() if claim.carries or claim.is_retraction else claim, whole) for claim in claims]


def source_of(access: Access, reason: str, level: int) -> Source:
    """A reason is at least as sensitive as what it is about."""
    require_reason(reason)
    details = uploads.Details(sensitivity=max(level, min(Sensitivity.INTERNAL, access.clearance)))
    source = uploads.new_source(access, hashlib.sha256(reason.encode()).hexdigest(), details)
    source.save()
    Upload.objects.create(source=source, name=f"Proposal by {access.member}", size=len(reason), format=REASON)
    StoredSegment.write(source, [(0, Segment(reason, REASON))])
    return source


def proposal_of(run: Run, claims: list[Cited], headline: str = "", notes: Sequence[str] = ()) -> Proposal:
    typed_claims = [cited.claim for cited in claims if not cited.claim.is_retraction and not cited.claim.carries]
    proposal = Proposal(claims, 1.0, f"Proposed by {run.starter}.", headline=headline, notes=list(notes))
    proposal.tentative = any(claim.is_tentative for claim in typed_claims)
    if new := [claim for claim in typed_claims if any(ref.new for ref in claim.refs)]:
        # Only cards that all who see the candidate may know of.
        add_hints(proposal, Catalog.for_typed(new, Snapshot.of(run.module, Sensitivity(run.source.sensitivity))))
    return proposal


def _run_on(access: Access, source: Source) -> Run:
    access.require(Role.CONTRIBUTOR, "propose a change")
    return runs.record(access, source, Run.Kind.MANUAL)


def _store(access: Access, run: Run, claims: list[Cited], headline: str = "", notes: Sequence[str] = ()) -> Candidate:
    snapshot = Snapshot.unrestricted(Module.latest(access.module.pk))
    storing.store(run, [proposal_of(run, claims, headline, notes)], snapshot)
    return candidates.visible(access).filter(run=run).first() or run.candidates.get(shown_below=None)
