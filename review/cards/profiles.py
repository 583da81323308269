"""A team or a tool at a glance: the questions that people come with, each with its answer or its gap."""

from dataclasses import dataclass
from typing import NamedTuple

from ontology.claims import Ref
from ontology.snapshot import Snapshot
from ontology.vocabulary import OPEN_ITEM
from review.cards import handoffs, open_items

UNITS, SHOWN = ("role", "business", "production-system"), 25
# Each heading's predicates. A minus marks one of which the card is the object.
_OF_A_TEAM = {
    "Owns": "-owner owns",
    "Uses": "consumes",
    "Makes": "produces",
    "Receives": "",
    "Hands over": "",
    "Is measured by": "measured-by",
    "Is bound by": "governed-by",
    "Open items": "",
}
_OF_A_TOOL = {"Owned by": "owner -owns", "Used by": "-consumes", "Source of truth for": "-source-of-truth"}
# A gap in these is no news.
_IF_ANY = {"Part of": "part-of", "Made up of": "-part-of", "Is bound by": "governed-by"}


class Line(NamedTuple):
    card: Ref
    detail: str = ""


@dataclass(frozen=True)
class Section:
    heading: str
    lines: list[Line]
    has_more: bool


def of(snapshot: Snapshot, card: Ref) -> list[Section]:
    """Empty for any other card, and in a vocabulary that has no owners."""
    if "owner" not in snapshot.module.vocabulary.predicates or card.type not in (*UNITS, "tool"):
        return []
    usual, rows = _OF_A_TOOL if card.type == "tool" else _OF_A_TEAM, snapshot.row_ids([card.id])
    found = {heading: _linked(snapshot, rows, names) for heading, names in (usual | _IF_ANY).items()}
    if card.type != "tool":
        for supplier, customer, what in handoffs.links(snapshot):
            found["Receives"] += [Line(supplier, what and f"sends {what}")] * (customer.id == card.id)
            found["Hands over"] += [Line(customer, what and f"gets {what}")] * (supplier.id == card.id)
        items = (item for item in open_items.items(snapshot) if item.owner and item.owner.id == card.id)
        found["Open items"] = [Line(item.card, item.due and f"due {item.when}") for item in items if not item.is_closed]
    return [
        Section(heading, lines[:SHOWN], len(lines) > SHOWN)
        for heading, lines in found.items()
        if lines or heading in usual
    ]


def _linked(snapshot: Snapshot, rows: list[int], names: str) -> list[Line]:
    lines = []
    for name in names.split():
        facts = snapshot.facts(to=rows) if name.startswith("-") else snapshot.facts(rows)
        for fact in snapshot.accepted(
            facts.filter(predicate=name.lstrip("-"), negated=False).order_by("pk")[: 4 * SHOWN]
        ):
            other = fact.claim.subject if name.startswith("-") else fact.claim.refs[-1]
            if other.type != OPEN_ITEM:
                lines.append(Line(other, ", ".join([*fact.claim.contexts, *["tentative"] * fact.claim.is_tentative])))
    return sorted(dict.fromkeys(lines), key=lambda line: line.card.title.casefold())
