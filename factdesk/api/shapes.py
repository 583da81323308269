"""What the API takes and gives, for checking and for its OpenAPI page."""

from typing import Annotated, Any, Literal

from ninja import Schema
from pydantic import BaseModel, ConfigDict, Field

from extraction.extractors.items import Item

MOST_ON_A_PAGE, MOST_CLAIMS = 500, 200
Level = Literal["public", "internal", "confidential", "restricted"]
Text = Annotated[str, Field(max_length=2000, pattern=r"^[^\x00]*$")]
Limit = Annotated[int, Field(ge=1, le=MOST_ON_A_PAGE)]
Offset = Annotated[int, Field(ge=0, le=10**9)]
Claims = Annotated[list[Item], Field(min_length=1, max_length=MOST_CLAIMS)]


class Paging(Schema):
    limit: Limit = 100
    offset: Offset = 0


class Proposed(Schema):
    claims: Claims


class _Reply(BaseModel):
    """Later releases may add keys."""

    model_config = ConfigDict(extra="allow")


class Problem(_Reply):
    detail: str


class Page(_Reply):
    next: int | None = Field(description="The offset of the next page, or null on the last.")


class Card(_Reply):
    id: str
    title: str
    type: str


class Value(_Reply):
    value: str
    kind: str


class Claim(_Reply):
    subject: Card
    predicate: str
    object: Card | Value
    negated: bool
    confidence: float


class Fact(Claim):
    id: int
    revision: int
    sensitivity: Level


class Quote(_Reply):
    locator: str
    lines: tuple[int, int] | None
    quote: str


class Candidate(_Reply):
    run: str
    number: int
    statement: str
    state: Literal["pending", "accepted", "rejected", "superseded"]
    status: Literal["candidate", "hypothesis", "conflict"]
    diff: Literal["new", "patch", "confirms", "conflicts", "withdrawn", "needs-info"]
    claims: list[Claim]
    evidence: list[Quote]


class Candidates(Page):
    candidates: list[Candidate]


class Run(Candidates):
    run: str
    source: int
    state: Literal["queued", "running", "done", "failed", "cancelled", "held"]
    error: str
    leads: list[Quote]
    warnings: list[str]


class Added(Run):
    runs: list[str] = []


class Dropped(_Reply):
    index: int
    why: str


class AgentRun(Run):
    dropped: list[Dropped]


class Segment(_Reply):
    index: int
    locator: str
    speaker: str
    text: str


class Segments(Page):
    segments: list[Segment]


class Cards(Page):
    cards: list[Card]


class Facts(Page):
    revision: int
    facts: list[Fact]


class CardWithFacts(Card, Facts):
    aliases: list[str]


class Trace(_Reply):
    fact: Fact
    accepted: dict[str, Any]
    retired: dict[str, Any] | None
    evidence: list[dict[str, Any]]


class Match(_Reply):
    bindings: dict[str, str]
    facts: list[Fact]


class Matches(Page):
    revision: int
    matches: list[Match]


class Answer(_Reply):
    revision: int
    read_as: list[str]
    note: str
    facts: list[Fact]
    passages: list[Quote]


class Entry(_Reply):
    revision: int
    action: str
    person: str
    time: str
    hash: str


class Entries(Page):
    entries: list[Entry]


class EntryWithDecisions(Entry, Page):
    decisions: list[dict[str, Any]]


class Kinds(_Reply):
    module: str
    vocabulary: str
    revision: int
    types: list[dict[str, Any]]
    predicates: list[dict[str, Any]]
