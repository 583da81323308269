from pathlib import Path

import click

from extraction.readers.decoding import decode
from factdesk.terminal.common import Command, answer, as_json
from ontology import vocabulary
from ontology.access.modules import create_module


@click.group()
def module() -> None:
    """Create modules."""


@module.command(cls=Command)
@click.argument("slug", metavar="M")
@click.option("--vocabulary", "chosen", default="business", help="business, product, open, or a vocabulary file.")
@click.option("--name", default="", help="The name that pages show.")
@as_json
def create(slug: str, chosen: str, name: str, as_json: bool) -> None:
    """Create a module: one model, with its own vocabulary, members and ledger."""
    is_file = chosen not in vocabulary.BUILT_IN and Path(chosen).is_file()
    text = decode(Path(chosen).read_bytes(), "")[0] if is_file else ""
    made = create_module(slug=slug, name=name, vocabulary_name=chosen, vocabulary_file=text)
    document = {"module": made.slug, "vocabulary": made.vocabulary_name}
    answer(as_json, document, [f"Created {made.slug}, with the {made.vocabulary_name} vocabulary."])
