"""What the commands share."""

import json
import math
import os
import re
import time
from collections.abc import Iterable
from typing import Any

import click

from factdesk.installation import database
from ontology.access import Access, operator
from ontology.access.modules import module_named
from ontology.sensitivity import Sensitivity

as_json = click.option("--json", "as_json", is_flag=True, help="Print one JSON document.")
as_of = click.option("--as-of", "when", metavar="WHEN", help="A revision, a date or a date and time.")
a_level = click.Choice(Sensitivity, case_sensitive=False)
in_module = click.option("--module", "slug", required=True, metavar="M", help="The module's short name.")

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


def answer(as_json: bool, document: object, lines: Iterable[str]) -> None:
    if as_json:
        click.echo(json.dumps(document, indent=2))
        return
    for line in lines:
        # A source's text must not steer the terminal.
        click.echo(re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]", "\ufffd", line))
