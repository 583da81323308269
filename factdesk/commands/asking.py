import sys
from itertools import chain
from pathlib import Path

import click

from factdesk import documents
from factdesk.commands.common import Command, answer, as_json, as_of, in_module, operating
from ontology.claims import Claim
from ontology.ledger.verification import Checkpoint, verify_all
from ontology.query import answers
from ontology.snapshot import Snapshot, revision_named


@click.command(cls=Command)
@in_module
@as_of
@as_json
def facts(slug: str, when: str | None, as_json: bool) -> None:
    """Print a module's accepted facts."""
    access = operating(slug)
    snapshot = access.snapshot(None if when is None else revision_named(access.module, when))
    found = list(documents.of_facts(snapshot))
    vocabulary = access.module.vocabulary
    lines = (f"r{each['revision']:<4} {vocabulary.sentence(Claim.from_json(_claim_part(each)))}" for each in found)
    answer(as_json, {"revision": snapshot.revision, "facts": found}, lines if found else ["No accepted facts."])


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
    snapshot = access.snapshot(None if when is None else revision_named(access.module, when))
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
        documents.of_answer(found, snapshot),
        chain(map(line, found.matches), more) if found.matches else ["No matches."],
    )


@click.command("verify", cls=Command)
@click.option("--checkpoint", type=click.Path(exists=True, dir_okay=False, path_type=Path), help="One saved earlier.")
@as_json
def verify_(checkpoint: Path | None, as_json: bool) -> None:
    """Check that no module's ledger or facts have been tampered with."""
    saved = Checkpoint.parse(checkpoint.read_bytes()) if checkpoint else None
    whole, faults = verify_all(saved)
    lines = [f"{each.module}: whole up to revision {each.revision}. {each.hash}".strip() for each in whole]
    document = {"ok": not faults, "faults": faults, "modules": [vars(each) for each in whole]}
    answer(as_json, document, lines if whole or faults else ["There are no modules yet."])
    if faults:
        sys.exit("\n".join(f"Error: {fault}." for fault in faults))


def _claim_part(fact: dict[str, object]) -> dict[str, object]:
    return {
        name: value for name, value in fact.items() if name not in ("revision", "sensitivity", "evidence_lost", "id")
    }
