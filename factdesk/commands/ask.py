import click

from factdesk import serializers
from factdesk.terminal.common import Command, answer, as_json, in_module, operating


@click.command(cls=Command)
@click.argument("words", metavar="QUESTION", nargs=-1, required=True)
@in_module
@as_json
def ask(words: tuple[str, ...], slug: str, as_json: bool) -> None:
    """Ask a plain question, such as 'Who owns refunds?'."""
    found = serializers.of_question(operating(slug), " ".join(words))
    lines = [f"Read as: {reading}" for reading in found["read_as"]]
    for fact in found["facts"]:
        lines.append(f"{fact['sentence']} Said on {fact['said_on'] or 'an unknown day'}.")
        lines += [f"     {at['locator']}  “{at['quote'][:200]}”" for at in fact["evidence"][:1]]
    lines += [found["note"]] * bool(found["note"]) + ["\nIn the sources, not reviewed:"] * bool(found["passages"])
    lines += [f"     {at['name']}, {at['locator']}  “{at['quote'][:300]}”" for at in found["passages"]]
    answer(as_json, found, lines)
