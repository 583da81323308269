from pathlib import Path

import click

from extraction import readers
from extraction.privacy.redaction import redact
from extraction.readers import limits
from factdesk.terminal.common import (
    a_file,
    answer,
    as_json,
    reading_options,
)


@click.command()
@a_file
@reading_options
@as_json
def read(file: Path, as_json: bool, **options: str | None) -> None:
    """Print a file's redacted segments. Nothing is stored."""
    with file.open("rb") as stream:
        data = stream.read(limits.MAX_BYTES + 1)
    document = redact(readers.read(data, readers.Options.of(options))).document
    segments = [
        {"locator": each.locator, "lines": each.lines, "speaker": each.speaker or None, "text": each.text}
        | ({"cells": [each.cell(at) for at in range(len(each.cells))]} if each.cells else {})
        for each in document.segments
    ]
    lines = [f"{each.locator}  {each.speaker + ': ' if each.speaker else ''}{each.text}" for each in document.segments]
    lines += [f"Warning: {warning}" for warning in document.warnings]
    answer(as_json, {"format": document.format, "segments": segments, "warnings": document.warnings}, lines)
