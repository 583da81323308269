"""The accepted model at one revision, as far as one clearance reaches. Every read goes through it."""

import datetime
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from ontology.batches import batched
from ontology.claims import Claim, KnownCard, Ref
from ontology.errors import Refusal
from ontology.models import Card, Decision, Entry, Evidence, Fact, Module
from ontology.sensitivity import Sensitivity
from ontology.vocabulary import IDENTITY, NAMING


@dataclass(frozen=True, slots=True)
class Accepted:
    """A fact's row, and the claim that it makes."""

    fact: Fact
    claim: Claim


@dataclass(frozen=True)
class Snapshot:
    module: Module
    clearance: Sensitivity
    revision: int

    @classmethod
    def of(
        cls, module: Module, clearance: Sensitivity = Sensitivity.RESTRICTED, revision: int | None = None
    ) -> "Snapshot":
        if revision is not None and not 0 <= revision <= module.revision:
            raise Refusal(f"{module} has no revision {revision}. Its latest is {module.revision}.")
        return cls(module, clearance, module.revision if revision is None else revision)

    def history(self, of: Iterable[int] | None = None) -> QuerySet[Fact]:
        """Every fact accepted so far, retired ones too: in the module, or about some of its cards.

        With cards, the module is left out of the query, or SQLite would choose its index and read the whole module.
        """
        scope = Q(module=self.module) if of is None else Q(subject__in=of)
        return Fact.objects.filter(scope, added__lte=self.revision, sensitivity__lte=self.clearance)

    def facts(self, of: Iterable[int] | None = None) -> QuerySet[Fact]:
        return self.history(of).filter(Q(retired=None) | Q(retired__gt=self.revision))

    def titles(self) -> QuerySet[Fact]:
        """One row for each card."""
        return self.facts().filter(predicate="title")

    def orphans(self) -> QuerySet[Fact]:
        """The titles of cards that link to nothing, and that nothing links to."""
        outward = self.facts().filter(subject=OuterRef("subject"), object__isnull=False)
        inward = self.facts().filter(object=OuterRef("subject"))
        return self.titles().filter(~Exists(outward), ~Exists(inward))

    def decisions(self) -> QuerySet[Decision]:
        within = Q(sensitivity__lte=self.clearance, source__sensitivity__lte=self.clearance)
        return Decision.objects.filter(within, module=self.module, revision__lte=self.revision)

    def evidence(self) -> QuerySet[Evidence]:
        return Evidence.objects.filter(
            decision__in=self.decisions(),
            fact__sensitivity__lte=self.clearance,
            source__sensitivity__lte=self.clearance,
        )

    def noting_lost_evidence(self, facts: QuerySet[Fact]) -> QuerySet[Fact]:
        """Sets `evidence_lost` on each: whether every source that gave it has been erased."""
        kept = Evidence.objects.filter(
            fact=OuterRef("pk"), source__erased=None, source__sensitivity__lte=self.clearance
        )
        return facts.annotate(evidence_lost=~Exists(kept))

    def accepted(self, facts: Iterable[Fact]) -> Iterator[Accepted]:
        for batch in batched(facts, 2000):
            refs = self.refs({pk for fact in batch for pk in (fact.subject_id, fact.object_id) if pk})
            yield from (Accepted(fact, fact.claim(refs)) for fact in batch)

    def refs(self, cards: Iterable[int]) -> dict[int, Ref]:
        """Names cards, given by primary key, by the latest title and type that this clearance may see."""
        refs = {}
        for batch in batched(cards):
            rows = self.history(batch).filter(predicate__in=IDENTITY).order_by("added")
            latest = {(pk, name): value for pk, name, value in rows.values_list("subject", "predicate", "value")}
            for pk, key in Card.objects.filter(pk__in=batch).values_list("pk", "key"):
                refs[pk] = Ref(latest.get((pk, "title"), key), latest.get((pk, "type"), ""), key)
        return refs

    def cards(self, keys: Iterable[str] | None = None) -> list[KnownCard]:
        """The standing cards: all of them, or those with these ids."""
        scopes = [None] if keys is None else map(self.row_ids, batched(keys))
        parts = (
            self.facts(of).filter(predicate__in={*IDENTITY, *NAMING}, negated=False).order_by("pk") for of in scopes
        )
        found: dict[str, list[tuple[str, str, int]]] = defaultdict(list)
        for part in parts:
            for key, predicate, value, level in part.values_list("subject__key", "predicate", "value", "sensitivity"):
                found[key].append((predicate, value, level))
        return [card for key, rows in found.items() if (card := _known(key, rows))]

    def keys_named(self, name_keys: Iterable[str]) -> set[str]:
        """The ids of the cards that have one of these names, as `names.name_key` spells them."""
        naming = self.facts().filter(predicate__in=NAMING).values_list("subject__key", flat=True)
        return {key for batch in batched(name_keys) for key in naming.filter(name__in=batch)}

    def row_ids(self, keys: Iterable[str]) -> list[int]:
        return list(self.rows(keys).values_list("pk", flat=True))

    def rows(self, keys: Iterable[str]) -> QuerySet[Card]:
        return Card.objects.filter(module=self.module, key__in=keys, added__lte=self.revision)


def revision_at(module: Module, when: datetime.datetime) -> int:
    entry = Entry.objects.filter(module=module, time__lte=when).order_by("-revision").first()
    return entry.revision if entry else 0


def revision_named(module: Module, when: str) -> int:
    """From a revision, a date (its end) or a date and time."""
    if when.isdecimal():
        return int(when[:18])
    try:
        moment = datetime.datetime.fromisoformat(when)
        if len(when) <= len("2026-03-31"):
            moment = datetime.datetime.combine(moment, datetime.time.max)
        return revision_at(module, (moment if moment.tzinfo else timezone.make_aware(moment)).astimezone(datetime.UTC))
    except (ValueError, OverflowError):
        raise Refusal(
            f"“{when[:40]}” is neither a revision nor a date. Write it like 12, or like 2026-03-31."
        ) from None


def _known(key: str, rows: list[tuple[str, str, int]]) -> KnownCard | None:
    identity = {predicate: (value, level) for predicate, value, level in rows if predicate in IDENTITY}
    if len(identity) < len(IDENTITY):
        return None
    aliases = tuple(value for predicate, value, _ in rows if predicate == "alias")
    level = Sensitivity(max(level for _, level in identity.values()))
    return KnownCard(key, identity["title"][0], identity["type"][0], aliases, level)
