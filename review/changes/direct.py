"""Changes that take one press. They still pass the gate: at once if the person may decide, and else by the queue."""

from extraction.models import Candidate
from ontology.access import Access
from ontology.claims import Claim, KnownCard, Value
from ontology.errors import Refusal
from ontology.models import Channel, Verdict
from ontology.vocabulary import CLOSED, OPEN_ITEM
from review import controller
from review.changes import by_hand
from review.decisions import authority
from review.decisions.marks import Mark


def decide_if_allowed(access: Access, candidate: Candidate) -> bool:
    if candidate.is_conflict or not authority.may_decide(access, candidate):
        return False
    marks = [Mark(candidate.pk, Verdict.ACCEPT)]
    controller.decide(module=access.module, user=access.member, marks=marks, channel=Channel.WEB)
    return True


def close(access: Access, card: KnownCard, reason: str, *, reopen: bool = False) -> Candidate:
    """A closed item keeps its facts, so that its meeting's page still shows it."""
    snapshot = access.snapshot()
    statuses = [fact.claim for fact in snapshot.standing([card.id], ["status"])]
    is_closed = any(claim.object_text == CLOSED for claim in statuses)
    if card.type != OPEN_ITEM or is_closed != reopen:
        raise Refusal(
            f"“{card.title}” is {'closed already' if is_closed else 'no closed item' if reopen else 'no open item'}."
        )
    claims = [claim.retracted() for claim in statuses] + [Claim(card.ref, "status", Value(CLOSED))] * (not reopen)
    headline = f"{'Reopen' if reopen else 'Close'}: {card.title}"
    return by_hand.propose(access, claims, reason, by_hand.level_of(access, claims), headline=headline)
