import contextlib
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import click
from django.db import close_old_connections

from extraction import pipeline
from extraction.extractors import profiles
from extraction.privacy import screen
from extraction.privacy.column_choices import column_key
from extraction.readers import Options
from extraction.readers.decoding import decode
from extraction.sources import columns, erasure, uploads
from extraction.tables import dry_run, mapped_runs, spec, table_files
from extraction.tables.comparer import Comparer
from extraction.tables.mapper import Mapper
from factdesk import accounts
from factdesk.terminal import table_sources
from factdesk.terminal.common import Command, a_level, announce, answer, as_json, in_module, operating, password
from factdesk.terminal.printing import print_answer, print_run
from ontology.access import Access, access_of
from ontology.errors import NotAllowed, Refusal
from ontology.query import answers, patterns
from ontology.sensitivity import Sensitivity

# The content decides, except where it cannot: one line of JSON Lines, or one column of TSV.
_BY_ENDING = {".jsonl": {"format": "jsonl"}, ".ndjson": {"format": "jsonl"}, ".tsv": {"delimiter": "\t"}}


@dataclass(frozen=True)
class _Asked:
    source: str
    template: Path
    slug: str
    key: str
    name: str
    records: str
    table: str
    sql: str
    delimiter: str
    encoding: str
    format: str
    prefixes: tuple[str, ...]
    null: str
    prune: bool
    force: bool
    dry_run: bool
    query: tuple[str, ...]
    timeout: float
    sensitivity: Sensitivity
    as_json: bool

    def to_spec(self) -> spec.Spec:
        file_name = table_sources.file_name(self.source)
        given = {name: getattr(self, name) for name in ("format", "encoding", "delimiter") if getattr(self, name)}
        options = Options.of(_BY_ENDING.get(Path(file_name).suffix.lower(), {}) | given)
        return spec.Spec(
            name=self.name or spec.name_of(file_name),
            template=decode(self.template.read_bytes() or b"\n", "")[0],
            key=self.key,
            prefixes=dict(each.split("=", 1) for each in self.prefixes),
            null=self.null,
            prune=self.prune,
            force=self.force,
            selection=spec.Selection(options, self.records, self.table, sql=self.sql),
        )


@click.command(cls=Command)
@click.argument("source", metavar="FILE")
@click.option("--map", "template", required=True, type=click.Path(exists=True, dir_okay=False, path_type=Path))
@in_module
@click.option("--key", default="", metavar="COLUMN", help="What identifies a record. By default, its content.")
@click.option("--name", default="", help="Runs of one name belong together. By default, the file's name.")
@click.option("--records", default="", metavar="PATH", help="Where the list is in JSON, such as data.items.")
@click.option("--table", default="", help="A sheet of a workbook, or a table of a SQLite file.")
@click.option("--sql", default="", help="A SELECT on a SQLite file.")
@click.option("--delimiter", default="", help="Of a CSV file, if the guess is wrong.")
@click.option("--encoding", default="", help="If the guess is wrong.")
@click.option("--format", type=click.Choice(["csv", "json", "jsonl"]), help="If the guess is wrong.")
@click.option("--prefix", "prefixes", multiple=True, metavar="COLUMN=TEXT", help="Put before an id: id=supplier/")
@click.option("--null", default="", metavar="TEXT", help="A cell with this text, such as NULL, is empty.")
@click.option("--prune", is_flag=True, help="Retract the records that are no longer in the file.")
@click.option("--force", is_flag=True, help="Propose unchanged records too.")
@click.option("--watch", is_flag=True, help="Run again whenever the file or the mapping has changed.")
@click.option("--dry-run", is_flag=True, help="Print the lines, and store nothing.")
@click.option("--query", multiple=True, metavar="PATTERN", help="Ask the accepted facts and the file together.")
@click.option("--not-personal", multiple=True, metavar="COLUMN", help="Mark a column so, as the steward in --as.")
@click.option("--as", "steward", metavar="NAME", help="Their password is needed.")
@click.option("--timeout", type=click.FloatRange(0.1, 3600), default=60, help="Seconds for a URL.", show_default=True)
@click.option("--sensitivity", type=a_level, default="internal", help="The least that its facts will have.")
@as_json
def connect(watch: bool, not_personal: tuple[str, ...], steward: str | None, **given: Any) -> None:
    """Map the records of a table, in a file or at a URL, to one batch of claims."""
    asked = _Asked(**given)
    for wrong, message in (
        (asked.table and asked.sql, "Give --table or --sql, not both."),
        (asked.dry_run and asked.query, "Give --dry-run or --query, not both."),
        (watch and table_sources.is_url(asked.source), "Only a file can be watched."),
        (not all("=" in each for each in asked.prefixes), "Write a prefix as COLUMN=TEXT, such as id=supplier/."),
        (bool(not_personal) != bool(steward), "--not-personal and --as go together."),
    ):
        if wrong:
            raise click.UsageError(message)
    access = operating(asked.slug)
    if asked.query:
        patterns.parse("\n".join(asked.query))
    if steward:
        _clear(asked, access, not_personal, steward)
    if not watch:
        sys.exit(0 if _once(asked) else 1)
    click.echo("Watching the file. Press Ctrl-C to stop.", err=True)
    with contextlib.suppress(KeyboardInterrupt):
        for _ in table_sources.settled(Path(asked.source), asked.template):
            close_old_connections()
            try:
                _once(asked)
            except (Refusal, OSError) as error:
                click.echo(f"Error: {error}", err=True)


def _once(asked: _Asked) -> bool:
    """False if it was only a trial, and a record failed."""
    access, mapping = operating(asked.slug), asked.to_spec()
    data, snapshot = table_sources.content(asked.source, asked.timeout), access.snapshot()
    mapper = mapped_runs.mapper_for(table_files.read(data, mapping.selection), mapping, snapshot)
    mapper.require_sound()
    if asked.dry_run:
        return _print_lines(mapper, access, asked.as_json)
    if asked.query:
        found = Comparer(mapper, snapshot, Sensitivity.RESTRICTED, lambda *_: None, is_a_trial=True).changes()
        click.echo("".join(f"Warning: {each}\n" for each in found.warnings), nl=False, err=True)
        with dry_run.as_if_promoted(found, snapshot):
            print_answer(answers.answer(snapshot, "\n".join(asked.query)), snapshot, asked.as_json)
        return True
    del mapper
    erasure.expire_originals()
    label = "Mapped table" if screen.suspects_a_name(mapping.name.replace("-", " ").title()) else mapping.name
    run = mapped_runs.start(access, mapping, data, label, uploads.Details(sensitivity=asked.sensitivity), queue=False)
    print_run(access, pipeline.finished(run, announce), asked.as_json)
    return True


def _print_lines(mapper: Mapper, access: Access, as_json: bool) -> bool:
    records = [record for record, _ in dry_run.records(mapper, access.snapshot())]
    failed = [*mapper.table.skipped, *(each.report for each in records if each.problem)]
    warnings = [*mapper.table.warnings, *(each.within("The mapping") for each in mapper.unknown)]

    def lines() -> Iterator[str]:
        for record in records:
            if record.row and not record.problem:
                yield f"; {record.row.locator}"
            yield from [f"; {record.report}"] if record.problem else (text for _, text in record.lines)
        yield from (f"; {each}" for each in (*mapper.table.skipped, *warnings))

    mapped = [text for record in records if not record.problem for _, text in record.lines]
    answer(as_json, {"lines": mapped, "failed": failed, "warnings": warnings}, lines())
    click.echo("".join(f"Error: {each}\n" for each in failed[:20]), nl=False, err=True)
    return not failed


def _clear(asked: _Asked, operator: Access, names: tuple[str, ...], steward: str) -> None:
    if (access := access_of(accounts.sign_in(steward, password()), operator.module)) is None:
        raise NotAllowed(f"{steward} is not a member of {operator.module}.")
    table = table_files.read(table_sources.content(asked.source, asked.timeout), asked.to_spec().selection)
    clearing = {}
    for name in names:
        if (column := table.column(name)) not in table.columns or column is None:
            raise Refusal(f"The table has no column “{name}”.")
        clearing[column_key(table.columns, column)] = column
    columns.choose(access, dict.fromkeys(clearing, profiles.TEXT), clearing)
