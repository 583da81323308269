import datetime
from itertools import groupby

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from extraction import runs
from extraction.forms.sources import DetailsForm, ReadingForm
from extraction.leads import guesses
from extraction.models import Lead, Run
from extraction.runs import sending
from extraction.sources import citations, parts, speakers, uploads, versions
from ontology import sensitivity
from ontology.access import Access
from ontology.access.web import for_members, text_in
from ontology.errors import Refusal
from ontology.models import Role, Source

SEGMENTS_ON_A_PAGE, EVENTS_SHOWN = 200, 50


def source_or_404(access: Access, pk: int, *, erased_too: bool = False) -> Source:
    found = Source.objects.filter(module=access.module, sensitivity__lte=access.clearance)
    found = found if erased_too else found.filter(erased=None)
    return get_object_or_404(found.select_related("upload", "uploader"), pk=pk)


@for_members(Role.CONTRIBUTOR)
def source_page(request: HttpRequest, access: Access, pk: int) -> HttpResponse:
    source = source_or_404(access, pk, erased_too=True)
    snapshot, events = access.snapshot(), source.events.select_related("user")[:EVENTS_SHOWN]
    relying = citations.relying_on(source, snapshot)
    if source.erased:
        noted = citations.noting_lost_evidence(relying, snapshot)
        facts = Paginator(noted, SEGMENTS_ON_A_PAGE).get_page(request.GET.get("page"))
        shown = {"source": source, "events": events, "page": facts, "facts": list(snapshot.accepted(facts))}
        return render(request, "sources/erased.html", shown)
    upload = source.upload
    form = DetailsForm(request.POST or None, initial={"date": source.date, "source_class": source.source_class})
    if form.is_valid():
        uploads.correct(access, source, **form.cleaned_data)
        messages.success(request, "Saved. If the source speaks of “this quarter” or the like, run it again.")
        return redirect("source", access.module.slug, pk)
    at = request.GET.get("at", "")
    number = int(at[:9]) // SEGMENTS_ON_A_PAGE + 1 if at.isdecimal() else request.GET.get("page")
    page = Paginator(source.segments.all(), SEGMENTS_ON_A_PAGE).get_page(number)
    open_leads = Lead.objects.filter(run__source=source, state=Lead.State.OPEN).order_by("segment", "start")
    on_the_page = open_leads.filter(segment__range=(page.start_index() - 1, page.end_index() - 1))
    leads = guesses.drawn(access, source.pk, on_the_page)
    leads_at = {index: list(some) for index, some in groupby(leads, lambda each: each.lead.segment)}
    # The keys go to the lead that the reader has come to.
    ahead = [each for each in leads if not at.isdecimal() or each.lead.segment >= int(at[:9])]
    context = {
        "source": source,
        "form": form,
        "page": page,
        "passages": [(segment, leads_at.get(segment.index, ())) for segment in page],
        "keyed": next(iter(ahead), None),
        "has_a_team": upload.kind == "document" and source.runs.filter(kind=Run.Kind.EXTRACT).exists(),
        "team": speakers.team_of(source),
        "runs": source.runs.order_by("-pk"),
        "receivers": sending.receivers(access) if upload.kind not in ("", "table") else [],
        "later": versions.every(source).filter(pk__gt=pk, sensitivity__lte=access.clearance).last(),
        "may_change": runs.may_change(access, source),
        "decided": any(map(uploads.is_cited, parts.family(source))),
        "events": events,
        "relying": relying.count(),
        "reading": ReadingForm(initial={name: value.replace("\t", "tab") for name, value in upload.options.items()}),
        "deleted_on": upload.stored and upload.stored + datetime.timedelta(access.module.retention_days),
        "names_speakers": speakers.may_name(access, source) and upload.speakers.exclude(first=None).exists(),
        "higher": [each for each in sensitivity.choices() if each[0] > source.sensitivity],
    }
    return render(request, "sources/source.html", context)


@require_POST
@for_members(Role.CONTRIBUTOR, "discard a source")
def discard(request: HttpRequest, access: Access, pk: int) -> HttpResponse:
    uploads.discard(access, source_or_404(access, pk))
    messages.success(request, "The source is discarded, with its file, text and candidates.")
    return redirect("sources", access.module.slug)


@require_POST
@for_members(Role.CONTRIBUTOR, "start a run")
def run_again(request: HttpRequest, access: Access, pk: int) -> HttpResponse:
    source, extractor = source_or_404(access, pk), text_in(request.POST, "extractor")
    if extractor not in ("", *dict(runs.extractor_choices())):
        raise Refusal("Choose an extractor that the page offers.")
    # Where the module would not send by itself, the text is shown first.
    holds = True if extractor not in ("", access.module.extractor) else None
    active = source.runs.filter(state__in=Run.ACTIVE).first()
    return redirect(active or runs.again(access, source, extractor, holds=holds))


@require_POST
@for_members(Role.CONTRIBUTOR, "cancel a run")
def cancel(request: HttpRequest, access: Access, pk: int) -> HttpResponse:
    run = get_object_or_404(runs.visible(access), pk=pk)
    if not runs.cancel(access, run):
        messages.info(request, "The run had already ended. If the upload was a mistake, discard its source.")
    return redirect(run)


@require_POST
@for_members(Role.CONTRIBUTOR, "retry a run")
def retry(request: HttpRequest, access: Access, pk: int) -> HttpResponse:
    run = get_object_or_404(runs.visible(access), pk=pk)
    runs.retry(access, run)
    return redirect(run)
