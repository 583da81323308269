"""The audit trail as one filtered list of ledger entries and other events, and as CSV."""

import datetime
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.db.models import Q, QuerySet, Value

from ontology.access import Access
from ontology.formats import spreadsheet
from ontology.models import Decision, Entry, Event, Verdict
from ontology.values.names import name_key
from ontology.vocabulary import NAMING
from review.audit import trail

COLUMNS = ("time", "revision", "person", "action", "change", "fact", "card", "reason", "source", "source date")


@dataclass(frozen=True)
class Search:
    access: Access
    card: str = ""
    person: str = ""
    source: int | None = None
    action: str = ""
    since: datetime.date | None = None
    until: datetime.date | None = None

    @cached_property
    def cards(self) -> list[int] | None:
        """Those with the id or name that is sought, if one is."""
        if not self.card:
            return None
        snapshot = self.access.snapshot()
        named = snapshot.history().filter(predicate__in=NAMING, name=name_key(self.card))
        return [*snapshot.row_ids([self.card]), *named.values_list("subject", flat=True)]

    def decisions(self) -> QuerySet[Decision]:
        snapshot = self.access.snapshot()
        found = snapshot.decisions().filter(**self._given(source=self.source, verdict=self._verdict))
        if self.cards is not None:
            about = snapshot.naming(self.cards)
            cited = snapshot.evidence().filter(fact__in=about).values("decision")
            found = found.filter(Q(pk__in=cited) | Q(pk__in=about.values("retired_by")))
        return found

    def entries(self) -> QuerySet[Entry]:
        found = trail.entries(self.access.snapshot()).filter(
            **self._when(), **self._given(person=self.person, action="" if self._verdict else self.action)
        )
        return (
            found.filter(revision__in=self.decisions().values("revision"))
            if self.card or self.source or self._verdict
            else found
        )

    def events(self) -> QuerySet[Event]:
        within = Q(source=None) | Q(source__sensitivity__lte=self.access.clearance)
        given = self._given(user__username=self.person, source=self.source, kind=self.action)
        found = self.access.module.events.filter(within, **self._when(), **given)
        return found.none() if self.card else found if self.access.contributes else found.filter(source=None)

    def timeline(self) -> Any:
        """The time, kind and id of each, the latest first."""
        entries, events = (
            rows.order_by().annotate(table=Value(name)).values_list("time", "table", "pk")
            for name, rows in (("entry", self.entries()), ("event", self.events()))
        )
        return entries.union(events, all=True).order_by("-time", "-pk")

    @property
    def _verdict(self) -> str:
        return self.action if self.action in Verdict.values else ""

    def _when(self) -> dict[str, object]:
        return self._given(time__date__gte=self.since, time__date__lte=self.until)

    @staticmethod
    def _given(**tests: object) -> dict[str, object]:
        return {name: value for name, value in tests.items() if value}


def as_csv(search: Search) -> Iterator[str]:
    return spreadsheet.as_csv(_rows(search))


def _rows(search: Search) -> Iterator[tuple[object, ...]]:
    yield COLUMNS
    snapshot, vocabulary = search.access.snapshot(), search.access.module.vocabulary
    within = snapshot.history() if search.cards is None else snapshot.naming(search.cards)
    for entry in search.entries().reverse():
        start = (entry.time.isoformat(timespec="seconds"), entry.revision, entry.person)
        decisions = search.decisions().filter(revision=entry.revision).select_related("source").order_by("pk")
        if not decisions:
            yield (*start, entry.action, *[""] * 6)
        for decision in decisions:
            action, end = (
                decision.verdict if entry.action == "decide" else entry.action,
                (decision.reason, decision.source_id, decision.source.date),
            )
            cited = snapshot.evidence().filter(decision=decision).values("fact")
            facts = within.filter(Q(decision=decision) | Q(retired_by=decision) | Q(pk__in=cited)).order_by("pk")
            if not facts.exists():
                yield (*start, action, "none", trail.ruled(search.access, [decision])[0].statement, "", *end)
            for each in snapshot.accepted(facts.iterator()):
                change = (
                    "added"
                    if each.fact.decision_id == decision.pk
                    else "retired"
                    if each.fact.retired_by_id == decision.pk
                    else "confirmed"
                )
                yield (*start, action, change, vocabulary.sentence(each.claim), each.claim.subject.id, *end)
    for event in search.events().select_related("user").reverse():
        yield (
            event.time.isoformat(timespec="seconds"),
            "",
            event.user or "",
            event.kind,
            event,
            "",
            "",
            "",
            event.source_id or "",
            "",
        )
