"""The page on which a zip or a folder of pages is followed."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Case, When
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from extraction import candidates, runs
from extraction.candidates.statements import counted
from extraction.models import Collection, Run
from extraction.readers import collection
from extraction.sources import collections, listing
from ontology.access import Access
from ontology.access.web import by_htmx, for_members
from ontology.models import Role

PAGES_SHOWN = 50


@for_members(Role.CONTRIBUTOR)
def collection_page(request: HttpRequest, access: Access, pk: int) -> HttpResponse:
    found = get_object_or_404(collections.visible(access), pk=pk)
    if request.method == "POST":
        _act(request, access, found)
        return redirect(found) if collections.visible(access).filter(pk=pk) else redirect("sources", access.module.slug)
    # In the order of their paths, as they were added, but for those that failed.
    last = collections.runs_of(access, found).order_by(Case(When(state=Run.State.FAILED, then=0), default=1), "source")
    page = Paginator(last.values_list("source", flat=True), PAGES_SHOWN).get_page(request.GET.get("page"))
    rows = listing.rows(access, list(page), candidates.visible(access))
    context = {
        "progress": collections.progress(access, found, candidates.visible(access)),
        "left_out": collection.notes(found.left_out),
        "page": page,
        "rows": rows,
        "with_leads": listing.with_leads(rows),
        "may_change": any(runs.may_change(access, row.run.source) for row in rows),
    }
    return render(request, "sources/pages.html" if by_htmx(request) else "sources/collection.html", context)


def _act(request: HttpRequest, access: Access, found: Collection) -> None:
    match request.POST.get("action"):
        case "cancel":
            messages.success(request, f"Stopped {counted(collections.cancel(access, found), 'page')}.")
        case "retry":
            messages.success(request, f"Started {counted(collections.retry(access, found), 'page')} again.")
        case "discard":
            gone, kept = collections.discard(access, found)
            stay = f" Decisions rest on {counted(kept, 'page')}, which only a steward can erase." if kept else ""
            messages.success(request, f"Discarded {counted(gone, 'page')}.{stay}")
