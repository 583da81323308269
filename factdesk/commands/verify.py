import sys
from pathlib import Path

import click

from factdesk.terminal.common import Command, answer, as_json
from ontology.ledger.verification import Checkpoint
from review.audit.verification import verify_all


@click.command(cls=Command)
@click.option("--checkpoint", type=click.Path(exists=True, dir_okay=False, path_type=Path), help="One saved earlier.")
@as_json
def verify(checkpoint: Path | None, as_json: bool) -> None:
    """Check that no module's ledger or facts have been tampered with."""
    saved = Checkpoint.parse(checkpoint.read_bytes()) if checkpoint else None
    whole, faults = verify_all(saved)
    lines = [f"{each.module}: whole up to revision {each.revision}. {each.hash}".strip() for each in whole]
    document = {"ok": not faults, "faults": faults, "modules": [vars(each) for each in whole]}
    answer(as_json, document, lines if whole or faults else ["There are no modules yet."])
    if faults:
        sys.exit("\n".join(f"Error: {fault}." for fault in faults))
