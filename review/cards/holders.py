"""Who holds each role today. Names are never facts: they stand in a list that a steward can erase."""

from collections.abc import Iterable

from extraction.matching import lineage
from ontology.access import Access
from ontology.claims import Ref
from ontology.errors import Refusal
from ontology.models import Role
from ontology.snapshot import Snapshot
from ontology.values.names import tidy, words
from review.models import Holder

MOST, TYPES = 20, ("role",)


def rows(snapshot: Snapshot, card: Ref) -> list[Holder]:
    """With those of the cards that were merged into it. A look at the past shows none."""
    if card.type not in TYPES or snapshot.revision < snapshot.module.revision:
        return []
    return list(Holder.objects.filter(card__in=lineage.with_merged(snapshot, snapshot.row_ids([card.id]))))


def of(snapshot: Snapshot, cards: Iterable[Ref]) -> dict[Ref, list[str]]:
    if not Holder.objects.filter(card__module=snapshot.module).exists():
        return {}
    roles = [card for card in dict.fromkeys(cards) if card.type in TYPES][:MOST]
    return {card: names for card in roles if (names := [row.name for row in rows(snapshot, card)])}


def named_in(snapshot: Snapshot, text: str) -> list[Ref]:
    """The roles of the people whose whole names stand in a question."""
    said, rows = set(words(text)), Holder.objects.filter(card__module=snapshot.module).values_list("card__key", "name")
    return [
        card.ref for card in snapshot.cards({key for key, name in rows if words(name) and set(words(name)) <= said})
    ]


def add(access: Access, card: Ref, name: str) -> None:
    access.require(Role.STEWARD, "say who holds a role")
    snapshot, name = access.snapshot(), tidy(name)
    held = rows(snapshot, card)
    if card.type not in TYPES or not 0 < len(name) <= 100 or len(held) >= MOST:
        raise Refusal(f"A role can list up to {MOST} people, each by a name of up to 100 letters.")
    if name not in (row.name for row in held):
        Holder.objects.create(card=snapshot.rows([card.id]).get(), name=name)


def remove(access: Access, card: Ref, pk: int) -> None:
    access.require(Role.STEWARD, "say who holds a role")
    Holder.objects.filter(pk__in=[row.pk for row in rows(access.snapshot(), card)], pk=pk).delete()
