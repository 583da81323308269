"""Facts that nobody has accepted or confirmed for a while, and whose turn it is to say whether they still hold."""

import datetime
from contextlib import suppress

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from extraction.models import Candidate, Run
from ontology.access import Access
from ontology.models import Fact
from ontology.revisions import revision_at
from ontology.snapshot import Accepted, Snapshot
from ontology.vocabulary import OPEN_ITEM
from review.changes import by_hand, direct
from review.models import Dispute
from review.team.assignments import Stewards

MOST, MOST_LOOKED_AT = 500, 5000
STILL_TRUE = "It was due for review, and is still true."


def facts(snapshot: Snapshot) -> QuerySet[Fact]:
    """A mapped record is kept true by its next export, and a task by being closed."""
    module, today = snapshot.module, timezone.localdate()
    due = _unconfirmed_since(snapshot, today - datetime.timedelta(module.review_days))
    # An imported card may name its own day.
    for card, day in snapshot.facts().filter(predicate="meta:next-audit").values_list("subject", "value")[:200]:
        with suppress(ValueError):
            if (audit := datetime.date.fromisoformat(day)) <= today:
                due |= Q(subject=card) & _unconfirmed_since(snapshot, audit - datetime.timedelta(1))
    stated = [name for name, rules in module.vocabulary.predicates.items() if rules.extracted]
    mapped = Run.objects.filter(module=module, kind=Run.Kind.CONNECT).values("source")
    is_an_item = snapshot.facts(OuterRef("subject")).filter(predicate="type", value=OPEN_ITEM)
    found = snapshot.facts().filter(due, ~Exists(is_an_item), predicate__in=stated).exclude(decision__source__in=mapped)
    return found.exclude(pk__in=Dispute.objects.values("fact")).order_by("subject", "pk")


def of_a_member(access: Access, *, everyones: bool = False) -> list[Accepted]:
    """Those of their teams. What has no team's steward is for every steward."""
    snapshot, stewards, found = access.snapshot(), Stewards(access.module), []
    for fact in snapshot.accepted(facts(snapshot)[: MOST if everyones else MOST_LOOKED_AT]):
        owner = stewards.of([ref.id for ref in fact.claim.refs], fact.fact.sensitivity)
        if everyones or owner == access.user or (owner is None and access.stewards):
            found.append(fact)
    return found[:MOST]


def confirm(access: Access, fact: Accepted) -> bool:
    """Like any confirmation, it is a decision with evidence. False if it must wait for someone else's."""
    claims = [fact.claim.bare()]
    candidate: Candidate = by_hand.propose(access, claims, STILL_TRUE, by_hand.level_of(access, claims))
    return direct.decide_if_allowed(access, candidate)


def _unconfirmed_since(snapshot: Snapshot, day: datetime.date) -> Q:
    end = timezone.make_aware(datetime.datetime.combine(day, datetime.time.max))
    cutoff = revision_at(snapshot.module, end)
    renewed = snapshot.evidence().filter(fact=OuterRef("pk"), decision__revision__gt=cutoff)
    return Q(added__lte=cutoff) & Q(~Exists(renewed))
