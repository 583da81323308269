from pathlib import Path

import click

from extraction.imports import bundles, importer
from factdesk.terminal.common import Command, a_level, as_json, in_module, operating
from factdesk.terminal.printing import print_run
from ontology.sensitivity import Sensitivity


@click.command("import", cls=Command)
@click.argument("path", type=click.Path(exists=True, path_type=Path))
@in_module
@click.option("--sensitivity", type=a_level, default="internal", help="The least that its facts will have.")
@as_json
def import_(path: Path, slug: str, sensitivity: Sensitivity, as_json: bool) -> None:
    """Propose a card folder, a vault, CAVE text or claims JSON, as a batch."""
    access = operating(slug)
    print_run(access, importer.propose(access, path.resolve().name, bundles.files_in(path), sensitivity), as_json)
