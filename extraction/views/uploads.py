"""The page on which sources are added and listed."""

import io
from functools import partial
from typing import BinaryIO

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from extraction import candidates
from extraction.forms.sources import UploadForm, bytes_of
from extraction.models import Candidate, Collection, Run
from extraction.readers import collection
from extraction.sources import collections, listing, uploads, versions
from ontology.access import Access
from ontology.access.web import by_htmx, for_members
from ontology.errors import Refusal
from ontology.models import Role

SOURCES_ON_A_PAGE, FOLDERS_ON_A_PAGE = 25, 5
# Messages live in a cookie.
MOST_MESSAGES = 6
# More files than this are followed together, and let other people's uploads pass.
MOST_ALONE = 20


@for_members(Role.CONTRIBUTOR)
def source_list(request: HttpRequest, access: Access) -> HttpResponse:
    form = UploadForm(access, request.POST, request.FILES) if request.method == "POST" else UploadForm(access)
    if form.is_valid() and (started := _receive(request, access, form)):
        return redirect(started[0]) if len(started) == 1 else redirect("sources", access.module.slug)
    page = Paginator(listing.uploads(access), SOURCES_ON_A_PAGE).get_page(request.GET.get("page"))
    rows = listing.rows(access, list(page), candidates.visible(access))
    pending, conflict = Q(state=Candidate.State.PENDING), Q(status=Candidate.Status.CONFLICT)
    conflicts = candidates.visible(access).filter(pending & conflict).order_by("-run", "number")
    folders = Paginator(collections.visible(access), FOLDERS_ON_A_PAGE).get_page(request.GET.get("folders"))
    followed = [collections.progress(access, folder, candidates.visible(access)) for folder in folders]
    context = {
        "form": form,
        "page": page,
        "rows": rows,
        "with_leads": listing.with_leads(rows),
        "folders": folders,
        "followed": followed,
        "acceptance": candidates.acceptance(candidates.visible(access)),
        "working": any(run.active for row in rows for run in (row.run, *row.others))
        or any(progress.count["active"] for progress in followed),
        "conflicts": Paginator(conflicts, 3).page(1),
    }
    return render(request, "sources/runs.html" if by_htmx(request) else "sources/list.html", context)


def _receive(request: HttpRequest, access: Access, form: UploadForm) -> list[Run | Collection]:
    given, started = form.cleaned_data, list[Run | Collection]()
    if given["folder"]:
        started += _receive_pages(request, access, given["folder"], form)
    files = given["files"]
    if len(files) > MOST_ALONE:
        # Zips bring pages of their own.
        loose = [file for file in files if not file.name.lower().endswith(".zip")]
        pages = collection.Pages([collection.Page(file.name, partial(bytes_of, file)) for file in loose])
        started += _receive_pages(request, access, pages, form) if loose else []
        files = [file for file in files if file not in loose]
    inputs: list[tuple[str, BinaryIO]] = [(file.name, file.file) for file in files]
    if given["text"].strip():
        inputs.append((given["title"] or "Pasted text", io.BytesIO(given["text"].encode())))
    for name, stream in inputs:
        try:
            if packed := collections.pages_in(name, stream, form.details().options):
                started += _receive_pages(request, access, packed, form)
                continue
            receipt = uploads.receive(access, name, stream, form.details())
        except Refusal as refusal:
            # A file's name can be personal, which is why messages live in a cookie and not in the database.
            messages.error(request, f"{name}: {refusal}")
            continue
        started.append(receipt.run)
        if receipt.warning:
            messages.warning(request, f"{name}: {receipt.warning}")
        elif receipt.seen_before:
            level = receipt.run.source.get_sensitivity_display().lower()
            said = f"{name} was added before, as {level}. Its run is number {receipt.run.pk}."
            if access.module.sources.filter(versions.is_replaced(access.clearance), pk=receipt.run.source_id).exists():
                said += " That is an earlier version. If the page has gone back to it, add it under Versions."
            messages.info(request, said)
    return started


def _receive_pages(request: HttpRequest, access: Access, pages: collection.Pages, form: UploadForm) -> list[Collection]:
    delivery = collections.receive(access, pages, form.details())
    # The collection's own page has the counts.
    warnings = delivery.warnings[len(delivery.left_out) if delivery.collection else 0 :]
    if not delivery.collection:
        folder, is_a_folder, _ = pages.found[0].path.partition("/")
        messages.info(request, f"{folder if is_a_folder else 'That'} holds no new page.")
    for warning in warnings[:MOST_MESSAGES]:
        messages.warning(request, warning[-300:])
    if len(warnings) > MOST_MESSAGES:
        messages.warning(request, f"There are {len(warnings) - MOST_MESSAGES:,} more such warnings.")
    return [delivery.collection] if delivery.collection else []
