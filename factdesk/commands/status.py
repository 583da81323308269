import sys

import click

from factdesk.installation import database, liveness
from factdesk.terminal.common import answer, as_json
from ontology.errors import Refusal


@click.command()
@click.option("--part", type=click.Choice(liveness.PARTS), help="Only this part, on this machine.")
@as_json
def status(part: str | None, as_json: bool) -> None:
    """Say whether a worker and the scheduler are alive. It fails if one is not."""
    if database.is_behind():
        raise Refusal("The database has not been set up or upgraded yet. Start Factdesk.")
    silent = [each for each in liveness.silent(here=bool(part)) if part in (None, each)]
    parts = {each: each not in silent for each in ([part] if part else liveness.PARTS)}
    answer(as_json, parts, (f"The {each} is {'alive' if alive else 'not running'}." for each, alive in parts.items()))
    sys.exit(bool(silent))
