"""What every extractor is given, and what it hands back. It proposes; it cannot set a status or a locator."""

import datetime
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from extraction.extractors.profiles import Profile
from extraction.segments import DocumentKind, Segment
from ontology.claims import Claim, KnownCard, Ref
from ontology.storage.chunks import Progress, unreported
from ontology.vocabulary import Vocabulary

Basis = Literal["explicit", "strong", "weak", "speculation"]
# As a card's name, the author of a page, where nothing says which team that is.
WE = "[WE]"
# Grounding drops a finding whose quote spans more segments, or whose definition or decision has more words.
WIDEST_QUOTE, MOST_CLAUSE_WORDS = 6, 40


@dataclass(frozen=True, slots=True)
class StandIn:
    """What a person is, in place of who they are."""

    role: str = ""
    # Empty for one's own.
    organisation: str = ""

    @property
    def title(self) -> str:
        return (
            f"{self.role} ({self.organisation})" if self.role and self.organisation else self.role or self.organisation
        )


class Account:
    """For an extractor that pays for its answers. This one stores nothing and has no cap."""

    def recall(self, key: str) -> str | None:
        return None

    def remember(self, key: str, text: str, segments: range | None = None) -> None:
        """An answer that names its segments is kept when words are hidden in other ones."""

    def allow(self, tokens: int) -> None:
        """Raises a refusal if these tokens would pass the cap."""

    def spend(self, input_tokens: int, output_tokens: int) -> None:
        pass


@dataclass(frozen=True, slots=True)
class Server:
    """Where a language model answers."""

    address: str = ""
    key: str = field(default="", repr=False)
    # How much a request and its answer may hold together. Zero where that is never the limit.
    context_tokens: int = 0


class Lifecycle(NamedTuple):
    """An accepted card with stages."""

    card: KnownCard
    # Its own, and those of the cards whose lifecycle it is.
    names: tuple[str, ...]
    stages: tuple[str, ...]


class Observation(NamedTuple):
    """Something worth a person's eye that proposes nothing."""

    kind: str
    segment: int
    note: str = ""


@dataclass(frozen=True, slots=True)
class Job:
    # Redacted. A finding cites them by their index here.
    segments: tuple[Segment, ...]
    kind: DocumentKind
    vocabulary: Vocabulary
    # The accepted cards that the source may mention, none of them above the source's sensitivity.
    cards: tuple[KnownCard, ...] = ()
    date: datetime.date | None = None
    # By token. A finding may name a person by their token, and shared code puts the role in its place.
    stand_ins: Mapping[str, StandIn] = field(default_factory=dict)
    # For a table.
    tables: tuple[Profile, ...] = ()
    lifecycles: tuple[Lifecycle, ...] = ()
    # For an extractor that calls a model.
    model: str = ""
    account: Account = field(default_factory=Account)
    # Takes the work done and the whole. It raises when the run has been cancelled.
    progress: Progress = unreported
    # Is told what the extractor waits for, such as a download, and then of an empty text.
    waiting: Callable[[str], None] = lambda what: None
    # The file's name, redacted.
    name: str = ""
    server: Server = Server()

    @property
    def speaks_for(self) -> str:
        """The team that a person has said the page speaks for."""
        return self.stand_ins.get(WE, StandIn()).role


@dataclass(frozen=True, slots=True)
class Quote:
    """Words that stand verbatim in segments `first` to `last`, whose texts are joined by a space."""

    first: int
    last: int
    text: str
    # Where in segment `first` to start looking, for words that stand there twice.
    offset: int = 0


@dataclass(frozen=True, slots=True)
class Finding:
    """A claim that names its cards by title, with a guess at their types. Matching gives them ids."""

    claim: Claim
    quote: Quote
    basis: Basis = "explicit"
    hedged: bool = False
    # The text names where it has this from.
    cited: bool = False
    # The parties that the text leaves unnamed, whose refs have an empty title.
    missing: tuple[Literal["subject", "object"], ...] = ()
    # For `supplies-to`: what is handed over and how often, if the text says.
    handed_over: Ref | None = None
    cadence: str = ""
    # Other names that the source gives its cards: the title, and the alias.
    aliases: tuple[tuple[str, str], ...] = ()
    # Findings share a candidate if they share a predicate and a quote, or else this label.
    group: str = ""
    # Plain code derived it from a table's layout or a word for a type, so it need not stand in the source.
    inferred: bool = False
    # The measured chance that the extractor read the words rightly, which caps the candidate's confidence.
    chance: float = 1.0
    # A rule that few would miss. It is folded away.
    minor: bool = False
    # For a `task`: who is to do it and by when, if the text says.
    owner: Ref | None = None
    due: str = ""
    # The team that stands in the claim for a page's "we".
    speaks_for: str = ""
    # Who the missing party is: a person's token or `WE`. All that waits for one name is one candidate.
    unnamed: str = ""


@dataclass(frozen=True, slots=True)
class Lead:
    """A passage that probably states something. It is shown only if no candidate comes from it."""

    quote: Quote
    chance: float
    # A guess at the claim, from which a person can start.
    predicate: str
    subject: Quote | None = None
    object: Quote | None = None


@dataclass(frozen=True, slots=True)
class Extraction:
    findings: tuple[Finding, ...] = ()
    # What went unread or could not be done. Never the source's own words.
    warnings: tuple[str, ...] = ()
    observations: tuple[Observation, ...] = ()
    leads: tuple[Lead, ...] = ()


Extractor = Callable[[Job], Extraction]
