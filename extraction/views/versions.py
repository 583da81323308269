"""A source's versions: adding one, and what changed in it."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from rapidfuzz import fuzz, process

from extraction import runs
from extraction.models import Run, Upload
from extraction.segments import Segment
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
    may_add = runs.may_change(access, source) and source.runs.filter(kind=Run.Kind.EXTRACT).exists()
    context = {"source": source, "versions": list(every), "may_add": may_add}
    if source.upload.format and (previous := every.filter(pk__lt=pk).exclude(upload__format="").last()):
        before, now = versions.segments_of(previous), versions.segments_of(source)
        aligned = alignment.of(before, now)
        gone, new = [before[at] for at in aligned.gone], [now[at] for at in aligned.changed]
        context |= {"previous": previous, "kept": len(aligned.kept), "counts": (len(gone), len(new))}
        context |= {"gone": _against(gone[:MOST_SHOWN], new), "new": _against(new[:MOST_SHOWN], gone)}
    return render(request, "sources/versions.html", context)


def _against(segments: list[Segment], others: list[Segment]) -> list[tuple[str, list[tuple[str, bool]]]]:
    """Each one's locator and words, and whether its likest passage on the other side lacks the word."""
    texts, shown = [other.text for other in others[:MOST_SHOWN]], []
    for segment in segments:
        likest = process.extractOne(segment.text, texts, scorer=fuzz.ratio, score_cutoff=60)
        there = set(likest[0].split() if likest else ())
        shown.append((segment.locator, [(word, word not in there) for word in segment.text.split()]))
    return shown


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
