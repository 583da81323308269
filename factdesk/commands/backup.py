from pathlib import Path

import click

from factdesk.installation import backups
from factdesk.terminal.common import Command, as_json
from factdesk.terminal.printing import print_backup


@click.command(cls=Command)
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@as_json
def backup(file: Path, as_json: bool) -> None:
    """Write the database and the uploads to one zip file. Factdesk may be running."""
    print_backup(
        backups.write(file.absolute()), as_json, f"Wrote {file}. It holds unredacted uploads, so keep it private."
    )
