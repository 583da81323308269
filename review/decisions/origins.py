"""Who first accepted a fact that a merge, a revert or "both hold" has said again."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ontology.models import Evidence


class Citing(NamedTuple):
    """Of a row of evidence."""

    fact: int
    decision: int
    parent: int | None


def first_accepting(adding: Mapping[int, int], evidence: Sequence[Citing]) -> dict[int, int]:
    """For each fact whose own decision cited nothing new, the decision that gave the evidence which it inherited.

    `adding` has the decision that added each fact.
    """
    own = [row for row in evidence if row.decision == adding[row.fact]]
    said_anew = {row.fact for row in own if row.parent is None}
    parents = {row.fact: row.parent for row in reversed(own) if row.parent and row.fact not in said_anew}
    origins: dict[int, int] = {}
    while parents:
        earlier = Evidence.objects.in_bulk(parents.values())
        origins |= {fact: earlier[pk].decision_id for fact, pk in parents.items()}
        parents = {fact: older for fact, pk in parents.items() if (older := earlier[pk].parent) and older < pk}
    return origins
