import click

from factdesk.terminal.common import Command, a_run, as_json, run_numbered
from factdesk.terminal.printing import print_run
from ontology.access import operator


@click.command(cls=Command)
@a_run
@as_json
def show(number: int, as_json: bool) -> None:
    """Print a run's numbered candidates, as they stand now."""
    run = run_numbered(number)
    print_run(operator(run.module), run, as_json)
