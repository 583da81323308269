"""What the commands share."""

import json
import math
import os
import re
import time
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import click

from extraction import readers
from extraction.models import Run
from extraction.readers import collection
from extraction.sources import collections
from factdesk.installation import database
from ontology.access import Access, operator
from ontology.access.modules import module_named
from ontology.errors import Refusal
from ontology.sensitivity import Sensitivity

as_json = click.option("--json", "as_json", is_flag=True, help="Print one JSON document.")
as_of = click.option("--as-of", "when", metavar="WHEN", help="A revision, a date or a date and time.")
a_level = click.Choice(Sensitivity, case_sensitive=False)
in_module = click.option("--module", "slug", required=True, metavar="M", help="The module's short name.")
host = click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
port = click.option("--port", type=click.IntRange(0, 65535), help="By default 8000, or the next that is free.")
with_demo = click.option("--demo", "with_demo", is_flag=True, help="Also set up the demo module.")
a_run = click.argument("number", metavar="RUN", type=click.IntRange(1, 2**62))
a_file_or_folder = click.argument("file", type=click.Path(exists=True, path_type=Path))

SECONDS_BETWEEN_REPORTS = 10
_announced: dict[str, float] = {}


class Command(click.Command):
    """Prepares FACTDESK_HOME first."""

    def invoke(self, ctx: click.Context) -> Any:
        database.prepare()
        return super().invoke(ctx)


def operating(slug: str) -> Access:
    return operator(module_named(slug))


def password(*, new: bool = False) -> str:
    given = os.environ.get("FACTDESK_PASSWORD")
    return given or str(click.prompt("Password", hide_input=True, confirmation_prompt=new, err=True))


def announce(stage: str) -> None:
    """A download reports every second, which would fill a terminal."""
    subject, now = stage.partition(":")[0], time.monotonic()
    if not stage or now - _announced.get(subject, -math.inf) < SECONDS_BETWEEN_REPORTS * (subject != stage):
        return
    _announced[subject] = now
    click.echo(f"{stage[:1].upper() + stage[1:]}…", err=True)


def waiting(what: str) -> None:
    announce(what and f"waiting for {what}")


def answer(as_json: bool, document: object, lines: Iterable[str]) -> None:
    if as_json:
        click.echo(json.dumps(document, indent=2))
        return
    for line in lines:
        # A source's text must not steer the terminal.
        click.echo(re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]", "\ufffd", line))


def run_numbered(number: int) -> Run:
    run = Run.objects.filter(pk=number).select_related("module", "source").first()
    if run is None:
        raise Refusal(f"There is no run {number}.")
    return run


def pages_at(path: Path, options: readers.Options) -> collection.Pages | None:
    """None for a file that is one source."""
    if path.is_dir():
        return collection.in_folder(path)
    if not path.is_file():
        return None
    with path.open("rb") as file:
        return collections.pages_in(path.name, file, options)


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
