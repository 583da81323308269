"""The audit trail as one filtered list of ledger entries and other events."""

import datetime
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.db.models import Q, QuerySet, Value

from extraction.matching import lineage
from extraction.models import Candidate, ProposedClaim
from ontology.access import Access
from ontology.models import Action, Amendment, Decision, Entry, Event, Fact, Strike, User, Verdict
from ontology.snapshot import Accepted
from ontology.values.names import name_key
from ontology.vocabulary import NAMING
from review.audit import trail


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
        return lineage.with_merged(snapshot, [*snapshot.row_ids([self.card]), *named.values_list("subject", flat=True)])

    def decisions(self) -> QuerySet[Decision]:
        snapshot = self.access.snapshot()
        found = snapshot.decisions().filter(**self._given(source=self.source, verdict=self._verdict))
        if self.cards is None:
            return found
        about = snapshot.naming(self.cards)
        cited = snapshot.past_evidence().filter(fact__in=about)
        touching = Q(pk__in=cited.values("decision")) | Q(pk__in=about.values("retired_by"))
        withdrawing = Q(reverts__isnull=False, revision__in=cited.filter(withdrawn__isnull=False).values("withdrawn"))
        return found.filter(touching | withdrawing | Q(pk__in=self._turning_down))

    @cached_property
    def _turning_down(self) -> list[int]:
        """The decisions that rejected something about the cards. They wrote no fact, so their candidates must tell."""
        names = self.access.snapshot().history(self.cards).filter(predicate__in=NAMING)
        handles = {
            handle for key, name in names.values_list("subject__key", "name") for handle in (key, f"name:{name}")
        }
        naming = ProposedClaim.objects.filter(Q(subject__in=handles) | Q(object__in=handles)).values("candidate")
        rejected = Candidate.objects.filter(pk__in=naming, state=Candidate.State.REJECTED)
        return list(rejected.filter(run__module=self.access.module).values_list("decision", flat=True))

    def amended(self, revisions: Collection[int]) -> dict[int, list[Accepted]]:
        """By revision, the first few facts that it raised or struck."""
        snapshot, found = self.access.snapshot(), defaultdict(list)
        for revision in revisions:
            found[revision] = list(snapshot.accepted(self.amended_in(revision)[: trail.FACTS_OF_A_DECISION]))
        return found

    def amended_in(self, revision: int) -> QuerySet[Fact]:
        snapshot, within = self.access.snapshot(), Q(module=self.access.module, revision=revision)
        facts = snapshot.history() if self.cards is None else snapshot.naming(self.cards)
        raised, struck = (rows.filter(within).values("fact") for rows in (Amendment.objects, Strike.objects))
        return facts.filter(pk__in=raised.union(struck)).order_by("pk")  # type: ignore[misc]

    def entries(self) -> QuerySet[Entry]:
        snapshot, action = self.access.snapshot(), "" if self._verdict else self.action
        found = trail.entries(snapshot).filter(**self._when())
        if action == Action.REVERT:
            # A revert that waited for a second steward was promoted like any candidate.
            reverting = snapshot.decisions().filter(reverts__isnull=False).values("revision")
            found = found.filter(Q(action=action) | Q(revision__in=reverting))
        elif action:
            found = found.filter(action=action)
        if self.person:
            found = found.filter(person__in=self._spelled(found.order_by().values_list("person", flat=True)))
        if not (self.card or self.source or self._verdict):
            return found
        touching = Q(revision__in=self.decisions().values("revision"))
        if self.cards is not None and not (self.source or self._verdict):
            about = Q(fact__in=snapshot.naming(self.cards))
            touching |= Q(revision__in=Amendment.objects.filter(about).values("revision"))
            touching |= Q(
                revision__in=Strike.objects.filter(about | Q(decision__in=self.decisions())).values("revision")
            )
        return found.filter(touching)

    def events(self) -> QuerySet[Event]:
        within = Q(source=None) | Q(source__sensitivity__lte=self.access.clearance)
        found = self.access.module.events.filter(
            within, **self._when(), **self._given(source=self.source, kind=self.action)
        )
        if self.person:
            found = found.filter(user__username__in=self._spelled(User.objects.values_list("username", flat=True)))
        return found.none() if self.card else found if self.access.contributes else found.filter(source=None)

    def _spelled(self, names: QuerySet[Any, str]) -> list[str]:
        """The person's name in any letter case. SQLite itself ignores case only in ASCII."""
        return [name for name in names.distinct() if name.casefold() == self.person.casefold()]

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
