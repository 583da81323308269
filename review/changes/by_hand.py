"""Changes that a person proposes by hand. Each becomes a candidate, and goes through the same gate as any other."""

import hashlib
from collections.abc import Sequence
from dataclasses import replace

from django.db import transaction

from extraction import runs
from extraction.candidates import storing
from extraction.candidates.proposals import Cited, Proposal, add_hints
from extraction.matching.catalog import Catalog
from extraction.models import Candidate, Run, StoredSegment, Upload
from extraction.segments import Segment
from extraction.sources import uploads
from ontology.access import Access
from ontology.claims import Claim, KnownCard, Pointer, Value
from ontology.models import Module, Role, Source
from ontology.sensitivity import Sensitivity
from ontology.snapshot import Accepted, Snapshot
from ontology.values.names import name_key
from review.changes import typed
from review.decisions import reasons


def from_source(access: Access, source: Source, pointer: Pointer, claim: Claim) -> Candidate:
    """A fact that the extractor missed, with the selected words as its evidence."""
    return _store(access, source, [Cited(each, (pointer,)) for each in typed.linked(access, [claim])])


def add(access: Access, claim: Claim, reason: str, *, instead_of: Accepted | None = None) -> Candidate:
    claims = typed.linked(access, [claim])
    if instead_of:
        claims = [instead_of.claim.retracted(), _at_level(claims[0], instead_of)]
    return propose(access, claims, reason)


def retire(access: Access, fact: Accepted, reason: str) -> Candidate:
    return propose(access, [fact.claim.retracted()], reason)


def rename(access: Access, card: KnownCard, title: str, reason: str) -> Candidate:
    """The old title stays as an alias, so that sources which use it still link."""
    claims = [Claim(card.ref, "title", Value(card.title)).retracted(), Claim(card.ref, "title", Value(title))]
    if name_key(title) != name_key(card.title):
        claims.append(Claim(card.ref, "alias", Value(card.title)))
    typed.check(access, claims)
    return propose(access, claims, reason, f"Rename {card.title} to {title}.")


def carrying(claim: Claim, old: Accepted) -> Claim:
    return replace(_at_level(claim, old), carries=old.fact.pk)


def _at_level(claim: Claim, old: Accepted) -> Claim:
    """What takes a fact's place keeps its audience."""
    return claim.at_least(Sensitivity(old.fact.sensitivity))


def require_reason(reason: str) -> None:
    reasons.require_text(reason, "Give a reason. It is the evidence for the change.")


def propose(
    access: Access, claims: Sequence[Claim], reason: str, headline: str = "", notes: Sequence[str] = ()
) -> Candidate:
    """The author's reason is the source, and the evidence."""
    require_reason(reason)
    level = min(Sensitivity.INTERNAL, access.clearance)
    source = uploads.new_source(access, hashlib.sha256(reason.encode()).hexdigest(), uploads.Details(sensitivity=level))
    with transaction.atomic():
        source.save()
        Upload.objects.create(source=source, name=f"Proposal by {access.member}", size=len(reason), format="reason")
        StoredSegment.write(source, [(0, Segment(reason, "reason"))])
        return _store(
            access, source, [Cited(each, (Pointer(0, 0, 0, len(reason)),)) for each in claims], headline, notes
        )


def _store(
    access: Access, source: Source, claims: list[Cited], headline: str = "", notes: Sequence[str] = ()
) -> Candidate:
    access.require(Role.CONTRIBUTOR, "propose a change")
    warning = typed.name_warning([each.claim for each in claims if not each.claim.is_retraction])
    proposal = Proposal(
        claims, 1.0, f"Proposed by {access.member}.", headline=headline, notes=[*notes, *filter(None, [warning])]
    )
    if new := [cited.claim for cited in claims if any(ref.new for ref in cited.claim.refs)]:
        # Only cards that all who see the candidate may know of.
        add_hints(proposal, Catalog.for_typed(new, Snapshot.of(access.module, Sensitivity(source.sensitivity))))
    with transaction.atomic():
        snapshot = Snapshot.unrestricted(Module.locked(access.module.pk))
        run = runs.record(access, source, Run.Kind.MANUAL)
        storing.store(run, [proposal], snapshot)
    return run.candidates.get()
