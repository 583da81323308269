from itertools import chain

import click

from factdesk import serializers
from factdesk.terminal.common import Command, answer, as_json, as_of, in_module, operating
from ontology.query import answers
from ontology.snapshot import Snapshot


@click.command(cls=Command)
@in_module
@as_of
@as_json
def facts(slug: str, when: str | None, as_json: bool) -> None:
    """Print a module's accepted facts."""
    access = operating(slug)
    snapshot = access.as_of(when)
    found = list(serializers.listed_facts(snapshot))
    vocabulary = access.module.vocabulary
    lines = (f"r{each.fact.added:<4} {vocabulary.sentence(each.claim)}" for each in found)
    document = {"revision": snapshot.revision, "facts": list(map(serializers.of_listed_fact, found))}
    answer(as_json, document, lines if found else ["No accepted facts."])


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


def print_answer(found: answers.Answer, snapshot: Snapshot, as_json: bool) -> None:
    def line(match: answers.Match) -> str:
        said = " ".join(snapshot.module.vocabulary.sentence(each.claim) for each in match.facts)
        return "  ".join([*(f"?{name} = {term}" for name, term in match.bindings.items()), f"; {said}"])

    more = [] if found.next is None else [f"There are more. Go on with --offset {found.next}."]
    answer(
        as_json,
        serializers.of_answer(found, snapshot),
        chain(map(line, found.matches), more) if found.matches else ["No matches."],
    )
