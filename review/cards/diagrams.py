"""Lays cards out in columns, for the pages to draw as SVG."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from ontology.claims import Ref

WIDTH, HEIGHT, ACROSS, DOWN = 190, 44, 310, 60
Link = tuple[Ref, Ref, str]
# A column, and a card in it.
Place = tuple[int, Ref]


@dataclass(frozen=True)
class Box:
    card: Ref
    x: int
    y: int


@dataclass(frozen=True)
class Arrow:
    path: str
    label: str
    x: int
    y: int


@dataclass(frozen=True)
class Diagram:
    boxes: list[Box]
    arrows: list[Arrow]
    width: int
    height: int


def neighbours(card: Ref, inward: Sequence[Link], outward: Sequence[Link]) -> Diagram:
    """A card that is on both sides is drawn on both."""
    columns = [
        list(dict.fromkeys(each[0] for each in inward)),
        [card],
        list(dict.fromkeys(each[1] for each in outward)),
    ]
    places = [((0, a), (1, b), label) for a, b, label in inward] + [((1, a), (2, b), label) for a, b, label in outward]
    return laid_out(dict(enumerate(columns)), places)


def flow(links: Sequence[Link]) -> Diagram:
    """Each card stands to the right of those that supply it, except where the flow runs in a circle."""
    suppliers: dict[Ref, list[Ref]] = defaultdict(list)
    for supplier, customer, _ in links:
        suppliers[customer].append(supplier)
    ranks: dict[Ref, int] = {}

    def rank(card: Ref) -> int:
        if card not in ranks:
            ranks[card] = -1
            ranks[card] = max((rank(each) + 1 for each in suppliers[card]), default=0)
        return ranks[card]

    columns: dict[int, list[Ref]] = defaultdict(list)
    for card in dict.fromkeys(card for link in links for card in link[:2]):
        columns[rank(card)].append(card)
    return laid_out(columns, [((ranks[a], a), (ranks[b], b), label) for a, b, label in links])


def laid_out(columns: dict[int, list[Ref]], links: list[tuple[Place, Place, str]]) -> Diagram:
    labels = defaultdict(list)
    for start, end, label in links:
        labels[start, end].append(label)
    cards = [(number, card) for number, column in columns.items() for card in column]
    routes = {}
    for n, (start, end) in enumerate(labels):
        # An arrow that skips a column gets an empty place in it, so that it never runs behind a card.
        gaps = [(number, Ref(f"gap {n}")) for number in range(start[0], end[0], 1 if start[0] < end[0] else -1)[1:]]
        for number, gap in gaps:
            columns[number].append(gap)
        routes[start, end] = [start, *gaps, end]
    filled = [number for number in sorted(columns) if columns[number]]
    tallest = max(map(len, columns.values()), default=1)
    boxes = {
        (number, card): Box(card, 2 + place * ACROSS, 12 + (2 * row + tallest - len(columns[number])) * DOWN // 2)
        for place, number in enumerate(filled)
        for row, card in enumerate(columns[number])
    }
    arrows = [
        _arrow([boxes[each] for each in routes[ends]], ", ".join(filter(None, dict.fromkeys(said))))
        for ends, said in labels.items()
    ]
    return Diagram([boxes[each] for each in cards], arrows, (len(filled) - 1) * ACROSS + WIDTH + 4, tallest * DOWN + 12)


def _arrow(route: list[Box], label: str) -> Arrow:
    # One that runs back takes a lower line, so that it does not hide its opposite.
    leaves, enters, drop, lift = (WIDTH, 0, 22, -5) if route[0].x < route[-1].x else (0, WIDTH, 38, 13)
    curves = []
    for start, end in pairwise(route):
        x1, y1, x2, y2 = start.x + leaves, start.y + drop, end.x + enters, end.y + drop
        curves.append(f"{x1} {y1}C{(x1 + x2) // 2} {y1} {(x1 + x2) // 2} {y2} {x2} {y2}")
    first, last = (route[1], route[1]) if len(route) > 2 else route
    return Arrow("M" + "L".join(curves), label, (first.x + last.x + WIDTH) // 2, (first.y + last.y) // 2 + drop + lift)
