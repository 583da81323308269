"""What it takes to undo one entry, whole, and no other. It goes by the evidence that the entry gave."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

from django.db.models import Max, QuerySet

from ontology.models import Evidence, Fact
from ontology.snapshot import Snapshot
from ontology.storage import bulk
from ontology.storage.chunks import chunked
from ontology.vocabulary import IDENTITY


class Undoing:
    """All by primary key, and as far as the snapshot's clearance reaches."""

    def __init__(self, snapshot: Snapshot, revision: int) -> None:
        self.snapshot, self._everything = snapshot, Snapshot.unrestricted(snapshot.module)
        decisions = list(snapshot.decisions().filter(revision=revision).values_list("pk", flat=True))
        own = self._evidence_of(decisions)
        standing = {pk: (card, predicate) for pk, card, predicate in self._standing(own)}
        self.restoring = self._to_restore(decisions)
        # Bringing these back would undo a later entry too.
        self.retired_since = self.restoring & self._retired_after_moving(decisions) if self.restoring else set()
        self.restoring -= self.retired_since
        # The facts that nothing else supports.
        self.retiring = standing.keys() - self._supported(standing, own)
        kept_names = self._names_in_use(standing)
        self.retiring -= kept_names
        # The facts that stay on other evidence.
        self.staying = {pk for pk, (_, name) in standing.items() if pk not in self.retiring and name not in IDENTITY}
        # A fact that goes keeps its evidence, for its history and for the day that this is undone in turn.
        untouched = self.retiring | kept_names
        self.withdrawing = sorted(pk for fact, rows in own.items() if fact not in untouched for pk in rows)
        withdrawn = snapshot.past_evidence().filter(withdrawn=revision)
        self.renewing = sorted(withdrawn.values_list("pk", flat=True))
        self.renewed = set(_by_keys(snapshot.facts(), withdrawn.values_list("fact", flat=True), "pk", flat=True))

    def __bool__(self) -> bool:
        return bool(self.retiring or self.restoring or self.staying or self.renewed)

    def _evidence_of(self, decisions: list[int]) -> dict[int, set[int]]:
        """By fact: what the decisions cited, and all that has been inherited from it."""
        found, link, keys = defaultdict(set), "decision__in", decisions
        while keys:
            descendants = []
            for some in chunked(keys):
                for pk, fact, withdrawn in Evidence.objects.filter(**{link: bulk.listed(some)}).values_list(
                    "pk", "fact", "withdrawn"
                ):
                    # A withdrawn row is followed too, since a revert may have given it again.
                    descendants.append(pk)
                    if withdrawn is None:
                        found[fact].add(pk)
            link, keys = "parent__in", descendants
        return found

    def _standing(self, facts: Iterable[int]) -> Iterator[Any]:
        return _by_keys(self.snapshot.facts(), facts, "pk", "subject", "predicate")

    def _supported(self, facts: Iterable[int], own: dict[int, set[int]]) -> set[int]:
        supported = set()
        for some in chunked(facts):
            for pk, fact in self.snapshot.evidence().filter(fact__in=bulk.listed(some)).values_list("pk", "fact"):
                if pk not in own[fact]:
                    supported.add(fact)
        return supported

    def _to_restore(self, decisions: list[int]) -> set[int]:
        """What the entry retired, unless it has been struck or has lost all its evidence to another revert."""
        retired = self.snapshot.history().exclude(salt="")
        restoring: set[int] = set()
        for some in chunked(decisions):
            restoring.update(retired.filter(retired_by__in=some).values_list("pk", flat=True))
        for some in chunked(list(restoring)):
            cited = Evidence.objects.filter(fact__in=bulk.listed(some)).exclude(fact__predicate__in=IDENTITY)
            rows = list(cited.values_list("fact", "withdrawn"))
            restoring -= {fact for fact, _ in rows} - {fact for fact, withdrawn in rows if withdrawn is None}
        return restoring

    def _retired_after_moving(self, decisions: list[int]) -> set[int]:
        """The facts that the entry carried on, and of whose heirs none stands."""
        inheriting = Evidence.objects.filter(decision__in=decisions, parent__isnull=False)
        parents = inheriting.values_list("parent", flat=True)
        origins = dict(Evidence.objects.filter(pk__in=parents).values_list("pk", "fact"))
        rows, heirs = list(inheriting.values_list("pk", "fact", "parent")), defaultdict(set)
        while rows:
            for pk, fact, parent in rows:
                origins[pk] = origins[parent or 0]
                heirs[origins[pk]].add(fact)
            later = (Evidence.objects.filter(parent__in=bulk.listed(some)) for some in chunked(row[0] for row in rows))
            rows = [row for found in later for row in found.values_list("pk", "fact", "parent")]
        standing = set(_by_keys(self._everything.facts(), set().union(*heirs.values()), "pk", flat=True))
        return {fact for fact, its_heirs in heirs.items() if standing.isdisjoint(its_heirs)}

    def _names_in_use(self, standing: dict[int, tuple[int, str]]) -> set[int]:
        """The titles and types that must stay, since other facts still mention their cards."""
        names = {pk: standing[pk] for pk in self.retiring if standing[pk][1] in IDENTITY}
        in_use, replaced = set(), set()
        for subject, target, predicate in _by_keys(
            Fact.objects.all(), self.restoring, "subject", "object", "predicate"
        ):
            in_use |= {subject, target}
            replaced.add((subject, predicate))
        for cards in chunked({card for card, _ in names.values()}):
            for facts in (self._everything.facts(of=cards), self._everything.facts(to=cards)):
                for pk, subject, target in facts.values_list("pk", "subject", "object"):
                    if pk not in self.retiring:
                        in_use |= {subject, target}
        return {pk for pk, slot in names.items() if slot[0] in in_use and slot not in replaced}


def reverted_in(snapshot: Snapshot, revision: int) -> int | None:
    """The revision that undid this one, if that still holds and reached all that the snapshot shows of it."""
    for revert in snapshot.decisions().filter(reverts=revision).order_by("-revision"):
        highest = snapshot.decisions().filter(revision=revision).aggregate(level=Max("sensitivity"))["level"]
        if revert.sensitivity >= (highest or 0) and not reverted_in(snapshot, revert.revision):
            return revert.revision
    return None


def _by_keys(facts: QuerySet[Fact], keys: Iterable[int], *names: str, flat: bool = False) -> Iterator[Any]:
    for some in chunked(keys):
        yield from facts.filter(pk__in=bulk.listed(some)).values_list(*names, flat=flat)
