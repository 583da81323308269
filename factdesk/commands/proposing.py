import datetime
from collections.abc import Callable
from pathlib import Path

import click

from extraction import pipeline, readers
from extraction.privacy.redaction import redact
from extraction.readers import limits
from extraction.sources import erasure, uploads
from factdesk.commands.reviewing import print_run
from factdesk.terminal.common import Command, a_level, announce, answer, as_json, in_module, operating
from ontology.models import Module, SourceClass
from ontology.sensitivity import Sensitivity

a_file = click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))


def reading_options(command: Callable[..., None]) -> Callable[..., None]:
    for option in (
        click.option(
            "--date-order", type=click.Choice(["dmy", "mdy"]), help="Of a chat's dates, if the guess is wrong."
        ),
        click.option("--delimiter", help="Of a CSV file, if the guess is wrong."),
        click.option("--encoding", help="If the guess is wrong."),
        click.option("--format", type=click.Choice(list(readers.FORMATS)), help="If the guess is wrong."),
    ):
        command = option(command)
    return command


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


@click.command(cls=Command)
@a_file
@in_module
@click.option("--extractor", type=click.Choice(Module.Extractor.values), help="By default, the module's.")
@click.option("--again", is_flag=True, help="Make a new run, even if the module has seen this file.")
@click.option("--date", type=click.DateTime(["%Y-%m-%d"]), help="When it was said. By default, the file's, or today.")
@click.option("--class", "source_class", type=click.Choice(SourceClass, case_sensitive=False))
@click.option("--sensitivity", type=a_level, default="internal")
@reading_options
@as_json
def extract(
    file: Path,
    slug: str,
    extractor: str | None,
    again: bool,
    date: datetime.datetime | None,
    source_class: SourceClass | None,
    sensitivity: Sensitivity,
    as_json: bool,
    **options: str | None,
) -> None:
    """Propose candidates from a transcript, document or table."""
    access = operating(slug)
    # An installation that is driven only by commands has no scheduler to do this.
    erasure.expire_originals()
    details = uploads.Details(date.date() if date else None, source_class, sensitivity, readers.Options.of(options))
    with file.open("rb") as stream:
        receipt = uploads.receive(
            access, file.name, stream, details, extractor=extractor or "", again=again, queue=False
        )
    if receipt.seen_before:
        click.echo(f"The module has seen this file: this is run {receipt.run.pk}. Use --again for a new one.", err=True)
    if (level := Sensitivity(receipt.run.source.sensitivity)) < sensitivity and sensitivity > Sensitivity.INTERNAL:
        click.echo(f"Warning: it is already there as {level.word}. Raise it on the run's page.", err=True)
    print_run(access, pipeline.finished(receipt.run, announce), as_json)
