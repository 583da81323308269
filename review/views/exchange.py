from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from extraction import runs
from extraction.candidates.statements import counted
from extraction.imports import importer
from ontology.access import Access
from ontology.access.web import for_members
from ontology.errors import Refusal
from ontology.models import Role
from review import exports
from review.forms.exchange import ExportForm, ImportForm, RunExportForm
from review.jobs import dispatch
from review.models import ReviewJob
from review.views.downloads import download


@for_members(Role.VIEWER)
def exchange(request: HttpRequest, access: Access) -> HttpResponse:
    form = ExportForm(access, request.POST or None)
    if form.is_valid():
        given = form.cleaned_data
        try:
            revision = access.as_of(given["as_of"]).revision
            made = dispatch.export(access, given["format"], given["ceiling"], revision)
            return redirect(made) if isinstance(made, ReviewJob) else download(made)
        except Refusal as refusal:
            form.add_error(None, str(refusal))
    return _page(request, access, form, ImportForm(access))


@require_POST
@for_members(Role.CONTRIBUTOR, "import")
def import_files(request: HttpRequest, access: Access) -> HttpResponse:
    form = ImportForm(access, request.POST, request.FILES)
    if form.is_valid():
        files = form.cleaned_data["files"]
        name = next(iter(files)) if len(files) == 1 else counted(len(files), "file")
        try:
            return redirect(importer.propose(access, name, files, form.cleaned_data["sensitivity"]))
        except Refusal as refusal:
            form.add_error(None, str(refusal))
    return _page(request, access, ExportForm(access), form)


@require_POST
@for_members(Role.CONTRIBUTOR, "export a run")
def export_run(request: HttpRequest, access: Access, pk: int) -> HttpResponse:
    run, form = get_object_or_404(runs.visible(access), pk=pk), RunExportForm(access, request.POST)
    if not form.is_valid():
        raise Refusal("Choose a format, and a sensitivity within your clearance.")
    return download(exports.of_run(access, run, form.cleaned_data["format"], form.cleaned_data["ceiling"]))


def _page(request: HttpRequest, access: Access, exporting: ExportForm, importing: ImportForm) -> HttpResponse:
    context = {"exporting": exporting, "importing": importing, "formats": exports.OF_A_MODULE}
    return render(request, "exchange/exchange.html", context)
