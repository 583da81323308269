from pathlib import Path

import click

from extraction import extractors, runs
from extraction.readers.decoding import decode
from extraction.runs import servers
from factdesk.terminal.common import Command, a_level, answer, as_json
from ontology import vocabulary
from ontology.access.modules import create_module, module_named
from ontology.errors import Refusal
from ontology.models import Event
from ontology.sensitivity import Sensitivity


@click.group()
def module() -> None:
    """Create modules, and change their settings."""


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


@module.command("set", cls=Command)
@click.argument("slug", metavar="M")
@click.option("--extractor", type=click.Choice(list(dict(runs.extractor_choices())), case_sensitive=False))
@click.option("--model", metavar="NAME", help="Of a language model. Empty follows the default.")
@click.option("--ceiling", type=a_level, help="Nothing above this is sent to a language model.")
@as_json
def set_(slug: str, extractor: str | None, model: str | None, ceiling: Sensitivity | None, as_json: bool) -> None:
    """Choose a module's extractor. Without options, show it."""
    found = module_named(slug)
    if model and (len(model) > 100 or not model.isprintable()):
        raise Refusal("A model's name has at most 100 characters, on one line.")
    if model is None and extractor not in (None, found.extractor) and found.extractor in extractors.services():
        # One provider's model means nothing to another.
        model = ""
    given = {"extractor": extractor, "claude_model": model and model.strip(), "claude_ceiling": ceiling}
    changed = {name: value for name, value in given.items() if value not in (None, getattr(found, name))}
    vars(found).update(changed)
    found.save(update_fields=changed)
    set_up = servers.set_up(found.extractor, found) if found.extractor in extractors.services() else None
    level = Sensitivity(found.claude_ceiling).word
    said = f"{found.slug} uses the {found.extractor} extractor"
    said += f": {set_up.model or 'no model'} at {set_up.host or 'no address'}, up to {level}" if set_up else ""
    if changed:
        Event.objects.create(module=found, kind=Event.Kind.SETTINGS, detail=f"By a command. {said}")
    if set_up and set_up.lack:
        click.echo(f"Warning: {set_up.lack}", err=True)
    model = set_up.model if set_up else found.claude_model
    answer(
        as_json, {"module": found.slug, "extractor": found.extractor, "model": model, "ceiling": level}, [f"{said}."]
    )
