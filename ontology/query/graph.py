"""Finds the cards that a term names, and follows links between cards. Cards are given by id."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property

from ontology.errors import Refusal
from ontology.formats.cave import terms
from ontology.snapshot import Snapshot
from ontology.storage.chunks import chunked
from ontology.values.names import name_key

MOST_STEPS, MOST_LOOKUPS = 2_000_000, 50
# The card that a link leads to, and the link's fact.
Link = tuple[str, int]


class Names:
    def __init__(self, snapshot: Snapshot, *, aliases: bool) -> None:
        self.snapshot, self.aliases = snapshot, aliases

    def meant_by(self, term: str) -> set[str]:
        """The card with that id, or else those with that title. With aliases, their other names count too."""
        snapshot, key = self.snapshot, terms.key_of(term)
        keys = {card.id for card in snapshot.cards([key])}
        if not keys:
            naming = ("title", "alias") if self.aliases else ("title",)
            named = snapshot.facts().filter(predicate__in=naming, name=name_key(terms.content(term)), negated=False)
            is_exact = snapshot.module.vocabulary.ids == "name"
            keys = {
                each
                for each, name in named.values_list("subject__key", "value")
                if not (is_exact and name == terms.content(each))
            }
        return {same for each in keys or {key} for same in self.same_as(each)}

    def same_as(self, key: str) -> set[str]:
        return self.groups.get(key) or {key}

    @cached_property
    def groups(self) -> dict[str, set[str]]:
        """For each card that has an ALIAS link, in either direction, all those that it is one with."""
        groups: dict[str, set[str]] = {}
        for pair in self.alias_links() if self.aliases else ():
            if not any(terms.is_literal(each) for each in pair):
                small, large = sorted((groups.setdefault(each, {each}) for each in pair), key=len)
                large |= small
                groups.update(dict.fromkeys(small, large))
        return groups

    def alias_links(self) -> Iterable[tuple[str, str]]:
        links = self.snapshot.facts().filter(predicate="ALIAS", negated=False, object__isnull=False)
        return links.values_list("subject__key", "object__key")


class Walk:
    """Follows one relation, a level at a time. It meets no card twice, so a circle ends."""

    def __init__(self, names: Names, predicates: list[str], *, backwards: bool) -> None:
        self.names, self.predicates, self.backwards = names, predicates, backwards
        self._links: dict[str, list[Link]] = {}
        self._has_all = False
        self._steps = self._lookups = 0

    def starts(self) -> list[str]:
        """Every card from which a link leads."""
        self._load(None)
        return sorted(self._links)

    def reached_from(self, start: str) -> Iterator[tuple[str, int, str]]:
        """Each card, the fact by which it was reached, and the card before it. The nearest come first."""
        seen, frontier = set[str](), [start]
        while frontier:
            sources = [(key, same) for key in frontier for same in sorted(self.names.same_as(key))]
            self._load({same for _, same in sources})
            frontier = []
            for key, same in sources:
                self._spend(1 + len(self._links.get(same, ())))
                for target, fact in self._links.get(same, ()):
                    if target not in seen:
                        seen.add(target)
                        frontier.append(target)
                        yield target, fact, key

    def rows(self, keys: list[str] | None) -> Iterable[tuple[str, str, int]]:
        """The links at these cards, or all: subject, object and fact."""
        snapshot = self.names.snapshot
        ids = None if keys is None else snapshot.row_ids(keys)
        facts = snapshot.facts(to=ids) if self.backwards else snapshot.facts(ids)
        links = facts.filter(predicate__in=self.predicates, negated=False, object__isnull=False)
        return links.order_by("pk").values_list("subject__key", "object__key", "pk")

    def _load(self, keys: set[str] | None) -> None:
        if self._has_all:
            return
        self._lookups += 1
        # Along a very long chain, reading all the links at once is quicker than a query for each.
        self._has_all = keys is None or self._lookups > MOST_LOOKUPS
        wanted = [None] if self._has_all else list(chunked(key for key in keys or () if key not in self._links))
        found: dict[str, list[Link]] = defaultdict(list)
        for subject, target, fact in (row for some in wanted for row in self.rows(some)):
            found[target if self.backwards else subject].append((subject if self.backwards else target, fact))
        self._links.update(found)

    def _spend(self, steps: int) -> None:
        self._steps += steps
        if self._steps > MOST_STEPS:
            raise Refusal("That question follows too many links. Name the card at one of its ends.")
