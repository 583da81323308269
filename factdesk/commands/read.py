from dataclasses import replace
from pathlib import Path

import click

from extraction import readers
from extraction.nlp import language, names
from extraction.privacy.redaction import redact
from extraction.readers import collection, limits
from extraction.segments import Document, Segment
from factdesk.terminal.common import a_file_or_folder, answer, as_json, pages_at, reading_options, waiting
from ontology.errors import Refusal


@click.command()
@a_file_or_folder
@reading_options
@as_json
def read(file: Path, as_json: bool, **given: str | None) -> None:
    """Print the redacted segments of a file, or of each page in a zip or a folder. Nothing is stored."""
    options = readers.Options.of(given)
    language.model_path(waiting)
    names.load(waiting)
    if pages := pages_at(file, options):
        document = _read_pages(pages, options)
    else:
        with file.open("rb") as stream:
            document = redact(readers.read(stream.read(limits.MAX_BYTES + 1), options)).document
    segments = [
        {"locator": each.locator, "lines": each.lines, "speaker": each.speaker or None, "text": each.text}
        | ({"cells": [each.cell(at) for at in range(len(each.cells))]} if each.cells else {})
        for each in document.segments
    ]
    lines = [f"{each.locator}  {each.speaker + ': ' if each.speaker else ''}{each.text}" for each in document.segments]
    lines += [f"Warning: {warning}" for warning in document.warnings]
    answer(as_json, {"format": document.format, "segments": segments, "warnings": document.warnings}, lines)


def _read_pages(pages: collection.Pages, options: readers.Options) -> Document:
    """As one document, with each page's redacted path before its locators and warnings."""
    segments, warnings = list[Segment](), collection.notes(pages.left_out)
    for page in pages.found:
        try:
            document = readers.read(page.read(), options)
        except Refusal as refusal:
            document = Document("", "document", (), (str(refusal),))
        shown = redact(document, name=page.path)
        segments += [
            replace(segment, locator=f"{shown.name}, {segment.locator}") for segment in shown.document.segments
        ]
        warnings += [f"{shown.name}: {warning}" for warning in shown.document.warnings]
    return Document("pages", "document", tuple(segments), tuple(warnings))
