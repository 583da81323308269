"""A source's versions: adding one, and what changed in it."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from extraction import runs
from extraction.models import Upload
from extraction.sources import alignment, uploads, versions
from extraction.views.sources import source_or_404
from ontology.access import Access
from ontology.access.web import for_members, number_in
from ontology.errors import Refusal
from ontology.models import Role, Source

MOST_SHOWN = 300


@for_members(Role.CONTRIBUTOR)
def version_page(request: HttpRequest, access: Access, pk: int) -> HttpResponse:
    source = source_or_404(access, pk)
    if request.method == "POST":
        runs.require_change(access, source)
        try:
            return _act(request, access, source)
        except Refusal as refusal:
            messages.error(request, str(refusal))
            return redirect("versions", access.module.slug, pk)
    every = versions.every(source).filter(sensitivity__lte=access.clearance)
    context = {"source": source, "versions": list(every), "may_change": runs.may_change(access, source)}
    if source.upload.format and (previous := every.filter(pk__lt=pk).exclude(upload__format="").last()):
        before, now = versions.segments_of(previous), versions.segments_of(source)
        aligned = alignment.of(before, now)
        context |= {
            "previous": previous,
            "kept": len(aligned.kept),
            "counts": (len(aligned.gone), len(aligned.changed)),
        }
        context |= {
            "gone": [before[at] for at in aligned.gone[:MOST_SHOWN]],
            "new": [now[at] for at in aligned.changed[:MOST_SHOWN]],
        }
    return render(request, "sources/versions.html", context)


def _act(request: HttpRequest, access: Access, source: Source) -> HttpResponse:
    if earlier := number_in(request.POST, "follows"):
        return redirect(uploads.make_a_version(access, source, source_or_404(access, earlier)))
    if "apart" in request.POST:
        Upload.objects.filter(source=source).update(resembles=None)
        return redirect(source.runs.latest("pk"))
    if not (file := request.FILES.get("file")):
        raise Refusal("Choose the file of the new version.")
    details = uploads.Details(sensitivity=source.sensitivity)
    receipt = uploads.receive(access, file.name or "", file.file, details, version_of=source)  # type: ignore[arg-type]
    if receipt.seen_before:
        messages.info(request, "That file is the same as the latest version.")
    return redirect(receipt.run)
