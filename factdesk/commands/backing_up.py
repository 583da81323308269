from pathlib import Path
from typing import Any

import click

from extraction.candidates.statements import counted
from factdesk.installation import backups
from factdesk.terminal.common import Command, answer, as_json


@click.command(cls=Command)
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@as_json
def backup(file: Path, as_json: bool) -> None:
    """Write the database and the uploads to one zip file. Factdesk may be running."""
    _report(backups.write(file.absolute()), as_json, f"Wrote {file}. It holds unredacted uploads, so keep it private.")


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@as_json
def restore(file: Path, as_json: bool) -> None:
    """Load a backup into an empty installation, on either database, and verify it."""
    _report(backups.restore(file), as_json, "Restored and verified.")


def _report(manifest: dict[str, Any], as_json: bool, outcome: str) -> None:
    modules = manifest["modules"]
    lines = [outcome, f"{counted(len(modules), 'module')}, as of {manifest['made']}."]
    answer(as_json, {"made": manifest["made"], "modules": modules}, lines)
