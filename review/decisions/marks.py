"""A person's verdict on one candidate, as the controller takes it."""

from collections.abc import Sequence
from dataclasses import dataclass

from ontology.claims import Claim, Json
from ontology.errors import Refusal
from ontology.models import Verdict
from review.decisions.reasons import check_text


@dataclass(frozen=True)
class Mark:
    candidate_id: int
    verdict: Verdict
    reason: str = ""
    # The revision at which the person saw it. None stands for the candidate as it was proposed.
    seen: int | None = None
    # The claims as the person edited them, and the digest of the facts that they then bore on.
    claims: tuple[Claim, ...] = ()
    basis: str = ""
    # The claims are no edit: they only name the cards as another mark does.
    as_proposed: bool = False
    # It was not shown, but says the same as one that was.
    is_repeat: bool = False
    # For a value that a steward typed, the source that holds their reason. That is its evidence.
    reason_source: int | None = None

    def to_json(self) -> Json:
        return vars(self) | {"claims": [claim.to_json() for claim in self.claims]}

    @classmethod
    def from_json(cls, data: Json) -> "Mark":
        parsed: Json = {"verdict": Verdict(data["verdict"]), "claims": tuple(map(Claim.from_json, data["claims"]))}
        return cls(**data | parsed)


def check_marks(marks: Sequence[Mark]) -> None:
    if len({mark.candidate_id for mark in marks}) < len(marks):
        raise Refusal("A candidate was given two verdicts. Give each one only.")
    for reason in {mark.reason for mark in marks}:
        check_text(reason)
