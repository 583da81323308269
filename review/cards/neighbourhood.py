"""The part of the model around one card, widened a step at a time, and never more than can be read."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass

from ontology.claims import Claim, Ref
from ontology.snapshot import Snapshot
from review.cards import diagrams
from review.cards.diagrams import Diagram, Link

IN_A_COLUMN, MOST_STEPS, MOST_LINKS = 14, 3, 400
# A handoff is drawn as one arrow, and not as its interface card's three.
_UNDRAWN = ("supplier", "customer", "subject")


@dataclass(frozen=True)
class Neighbourhood:
    diagram: Diagram
    # All that was reached, drawn or not.
    links: list[Link]
    undrawn: int
    # The predicates that were met, chosen or not.
    predicates: list[str]


def around(snapshot: Snapshot, centre: Ref, steps: int, chosen: Collection[str]) -> Neighbourhood:
    vocabulary, (row,) = snapshot.module.vocabulary, snapshot.row_ids([centre.id])
    # What points at the centre stands to its left, and what is reached from there further left.
    column, columns, frontier = {centre: 0}, defaultdict(list, {0: [centre]}), [row]
    links: dict[int, Claim] = {}
    met, skipped = set[str](), set[Ref]()
    for _ in range(min(steps, MOST_STEPS)):
        near = (snapshot.facts(frontier) | snapshot.facts(to=frontier)).filter(value="", negated=False)
        near = near if centre.type == "interface" else near.exclude(predicate__in=_UNDRAWN)
        met |= set(near.values_list("predicate", flat=True).distinct())
        near, frontier = near.filter(predicate__in=chosen) if chosen else near, []
        for fact in snapshot.accepted(near.order_by("predicate", "pk")[:MOST_LINKS]):
            start, end = fact.claim.subject, fact.claim.refs[-1]
            links[fact.fact.pk] = fact.claim
            for known, new, pk, side in ((start, end, fact.fact.object_id, 1), (end, start, fact.fact.subject_id, -1)):
                if known not in column or new in column or pk is None:
                    continue
                place = column[known] + (side if known == centre else 1 if column[known] > 0 else -1)
                # One side of the centre may have room where the other has none.
                place = -place if known == centre and len(columns[place]) >= IN_A_COLUMN else place
                if len(columns[place]) >= IN_A_COLUMN:
                    skipped.add(new)
                    continue
                column[new] = place
                columns[place].append(new)
                frontier.append(pk)
    ends = [(claim.subject, claim.refs[-1], claim) for claim in links.values()]
    drawn = [
        ((column[start], start), (column[end], end), vocabulary[claim.predicate].label)
        for start, end, claim in ends
        if start in column and end in column and abs(column[start] - column[end]) == 1
    ]
    _untangle(columns, drawn)
    worded = [(start, end, vocabulary.sentence(claim)) for start, end, claim in ends]
    return Neighbourhood(diagrams.laid_out(columns, drawn), worded, len(skipped - column.keys()), sorted(met))


def _untangle(columns: dict[int, list[Ref]], drawn: list[tuple[diagrams.Place, diagrams.Place, str]]) -> None:
    """Each card stands level with those nearer the centre that it is linked to."""
    for number in sorted((number for number in columns if abs(number) > 1), key=abs):
        inner, rows = columns[number - 1 if number > 0 else number + 1], defaultdict[Ref, list[int]](list)
        for (_, start), (_, end), _ in drawn:
            for card, other in ((start, end), (end, start)):
                rows[card] += [inner.index(other)] if other in inner else []
        columns[number].sort(key=lambda card: min(rows[card], default=0))
