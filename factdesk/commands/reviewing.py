from collections.abc import Iterator

import click

from extraction.candidates import rediffing
from extraction.candidates.statements import counted
from extraction.models import Run
from factdesk import accounts, serializers
from factdesk.terminal.common import Command, answer, as_json, password
from ontology.access import Access, access_of, operator
from ontology.claims import Json
from ontology.errors import NotAllowed, Refusal
from ontology.models import Channel, Role, Verdict
from review import controller
from review.audit.changelog import ChangeLog, change_log
from review.decisions import picks
from review.decisions.authority import Stale

a_run = click.argument("number", metavar="RUN", type=click.IntRange(1, 2**62))


@click.command(cls=Command)
@a_run
@as_json
def show(number: int, as_json: bool) -> None:
    """Print a run's numbered candidates, as they stand now."""
    run = run_numbered(number)
    print_run(operator(run.module), run, as_json)


@click.command(cls=Command)
@a_run
@click.option("--as", "name", required=True, metavar="NAME", help="Who decides. Their password is needed.")
@click.option("--accept", multiple=True, metavar="PICK", help="2, or 1,3-5, or all.")
@click.option("--reject", multiple=True, metavar="PICK")
@click.option("--replace", multiple=True, metavar="PICK", help="Conflicts in which the candidate wins.")
@click.option("--keep", multiple=True, metavar="PICK", help="Conflicts in which what stands wins.")
@click.option("--reason", default="", help="Needed to settle a conflict. It goes in the audit trail.")
@click.option("--seen", type=click.IntRange(0), metavar="REV", help="The revision that `show` printed.")
@as_json
def decide(number: int, name: str, reason: str, seen: int | None, as_json: bool, **chosen: tuple[str, ...]) -> None:
    """Decide on candidates, and promote them. `all` leaves out whatever needs a closer look."""
    if not any(chosen.values()):
        raise click.UsageError("Give at least one of --accept, --reject, --replace and --keep.")
    run = run_numbered(number)
    user = accounts.sign_in(name, password())
    access = access_of(user, run.module)
    if access is None or run.source.sensitivity > access.clearance:
        raise NotAllowed(f"{user} may not see run {number}.")
    access.require(Role.REVIEWER, "decide")
    rediffing.refresh(run)
    marks = picks.marks(access, run, {Verdict(each): ",".join(texts) for each, texts in chosen.items()}, reason, seen)
    try:
        entry = controller.decide(module=run.module, user=user, marks=marks, channel=Channel.COMMAND)
    except Stale as stale:
        raise Refusal(f"{stale} Look again with `factdesk show {number}`, and pass its revision as --seen.") from stale
    if entry is None:
        answer(as_json, {"revision": run.module.revision, "approved": 0, "rejected": 0}, ["Nothing changed."])
    else:
        log = change_log(access, entry)
        answer(as_json, log.to_json(), _log_lines(log))


def print_run(access: Access, run: Run, as_json: bool) -> None:
    document = serializers.of_run(access, run)
    answer(as_json, document, _run_lines(document))


def run_numbered(number: int) -> Run:
    run = Run.objects.filter(pk=number).select_related("module", "source").first()
    if run is None:
        raise Refusal(f"There is no run {number}.")
    return run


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


def _log_lines(log: ChangeLog) -> Iterator[str]:
    vocabulary = log.entry.module.vocabulary
    yield f"Revision {log.entry.revision}: {log.proposed} proposed, {log.approved} approved, {log.rejected} rejected."
    for name, cards in (("cards_added", log.cards_added), ("cards_changed", log.cards_changed)):
        if count := log.counts[name]:
            titles = ", ".join(ref.title for ref in cards) + (", …" if count > len(cards) else "")
            yield f"{name.replace('_', ' ').capitalize()} ({count}): {titles}"
    yield f"Facts: {log.counts['facts_added']} added, {log.counts['facts_confirmed']} confirmed."
    yield from (f"Retired: {vocabulary.sentence(each.claim)}" for each in log.facts_retired)
    yield f"Orphans: {log.orphans_before} before, {log.orphans_after} now."
    yield from (f"Warning: {warning}" for warning in log.warnings)
