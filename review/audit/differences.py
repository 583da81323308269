"""What changes, card by card, with what each said and what it says instead: of a batch, or between two revisions."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from django.db.models import Count, Min, Q, QuerySet
from django.db.models.lookups import Exact

from extraction.candidates.assessment import exact_effects
from extraction.models import Candidate, ProposedClaim
from extraction.sources import quotes
from extraction.sources.quotes import Excerpt
from ontology.claims import Claim, Ref
from ontology.models import Fact
from ontology.sensitivity import Sensitivity
from ontology.snapshot import Snapshot
from ontology.vocabulary import IDENTITY, Vocabulary

# A card can have any number of facts, so a page of cards has a limit of its own.
MOST_CLAIMS = 5000


@dataclass
class Line:
    label: str
    was: list[Claim] = field(default_factory=list)
    now: list[Claim] = field(default_factory=list)

    @property
    def only_changes_level(self) -> bool:
        return [claim.object_text for claim in self.was] == [claim.object_text for claim in self.now]


@dataclass(frozen=True)
class Difference:
    card: Ref
    is_new: bool
    is_removed: bool
    lines: list[Line]
    # In a batch, where its first claim comes from.
    quote: Excerpt | None = None


@dataclass(frozen=True)
class Differences:
    cards: list[Difference]
    is_cut_short: bool


def cards_of_batch(batch: Candidate) -> QuerySet[Any]:
    """Their ids. A mapping's retractions come first, and so do the cards that they change."""
    firsts = batch.claims.values("subject").annotate(first=Min("pk")).order_by("first")
    return firsts.values_list("subject", flat=True)


def of_batch(batch: Candidate, cards: Iterable[str], clearance: Sensitivity) -> Differences:
    # Filtering by the candidate as well would make SQLite read all its rows.
    naming = ProposedClaim.objects.filter(subject__in=list(cards)).order_by().values_list("pk", "candidate")
    own = sorted(pk for pk, candidate in naming if candidate == batch.pk)
    rows = sorted(ProposedClaim.objects.in_bulk(own[:MOST_CLAIMS]).values(), key=lambda row: row.pk)
    places = {row.subject: (batch.run.source_id, row.pointers[0]) for row in reversed(rows)}
    drawn, claims = quotes.draw(places.values(), clearance), [row.claim for row in rows]
    claims = _without_what_has_gone(claims, batch) if batch.is_pending else claims
    found = _by_card([(each, each.is_retraction) for each in claims], batch.run.module.vocabulary)
    with_quotes = [replace(each, quote=drawn.get(places[each.card.id])) for each in found]
    return Differences(with_quotes, len(own) > MOST_CLAIMS)


def _without_what_has_gone(claims: list[Claim], batch: Candidate) -> list[Claim]:
    """A retraction stays in its batch when its fact is retired meanwhile, since a revert may bring that back."""
    if not (retractions := [claim for claim in claims if claim.is_retraction]):
        return claims
    effects = exact_effects(retractions, Snapshot.unrestricted(batch.run.module), batch.level)
    idle = {claim for claim, effect in zip(retractions, effects, strict=True) if not effect.retracts}
    return [claim for claim in claims if claim not in idle]


def cards_between(earlier: Snapshot, later: Snapshot) -> QuerySet[Any]:
    """Their primary keys. Those that lost or changed a fact come before those that only gained."""
    losses = Count("pk", filter=Q(added__lte=earlier.revision))
    grouped = _changed(earlier, later).values("subject").annotate(only_gains=Exact(losses, 0))
    return grouped.order_by("only_gains", "subject").values_list("subject", flat=True)


def between(earlier: Snapshot, later: Snapshot, cards: Sequence[int]) -> Differences:
    facts = list(_changed(earlier, later, cards).order_by("subject", "pk")[: MOST_CLAIMS + 1])
    place = {pk: at for at, pk in enumerate(cards)}
    accepted = sorted(later.accepted(facts[:MOST_CLAIMS]), key=lambda each: place[each.fact.subject_id])
    claims = [(each.claim, each.fact.added <= earlier.revision) for each in accepted]
    return Differences(_by_card(claims, later.module.vocabulary), len(facts) > MOST_CLAIMS)


def _changed(earlier: Snapshot, later: Snapshot, cards: Sequence[int] | None = None) -> QuerySet[Fact]:
    added = later.facts(cards).filter(added__gt=earlier.revision)
    return added | earlier.facts(cards).filter(retired__lte=later.revision)


def _by_card(claims: list[tuple[Claim, bool]], vocabulary: Vocabulary) -> list[Difference]:
    """Takes each claim, and whether it goes."""
    refs = {claim.subject.id: claim.subject for claim, _ in claims}
    lines: dict[str, dict[str, Line]] = defaultdict(dict)
    for claim, goes in claims:
        line = lines[claim.subject.id].setdefault(claim.predicate, Line(vocabulary[claim.predicate].label))
        (line.was if goes else line.now).append(claim)
    found = []
    for key, own in lines.items():
        title = own.get("title", Line(""))
        is_new, is_removed = refs[key].new or bool(title.now and not title.was), bool(title.was and not title.now)
        # The card's name and badge say as much.
        unsaid = {*IDENTITY, "meta:uid"} if is_new or is_removed else set()
        unsaid |= {name for name in IDENTITY if name in own and own[name].only_changes_level}
        shown = sorted((each for name, each in own.items() if name not in unsaid), key=lambda each: not each.was)
        found.append(Difference(refs[key], is_new, is_removed, shown))
    return found
