import click

from factdesk import serializers
from factdesk.terminal.common import Command, answer, as_json, as_of, in_module, operating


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
