"""The audit trail as CSV, the earliest first: a row for each fact that a decision touched, and for each event."""

import heapq
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import datetime
from itertools import chain
from operator import attrgetter

from django.db.models import Exists, Q

from extraction.candidates import statements
from extraction.models import ProposedClaim
from extraction.sources import quotes
from ontology.formats import spreadsheet
from ontology.models import Action, Decision, Entry, Source, Verdict
from ontology.snapshot import Accepted
from ontology.storage import bulk
from ontology.storage.chunks import chunked
from review.audit import trail
from review.audit.history import Search

COLUMNS = (
    *("time", "revision", "person", "action", "change", "fact", "card", "reason", "source", "source date"),
    *("source name", "locator", "quote"),
)


@dataclass(frozen=True)
class _Row:
    time: datetime
    revision: int | str
    person: str
    action: str
    change: str = ""
    fact: str = ""
    card: str = ""
    reason: str = ""
    source: int | str = ""
    source_date: str = ""
    source_name: str = ""
    locator: str = ""
    quote: str = ""

    def citing(self, source: Source) -> "_Row":
        name = "Erased" if source.erased else str(source.upload)
        return replace(self, source=source.pk, source_date=source.date.isoformat(), source_name=name)


def as_csv(search: Search) -> Iterator[str]:
    entries = (row for entry in search.entries().reverse() for row in _of_entry(search, entry))
    rows = heapq.merge(entries, _of_events(search), key=attrgetter("time"))
    cells = ((row.time.isoformat(timespec="seconds"), *list(vars(row).values())[1:]) for row in rows)
    return spreadsheet.as_csv(chain([COLUMNS], cells))


def _of_events(search: Search) -> Iterator[_Row]:
    for event in search.events().select_related("user", "source__upload").order_by("time", "pk"):
        row = _Row(event.time, "", str(event.user or ""), event.kind, str(event))
        yield row.citing(event.source) if event.source else row


def _of_entry(search: Search, entry: Entry) -> Iterator[_Row]:
    start = _Row(entry.time, entry.revision, entry.person, entry.action)
    if entry.action == Action.EXTEND:
        yield _Row(entry.time, entry.revision, entry.person, entry.action, entry.addition)
    if entry.action in (Action.RAISE, Action.STRIKE, Action.REDACT):
        change, amended = "raised" if entry.action == Action.RAISE else "struck", search.amended_in(entry.revision)
        for fact in search.access.snapshot().accepted(bulk.instances(amended)):
            yield _about(search, replace(start, change=change), fact)
        if not amended.exists():
            yield start
    decisions = list(search.decisions().filter(revision=entry.revision).select_related("source__upload").order_by("pk"))
    typed = trail.typed_reasons(decisions)
    for decision in decisions:
        action = (
            Action.REVERT if decision.reverts else decision.verdict if entry.action == Action.DECIDE else entry.action
        )
        reason = decision.reason or typed.get(decision.pk, "")
        row = replace(start, action=action, reason=reason).citing(decision.source)
        if not Verdict(decision.verdict).upholds:
            yield from _turned_down(search, decision, replace(row, change="none"))
        if Verdict(decision.verdict).promotes:
            yield from _promoted(search, decision, row)


def _promoted(search: Search, decision: Decision, row: _Row) -> Iterator[_Row]:
    # Cards have the titles that they had then.
    snapshot = search.access.snapshot(decision.revision)
    within = snapshot.history() if search.cards is None else snapshot.naming(search.cards)
    evidence = snapshot.past_evidence()
    touched = (
        Q(decision=decision) | Q(retired_by=decision) | Q(pk__in=evidence.filter(decision=decision).values("fact"))
    )
    relevelled = Q(retired_by=decision) & Exists(snapshot.given_again())
    withdrawn = set(
        evidence.filter(withdrawn=decision.revision).values_list("fact", flat=True) if decision.reverts else ()
    )
    for facts in chunked(snapshot.accepted(bulk.instances(within.filter(touched).exclude(relevelled)))):
        # What it only retired has no quote of this decision's.
        cited = evidence.filter(fact__in=[fact.fact.pk for fact in facts]).select_related("source__upload")
        places = defaultdict(list)
        for cite in cited.filter(decision=decision).order_by("pk"):
            places[cite.fact_id].append(cite)
        drawn = quotes.draw(
            [(cite.source_id, cite.pointer) for some in places.values() for cite in some], snapshot.clearance
        )
        for fact in facts:
            is_added, is_retired = fact.fact.decision_id == decision.pk, fact.fact.retired_by_id == decision.pk
            about = _about(
                search, replace(row, change="added" if is_added else "retired" if is_retired else "confirmed"), fact
            )
            if cites := places[fact.fact.pk]:
                own = [cite for cite in cites if cite.source_id == cites[-1].source_id]
                about = _quoting(
                    about.citing(own[0].source), (drawn.get((cite.source_id, cite.pointer)) for cite in own)
                )
            yield about
    for some in chunked(sorted(withdrawn)):
        for fact in snapshot.accepted(within.filter(pk__in=some).order_by("pk")):
            yield _about(search, replace(row, change="evidence withdrawn"), fact)


def _turned_down(search: Search, decision: Decision, row: _Row) -> Iterator[_Row]:
    """Viewers see only what was accepted."""
    access = search.access
    claims = ProposedClaim.objects.filter(candidate__decision=decision, candidate__is_batch=False)
    if not (stored := list(claims) if access.contributes else []):
        yield replace(row, fact=trail.ruled(access, [decision])[0].statement)
    drawn = quotes.draw([(decision.source_id, at) for claim in stored for at in claim.pointers], access.clearance)
    for proposed in stored:
        card = proposed.claim.subject
        about = replace(
            row, fact=access.module.vocabulary.sentence(proposed.claim), card=card.title if card.new else card.id
        )
        yield _quoting(about, (drawn.get((decision.source_id, at)) for at in proposed.pointers))


def _about(search: Search, row: _Row, fact: Accepted) -> _Row:
    return replace(
        row, fact=statements.in_full(fact.claim, search.access.module.vocabulary), card=fact.claim.subject.id
    )


def _quoting(row: _Row, excerpts: Iterable[quotes.Excerpt | None]) -> _Row:
    found = list(dict.fromkeys(filter(None, excerpts)))
    return replace(row, locator="; ".join(one.locator for one in found), quote=" … ".join(one.text for one in found))
