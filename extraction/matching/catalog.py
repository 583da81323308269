"""Links the names in claims to cards, and mints ids for the cards that are new."""

import base64
import hashlib
import itertools
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from extraction.matching import shortenings, similarity
from extraction.segments import Segment
from ontology.claims import Claim, KnownCard, Ref
from ontology.snapshot import Snapshot
from ontology.values.names import acronyms, name_key, words
from ontology.vocabulary import NAMING, Vocabulary

# The types that a claim's predicate allows at one of its ends.
Allowed = tuple[str, ...]
MOST_PARTLY_SAID = 2000


def cards_in(segments: Iterable[Segment], snapshot: Snapshot, least: float = 0.5) -> list[KnownCard]:
    """The cards that a source may mention, by a good part of a name or by its initials. A large module has few such."""
    said = {word for segment in segments for word in set(segment.text.split())}
    starts = {word[:4] for word in words(" ".join(said))}
    capitals = {letters.lower() for word in said for letters in re.findall(r"[A-Z]{2,}", word)}

    # "MktgOps" may be any card with those initials.
    capitals |= {shortenings.initials(word) for word in said if shortenings.is_run_together(word.strip(".,:;?!"))}

    def share(key: str, name: str) -> float:
        parts = key.split()
        if len(parts) > 1 and {"".join(part[0] for part in parts if len(part) > size) for size in (0, 3)} & capitals:
            return 0.9
        found = len([part for part in parts if part[:4] in starts]) / max(len(parts), 1)
        # A card that is called so may be what the text spells out.
        return max(found, 0.5) if len(parts) == 1 and len(name) > 1 and shortenings.is_run_together(name) else found

    names = snapshot.facts().filter(predicate__in=NAMING).values_list("subject__key", "name", "value").iterator(5000)
    shares = sorted(
        ((found, key) for key, *name in names if (found := 1 if key in said else share(*name)) >= least), reverse=True
    )
    return snapshot.cards(
        {key for place, (found, key) in enumerate(shares) if found >= 0.9 or place < MOST_PARTLY_SAID}
    )


class Catalog:
    """Cards, by id and by name. `level` is the sensitivity of the source whose names are looked up."""

    def __init__(self, cards: Iterable[KnownCard], vocabulary: Vocabulary, level: int) -> None:
        self.vocabulary, self.level = vocabulary, level
        self.cards: dict[str, KnownCard] = {}
        self._by_name: dict[str, list[KnownCard]] = defaultdict(list)
        self._by_acronym: dict[str, list[KnownCard]] = defaultdict(list)
        # By card id, the names that were taken to mean it although they are not quite its own.
        self.assumed: dict[str, set[str]] = defaultdict(set)
        self._assumes = True
        for card in cards:
            self.add(card)

    @classmethod
    def around(cls, claims: Iterable[Claim], snapshot: Snapshot, level: int, *, exact: bool = False) -> "Catalog":
        """Only the cards that these linked claims could mean."""
        refs = [ref for claim in claims for ref in claim.refs if ref.id]
        keys = {ref.id for ref in refs}
        if exact:
            catalog = cls([], snapshot.module.vocabulary, level)
            catalog.cards = {card.id: card for card in snapshot.cards(keys)}
            return catalog
        # A card that is not new may have been merged into another, which then has its name.
        keys |= snapshot.keys_named(set(map(name_key, {ref.title for ref in refs})))
        return cls(snapshot.cards(keys), snapshot.module.vocabulary, level)

    @classmethod
    def for_typed(cls, claims: Iterable[Claim], snapshot: Snapshot) -> "Catalog":
        """The cards that a person's names may mean. One that is only similar is offered, and not assumed."""
        names = [Segment(ref.title, "") for claim in claims for ref in claim.refs]
        catalog = cls(cards_in(names, snapshot), snapshot.module.vocabulary, snapshot.clearance)
        catalog._assumes = False
        return catalog

    def add(self, card: KnownCard) -> None:
        self.cards[card.id] = card
        for key in {name_key(name) for name in card.names}:
            self._by_name[key].append(card)
        if card.sensitivity <= self.level:
            for letters in acronyms(card.title):
                self._by_acronym[letters].append(card)

    def link(self, claims: Sequence[Claim]) -> list[Claim]:
        """Gives ids to the names that have none. One name is one card, of a type that fits all that is said of it."""
        readings: dict[str, list[_Reading]] = defaultdict(list)
        spellings: dict[str, str] = {}

        def note(ref: Ref, allowed: Allowed) -> Ref:
            if not ref.id and not self._meant(ref, allowed):
                _reading_for(readings[name_key(ref.title)], ref, allowed).narrow(ref, allowed)
            return ref

        def name(ref: Ref, allowed: Allowed) -> Ref:
            if ref.id:
                return ref
            if card := self._meant(ref, allowed):
                return self._ref(card, spellings.setdefault(name_key(ref.title), ref.title))
            reading = _reading_for(readings[name_key(ref.title)], ref, allowed)
            return self.minted(Ref(reading.title, reading.type))

        for claim in claims:
            self._each_end(claim, note)
        return [self._each_end(claim, name) for claim in claims]

    def relink(self, claim: Claim, *, exact: bool = False) -> Claim:
        """For a linked claim, after cards have come or changed. With `exact`, only ids count."""

        if exact:
            # A claim that is labelled as high as its cards shows them to nobody new.
            label = claim.tagged_sensitivity if claim.tags else 0
            target = self._by_id(claim.object, label) if isinstance(claim.object, Ref) else claim.object
            return claim.between(self._by_id(claim.subject, label), target)

        def by_name(ref: Ref, allowed: Allowed) -> Ref:
            if not ref.new:
                # Its title is the card's own by now, and no sign that the source spelled it out.
                card = self.cards.get(ref.id) or self.named(ref, allowed)
                return card.ref if card else self._by_id(ref)
            if card := self.named(ref, allowed):
                return self._ref(card, ref.title)
            return self.minted(ref) if ref.id in self.cards else ref

        return self._each_end(claim, by_name)

    def _by_id(self, ref: Ref, label: int = 0) -> Ref:
        if card := self.cards.get(ref.id):
            # Only a name that came as new was spelled out by its source. Any other is the card's own by now.
            return self._ref(card, ref.title, label) if ref.new else card.ref
        return ref if ref.new else Ref(ref.title, ref.type, ref.id, new=True)

    def is_taken(self, name: str) -> bool:
        return any(card.sensitivity <= self.level for card in self._by_name.get(name_key(name), ()))

    def namesakes(self, ref: Ref) -> list[KnownCard]:
        """Cards that share a new card's name, but whose type does not fit what is said of it."""
        named = self._by_name.get(name_key(ref.title), []) if ref.new else []
        return [card for card in named if card.id != ref.id and card.sensitivity <= self.level]

    def suggestions(self, claim: Claim) -> dict[str, list[similarity.Match]]:
        """For each new card of a linked claim, the accepted cards that its name may mean."""
        found = {}

        def note(ref: Ref, allowed: Allowed) -> Ref:
            if ref.new and ref.type != "interface" and (matches := self._index.matches(ref.title, allowed)):
                found[ref.id] = matches
            return ref

        self._each_end(claim, note)
        return found

    @cached_property
    def _index(self) -> similarity.Index:
        return similarity.Index(card for card in self.cards.values() if card.sensitivity <= self.level)

    def _meant(self, ref: Ref, allowed: Allowed) -> KnownCard | None:
        if card := self.named(ref, allowed, loosely=True):
            return card
        # A handoff's or a decision's title is a sentence, in which the order of the words matters.
        if not self._assumes or ref.type in ("interface", "decision"):
            return None
        if card := similarity.strong(self._index.matches(ref.title, allowed)):
            self.assumed[card.id].add(ref.title)
        return card

    def _each_end(self, claim: Claim, change: Callable[[Ref, Allowed], Ref]) -> Claim:
        predicate, subject, target = self.vocabulary[claim.predicate], claim.subject, claim.object
        if subject.title or subject.id:
            subject = change(subject, predicate.subject)
        if isinstance(target, Ref) and (target.title or target.id):
            target = change(target, tuple(each for each in predicate.object if each != "value"))
        return claim.between(subject, target)

    def named(self, ref: Ref, allowed: Allowed, *, loosely: bool = False) -> KnownCard | None:
        key = name_key(ref.title)
        found = self._by_name.get(key, [])
        if loosely and not found:
            by_acronym = self._by_acronym.get(ref.title.removesuffix("s"), [])
            found = [self.cards[ref.title]] if ref.title in self.cards else by_acronym if len(by_acronym) == 1 else []
        return min(
            (card for card in found if card.type in allowed),
            key=lambda card: (
                card.sensitivity > self.level,
                card.type != ref.type,
                name_key(card.title) != key,
                card.id,
            ),
            default=None,
        )

    def _ref(self, card: KnownCard, said: str, label: int = 0) -> Ref:
        # A source that itself spells out a hidden card's title brings that card to its own audience.
        brought = card.sensitivity > max(self.level, label) and name_key(said) == name_key(card.title)
        # Any other spelling than the source's own would give the hidden card away.
        return Ref(said if brought else card.title, card.type, card.id, new=brought)

    def minted(self, ref: Ref) -> Ref:
        """The same name gives the same id in every run, so two pending candidates bring one card."""
        ids = (self._id(ref, attempt) for attempt in itertools.count())
        return replace(ref, id=next(each for each in ids if each not in self.cards), new=True)

    def _id(self, ref: Ref, attempt: int) -> str:
        prefix, suffix = self.vocabulary.types[ref.type].prefix, f"-{attempt + 1}" if attempt else ""
        if self.vocabulary.ids == "name":
            return ref.title[:190] + suffix
        slug = re.sub(r"[\W_]+", "-", ref.title.lower()).strip("-")[:80]
        if self.vocabulary.ids == "slug" and slug:
            return prefix + slug + suffix
        digest = hashlib.sha256(f"{ref.type}\0{name_key(ref.title)}{suffix}".encode()).digest()
        return prefix + base64.b32encode(digest).decode().lower()[:7]


@dataclass
class _Reading:
    """One new card that a name may stand for."""

    title: str
    allowed: Allowed
    guesses: tuple[str, ...] = ()

    def narrow(self, ref: Ref, allowed: Allowed) -> None:
        # The narrower predicate knows better which type comes first.
        narrow, wide = sorted((self.allowed, allowed), key=len)
        self.allowed = tuple(each for each in narrow if each in wide)
        self.guesses += (ref.type,)

    @property
    def type(self) -> str:
        return max(self.allowed, key=self.guesses.count)


def _reading_for(readings: list[_Reading], ref: Ref, allowed: Allowed) -> _Reading:
    for reading in readings:
        if not set(reading.allowed).isdisjoint(allowed):
            return reading
    readings.append(_Reading(ref.title, allowed))
    return readings[-1]
