import datetime
from pathlib import Path

import click

from extraction import pipeline, readers, runs
from extraction.sources import collections, erasure, uploads
from factdesk.terminal.common import (
    Command,
    a_file_or_folder,
    a_level,
    announce,
    as_json,
    in_module,
    operating,
    pages_at,
    reading_options,
    run_numbered,
)
from factdesk.terminal.printing import print_pages, print_run
from ontology.access import Access
from ontology.errors import Refusal
from ontology.models import SourceClass
from ontology.sensitivity import Sensitivity


@click.command(cls=Command)
@a_file_or_folder
@in_module
@click.option("--extractor", type=click.Choice(list(dict(runs.extractor_choices()))), help="By default, the module's.")
@click.option("--again", is_flag=True, help="Make a new run, even if the module has seen this file.")
@click.option(
    "--version-of",
    "earlier",
    type=click.IntRange(1, 2**62),
    metavar="RUN",
    help="The file is a later version of that run's source.",
)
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
    earlier: int | None,
    date: datetime.datetime | None,
    source_class: SourceClass | None,
    sensitivity: Sensitivity,
    as_json: bool,
    **options: str | None,
) -> None:
    """Propose candidates from a transcript, document or table, or from each page in a zip or a folder."""
    access = operating(slug)
    # An installation that is driven only by commands has no scheduler to do this.
    erasure.expire_originals()
    details = uploads.Details(date.date() if date else None, source_class, sensitivity, readers.Options.of(options))
    version_of = run_numbered(earlier).source if earlier else None
    if pages := pages_at(file, details.options):
        if version_of:
            raise Refusal("A version is one file. To follow the pages of a folder, have it watched.")
        how = {"extractor": extractor or "", "again": again, "queue": False}
        _extract_pages(access, collections.receive(access, pages, details, **how), as_json)
        return
    with file.open("rb") as stream:
        receipt = uploads.receive(
            access,
            file.name,
            stream,
            details,
            extractor=extractor or "",
            again=again,
            queue=False,
            version_of=version_of,
        )
    if receipt.seen_before:
        click.echo(f"The module has seen this file: this is run {receipt.run.pk}. Use --again for a new one.", err=True)
    if receipt.warning:
        click.echo(f"Warning: {receipt.warning}", err=True)
    print_run(access, pipeline.finished(receipt.run, announce), as_json)


def _extract_pages(access: Access, delivery: collections.Delivery, as_json: bool) -> None:
    ended, failures = [], []
    for number, (path, receipt) in enumerate(delivery.receipts, 1):
        announce(f"extracting: page {number:,} of {len(delivery.receipts):,}")
        try:
            ended.append(pipeline.finished(receipt.run))
        except Refusal as refusal:
            failures.append(f"{path}: {refusal}")
    print_pages(access, ended, [*delivery.warnings, *failures], as_json)
    if not ended:
        raise Refusal("No page could be read.")
