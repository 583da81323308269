"""Candidates with all that it takes to judge them, fetched in a fixed number of queries."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

from django.db.models import Q, QuerySet

from extraction.candidates import BATCH_CLAIMS_SHOWN, diff
from extraction.leads import guesses
from extraction.leads.guesses import Guess
from extraction.models import Candidate, Lead, ProposedClaim, Run, StoredSegment
from extraction.sources import quotes
from extraction.sources.quotes import Excerpt
from ontology.access import Access
from ontology.claims import Claim, Json, KnownCard, Pointer, Ref, cards_named
from ontology.models import Decision, Entry, Verdict
from ontology.sensitivity import Sensitivity
from ontology.snapshot import Accepted, Snapshot
from ontology.storage.chunks import chunked
from review.audit import differences
from review.audit.differences import Differences
from review.changes import typed
from review.decisions import authority, reasons
from review.decisions.undoing import reverted_in
from review.models import Draft

QUOTES_OF_A_BATCH, CARDS_PREVIEWED, TITLES_OFFERED, MOST_REVEALED = 5, 25, 1000, 1000


@dataclass(frozen=True)
class QueueItem:
    candidate: Candidate
    claims: list[Claim]
    quotes: list[Excerpt]
    # The accepted facts that it contradicts.
    standing: list[Accepted]
    notes: list[str]
    decidable: bool
    # The entry that decided it.
    entry: Entry | None
    is_reverted: bool
    clearance: Sensitivity
    statement: str
    # By a new card's id, those of the suggested cards that still stand, and that this reader may see.
    offered: dict[str, list[Json]]
    # By id, the cards that are new to the source's audience, but that this reader sees at a higher level.
    higher: dict[str, KnownCard]
    # The reader's own: their reason and edit, their mark if it still counts, and whether the claims follow an edit.
    draft: Draft | None = None
    mark: Draft | None = None
    is_edited: bool = False

    @property
    def name_warning(self) -> str:
        """For what a person has typed. What an extractor found has been redacted."""
        is_typed = self.candidate.is_pending and (self.is_edited or self.candidate.run.kind == Run.Kind.MANUAL)
        claims = [claim for claim in self.claims if not claim.is_retraction and not claim.carries]
        if not is_typed:
            return ""
        reason = self.quotes[0].text if self.quotes and self.candidate.run.kind == Run.Kind.MANUAL else ""
        return typed.name_warning(claims) or reasons.name_warning(reason)

    @property
    def revealed(self) -> list[KnownCard]:
        """The cards whose titles accepting it would show to a wider audience."""
        named = {ref.id for ref in self.cards if ref.new}
        cards = (card for key, card in self.higher.items() if key in named or self.candidate.is_batch)
        return [card for card in cards if card.sensitivity > self.candidate.level]

    @property
    def fate(self) -> str:
        """Who decided what, as a clause. Empty while it is pending."""
        decision = self.candidate.decision
        if self.candidate.is_receipt and not self.candidate.is_pending:
            return "someone else has decided on it"
        if not (decision and self.entry):
            return "" if self.candidate.is_pending else "it was withdrawn when its source was changed or run again"
        how = f" ({decision.get_verdict_display().lower()})" if Verdict(decision.verdict).settles else ""
        how = how or (" with edits" if decision.edited else "")
        return f"{self.entry.person} has {self.candidate.state} it{how}, in revision {self.entry.revision}"

    @property
    def missing(self) -> list[str]:
        return [] if all(map(diff.is_complete, self.claims)) else self.candidate.missing

    @property
    def is_conflict(self) -> bool:
        """An edit of a conflict says that its words were misread."""
        return self.candidate.is_conflict and not (self.draft and self.draft.is_edited)

    @property
    def cards(self) -> list[Ref]:
        return [ref for ref in cards_named(self.claims) if ref.id]

    @property
    def suggestions(self) -> list[tuple[Ref, list[Json]]]:
        """Each card that is still new, with the accepted cards that its name may mean."""
        return [(ref, self.offered[ref.id]) for ref in self.cards if ref.new and self.offered.get(ref.id)]

    @cached_property
    def differences(self) -> Differences:
        """Of a batch's first cards."""
        cards = list(dict.fromkeys(claim.subject.id for claim in self.claims))[:CARDS_PREVIEWED]
        return differences.of_batch(self.candidate, cards, self.clearance)

    @property
    def is_folded(self) -> bool:
        return self.candidate.folded and not self.candidate.is_conflict

    @property
    def quotes_shown(self) -> int:
        """The rest are a click away. So is all the evidence of what is decided or was rejected before."""
        return 2 if self.candidate.is_pending and not self.candidate.rejected_before_id else 0

    @property
    def tickable(self) -> bool:
        return self.decidable and self.candidate.is_pending and not self.is_conflict


def of(access: Access, found: QuerySet[Candidate]) -> list[QueueItem]:
    candidates = list(found.select_related("run__source__upload", "run__module", "decision"))
    snapshot = Snapshot.of(candidates[0].run.module if candidates else access.module, access.clearance)
    rows = _rows(candidates)
    pointers = {candidate: _places(candidate, rows[candidate.pk]) for candidate in candidates}
    # What is no longer said is shown by the words that once said it.
    for candidate in (candidate for candidate in candidates if candidate.withdraws):
        cited = snapshot.past_evidence().filter(fact=candidate.withdraws).order_by("pk")[:QUOTES_OF_A_BATCH]
        pointers[candidate] = list(dict.fromkeys((row.source_id, row.pointer) for row in cited))
    drawn = quotes.draw(chain.from_iterable(pointers.values()), access.clearance)
    contradicted = snapshot.history().filter(pk__in={pk for each in candidates for pk in each.contradicts})
    standing = {each.fact.pk: each for each in snapshot.accepted(contradicted)}
    rejections = snapshot.decisions().in_bulk({candidate.rejected_before_id for candidate in candidates} - {None})
    decisions = [*rejections.values(), *(candidate.decision for candidate in candidates if candidate.decision)]
    found_entries = access.module.entries.filter(revision__in={decision.revision for decision in decisions})
    entries = {entry.revision: entry for entry in found_entries}
    undone = snapshot.decisions().filter(reverts__in=entries).values_list("reverts", flat=True)
    reverted = {revision for revision in set(undone) if revision and reverted_in(snapshot, revision)}
    suggested = {match["id"] for one in candidates for matches in one.suggestions.values() for match in matches}
    brought = {candidate: _brought(candidate, rows[candidate.pk], snapshot) for candidate in candidates}
    cards, items = {card.id: card for card in snapshot.cards(suggested.union(*brought.values()))}, []
    for candidate in candidates:
        standing_cards = (cards[key] for key in sorted(brought[candidate] & cards.keys()))
        item = QueueItem(
            candidate=candidate,
            claims=[row.claim for row in rows[candidate.pk]],
            quotes=[drawn[place] for place in pointers[candidate] if place in drawn],
            standing=[standing[pk] for pk in candidate.contradicts if pk in standing],
            notes=[*candidate.notes, *_rejection(candidate, rejections, entries)],
            decidable=authority.may_decide(access, candidate),
            entry=entries[candidate.decision.revision] if candidate.decision else None,
            is_reverted=bool(candidate.decision and candidate.decision.revision in reverted),
            clearance=access.clearance,
            statement=candidate.statement,
            offered={key: _still_there(matches, cards) for key, matches in candidate.suggestions.items()},
            higher={card.id: card for card in standing_cards if card.sensitivity > candidate.run.source.sensitivity},
        )
        items.append(item)
    return items


def of_one(access: Access, candidate: Candidate) -> QueueItem:
    return of(access, Candidate.objects.filter(pk=candidate.pk))[0]


def require_pending(access: Access, candidate: Candidate) -> None:
    if not candidate.is_pending:
        item = of_one(access, candidate)
        raise authority.Stale(f"“{item.statement[:120]}” is no longer pending: {item.fate}.")


def titles(access: Access) -> list[str]:
    """What a name field offers as it is typed."""
    snapshot = access.snapshot()
    newest = snapshot.titles_by_age().order_by("-added", "-subject").values_list("value", flat=True)[:TITLES_OFFERED]
    return snapshot.remembered("titles", lambda: list(newest))


def observations(access: Access, run: Run) -> list[tuple[str, StoredSegment, str]]:
    """Each one's kind and place, and what was observed there."""
    instruction = "the text gives an instruction to an assistant. It was not followed"
    indexes = chunked(each["segment"] for each in run.observations)
    readable = run.source.segments.filter(source__sensitivity__lte=access.clearance)
    segments = {row.index: row for some in indexes for row in readable.filter(index__in=some)}
    return [
        (each["kind"], segments[each["segment"]], each.get("note") or instruction)
        for each in run.observations
        if each["segment"] in segments
    ]


def leads(access: Access, run: Run) -> list[Guess]:
    return guesses.drawn(access, run.source_id, run.leads.filter(state=Lead.State.OPEN))


def _still_there(matches: list[Json], cards: dict[str, KnownCard]) -> list[Json]:
    return [match | {"title": cards[match["id"]].title} for match in matches if match["id"] in cards]


def _brought(candidate: Candidate, rows: list[ProposedClaim], snapshot: Snapshot) -> set[str]:
    """The ids of its new cards that may stand at a higher level already."""
    if not candidate.is_pending or candidate.run.source.sensitivity >= snapshot.clearance or candidate.headline:
        return set()
    if not candidate.is_batch:
        return {ref.id for row in rows for ref in row.claim.refs if ref.new}
    # A batch is too large to read, and a claim that names a higher card in any other way is not in it.
    hidden = snapshot.titles_by_age().filter(sensitivity__gt=candidate.level).values("subject__key")
    naming = candidate.claims.filter(Q(subject__in=hidden) | Q(object__in=hidden)).order_by()
    return set(chain.from_iterable(naming.values_list("subject", "object")[:MOST_REVEALED] if hidden.exists() else ()))


def _places(candidate: Candidate, rows: list[ProposedClaim]) -> list[tuple[int, Pointer]]:
    pointers = list(dict.fromkeys(pointer for row in rows for pointer in row.pointers))
    shown = pointers[:QUOTES_OF_A_BATCH] if candidate.is_batch else pointers
    return [(candidate.run.source_id, pointer) for pointer in shown]


def _rows(candidates: list[Candidate]) -> dict[int, list[ProposedClaim]]:
    rows = defaultdict(list)
    for some in chunked(each.pk for each in candidates if not each.is_batch and not each.reverts):
        for row in ProposedClaim.objects.filter(candidate__in=some):
            rows[row.candidate_id].append(row)
    for each in candidates:
        if each.is_batch or each.reverts:
            rows[each.pk] = list(each.claims.all()[:BATCH_CLAIMS_SHOWN])
    return rows


def _rejection(candidate: Candidate, visible: dict[int, Decision], entries: dict[int, Entry]) -> list[str]:
    if candidate.rejected_before_id is None:
        return []
    if (decision := visible.get(candidate.rejected_before_id)) is None:
        return ["Rejected before."]
    entry = entries[decision.revision]
    return [f"Rejected before, by {entry.person}" + (f": {decision.reason}" if decision.reason else ".")]
