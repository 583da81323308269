"""Which cards were merged into which. The ledger holds no such link, so it is read from what a merge did."""

from collections import defaultdict
from collections.abc import Iterable

from extraction.models import REASON
from ontology.claims import Ref
from ontology.snapshot import Snapshot
from ontology.vocabulary import NAMING


def with_merged(snapshot: Snapshot, cards: Iterable[int]) -> list[int]:
    """The cards, and all that they have taken in. A merge removes one card, and cites a name of the one that stays."""
    found, frontier = set[int](), set(cards)
    while frontier:
        found |= frontier
        names = snapshot.history(frontier).filter(predicate__in=NAMING)
        citing = snapshot.evidence().filter(fact__in=names, decision__reverts=None).values("decision")
        removed = defaultdict(set)
        titles = snapshot.history().filter(retired_by__in=citing, predicate="title")
        for decision, card in titles.values_list("retired_by", "subject"):
            removed[decision].add(card)
        gone = {card for only in removed.values() if len(only) == 1 for card in only} - found
        frontier = gone - set(snapshot.facts(gone).filter(predicate="title").values_list("subject", flat=True))
    return sorted(found)


def merged_into(snapshot: Snapshot, card: int, revision: int) -> Ref | None:
    """The card that took this one in, if it went in that revision by a merge."""
    removing = snapshot.history([card]).filter(predicate="title", retired=revision).values("retired_by")
    names = snapshot.evidence().filter(decision__in=removing, decision__reverts=None, fact__predicate__in=NAMING)
    # An export may drop one record and bring another. A merge is what a person proposed.
    names = names.filter(decision__source__upload__format=REASON).exclude(fact__subject=card).order_by("pk")
    for other in names.values_list("fact__subject", flat=True)[:1]:
        if card in with_merged(snapshot, [other]):
            return snapshot.refs([other])[other]
    return None
