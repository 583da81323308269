"""Answers a question, a page at a time."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import islice

from django.db.models import BooleanField, ExpressionWrapper, F, Q, QuerySet, Value
from django.db.models.functions import Concat

from ontology.claims import Claim, Ref
from ontology.errors import Refusal
from ontology.formats.cave import terms
from ontology.models import Fact
from ontology.query import conditions, patterns
from ontology.query.graph import Names, Walk
from ontology.query.patterns import Pattern, is_open
from ontology.snapshot import Accepted, Snapshot
from ontology.storage.chunks import chunked

LONGEST_CHAIN = 20


@dataclass(frozen=True)
class Match:
    # As CAVE writes them, by variable.
    bindings: dict[str, str]
    # The variables that stand for cards.
    cards: dict[str, Ref]
    # One fact, or for VERB+ the shortest chain of them, as far as its last few links.
    facts: list[Accepted]


@dataclass(frozen=True)
class Answer:
    variables: list[str]
    matches: list[Match]
    # The offset of the next page, if there is one.
    next: int | None


def answer(
    snapshot: Snapshot, text: str, *, aliases: bool = False, limit: int | None = None, offset: int = 0
) -> Answer:
    return Question(text, Names(snapshot, aliases=aliases)).answer(limit, offset)


class Question:
    def __init__(self, text: str, names: Names) -> None:
        self.snapshot, self.names, self.verbs = names.snapshot, names, names.snapshot.verbs()
        self.vocabulary = self.verbs.vocabulary
        self.asked = patterns.parse(text)

    def answer(self, limit: int | None = None, offset: int = 0) -> Answer:
        pattern = self._forwards(self.asked)
        end = None if limit is None else offset + limit + 1
        found = self._along_links(pattern, offset, end) if pattern.transitive else self.direct(pattern, offset, end)
        matches = list(found)
        has_more = limit is not None and len(matches) > limit
        return Answer(self.asked.variables, matches[:limit], offset + len(matches) - 1 if has_more else None)

    def direct(self, pattern: Pattern, offset: int, end: int | None) -> Iterator[Match]:
        rows = self.rows(pattern).order_by("pk")[offset:end]
        return (self.match(pattern, each) for each in self.snapshot.accepted(rows.iterator()))

    def rows(self, pattern: Pattern) -> QuerySet[Fact]:
        snapshot = self.snapshot
        subjects, (objects, value) = self.subjects(pattern), self.objects(pattern)
        of, to = (None if keys is None else snapshot.row_ids(keys) for keys in (subjects, objects))
        facts = snapshot.facts(of, to) if value is None else snapshot.facts(of).filter(Q(object__in=to or []) | value)
        quoted = (
            Concat(Value(mark), "value", Value(mark), output_field=Fact._meta.get_field("value")) for mark in '"`'
        )
        stopgap = Q(subject__key__in=[F("value"), *quoted])
        facts = facts.alias(stopgap=ExpressionWrapper(stopgap, BooleanField())).filter(self.condition(pattern))
        if pattern.subject.startswith("?") and pattern.subject == pattern.payload:
            aliased = facts.filter(subject__key__in=self.names.groups).values_list("pk", "subject__key", "object__key")
            same = [pk for pk, subject, target in aliased if target in self.names.same_as(subject)]
            facts = facts.filter(Q(object=F("subject")) | Q(value=F("subject__key")) | Q(pk__in=same))
        return facts

    def subjects(self, pattern: Pattern) -> set[str] | None:
        return None if is_open(pattern.subject) else self.names.meant_by(pattern.subject)

    def objects(self, pattern: Pattern) -> tuple[set[str] | None, Q | None]:
        """The cards that the object may be, and what it is if it is a value."""
        if is_open(pattern.payload):
            return None, None
        name = self.verbs.attribute(pattern.attribute) if pattern.attribute else self.verbs.predicate(pattern.verb)
        rules = self.vocabulary.predicate(name)
        cards = self.names.meant_by(pattern.payload) if rules is None or rules.takes_card else set()
        is_name = not (terms.is_literal(pattern.payload) or terms.is_reading(pattern.payload))
        # Without the other possibility, the database can go straight to the card.
        if rules and rules.takes_card and (not rules.takes_value or (is_name and not self.vocabulary.is_typed)):
            return cards, None
        return cards, conditions.value_is(pattern.payload, self.vocabulary)

    def condition(self, pattern: Pattern) -> Q:
        condition = Q(negated=pattern.negated) & conditions.predicates(pattern, self.verbs)
        if is_open(pattern.verb) or pattern.verb == "HAS":
            condition &= conditions.stated(self.vocabulary)
        if self.vocabulary.any_verb and pattern.payload and is_open(pattern.payload) and not pattern.attribute:
            # In CAVE a variable stands for a thing, and a reading such as `win-rate IS 23%` has none as its object.
            condition &= ~Q(value_kind__in=("number", "date", "boolean"))
        for each in pattern.filters:
            condition &= conditions.of_filter(each, self.snapshot)
        return condition

    def match(self, pattern: Pattern, fact: Accepted) -> Match:
        claim = fact.claim
        verb, attribute = self.verbs.spelling(claim)
        parts = {pattern.payload: _payload(claim), pattern.attribute: attribute, pattern.verb: verb}
        ends = {pattern.payload: claim.object, pattern.subject: claim.subject}
        return self._bound(parts | {pattern.subject: terms.term_of(claim.subject.id)}, ends, [fact])

    def walk(self, predicates: list[str], *, backwards: bool) -> Walk:
        return Walk(self.names, predicates, backwards=backwards)

    def facts(self, pks: set[int]) -> dict[int, Accepted]:
        rows = (fact for some in chunked(pks) for fact in Fact.objects.filter(pk__in=some))
        return {each.fact.pk: each for each in self.snapshot.accepted(rows)}

    def _forwards(self, pattern: Pattern) -> Pattern:
        verb, backwards = self.verbs.primary(pattern.verb)
        if not backwards:
            return replace(pattern, verb=verb)
        if pattern.attribute:
            raise Refusal(f"{pattern.verb} reads a link backwards, so it takes no attribute.")
        return replace(pattern, subject=pattern.payload or "_", verb=verb, payload=pattern.subject)

    def _along_links(self, pattern: Pattern, offset: int, end: int | None) -> Iterator[Match]:
        for chains in chunked(islice(self._chains(pattern), offset, end)):
            facts = self.facts({pk for _, _, chain in chains for pk in chain})
            refs = {card.id: card.ref for card in self.snapshot.cards({key for each in chains for key in each[:2]})}
            refs |= {ref.id: ref for each in facts.values() for ref in each.claim.refs}
            for subject, target, chain in chains:
                ends = {pattern.payload: target, pattern.subject: subject}
                cards = {part: refs.get(key, Ref(key, id=key)) for part, key in ends.items()}
                yield self._bound(
                    {part: terms.term_of(key) for part, key in ends.items()}, cards, [facts[pk] for pk in chain]
                )

    def _chains(self, pattern: Pattern) -> Iterator[tuple[str, str, list[int]]]:
        """Each pair of cards that links join, with the facts that join them."""
        subjects, objects = (
            self.subjects(pattern),
            None if is_open(pattern.payload) else self.names.meant_by(pattern.payload),
        )
        backwards = subjects is None and objects is not None
        walk = self.walk(conditions.relations(pattern.verb, self.verbs), backwards=backwards)
        named = objects if backwards else subjects
        is_circle = pattern.subject.startswith("?") and pattern.subject == pattern.payload
        seen = set()
        for start in walk.starts() if named is None else sorted(named):
            wanted = self.names.same_as(start) if is_circle else None if backwards else objects
            before: dict[str, tuple[int, str]] = {}
            for key, fact, previous in walk.reached_from(start):
                before[key] = fact, previous
                subject, target = (key, start) if backwards else (start, key)
                # Several names of one thing give one answer.
                shown = subject * pattern.subject.startswith("?"), target * pattern.payload.startswith("?")
                if (wanted is None or key in wanted) and not (self.names.aliases and shown in seen):
                    if self.names.aliases:
                        seen.add(shown)
                    chain = _chain(before, key, start)
                    yield subject, target, chain if backwards else chain[::-1]

    def _bound(self, parts: dict[str, str], ends: Mapping[str, object], facts: list[Accepted]) -> Match:
        cards = {part[1:]: end for part, end in ends.items() if part.startswith("?") and isinstance(end, Ref)}
        return Match({name: parts[f"?{name}"] for name in self.asked.variables}, cards, facts)


def _chain(before: dict[str, tuple[int, str]], key: str, start: str) -> list[int]:
    chain: list[int] = []
    while len(chain) < LONGEST_CHAIN and (key != start or not chain):
        fact, key = before[key]
        chain.append(fact)
    return chain


def _payload(claim: Claim) -> str:
    if isinstance(claim.object, Ref):
        return terms.term_of(claim.object.id)
    return claim.object.text if claim.predicate == "type" else terms.payload_of(claim.object)
