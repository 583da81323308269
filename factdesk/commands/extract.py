import datetime
from pathlib import Path

import click

from extraction import pipeline, readers, runs
from extraction.sources import erasure, uploads
from factdesk.terminal.common import (
    Command,
    a_file,
    a_level,
    announce,
    as_json,
    in_module,
    operating,
    reading_options,
)
from factdesk.terminal.printing import print_run
from ontology.models import SourceClass
from ontology.sensitivity import Sensitivity


@click.command(cls=Command)
@a_file
@in_module
@click.option("--extractor", type=click.Choice(list(dict(runs.extractor_choices()))), help="By default, the module's.")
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
    if receipt.warning:
        click.echo(f"Warning: {receipt.warning}", err=True)
    print_run(access, pipeline.finished(receipt.run, announce), as_json)
