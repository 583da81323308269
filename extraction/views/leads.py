"""Dismissing leads, and saying which team a page speaks for."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from extraction import leads, runs
from extraction.candidates.statements import counted
from extraction.models import Lead
from extraction.sources import speakers
from extraction.views.sources import source_or_404
from ontology.access import Access
from ontology.access.web import for_members, text_in
from ontology.errors import NotAllowed, Refusal
from ontology.models import Role


@require_POST
@for_members(Role.CONTRIBUTOR, "dismiss a lead")
def dismiss(request: HttpRequest, access: Access, pk: int) -> HttpResponse:
    lead = get_object_or_404(leads.visible(access), pk=pk)
    leads.dismiss(access, lead)
    return back_from(request, lead)


@require_POST
@for_members(Role.CONTRIBUTOR, "bring back leads")
def bring_back(request: HttpRequest, access: Access, pk: int) -> HttpResponse:
    run = get_object_or_404(runs.visible(access), pk=pk)
    messages.success(request, f"Brought back {counted(leads.bring_back(access, run.source, run), 'lead')}.")
    return redirect(f"{run.get_absolute_url()}#leads")


@require_POST
@for_members(Role.CONTRIBUTOR, "say whose page it is")
def speaks_for(request: HttpRequest, access: Access, pk: int) -> HttpResponse:
    source = source_or_404(access, pk)
    try:
        run = speakers.name_the_team(access, source, text_in(request.POST, "team"))
    except NotAllowed:
        raise
    except Refusal as refusal:
        messages.error(request, str(refusal))
        run = None
    return redirect(run) if run else redirect("source", access.module.slug, pk)


def back_from(request: HttpRequest, lead: Lead) -> HttpResponse:
    """To where the lead was shown."""
    if text_in(request.GET, "from") != "source":
        return redirect(f"{lead.run.get_absolute_url()}#leads")
    page = reverse("source", args=[lead.run.module.slug, lead.run.source_id])
    return redirect(f"{page}?at={lead.segment}#segment-{lead.segment}")
