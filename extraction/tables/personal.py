"""Hides a column that someone has marked as personal, or shows one that a steward has cleared. No segment moves."""

from collections.abc import Collection
from dataclasses import asdict
from functools import partial

from extraction.extractors import profiles
from extraction.models import Candidate, ProposedClaim, Upload
from extraction.privacy import finder, remasking
from extraction.privacy.columns import EMPTY
from extraction.privacy.remasking import HIDDEN
from extraction.segments import Segment, cells_of
from extraction.sources import corrections, parts
from extraction.tables.saved import UploadedTable
from extraction.tables.table_files import names_column
from ontology.errors import Refusal
from ontology.models import Source
from ontology.storage import bulk


def hide(table: UploadedTable, keys: Collection[str]) -> None:
    """In the table, in what was mapped from it, and in the candidates of both."""
    source, profile = table.source, table.profile
    columns = [at for at, column in enumerate(profile.columns) if column.key in keys]
    headings = [table.headings[at] for at in columns]
    rows = corrections.locked_rows(source)[profile.start + 1 : profile.end]
    cells = {row.segment.cell(at) for row in rows for at in columns}
    # A small number or a lone letter would be found in much that did not come from here.
    values = remasking.Name(HIDDEN, *(cell for cell in cells if len(cell) > 3 and cell.lower() not in EMPTY))
    corrections.rewrite(rows, partial(_without, columns, "[ID]"))
    corrections.scrub_runs(source, values)
    parts.withdraw(parts.of(source))
    for part in parts.of(source):
        stored = list(part.segments.all())
        names = cells_of(stored[0].segment) if stored else []
        mapped = [at for at, name in enumerate(names) if any(names_column(name, heading) for heading in headings)]
        if mapped:
            corrections.rewrite(stored[1:], partial(_without, mapped, f"[{HIDDEN}]"))
            corrections.scrub_runs(part, values)
            bulk.delete(
                ProposedClaim.objects.filter(candidate__run__source=part, candidate__state=Candidate.State.SUPERSEDED)
            )
    # The choice holds for every table with these headings.
    for other in Source.objects.filter(module=source.module_id, upload__kind="table").exclude(pk=source.pk):
        if any(found["layout"] == profile.layout for found in other.upload.tables):
            parts.withdraw(parts.of(other))


def show(table: UploadedTable, keys: Collection[str]) -> None:
    """Contact details and secrets in it stay hidden."""
    source, profile = table.source, table.profile
    if corrections.hides_by_hand(source):
        raise Refusal("Names in this source were hidden by hand, and showing a column could show them.")
    columns = [at for at, column in enumerate(profile.columns) if column.key in keys]
    _, original = corrections.original_of(source)
    rows = corrections.locked_rows(source)
    corrections.require_same_reading(rows, original)

    def shown(index: int, segment: Segment) -> Segment:
        for at in (at for at in columns if at < len(segment.cells)):
            hits = list(finder.patterns(original[index].cell(at)))
            segment = remasking.with_cell_shown(segment, at, original[index].text, hits)
        return segment

    corrections.rewrite(rows[profile.start + 1 : profile.end], shown)
    found = profiles.of_tables(original, [row.segment for row in rows])
    Upload.objects.filter(source=source).update(tables=list(map(asdict, found)))


def _without(columns: list[int], token: str, index: int, segment: Segment) -> Segment:
    for at in columns:
        if segment.cell(at).lower() not in EMPTY and segment.cell(at):
            segment = remasking.with_cell_hidden(segment, at, token)
    return segment
