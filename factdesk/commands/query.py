import click

from factdesk.terminal.common import Command, as_json, as_of, in_module, operating
from factdesk.terminal.printing import print_answer
from ontology.query import answers


@click.command(cls=Command)
@click.argument("parts", metavar="PATTERN ['WHERE …']", nargs=-1, required=True)
@in_module
@click.option("--aliases", is_flag=True, help="Let a name stand for its aliases too.")
@as_of
@click.option("--limit", type=click.IntRange(1, 10**9), help="The most matches to print.")
@click.option("--offset", type=click.IntRange(0, 10**9), default=0, help="How many matches to skip.")
@as_json
def query(
    parts: tuple[str, ...], slug: str, aliases: bool, when: str | None, limit: int | None, offset: int, as_json: bool
) -> None:
    """Ask a question in CAVE-Q, such as '?metric SOURCE-OF-TRUTH ?tool'."""
    access = operating(slug)
    snapshot = access.as_of(when)
    print_answer(
        answers.answer(snapshot, "\n".join(parts), aliases=aliases, limit=limit, offset=offset), snapshot, as_json
    )
