"""What an export hands to a format's writer. Nothing in it is above the export's ceiling."""

import datetime
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import groupby

from ontology.claims import Claim, Ref, Value
from ontology.sensitivity import Sensitivity
from ontology.vocabulary import IDENTITY, Vocabulary


@dataclass(frozen=True, slots=True)
class Origin:
    """A source."""

    uid: str
    # Redacted. Once the source is erased, a stand-in.
    name: str
    date: datetime.date
    source_class: str
    digest: str
    format: str = ""
    # A transcript, chat, document or table. Empty for what was imported or proposed by hand.
    kind: str = ""

    @property
    def id(self) -> str:
        return f"src-{self.uid[:8]}"


@dataclass(frozen=True, slots=True)
class Cite:
    origin: Origin
    # Empty once the source is erased.
    locator: str = ""
    lines: tuple[int, int] | None = None
    quote: str = ""
    # Where the quote starts in the redacted text, if the format asks for that.
    start: int | None = None
    # When it was accepted.
    date: datetime.date | None = None

    @property
    def file(self) -> str:
        """In an import, a locator is a file's path and its lines."""
        path, _, lines = self.locator.rpartition(" ")
        return path if path and self.lines and lines.startswith("L") and not self.origin.kind else self.origin.name

    def __str__(self) -> str:
        return (
            self.locator if self.locator.startswith(self.file) else f"{self.file} @ {self.locator}".removesuffix(" @ ")
        )


@dataclass(frozen=True, slots=True)
class Said:
    """A fact, or a claim of a candidate."""

    claim: Claim
    level: Sensitivity = Sensitivity.INTERNAL
    cites: tuple[Cite, ...] = ()
    why: str = ""
    # For a fact: its salted digest, and the entry that first accepted it, unless that is above the export's level.
    digest: str = ""
    revision: int = 0
    person: str = ""
    time: datetime.datetime | None = None

    @property
    def labelled(self) -> Claim:
        """The claim, with a tag for its level unless that goes without saying."""
        labels = any(tag.lower().startswith("sensitivity") for tag in self.claim.tags)
        if self.level == (self.claim.tagged_sensitivity if labels else Sensitivity.INTERNAL):
            return self.claim
        return replace(self.claim, tags=(*self.claim.tags, f"sensitivity:{self.level.word}"))


@dataclass(frozen=True)
class Exported:
    slug: str
    name: str
    vocabulary: Vocabulary
    # In the order in which they were accepted. Every card has a title and a type among them.
    facts: list[Said]
    uids: Mapping[str, str] = field(default_factory=dict)
    # The source maps that came with imported cards, the latest first.
    source_maps: tuple[str, ...] = ()

    def by_card(self) -> Iterator[tuple[Ref, list[Said]]]:
        """In an order that a new or replaced fact does not disturb."""

        def place(each: Said) -> tuple[str, bool, str, int]:
            claim = each.claim
            return claim.subject.id, claim.predicate not in IDENTITY, claim.predicate, claim.position

        for _, group in groupby(sorted(self.facts, key=place), lambda each: each.claim.subject.id):
            facts = list(group)
            yield facts[0].claim.subject, facts

    def stated_by_card(self) -> Iterator[tuple[Ref, list[Said]]]:
        """Without the titles and types that a reader would work out for itself."""
        named = {ref.id for each in self.facts if each.claim.predicate not in IDENTITY for ref in each.claim.refs}
        for ref, facts in self.by_card():
            is_untitled = ref.id in named and facts[0].claim.is_stopgap
            needless = () if self.vocabulary.is_typed else IDENTITY if is_untitled else ("type",)
            kept = (each for each in facts if each.claim.predicate not in needless)
            yield ref, [replace(each, cites=()) if each.claim.predicate in IDENTITY else each for each in kept]


@dataclass(frozen=True)
class Offer:
    """A candidate."""

    number: int
    statement: str
    status: str
    diff: str
    band: str
    why: str
    claims: list[Said]
    conflicts_with: list[str]
    # What the facts that it contradicts say.
    standing: list[str]
    missing: list[str]
    high_risk: bool
    # An earlier run of the same source proposed it too.
    repeated: bool

    @property
    def explained(self) -> list[Said]:
        """For a format that has no status, in which only the reason can show a conflict."""
        if self.status != "conflict":
            return self.claims
        note = f"It conflicts with {'an accepted fact' if self.standing else 'another claim of this source'}."
        return [replace(each, why=f"{each.why} {note}") for each in self.claims]

    @property
    def cites(self) -> list[Cite]:
        return list(dict.fromkeys(cite for each in self.claims for cite in each.cites))


@dataclass(frozen=True)
class ExportedRun:
    slug: str
    vocabulary: Vocabulary
    number: int
    revision: int
    origin: Origin
    time: datetime.datetime
    by_hand: bool
    offers: list[Offer]

    def as_model(self) -> Exported:
        """Its complete claims, and what it takes to name their cards."""
        facts = [each for offer in self.offers if not offer.missing for each in offer.explained]
        # Each candidate that names a card brings its alias, which is said once.
        aliases = {each.claim: each for each in facts if each.claim.predicate == "alias"}
        facts = [*(each for each in facts if each.claim.predicate != "alias"), *aliases.values()]
        named = {(each.claim.subject.id, each.claim.predicate) for each in facts}
        levels = {ref: each.level for each in sorted(facts, key=lambda each: -each.level) for ref in each.claim.refs}
        identities = [
            Said(Claim(ref, name, Value(text)), level)
            for ref, level in levels.items()
            for name, text in zip(IDENTITY, (ref.title, ref.type), strict=True)
            if (ref.id, name) not in named
        ]
        return Exported(self.slug, self.slug, self.vocabulary, [*identities, *facts])


@dataclass(frozen=True)
class Written:
    """One file, under an empty name, or a folder's files by their paths."""

    files: dict[str, str]
    notes: list[str] = field(default_factory=list)
