"""Runs and answers, as the commands print them."""

from collections.abc import Iterator
from itertools import chain
from typing import Any

from extraction.candidates import rediffing
from extraction.candidates.statements import counted
from extraction.models import Run
from factdesk import serializers
from factdesk.terminal.common import answer
from ontology.access import Access
from ontology.claims import Json
from ontology.models import Module
from ontology.query import answers
from ontology.snapshot import Snapshot


def print_run(access: Access, run: Run, as_json: bool) -> None:
    # No worker may be running to do it.
    if rediffing.revision_of(run) < Module.latest(run.module_id).revision:
        rediffing.refresh(run)
    document = serializers.of_run(access, run)
    answer(as_json, document, _run_lines(document))


def print_pages(access: Access, ended: list[Run], warnings: list[str], as_json: bool) -> None:
    documents = [serializers.of_run(access, run) | {"path": run.source.upload.name} for run in ended]
    lines = [f"Run {run['run']}, {run['path']}: {counted(len(run['candidates']), 'candidate')}." for run in documents]
    lines += [f"Warning: {warning}" for warning in warnings]
    answer(
        as_json, {"runs": documents, "warnings": warnings}, [*lines, "`factdesk show RUN` lists a page's candidates."]
    )


def _run_lines(run: Json) -> Iterator[str]:
    outcome = counted(len(run["candidates"]), "candidate") if run["state"] == "done" else run["state"]
    yield f"Run {run['run']}, at revision {run['revision']} of {run['module']}: {outcome}. {run['error']}".strip()
    if "records" in run:
        yield (
            "Records: "
            + (", ".join(f"{count:,} {name}" for name, count in run["records"].items() if count) or "none")
            + "."
        )
    for each in run["candidates"]:
        labels = [each["diff"], *({each["status"], each["state"]} - {"candidate", "conflict", "pending"})]
        yield f"\n{each['number']:3}. {each['statement']}"
        yield f"     {', '.join(labels)}; {each['band']} confidence ({each['confidence']:.2f}). {each['why']}"
        if each["state"] == "pending":
            yield from (f"     Stands now: {statement}" for statement in each["standing"])
        yield from (f"     Contradicts candidate {number}." for number in each["rivals"])
        yield from (f"     {note}" for note in (*each["missing"], *each["notes"]))
        yield from (f"     {at['locator']}  “{at['quote']}”" for at in each["evidence"][:3] if "counts" not in each)
    if run["leads"]:
        yield "\nLeads, from which no sound candidate came:"
        yield from (f"     {each['locator']}  {each['predicate']}?  “{each['quote']}”" for each in run["leads"])
    notes = [f"At {each['locator']}, {each['note']}." for each in run["observations"]]
    if notes := [*notes, *(f"Warning: {warning}" for warning in run["warnings"])]:
        yield from ("", *notes)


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


def print_backup(manifest: dict[str, Any], as_json: bool, outcome: str) -> None:
    modules = manifest["modules"]
    lines = [outcome, f"{counted(len(modules), 'module')}, as of {manifest['made']}."]
    answer(as_json, {"made": manifest["made"], "modules": modules}, lines)
