"""What an edited page says goes where its earlier fact stands: on that card, and in that scope."""

from dataclasses import replace

from rapidfuzz import fuzz

from extraction.candidates.proposals import Proposal
from extraction.models import Candidate, ProposedClaim
from ontology import logic
from ontology.claims import Claim, Value
from ontology.snapshot import Accepted, Snapshot
from ontology.values.names import name_key

KEEPS_ITS_SCOPE = "It keeps the scope of what the page said before."
# Out of 100, how alike an edited decision still is to what it was.
AMENDED = 75


def follow(proposal: Proposal, gone: list[Accepted], snapshot: Snapshot) -> None:
    """`gone` are the facts that the page no longer says."""
    _as_an_amendment(proposal, gone)
    _on_the_corrected_card(proposal, gone)
    _within_its_scope(proposal, gone, snapshot)


def _as_an_amendment(proposal: Proposal, gone: list[Accepted]) -> None:
    """A decision is titled by its words, so an edited one would be a new card. Here it goes on the old one."""
    cited, *rest = proposal.claims
    new = cited.claim
    if new.predicate != "decision" or not new.subject.new or rest:
        return
    rules = [fact.claim for fact in gone if fact.claim.predicate == "decision"]
    old = max(rules, key=lambda rule: fuzz.ratio(rule.object_text, new.object_text), default=None)
    if old and fuzz.ratio(old.object_text, new.object_text) >= AMENDED:
        proposal.claims, proposal.suggestions = [replace(cited, claim=replace(new, subject=old.subject))], {}
        if new.subject.title != old.subject.title:
            proposal.claims.append(replace(cited, claim=Claim(old.subject, "title", Value(new.subject.title))))


def _on_the_corrected_card(proposal: Proposal, gone: list[Accepted]) -> None:
    """A reviewer may have put the page's fact on another card than the one that the page names. So goes its edit."""
    if not any(cited.claim.subject.new for cited in proposal.claims):
        return
    edited = Candidate.objects.filter(decision__in={fact.fact.decision_id for fact in gone}, decision__edited=True)
    corrected = {}
    for row in ProposedClaim.objects.filter(candidate__in=edited).select_related("candidate"):
        said, decision = row.claim, row.candidate.decision_id
        landed = {fact.claim.subject for fact in gone if fact.fact.decision_id == decision}
        if len(landed) == 1:
            corrected[name_key(said.subject.title), said.predicate] = landed.pop()
    for cited in proposal.claims:
        claim = cited.claim
        if claim.subject.new and (card := corrected.get((name_key(claim.subject.title), claim.predicate))):
            cited.claim = replace(claim, subject=card)
            proposal.notes.append(f"A reviewer put what the page said of “{claim.subject.title}” on this card.")


def _within_its_scope(proposal: Proposal, gone: list[Accepted], snapshot: Snapshot) -> None:
    """After "both hold", the page's fact has a scope that the page never names. Its edit is of that scope alone."""
    vocabulary = snapshot.module.vocabulary
    for cited in proposal.claims:
        claim, slot = cited.claim, logic.slot(cited.claim, vocabulary)
        before = [fact for fact in gone if logic.slot(fact.claim, vocabulary) == slot]
        if claim.contexts or len(before) != 1 or not before[0].claim.contexts:
            continue
        standing = snapshot.standing([claim.subject.id], [claim.predicate])
        if any(fact.pk != before[0].fact.pk and logic.clash(fact.claim, claim, vocabulary) for fact in standing):
            cited.claim = replace(claim, contexts=before[0].claim.contexts)
            proposal.notes.append(KEEPS_ITS_SCOPE)
