"""Cards that are probably one, and what a reviewer says of them."""

from collections import defaultdict
from collections.abc import Iterable

from extraction.matching import similarity
from ontology import syncs
from ontology.access import Access
from ontology.claims import KnownCard
from ontology.models import Role
from ontology.snapshot import Snapshot
from ontology.vocabulary import OPEN_ITEM
from review.models import Distinction

SHOWN, NEWEST_COMPARED, FEWEST_RECORDS = 30, 500, 200
# A card, and those that seem to be the same.
Group = tuple[KnownCard, list[KnownCard]]


def groups(snapshot: Snapshot) -> list[Group]:
    """The card with the fullest name is offered as the one that stays."""
    said = Distinction.objects.filter(one__module=snapshot.module).values_list("one__key", "other__key")
    differing, taken = set(map(frozenset, said)), set[KnownCard]()
    found: dict[KnownCard, list[KnownCard]] = defaultdict(list)
    for card, fuller in snapshot.remembered("duplicates", lambda: _pairs(snapshot)):
        is_free = card not in taken and card not in found and fuller not in taken
        if is_free and all(
            frozenset((card.id, other.id)) not in differing for other in (fuller, *found.get(fuller, ()))
        ):
            found[fuller].append(card)
            taken.add(card)
    return list(found.items())[:SHOWN]


def tell_apart(access: Access, card: KnownCard, others: Iterable[KnownCard]) -> None:
    access.require(Role.REVIEWER, "say that two cards differ")
    snapshot = access.snapshot()
    for other in others:
        one, two = sorted(snapshot.row_ids([card.id, other.id]))
        Distinction.objects.get_or_create(one_id=one, other_id=two)


def _pairs(snapshot: Snapshot) -> list[tuple[KnownCard, KnownCard]]:
    """Among the newest cards, which is where duplicates arise. The likeliest first."""
    newest = snapshot.titles_by_age().order_by("-added", "-subject").values_list("subject__key", flat=True)
    # One export would otherwise crowd out every other card.
    mapped = syncs.revisions(snapshot)
    keys = list(newest.exclude(added__in=mapped)[:NEWEST_COMPARED])
    keys += newest.filter(added__in=mapped)[: max(NEWEST_COMPARED - len(keys), FEWEST_RECORDS)]
    cards = [card for card in snapshot.cards(keys) if card.type not in ("interface", "decision", OPEN_ITEM)]
    return similarity.pairs(cards)[: 20 * SHOWN]
