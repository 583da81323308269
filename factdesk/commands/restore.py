from pathlib import Path

import click

from factdesk.installation import backups
from factdesk.terminal.common import as_json
from factdesk.terminal.printing import print_backup


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@as_json
def restore(file: Path, as_json: bool) -> None:
    """Load a backup into an empty installation, on either database, and verify it."""
    print_backup(backups.restore(file), as_json, "Restored and verified.")
