"""The accepted model at one revision, as far as one clearance reaches. Every read goes through it."""

import uuid
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar, cast

from django.core.cache import cache
from django.db.models import Count, Exists, IntegerField, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.db.models.lookups import LessThanOrEqual

from ontology.claims import Claim, KnownCard, Ref
from ontology.errors import Refusal
from ontology.formats.cave.verbs import DECLARING, Verbs
from ontology.models import Amendment, Card, Decision, Evidence, Fact, Module
from ontology.sensitivity import Sensitivity
from ontology.storage import bulk
from ontology.storage.chunks import chunked
from ontology.storage.digests import digest_of
from ontology.values.names import name_key
from ontology.vocabulary import IDENTITY, NAMING

MOST_REMEMBERED = 400
T = TypeVar("T")
# Primary keys, or in a subquery the outer row's card.
Cards = Iterable[int] | OuterRef | None


@dataclass(frozen=True, slots=True)
class Accepted:
    """A fact's row, and the claim that it makes."""

    fact: Fact
    claim: Claim


class Standing(NamedTuple):
    """As much of a fact as a diff needs. A large batch holds one for each fact that it touches."""

    pk: int
    sensitivity: int
    claim: Claim


@dataclass(frozen=True)
class Snapshot:
    module: Module
    clearance: Sensitivity
    revision: int

    @classmethod
    def of(cls, module: Module, clearance: Sensitivity, revision: int | None = None) -> "Snapshot":
        if revision is not None and not 0 <= revision <= module.revision:
            raise Refusal(f"{module} has no revision {revision}. Its latest is {module.revision}.")
        return cls(module, clearance, module.revision if revision is None else revision)

    @classmethod
    def unrestricted(cls, module: Module) -> "Snapshot":
        """Sees every level. For the diff and the controller: what it shows must not reach a member as it is."""
        return cls.of(module, Sensitivity.RESTRICTED)

    def history(self, of: Cards = None, to: Cards = None) -> QuerySet[Fact]:
        """Every fact accepted so far, retired ones too: in the module, about some cards, or pointing to some.

        With cards, the module is left out of the query, so that the database goes by the cards' own index.
        """
        given = ((name, cards) for name, cards in (("subject", of), ("object", to)) if cards is not None)
        ends = {name if isinstance(cards, OuterRef) else f"{name}__in": _plain(cards) for name, cards in given}
        return Fact.objects.filter(
            Q(**ends) if ends else Q(module=self.module), added__lte=self.revision, sensitivity__lte=self.clearance
        )

    def facts(self, of: Cards = None, to: Cards = None) -> QuerySet[Fact]:
        return self.history(of, to).filter(self._stands)

    def among(self, facts: Iterable[int] | QuerySet[Any]) -> QuerySet[Fact]:
        """Those of these facts of the module that stand. The database goes by their keys, and not by the module."""
        return Fact.objects.filter(
            self._stands, pk__in=_plain(facts), added__lte=self.revision, sensitivity__lte=self.clearance
        )

    @property
    def _stands(self) -> Q:
        return Q(retired=None) | Q(retired__gt=self.revision)

    def naming(self, cards: Iterable[int]) -> QuerySet[Fact]:
        """The history of these cards, whichever end of a fact they are."""
        return self.history(of=cards) | self.history(to=cards)

    def given_again(self) -> QuerySet[Fact]:
        """For a subquery on a retired title or type: the same one, which that revision gave another audience."""
        same = {name: OuterRef(name) for name in ("predicate", "value")}
        return self.history(OuterRef("subject")).filter(added=OuterRef("retired"), predicate__in=IDENTITY, **same)

    def linking(self, predicate: str, cards: Iterable[int]) -> set[int]:
        """The cards that point to one of these in this way."""
        return set(self.facts(to=cards).filter(predicate=predicate, negated=False).values_list("subject", flat=True))

    def titles(self) -> QuerySet[Fact]:
        """One row for each card."""
        return self.facts().filter(predicate="title")

    def titles_by_age(self) -> QuerySet[Fact]:
        """The same rows, for a pass over all cards or the newest. Only with this term is `card_titles` used."""
        return self.titles().filter(negated=False)

    def titles_like(self, search: str, card_type: str = "") -> QuerySet[Fact]:
        """Of the cards of one type or all, those with the words in a name, or with that id."""
        facts, titles = self.facts(), self.titles()
        if search:
            titled = facts.filter(name__contains=name_key(search), predicate__in=NAMING)
            # A decision's title is only its first words.
            worded = facts.filter(predicate="decision", value__icontains=search)
            named = titled.values_list("subject", flat=True).union(worded.values_list("subject"), all=True)
            # A page asks twice, for its rows and for its counts, and each would read every name.
            few = self.remembered(f"named-{digest_of(search)}", lambda: list(named[:MOST_REMEMBERED]))
            cards = (
                [*few, *self.row_ids([search])]
                if len(few) < MOST_REMEMBERED
                else named.union(self.rows([search]).values("pk"))
            )
            titles = self.facts(cards).filter(predicate="title")
        typed = self.facts(OuterRef("subject")).filter(predicate="type", value=card_type)
        return titles.filter(Exists(typed)) if card_type else titles

    def type_counts(self, search: str = "") -> dict[str, int]:
        """How many cards there are of each type."""

        def count() -> dict[str, int]:
            found = self.facts(self.titles_like(search).values("subject") if search else None)  # type: ignore[arg-type]
            return dict(found.filter(predicate="type").values_list("name").annotate(Count("pk")).order_by("name"))

        return count() if search else self.remembered("types", count)

    def remembered(self, name: str, compute: Callable[[], T]) -> T:
        """For what takes a pass over a whole module. Nothing that a snapshot shows changes without a new revision."""
        module = self.module
        key = f"{name}:{module.pk}:{module.created.timestamp()}:{module.revision}:{self.revision}:{self.clearance:d}"
        return cast(T, cache.get_or_set(key, compute))

    def orphans(self) -> QuerySet[Fact]:
        """The titles of cards that link to nothing, and that nothing links to. A decision or task can stand alone."""
        own, inward = self.facts(of=OuterRef("subject")), self.facts(to=OuterRef("subject"))
        outward, alone = own.filter(object__isnull=False), own.filter(predicate__in=("decision", "task", "question"))
        return self.titles_by_age().filter(~Exists(outward), ~Exists(inward), ~Exists(alone))

    def decisions(self) -> QuerySet[Decision]:
        """A reason that has risen above this clearance, with a fact that it is about, comes back empty."""
        within = Q(sensitivity__lte=self.clearance, source__sensitivity__lte=self.clearance)
        found = Decision.objects.filter(within, module=self.module, revision__lte=self.revision)
        if self.clearance == Sensitivity.RESTRICTED:
            return found
        raised = Amendment.objects.filter(decision=OuterRef("pk"), sensitivity__gt=self.clearance)
        return found.annotate(is_withheld=Exists(raised))  # type: ignore[no-redef]

    def evidence(self) -> QuerySet[Evidence]:
        return self.past_evidence().filter(Q(withdrawn=None) | Q(withdrawn__gt=self.revision))

    def past_evidence(self) -> QuerySet[Evidence]:
        """All that has been cited so far, even where a revert took it back."""
        decided = Q(decision__sensitivity__lte=self.clearance, decision__source__sensitivity__lte=self.clearance)
        return Evidence.objects.filter(
            # An open fact keeps its quotes when a hidden decision moves it.
            decided | Q(parent__isnull=False),
            decision__module=self.module,
            decision__revision__lte=self.revision,
            fact__sensitivity__lte=self.clearance,
            source__sensitivity__lte=self.clearance,
        )

    def accepted(self, facts: Iterable[Fact]) -> Iterator[Accepted]:
        for batch in chunked(facts, 2000):
            refs = self.refs({pk for fact in batch for pk in (fact.subject_id, fact.object_id) if pk})
            hidden = self._from_hidden_sources([fact.pk for fact in batch if fact.tags or fact.comment])
            for fact in batch:
                claim = fact.claim(refs)
                yield Accepted(fact, claim.bare() if fact.pk in hidden else claim)

    def first_source_is_seen(self) -> Q:
        """A fact's citations, tags and comment are words of its first source, and are as sensitive as that."""
        if self.clearance == Sensitivity.RESTRICTED:
            return Q()
        first = Evidence.objects.filter(fact=OuterRef("pk")).order_by("pk").values("source__sensitivity")[:1]
        return Q(LessThanOrEqual(Coalesce(Subquery(first), 0, output_field=IntegerField()), int(self.clearance)))

    def _from_hidden_sources(self, facts: list[int]) -> set[int]:
        if not facts or not (is_seen := self.first_source_is_seen()):
            return set()
        return {
            pk
            for some in chunked(facts)
            for pk in Fact.objects.filter(~is_seen, pk__in=some).values_list("pk", flat=True)
        }

    def standing(self, keys: Iterable[str], predicates: Iterable[str] | None = None) -> Iterator[Standing]:
        """The facts about the cards with these ids."""
        for batch in chunked(keys):
            facts = self.facts(self.row_ids(batch))
            facts = facts if predicates is None else facts.filter(predicate__in=predicates)
            yield from self.in_brief(facts)

    def in_brief(self, facts: QuerySet[Fact]) -> list[Standing]:
        """Their tags and comments may be words of a hidden source, which `accepted` would leave out."""
        rows = list(facts.order_by("pk").values_list("pk", "sensitivity", *Fact.CLAIM_FIELDS, named=True))
        refs = self.refs({pk for row in rows for pk in (row.subject_id, row.object_id) if pk})
        return [Standing(row.pk, row.sensitivity, Fact.claim(row, refs)) for row in rows]

    def refs(self, cards: Iterable[int]) -> dict[int, Ref]:
        """Names cards, given by primary key, by the latest title and type that this clearance may see."""
        refs = {}
        for batch in chunked(cards):
            rows = self.history(batch).filter(predicate__in=IDENTITY).order_by("added")
            latest = {(pk, name): value for pk, name, value in rows.values_list("subject", "predicate", "value")}
            for pk, key in Card.objects.filter(pk__in=bulk.listed(batch)).values_list("pk", "key"):
                refs[pk] = Ref(latest.get((pk, "title"), key), latest.get((pk, "type"), ""), key)
        return refs

    def cards(self, keys: Iterable[str] | None = None) -> list[KnownCard]:
        """The standing cards: all of them, or those with these ids."""
        scopes = [None] if keys is None else filter(None, map(self.row_ids, chunked(keys)))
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
        return {key for batch in chunked(name_keys) for key in naming.filter(name__in=batch)}

    def uids(self) -> dict[str, str]:
        """A UUID for each card: the one that it was imported with, or else one made from its first fact's salt."""
        first = Fact.objects.filter(module=self.module, predicate="title", added__lte=self.revision).order_by("-pk")
        uids = {
            key: str(uuid.UUID(digest[:32], version=4)) for key, digest in first.values_list("subject__key", "digest")
        }
        uids.update(self.facts().filter(predicate="meta:uid").exclude(salt="").values_list("subject__key", "value"))
        return {key: uids[key] for key in self.titles().values_list("subject__key", flat=True)}

    def verbs(self) -> Verbs:
        declared = self.facts().filter(predicate__in=DECLARING, negated=False, object__isnull=False).order_by("pk")
        verbs = Verbs(self.module.vocabulary, declared.values_list("subject__key", "predicate", "object__key"))
        verbs.in_use = _Predicates(self)
        return verbs

    def row_ids(self, keys: Iterable[str]) -> list[int]:
        return list(self.rows(keys).values_list("pk", flat=True))

    def rows(self, keys: Iterable[str]) -> QuerySet[Card]:
        return Card.objects.filter(module=self.module, key__in=_plain(keys), added__lte=self.revision)


@dataclass(frozen=True)
class _Predicates:
    snapshot: Snapshot

    def __contains__(self, name: object) -> bool:
        return self.snapshot.facts().filter(predicate=name).exists()


def _plain(keys: Any) -> Any:
    return bulk.listed(keys) if isinstance(keys, list | set) else keys


def _known(key: str, rows: list[tuple[str, str, int]]) -> KnownCard | None:
    identity = {predicate: (value, level) for predicate, value, level in rows if predicate in IDENTITY}
    if len(identity) < len(IDENTITY):
        return None
    aliases = tuple(value for predicate, value, _ in rows if predicate == "alias")
    level = Sensitivity(max(level for _, level in identity.values()))
    return KnownCard(key, identity["title"][0], identity["type"][0], aliases, level)
