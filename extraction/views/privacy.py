from dataclasses import asdict

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from extraction import runs
from extraction.extractors.interface import StandIn
from extraction.forms.sources import ReadingForm, SpeakerForm
from extraction.readers import Options
from extraction.sources import corrections, erasure, originals, speakers
from extraction.views.sources import source_or_404
from ontology.access import Access
from ontology.access.web import for_members, saved_as
from ontology.errors import Refusal
from ontology.models import Role

MOST_SPEAKERS, MOST_SUGGESTIONS = 100, 300


@require_POST
@for_members(Role.STEWARD, "download an original file")
def download(request: HttpRequest, access: Access, pk: int) -> HttpResponse:
    name, data = erasure.download(access, source_or_404(access, pk))
    return HttpResponse(data, "application/octet-stream", headers=saved_as(name))


@require_POST
@for_members(Role.CONTRIBUTOR, "read a source again")
def read_again(request: HttpRequest, access: Access, pk: int) -> HttpResponse:
    source, form = source_or_404(access, pk), ReadingForm(request.POST)
    if not form.is_valid():
        raise Refusal("Choose from the lists that the form offers.")
    if (at_stake := corrections.at_stake(source)) and "sure" not in request.POST:
        runs.require_change(access, source)
        return render(request, "sources/read_again.html", {"source": source, "form": form, "at_stake": at_stake})
    return redirect(corrections.read_again(access, source, Options.of(form.cleaned_data)))


@for_members(Role.CONTRIBUTOR)
def speaker_step(request: HttpRequest, access: Access, pk: int) -> HttpResponse:
    source = source_or_404(access, pk)
    speakers.require_naming(access, source)
    rows = list(speakers.to_name(access, source)[:MOST_SPEAKERS])
    # The module may have learned a role since this source was read.
    known = {key: asdict(each) for key, each in speakers.remembered(source).items()}
    forms = [
        SpeakerForm(
            request.POST or None, instance=row, prefix=str(row.pk), initial={} if row.role else known.get(row.key)
        )
        for row in rows
    ]
    error = ""
    if request.method == "POST" and all(form.is_valid() for form in forms):
        try:
            given = {form.instance.token: StandIn(**form.cleaned_data) for form in forms}
            run = speakers.assign(access, source, given)
            if warning := speakers.name_warning(given.values()):
                messages.warning(request, warning)
            return redirect(run or source.runs.latest("pk"))
        except Refusal as refusal:
            error = str(refusal)
    names = originals.speakers(source)
    openings = dict(source.segments.filter(index__in=[row.first for row in rows]).values_list("index", "text"))
    snapshot = access.snapshot()
    roles = snapshot.facts().filter(predicate="type", value="role").values("subject")
    context = {
        "source": source,
        "error": error,
        "rows": [(form, names.get(form.instance.token), openings.get(form.instance.first or 0)) for form in forms],
        "roles": snapshot.titles()
        .filter(subject__in=roles)
        .order_by("name")
        .values_list("value", flat=True)[:MOST_SUGGESTIONS],
    }
    return render(request, "sources/speakers.html", context)


@for_members(Role.STEWARD, "see the people whom the module remembers")
def people(request: HttpRequest, access: Access) -> HttpResponse:
    known = access.module.people.filter(sensitivity__lte=access.clearance)
    if request.method == "POST":
        chosen = request.POST.get("person", "")
        key = (
            get_object_or_404(known, pk=chosen[:18]).key
            if chosen.isdecimal()
            else speakers.key_of(access.module, request.POST.get("name", ""))
        )
        if known.filter(key=key).exists() and speakers.forget(access, key):
            messages.success(request, "The person is forgotten.")
        else:
            messages.info(request, "The module remembers no one of that name. Type it as the transcripts spell it.")
        return redirect("people", access.module.slug)
    return render(request, "sources/people.html", {"people": known.order_by("organisation", "role")})
