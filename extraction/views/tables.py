"""An uploaded table: its columns, and the mapping of its records."""

import io
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from django.contrib import messages
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from extraction import runs
from extraction.extractors import profiles
from extraction.extractors.tables import layouts
from extraction.forms.mappings import MappingForm
from extraction.privacy.column_choices import PERSONAL
from extraction.privacy.columns import EMPTY
from extraction.readers import Options
from extraction.sources import originals, uploads
from extraction.tables import dry_run, saved, suggestion
from extraction.tables.saved import UploadedTable
from extraction.tables.spec import Spec
from extraction.views.sources import source_or_404
from ontology.access import Access, access_of
from ontology.access.modules import create_module
from ontology.access.web import by_htmx, for_members, number_in, saved_as
from ontology.errors import Refusal
from ontology.models import Module, Role

ROWS_FOR_EXAMPLES, EXAMPLES, RECORDS_PREVIEWED, MOST_OFFERED = 50, 3, 5, 30


def columns_page(request: HttpRequest, every: list[UploadedTable], table: UploadedTable) -> HttpResponse:
    """Its form goes to review/views/sources.py, since the ledger records a change to a source's text."""
    access = table.access
    record = layouts.record_of(table.headings)
    context = {
        "source": table.source,
        "table": table,
        "tables": every,
        "columns": list(_columns(table)),
        "kinds": profiles.KINDS,
        "tool": (layouts.tool_of(table.headings) or [""])[0],
        "record": record[0] if record else "",
        "may_change": runs.may_change(access, table.source),
    }
    return render(request, "tables/columns.html", context)


@for_members(Role.CONTRIBUTOR)
def mapping_page(request: HttpRequest, access: Access, pk: int, place: int) -> HttpResponse:
    every, table = tables_or_404(access, pk, place)
    if not originals.exists(table.source):
        messages.error(request, "Mapping needs the original file, which has been deleted. Upload the same file again.")
        return redirect("columns", access.module.slug, pk, place)
    fitting, asked = table.fitting(), number_in(request.GET, "saved")
    chosen = next((each for each in fitting if asked in (None, each.pk)), None)
    mapping = Spec.from_json(chosen.settings) if chosen else table.suggested()
    mapping = replace(mapping, prune=True) if "prune" in request.GET else mapping
    form = MappingForm(table, mapping, request.POST or None)
    if request.method == "POST" and not by_htmx(request) and form.is_valid():
        try:
            table.save(form.spec())
            if "run" in request.POST:
                return redirect(table.run(form.spec()))
            messages.success(request, "Saved. An upload with these columns will be mapped by it.")
            return redirect("mapping", access.module.slug, pk, place)
        except Refusal as refusal:
            form.add_error(None, str(refusal))
    context = {
        "source": table.source,
        "table": table,
        "tables": every,
        "form": form,
        "fitting": fitting,
        "chosen": chosen,
    }
    context |= _preview(table, form.spec() if form.is_bound else mapping)
    return render(request, "tables/preview.html" if by_htmx(request) else "tables/mapping.html", context)


@require_safe
@for_members(Role.CONTRIBUTOR)
def mapping_file(request: HttpRequest, access: Access, pk: int) -> HttpResponse:
    template = get_object_or_404(saved.visible(access), pk=pk).settings["template"]
    return HttpResponse(template, "text/plain; charset=utf-8", headers=saved_as("map.cave"))


@require_POST
@for_members(Role.REVIEWER, "forget a mapping")
def forget_mapping(request: HttpRequest, access: Access, pk: int) -> HttpResponse:
    get_object_or_404(saved.visible(access), pk=pk).delete()
    messages.success(request, "The mapping is forgotten. The facts that it gave stay.")
    return redirect("sources", access.module.slug)


@require_POST
@for_members(Role.CONTRIBUTOR)
def to_open_module(request: HttpRequest, access: Access, pk: int) -> HttpResponse:
    source = source_or_404(access, pk)
    access.require_admin("create a module")
    name, data = originals.load(source)
    with transaction.atomic():
        slug = f"{access.module.slug[:50]}-records"
        module = Module.objects.filter(slug=slug, vocabulary_name="open").first() or create_module(
            slug=slug, name=f"{access.module.name[:90]} records", vocabulary_name="open"
        )
        details = uploads.Details(
            source.date, source.source_class, source.sensitivity, Options(**source.upload.options)
        )
        receipt = uploads.receive(access_of(access.member, module) or access, name, io.BytesIO(data), details)
    messages.success(request, f"The file is now also in {module}. Map its records here.")
    return redirect(receipt.run)


def tables_or_404(access: Access, pk: int, place: int) -> tuple[list[UploadedTable], UploadedTable]:
    every = UploadedTable.all_in(access, source_or_404(access, pk))
    if place >= len(every):
        raise Http404
    return every, every[place]


def _columns(table: UploadedTable) -> Iterator[dict[str, Any]]:
    first = table.profile.start + 1
    rows = [
        row.segment
        for row in table.source.segments.filter(
            index__range=(first, min(first + ROWS_FOR_EXAMPLES, table.profile.end - 1))
        )
    ]
    for at, (heading, column) in enumerate(zip(table.headings, table.profile.columns, strict=True)):
        cells = (
            ()
            if column.kind == PERSONAL
            else dict.fromkeys(cell for row in rows if (cell := row.cell(at)).lower() not in EMPTY)
        )
        yield {
            "heading": heading,
            "column": column,
            "examples": list(cells)[:EXAMPLES],
        }


def _preview(table: UploadedTable, mapping: Spec) -> dict[str, Any]:
    lines = mapping.template.splitlines()
    try:
        mapper = table.mapper(mapping)
    except Refusal as refusal:
        return {"problems": [(0, "", str(refusal))]}
    found = sorted((*mapper.errors, *mapper.unknown), key=lambda each: each.line)
    problems = [
        (each.line, "".join(lines[each.line - 1 : each.line]), f"{str(each)[:1].upper()}{str(each)[1:]}.")
        for each in found
    ]
    records = [] if mapper.errors else list(dry_run.records(mapper, table.access.snapshot(), RECORDS_PREVIEWED))
    used = set(mapper.columns.values())
    left = [(each, column.kind) for each, column in zip(table.headings, table.profile.columns, strict=True) if each]
    plain = [each for each, kind in left if kind != PERSONAL and each not in used]
    return {
        "problems": problems,
        "records": records,
        "unmapped": [(each, suggestion.line_for(each, mapper.template)) for each in plain[:MOST_OFFERED]],
        "personal": [each for each, kind in left if kind == PERSONAL][:MOST_OFFERED],
    }
