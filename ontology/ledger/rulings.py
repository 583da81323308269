"""What the controller hands to the ledger's writer."""

from dataclasses import dataclass, field

from ontology.claims import Claim, Pointer
from ontology.models import Source, Verdict


@dataclass(eq=False, slots=True)
class Addition:
    claim: Claim
    # Where it is not the level of its ruling.
    level: int | None = None
    # What its own ruling cites for it.
    evidence: tuple[Pointer, ...] = ()
    # Set once it is written.
    fact_id: int = 0


@dataclass(eq=False)
class Ruling:
    """One decision, and everything that it changes."""

    source: Source
    run: int
    number: int
    verdict: Verdict
    reason: str
    sensitivity: int
    edited: bool = False
    reverts: int | None = None
    # Where its citations point, if that is not the candidate's source.
    cited_source: int | None = None
    additions: list[Addition] = field(default_factory=list)
    # Evidence for a fact that another ruling adds, or for one that stands, given by its id.
    citations: dict[Addition | int, tuple[Pointer, ...]] = field(default_factory=dict)
    # A fact, given in the same way, and the earlier one whose evidence it inherits.
    heirs: list[tuple[Addition | int, int]] = field(default_factory=list)
    retirements: set[int] = field(default_factory=set)
    # By primary key: the evidence that a revert takes back, and that which it gives again.
    withdrawals: list[int] = field(default_factory=list)
    renewals: list[int] = field(default_factory=list)
    rejected_keys: set[str] = field(default_factory=set)
