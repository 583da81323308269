"""Which cards were merged into which. The ledger holds no such link, so it is read from what a merge did."""

from collections import defaultdict
from collections.abc import Container, Iterable, Iterator
from dataclasses import replace
from itertools import islice, product

from django.db.models import Exists, F, OuterRef, QuerySet

from extraction.segments import REASON
from ontology.claims import Claim, KnownCard, Ref, Value
from ontology.models import Evidence, Fact
from ontology.sensitivity import Sensitivity
from ontology.snapshot import Snapshot
from ontology.values.names import name_key
from ontology.vocabulary import NAMING


def with_merged(snapshot: Snapshot, cards: Iterable[int]) -> list[int]:
    """The cards, and all that they have taken in. A merge removes one card, and cites a name of the one that stays."""
    found, frontier = set[int](), set(cards)
    while frontier:
        found |= frontier
        names = snapshot.history(frontier).filter(predicate__in=NAMING)
        citing = _citing_names(snapshot).filter(fact__in=names).values("decision")
        removed = defaultdict(set)
        retitled = Fact.objects.filter(subject=OuterRef("subject"), decision=OuterRef("retired_by"), predicate="title")
        titles = snapshot.history().filter(~Exists(retitled), retired_by__in=citing, predicate="title")
        for decision, card in titles.values_list("retired_by", "subject"):
            removed[decision].add(card)
        gone = {card for only in removed.values() if len(only) == 1 for card in only} - found
        frontier = gone - set(snapshot.facts(gone).filter(predicate="title").values_list("subject", flat=True))
    return sorted(found)


def merged_into(snapshot: Snapshot, card: int, revision: int) -> Ref | None:
    """The card that took this one in, if it went in that revision by a merge."""
    removing = snapshot.history([card]).filter(predicate="title", retired=revision).values("retired_by")
    names = _citing_names(snapshot).filter(decision__in=removing)
    # An export may drop one record and bring another. A merge is what a person proposed.
    names = names.filter(decision__source__upload__format=REASON).exclude(fact__subject=card).order_by("pk")
    for other in names.values_list("fact__subject", flat=True)[:1]:
        if card in with_merged(snapshot, [other]):
            return snapshot.refs([other])[other]
    return None


def _citing_names(snapshot: Snapshot) -> QuerySet[Evidence]:
    """Without the new titles, such as a merge gives to the handoffs of the card that goes."""
    cited = snapshot.evidence().filter(fact__predicate__in=NAMING, decision__reverts=None)
    return cited.exclude(fact__predicate="title", fact__decision=F("decision"))


class Merged:
    """Sends what a file says of a merged card's id to the card that has its facts now, so that the merge holds."""

    def __init__(self, snapshot: Snapshot, keys: Container[str] | None = None) -> None:
        self.snapshot, self._cards = snapshot, _survivors(snapshot, keys)
        self.into = {key: card.ref for key, card in self._cards.items()}
        self._former = defaultdict(list)
        for key, card in self.into.items():
            self._former[card.id].append(key)

    def redirected(self, claim: Claim) -> Claim | None:
        """None if the merge has left it nothing to say."""
        if not self.into or self.into.keys().isdisjoint(ref.id for ref in claim.refs):
            return claim
        moved = claim.naming({ref.id: self.into.get(ref.id, ref) for ref in claim.refs})
        if claim.predicate in NAMING:
            # Evidence for the alias that the merge left would keep that when the merge is reverted.
            is_known = name_key(claim.object_text) in map(name_key, self._cards[claim.subject.id].names)
            return None if is_known else replace(moved.saying("alias"), object=Value(claim.object_text))
        is_a_loop = isinstance(moved.object, Ref) and moved.object.id == moved.subject.id
        return None if is_a_loop or claim.predicate in ("type", "meta:uid") else moved

    def as_it_was_said(self, claim: Claim) -> Iterator[Claim]:
        """A fact under each id that its cards may have had before a merge moved it, their own first."""
        yield claim
        if self.into:
            ids = [[ref, *(replace(ref, id=key) for key in self._former[ref.id])] for ref in claim.refs]
            for refs in islice(product(*ids), 1, None):
                yield claim.swapping(dict(zip(claim.refs, refs, strict=True)))

    def warnings(self, level: int) -> list[str]:
        """Only of the merges that a source's audience may know of."""
        within = replace(self.snapshot, clearance=Sensitivity(level))
        seen = {card.id for card in within.cards({card.id for card in self.into.values()})}
        return [
            f"The card {key} was merged into another, so what is said of it goes there."
            for key, card in self.into.items()
            if card.id in seen
        ]


def _survivors(snapshot: Snapshot, keys: Container[str] | None) -> dict[str, KnownCard]:
    typed = snapshot.decisions().filter(source__upload__format=REASON, reverts=None)
    retired = snapshot.history().filter(predicate="title", retired_by__in=typed).order_by("retired")
    gone = {key: (card, revision) for key, card, revision in retired.values_list("subject__key", "subject", "retired")}
    found = {}
    for key in (key for key in gone if keys is None or key in keys):
        at, passed = key, set()
        # The card that took it in may have been merged in its turn.
        while at in gone and at not in passed and (into := merged_into(snapshot, gone[at][0], gone[at][1] or 0)):
            passed.add(at)
            if standing := snapshot.cards([at := into.id]):
                found[key] = standing[0]
                break
    return found
