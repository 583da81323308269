"""Pending candidates follow a name to its card. When a merge is reverted or an alias goes, so must that link."""

from collections.abc import Sequence
from dataclasses import replace

from django.db.models import Q

from extraction.candidates import claim_rows
from extraction.candidates.assessment import exact_effects
from extraction.candidates.claim_rows import StoredClaim
from extraction.matching import handoffs, lineage
from extraction.models import Candidate, ProposedClaim
from extraction.sources import quotes
from ontology.claims import Claim, KnownCard, cards_named
from ontology.models import Decision
from ontology.snapshot import Snapshot
from ontology.values.names import name_key, words

SENT_BACK = "A merge was undone while this waited, so it is about the card that came back."
UNSURE = "A merge into one of its cards was undone while this waited. Check in the quote which card is meant."
OUTDATED = "A merge into one of its cards was undone while this waited. Map or import the file again."
UNNAMED = "Its words use a name that its card no longer has. Check in the quote which card is meant."
MOST_ALIASES = 100


def follow(decisions: Sequence[Decision], snapshot: Snapshot) -> None:
    """In the transaction that publishes the decisions. It takes the snapshot that they made."""
    if any(decision.reverts for decision in decisions):
        merged = lineage.Merged(replace(snapshot, revision=snapshot.revision - 1)).into
        for back in snapshot.cards(merged):
            for stayed in snapshot.cards([merged[back.id].id]):
                _unmerge(back, stayed, snapshot)
    retired = snapshot.history().filter(predicate="alias", retired=snapshot.revision)
    for key, alias in retired.values_list("subject__key", "value")[:MOST_ALIASES]:
        for card in snapshot.cards([key]):
            _unname(card, alias, snapshot)


def _waiting(card: KnownCard, snapshot: Snapshot) -> list[Candidate]:
    naming = ProposedClaim.objects.filter(Q(subject=card.id) | Q(object=card.id)).values("candidate")
    waiting = Candidate.objects.filter(pk__in=naming, run__module=snapshot.module, state=Candidate.State.PENDING)
    return list(waiting.filter(headline="").select_related("run__source"))


def _unname(card: KnownCard, alias: str, snapshot: Snapshot) -> None:
    other = KnownCard("", alias, card.type)
    for candidate in _waiting(card, snapshot):
        if not (candidate.is_batch or candidate.is_exact):
            rows = claim_rows.read(candidate.claims.all())[candidate.pk]
            if _named(_words_of(candidate, rows, snapshot), (card, other)) == {other}:
                _note(candidate, UNNAMED, snapshot)


def _unmerge(back: KnownCard, stayed: KnownCard, snapshot: Snapshot) -> None:
    for candidate in _waiting(stayed, snapshot):
        if candidate.is_batch:
            _note(candidate, OUTDATED, snapshot)
            continue
        rows = claim_rows.read(candidate.claims.all())[candidate.pk]
        meant = _meant(candidate, rows, (back, stayed), snapshot)
        if meant == {back}:
            _send_back(candidate, rows, back, stayed, snapshot)
            _note(candidate, SENT_BACK, snapshot)
        elif meant != {stayed} and back.sensitivity <= candidate.level:
            _note(candidate, UNSURE, snapshot)


def _meant(
    candidate: Candidate, rows: list[StoredClaim], cards: tuple[KnownCard, KnownCard], snapshot: Snapshot
) -> set[KnownCard]:
    """A retraction is about the card that has the fact. Any other claim is about the one that its words name."""
    retractions = [row.claim for row in rows if row.claim.is_retraction]
    if not retractions:
        return _named(_words_of(candidate, rows, snapshot), cards)
    # Where both have the fact, it stood on the card that stayed all along.
    for card in reversed(cards):
        about = _swapped(retractions, cards[1], card)
        if any(effect.retracts for effect in exact_effects(about, snapshot, candidate.level)):
            return {card}
    return set()


def _words_of(candidate: Candidate, rows: list[StoredClaim], snapshot: Snapshot) -> str:
    """With the roles that people's tokens stand for."""
    places = [(candidate.run.source_id, pointer) for row in rows for pointer in row.pointers]
    drawn = quotes.draw(places, snapshot.clearance).values()
    return " ".join(f"{quote.text} {' '.join(dict(quote.roles).values())}" for quote in drawn)


def _swapped(claims: list[Claim], old: KnownCard, new: KnownCard) -> list[Claim]:
    swaps = {ref: new.ref for ref in cards_named(claims) if ref.id == old.id}
    return [claim.swapping(swaps) for claim in claims]


def _named(text: str, cards: Sequence[KnownCard]) -> set[KnownCard]:
    """The longest names first, so that "Sales Operations" is not also "Sales"."""
    left, found = f" {' '.join(words(text))} ", set()
    spellings = {name_key(name) for card in cards for name in card.names}
    for key in sorted(spellings, key=lambda key: (-len(key), key)):
        if f" {key} " in left:
            left = left.replace(f" {key} ", " | ")
            found |= {card for card in cards if key in map(name_key, card.names)}
    return found


def _send_back(
    candidate: Candidate, rows: list[StoredClaim], back: KnownCard, stayed: KnownCard, snapshot: Snapshot
) -> None:
    before = [row.claim for row in rows]
    after = handoffs.retitled(before, _swapped(before, stayed, back), snapshot.module.vocabulary)
    claim_rows.relink({row.pk: claim for row, claim in zip(rows, after, strict=True)}, exact=candidate.is_exact)
    candidate.sensitivity = max(candidate.sensitivity, back.sensitivity)


def _note(candidate: Candidate, note: str, snapshot: Snapshot) -> None:
    """Marks on it are cleared. Where a person must look, `all` leaves it out."""
    candidate.notes = list(dict.fromkeys([note, *candidate.notes]))
    candidate.flagged |= note != SENT_BACK
    candidate.changed = snapshot.revision
    candidate.save(update_fields=["notes", "flagged", "changed", "sensitivity"])
