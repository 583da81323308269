"""A module seen whole: who supplies whom, and what needs care."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from ontology.access import Access
from ontology.access.web import for_members
from ontology.models import Role
from review.cards import diagrams, handoffs, health

LINKS_DRAWN = 60


@require_safe
@for_members(Role.VIEWER)
def supply_map(request: HttpRequest, access: Access) -> HttpResponse:
    links = handoffs.links(access.snapshot())
    context = {"diagram": diagrams.flow(links[:LINKS_DRAWN]), "links": links, "partial": len(links) > LINKS_DRAWN}
    return render(request, "cards/map.html", context)


@require_safe
@for_members(Role.VIEWER)
def health_page(request: HttpRequest, access: Access) -> HttpResponse:
    snapshot = access.snapshot()
    lost = health.lost_evidence(snapshot)
    context = {
        "sections": health.sections(snapshot),
        "duplicates": health.duplicates(snapshot),
        "lost": list(snapshot.accepted(lost[: health.SHOWN])),
        "lost_count": lost.count(),
    }
    return render(request, "cards/health.html", context)
