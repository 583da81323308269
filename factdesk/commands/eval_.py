import json
import re
from pathlib import Path

import click

from extraction import pipeline, runs
from extraction.evaluation import scoring
from extraction.evaluation.scoring import Score
from extraction.imports import importer
from extraction.sources import uploads
from factdesk import serializers
from factdesk.terminal.common import Command, answer, as_json
from ontology.access import operator
from ontology.access.modules import create_module
from ontology.claims import Json
from ontology.errors import Refusal
from ontology.models import Channel, Module, User, Verdict
from ontology.sensitivity import Sensitivity
from review import controller
from review.decisions.marks import Mark


@click.command("eval", cls=Command)
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option(
    "--extractor", type=click.Choice(list(dict(runs.extractor_choices()))), default="local", show_default=True
)
@click.option("--model", default="", help="Which language model, if not the default.")
@click.option("--verbose", "-v", is_flag=True, help="List what was wrong and what was missed.")
@as_json
def eval_(folder: Path, extractor: str, model: str, verbose: bool, as_json: bool) -> None:
    """Score an extractor on labelled cases. It works in a throwaway home, and stores nothing."""
    cases = sorted(path.parent for path in folder.rglob("gold.json"))
    if not cases:
        raise Refusal("The folder holds no case. A case is a folder with an input file and its gold.json.")
    judge, total, lines, scores = User.objects.create(username="eval", is_superuser=True), Score(), [], {}
    for number, case in enumerate(cases):
        click.echo(f"{case.name}…", err=True)
        module = create_module(slug=f"case-{number}")
        settings = {"extractor": extractor, "claude_model": model, "claude_ceiling": Sensitivity.RESTRICTED}
        Module.objects.filter(pk=module.pk).update(**settings)
        module.refresh_from_db()
        try:
            result = _scored(case, module, judge)
        except (ValueError, KeyError, TypeError, AttributeError) as error:
            raise Refusal(f"{case / 'gold.json'} does not have the documented form ({error!r}).") from error
        total.counts.update(result.counts)
        scores[case.name] = {**result.counts, "wrong_claims": result.wrong, "missed": result.missed}
        lines.append(
            f"{case.name}: {result.counts['right']} of {result.counts['required']} found, "
            f"{result.counts['wrong']} wrong"
        )
        if verbose:
            lines += [f"  wrong   {each}" for each in result.wrong]
            lines += [f"  missed  {each}" for each in result.missed]
    counts = total.counts
    lines.append(
        f"Precision {total.precision:.2f}, recall {total.recall:.2f} of {counts['required']} facts. "
        f"Conflicts found: {counts['conflicts found']} of {counts['conflicts']}. Personal strings shown: "
        f"{counts['leaks']}. "
        f"Tokens: {counts['tokens']:,}."
    )
    answer(as_json, {"precision": total.precision, "recall": total.recall, "counts": counts, "cases": scores}, lines)


def _scored(case: Path, module: Module, judge: User) -> Score:
    gold, access = json.loads((case / "gold.json").read_bytes()), operator(module)
    if cards := gold.get("accepted"):
        batch = importer.propose(access, "accepted", {f"{each['id']}.md": _card(each) for each in cards})
        marks = [Mark(each.pk, Verdict.ACCEPT) for each in batch.candidates.all()]
        controller.decide(module=module, user=judge, marks=marks, channel=Channel.COMMAND)
    if not (file := next(case.glob("input.*"), None)):
        raise Refusal(f"{case} has no input file.")
    with file.open("rb") as stream:
        run = uploads.receive(access, file.name, stream, queue=False).run
    pipeline.process(run.pk)
    run.refresh_from_db()
    if run.error:
        raise Refusal(f"{case.name}: {run.error}")
    document = serializers.of_run(access, run)
    result, shown = scoring.score(document["candidates"], gold["facts"]), json.dumps(document, ensure_ascii=False)
    leaks = sum(bool(re.search(rf"(?<!\w){re.escape(each)}(?!\w)", shown, re.I)) for each in gold.get("personal", []))
    result.counts.update(leaks=leaks, tokens=run.input_tokens + run.output_tokens)
    return result


def _card(card: Json) -> bytes:
    front = "".join(f"{name}: {json.dumps(value)}\n" for name, value in card.items() if name != "title")
    return f"---\n{front}---\n# {card['title']}\n".encode()
