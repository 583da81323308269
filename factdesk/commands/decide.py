from collections.abc import Iterator

import click

from extraction.candidates import rediffing
from factdesk import accounts
from factdesk.terminal.common import Command, a_run, answer, as_json, password, run_numbered
from ontology.access import access_of
from ontology.errors import NotAllowed, Refusal
from ontology.models import Channel, Role, Verdict
from review import controller
from review.audit.changelog import ChangeLog, change_log
from review.decisions import picks, repeats
from review.decisions.authority import Stale


@click.command(cls=Command)
@a_run
@click.option("--as", "name", required=True, metavar="NAME", help="Who decides. Their password is needed.")
@click.option("--accept", multiple=True, metavar="PICK", help="2, or 1,3-5, or all, or 'all except 4'.")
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
    # A repeat of what is accepted stays pending as a confirmation, since a script may go on to decide it.
    settled = repeats.with_repeats(
        access, [mark for mark in marks if mark.verdict != Verdict.ACCEPT], [mark.candidate_id for mark in marks]
    )
    marks += [mark for mark in settled if mark.is_repeat]
    try:
        entry = controller.decide(module=run.module, user=user, marks=marks, channel=Channel.COMMAND)
    except Stale as stale:
        raise Refusal(f"{stale} Look again with `factdesk show {number}`, and pass its revision as --seen.") from stale
    if entry is None:
        answer(as_json, {"revision": run.module.revision, "approved": 0, "rejected": 0}, ["Nothing changed."])
    else:
        log = change_log(access, entry)
        answer(as_json, log.to_json(), _log_lines(log))


def _log_lines(log: ChangeLog) -> Iterator[str]:
    vocabulary = log.entry.module.vocabulary
    yield f"Revision {log.entry.revision}: {log.proposed} proposed, {log.approved} approved, {log.rejected} rejected."
    for name, cards in (("cards_added", log.cards_added), ("cards_changed", log.cards_changed)):
        if count := log.counts[name]:
            titles = ", ".join(ref.title for ref in cards) + (", …" if count > len(cards) else "")
            yield f"{name.replace('_', ' ').capitalize()} ({count}): {titles}"
    if removed := log.counts["cards_removed"]:
        yield f"Cards removed: {removed}."
    yield f"Facts: {log.counts['facts_added']} added, {log.counts['facts_confirmed']} confirmed."
    yield from (f"Retired: {vocabulary.sentence(each.claim)}" for each in log.facts_retired)
    yield f"Unlinked cards: {log.orphans_before} before, {log.orphans_after} now."
    yield from (f"Warning: {warning}" for warning in log.warnings)
