"""A module seen whole: who supplies whom, and what needs care."""

import datetime
from collections import defaultdict

from django.db.models import Exists, OuterRef, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_safe

from extraction import similarity
from ontology.access import Access
from ontology.claims import KnownCard, Ref
from ontology.models import Fact, Role
from ontology.snapshot import Snapshot, revision_at
from ontology.vocabulary import IDENTITY
from ontology.web import for_members
from review import diagrams

LINKS_LISTED, LINKS_DRAWN, SHOWN, NEWEST_COMPARED, REVIEW_DAYS = 500, 60, 30, 500, 180
NEED_AN_OWNER = ("process", "metric", "tool", "artifact", "interface", "production-system")


@require_safe
@for_members(Role.VIEWER)
def supply_map(request: HttpRequest, access: Access) -> HttpResponse:
    snapshot = access.snapshot()
    facts = snapshot.facts().filter(negated=False).order_by("pk")
    supplies = facts.filter(predicate="supplies-to")
    handoffs: dict[str, dict[str, list[Ref]]] = defaultdict(lambda: defaultdict(list))
    for each in snapshot.accepted(facts.filter(predicate__in=("supplier", "customer", "subject"))[: 3 * LINKS_LISTED]):
        handoffs[each.claim.subject.id][each.claim.predicate].append(each.claim.refs[-1])
    handed: dict[tuple[Ref, Ref], list[Ref]] = {}
    for each in snapshot.accepted(supplies[:LINKS_LISTED]):
        if each.claim.subject.type != "interface":
            handed[each.claim.subject, each.claim.refs[-1]] = []
    for ends in handoffs.values():
        for pair in ((supplier, customer) for supplier in ends["supplier"] for customer in ends["customer"]):
            handed.setdefault(pair, []).extend(ends["subject"])
    links = [(*pair, ", ".join(each.title for each in things)) for pair, things in handed.items()]
    context = {"diagram": diagrams.flow(links[:LINKS_DRAWN]), "links": links, "partial": len(links) > LINKS_DRAWN}
    return render(request, "cards/map.html", context)


@require_safe
@for_members(Role.VIEWER)
def health(request: HttpRequest, access: Access) -> HttpResponse:
    snapshot = access.snapshot()
    facts, titles = snapshot.facts(), snapshot.titles()
    owned = facts.filter(subject=OuterRef("subject"), predicate="owner", negated=False)
    ownable = NEED_AN_OWNER if "owner" in access.module.vocabulary.predicates else ()
    cutoff = revision_at(access.module, timezone.now() - datetime.timedelta(REVIEW_DAYS))
    renewed = snapshot.evidence().filter(fact__subject=OuterRef("subject"), decision__revision__gt=cutoff)
    lost = snapshot.noting_lost_evidence(facts.exclude(predicate__in=IDENTITY)).filter(evidence_lost=True)  # type: ignore[misc]

    def cards(rows: QuerySet[Fact]) -> tuple[int, list[Ref]]:
        return rows.count(), list(snapshot.refs(rows.order_by("pk").values_list("subject", flat=True)[:SHOWN]).values())

    sections = [
        (
            "Orphans",
            "They link to nothing, and nothing links to them.",
            *cards(snapshot.orphans().filter(~Exists(facts.filter(subject=OuterRef("subject"), predicate="decision")))),
        ),
        (
            "Without an owner",
            "No team is accountable for them.",
            *cards(facts.filter(~Exists(owned), predicate="type", value__in=ownable)),
        ),
        (
            "Due for review",
            f"Nothing on them was added or confirmed in {REVIEW_DAYS} days.",
            *cards(titles.filter(~Exists(renewed), added__lte=cutoff)),
        ),
    ]
    context = {
        "sections": sections,
        "duplicates": _duplicates(snapshot),
        "lost": list(snapshot.accepted(lost.order_by("pk")[:SHOWN])),
        "lost_count": lost.count(),
    }
    return render(request, "cards/health.html", context)


def _duplicates(snapshot: Snapshot) -> list[tuple[KnownCard, KnownCard]]:
    """Among the newest cards, which is where duplicates arise."""
    newest = snapshot.titles().order_by("-pk").values_list("subject__key", flat=True)[:NEWEST_COMPARED]
    cards = [card for card in snapshot.cards(list(newest)) if card.type not in ("interface", "decision")]
    index, place = similarity.Index(cards), {card: n for n, card in enumerate(cards)}
    pairs = [
        (each.score, card, each.card)
        for card in cards
        for each in index.matches(card.title, (card.type,))
        if each.score >= similarity.DOUBTFUL and place[each.card] < place[card]
    ]
    return [(card, older) for _, card, older in sorted(pairs, key=lambda each: -each[0])[:SHOWN]]
