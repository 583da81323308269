"""What the business-ontology project's validator accepts of a card, which is less than our vocabulary allows."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from ontology.claims import Claim

UNKNOWN = "unknown"
ID = re.compile(r"[a-z0-9]+(?:-[a-z0-9]+)*-?")
FIELDS = ("source", "owner", "last-reviewed", "next-audit", "volatility", "evidence")
PARTICIPANTS = ("supplier", "customer", "subject")
RELATIONS = (
    *("part-of", "owns", "produces", "consumes", "supplies-to"),
    *("measured-by", "source-of-truth", "lifecycle", "governed-by", "influences"),
)
# Each type's attributes, in the order that they are written. A star marks those that it must have.
_ATTRIBUTES = {
    "production-system": "business* stages module",
    "role": "kind* authority",
    "artifact": "kind* influences",
    "tool": "kind* access-mode",
    "metric": "formula* unit* direction* target baseline refresh-cadence binding* influences",
    "state": "entity states* entry* terminal* transitions* reason-codes influences",
    "process": "production-system* entry-state exit-state steps*",
    "interface": "contract* participants* outcome* quality-criterion* qualities slas acceptance",
    "decision": "norm-kind* irreversible* episode* scope* decision-owner* transition-authority* "
    "measurement-convention* affected-workflows* affected-kpis* propagation-sla* override-policy* exception-path* "
    "blast-radius* supersedes superseded-by valid-from valid-to",
    "term": "applies-to*",
}
# For these, `unknown` will not do.
_CHOICES: dict[tuple[str, str], list[Any]] = {
    ("role", "kind"): ["role", "position"],
    ("artifact", "kind"): ["product", "service", "intermediate"],
    ("tool", "kind"): ["system", "tool", "dashboard", "channel"],
    ("metric", "direction"): ["up-is-good", "down-is-good", "target-band"],
    ("interface", "contract"): ["handoff", "contract"],
    ("decision", "norm-kind"): ["decided", "regulated", "observed-practice"],
    ("decision", "irreversible"): [True, False],
}
_LISTS = ("states", "entry", "terminal", "transitions", "steps")
MOST_STATES = 12
TRUST = {UNKNOWN: 0, "hypothesis": 1, "candidate": 2, "conflict": 2, "accepted": 3, "deprecated": 3}
_DECISION_TRUST = {"proposed": 1, "accepted": 3, "implemented": 3, "superseded": 3, "retired": 3}


def is_type(card_type: str) -> bool:
    return card_type == "business" or card_type in _ATTRIBUTES


def attributes(card_type: str) -> dict[str, bool]:
    """Each, and whether it is required."""
    return {name.rstrip("*"): name.endswith("*") for name in _ATTRIBUTES.get(card_type, "").split()}


def may_link(claim: Claim) -> bool:
    types = {ref.type for ref in claim.refs}
    match claim.predicate:
        case "owner" | "supplies-to":
            return claim.refs[-1].type == "role"
        case "part-of":
            return types <= {"business", "production-system"}
        case "influences":
            return claim.tag("polarity") in ("+", "-")
    return claim.predicate in RELATIONS


def strength(card_type: str, status: str) -> int | None:
    return (_DECISION_TRUST if card_type == "decision" else TRUST).get(status)


def gaps(fields: Mapping[str, Any], roles: set[str], trust: Mapping[str, str]) -> Iterator[str]:
    """What the validator will still ask of a card. Takes the ids of all roles, and each source's trust."""
    card_type, given = fields["type"], fields.get("attrs", {})
    if not ID.fullmatch(fields["id"]):
        yield "an id of small letters, digits and single hyphens"
    if not is_type(card_type):
        yield "one of the eleven types"
    if (needed := strength(card_type, fields["status"])) is None:
        yield "a status from its type's list"
    elif needed > (TRUST["candidate"] if fields["source"] == UNKNOWN else TRUST.get(trust[str(fields["source"])], 0)):
        yield "a source that is trusted as far as its status"
    if str(fields["owner"]) not in roles and str(fields["owner"]).lower() not in (UNKNOWN, "not applicable"):
        yield "a role as its owner"
    for name, value in given.items():
        if value not in _CHOICES.get((card_type, name), [value]) or (name in _LISTS and not isinstance(value, list)):
            yield name
        elif name == "states" and len(value) > MOST_STATES:
            yield f"at most {MOST_STATES} states"
        elif name == "participants":
            yield from (
                role for role in PARTICIPANTS if not (isinstance(value, dict) and isinstance(value.get(role), list))
            )
