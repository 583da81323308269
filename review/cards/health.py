"""What in a module needs care."""

import datetime
import heapq
from typing import NamedTuple

from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from extraction.candidates.statements import counted
from extraction.sources import citations
from ontology import syncs
from ontology.claims import Ref
from ontology.models import Evidence, Fact
from ontology.revisions import revision_at
from ontology.snapshot import Snapshot
from ontology.vocabulary import IDENTITY

SHOWN = 30
# What cards of these types should say, where the vocabulary has that predicate.
EXPECTED = {
    "owner": (
        "Without an owner",
        "No team is accountable for them.",
        ("process", "metric", "tool", "artifact", "interface", "production-system"),
    ),
    "domain": ("Without a domain", "They belong to no area of the product.", ("capability", "element")),
}


class Section(NamedTuple):
    heading: str
    about: str
    total: int
    cards: list[Ref]


def sections(snapshot: Snapshot) -> list[Section]:
    facts, titles = snapshot.facts(), snapshot.titles_by_age()
    cutoff = revision_at(snapshot.module, timezone.now() - datetime.timedelta(snapshot.module.review_days))
    renewed = snapshot.evidence().filter(fact__subject=OuterRef("subject"), decision__revision__gt=cutoff)
    # A table's records come last, or they would crowd out every other card.
    mapped = syncs.revisions(snapshot)

    def cards(rows: QuerySet[Fact]) -> tuple[int, list[Ref]]:
        # One pass gives both the number and the first few.
        found = [(added in mapped, card) for card, added in rows.values_list("subject", "added")]
        first = [card for _, card in heapq.nsmallest(SHOWN, found)]
        refs = snapshot.refs(first)
        return len(found), [refs[card] for card in first]

    def lacking(predicate: str, types: tuple[str, ...]) -> QuerySet[Fact]:
        given = facts.filter(subject=OuterRef("subject"), predicate=predicate, negated=False)
        return facts.filter(~Exists(given), predicate="type", name__in=types)

    return [
        Section(
            "Unlinked cards",
            "They link to nothing, and nothing links to them.",
            *snapshot.remembered("unlinked", lambda: cards(snapshot.orphans())),
        ),
        *(
            Section(heading, about, *cards(lacking(predicate, types)))
            for predicate, (heading, about, types) in EXPECTED.items()
            if predicate in snapshot.module.vocabulary.predicates
        ),
        Section(
            "Due for review",
            f"Nothing on them was added or confirmed in {counted(snapshot.module.review_days, 'day')}.",
            *cards(titles.filter(~Exists(renewed), added__lte=cutoff) if cutoff else titles.none()),
        ),
    ]


def lost_evidence(snapshot: Snapshot) -> QuerySet[Fact]:
    cited = Evidence.objects.filter(source__in=citations.sources_with_lost_text(snapshot.module)).values("fact")
    stated = snapshot.among(cited).exclude(predicate__in=IDENTITY)
    return citations.noting_lost_evidence(stated, snapshot).filter(evidence_lost=True).order_by("pk")  # type: ignore[misc]
