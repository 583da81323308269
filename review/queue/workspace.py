"""Pending candidates as one reviewer sees them, with their own marks, edits and corrections. It writes nothing."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from django.db.models import QuerySet

from extraction import candidates
from extraction.candidates import claim_rows, diff, statements
from extraction.candidates.describing import key_of
from extraction.matching import handoffs
from extraction.models import Candidate, ProposedClaim
from ontology import logic
from ontology.access import Access
from ontology.claims import Claim, Ref, cards_named, read_alike
from ontology.storage.chunks import chunked
from ontology.storage.digests import digest_of
from ontology.values.names import name_key
from review.changes import typed
from review.models import Draft
from review.queue import corrections
from review.queue.corrections import Correction
from review.queue.items import QueueItem


@dataclass(frozen=True)
class Shown:
    """A candidate's claims, where they are not those that were proposed."""

    claims: list[Claim]
    # The digest of the facts that they would confirm or retire.
    basis: str
    is_edited: bool


def drafts_of(access: Access) -> QuerySet[Draft]:
    return Draft.objects.filter(user=access.user, candidate__in=candidates.visible(access)).order_by("marked", "pk")


class Workspace:
    def __init__(self, access: Access) -> None:
        self.access, self.vocabulary = access, access.module.vocabulary
        found = drafts_of(access).select_related("candidate__run__source__upload") if access.reviews else ()
        # All by candidate.
        self.drafts = {draft.candidate_id: draft for draft in found}
        self.stale = {draft.candidate_id: draft for draft in self._outdated()}
        self.marks = {pk: draft for pk, draft in self.drafts.items() if draft.kind and pk not in self.stale}
        self._proposed: dict[int, list[Claim]] = {}

    @cached_property
    def corrections(self) -> list[Correction]:
        stored = [made for draft in self.drafts.values() if draft.candidate.is_pending for made in draft.corrections]
        return sorted(map(Correction.from_json, stored), key=lambda correction: correction.order)

    @property
    def digest(self) -> str:
        """By which a page says which marks and edits it showed."""
        return digest_of(repr([(pk, draft.kind, draft.text, draft.edit) for pk, draft in self.drafts.items()]))

    def shown(self, wanted: Iterable[Candidate]) -> dict[int, Shown]:
        """An accepted candidate stays as it was marked. The others follow the corrections and the marks' new cards."""
        wanted = [candidate for candidate in wanted if candidate.is_pending and candidate.is_editable]
        if not self.drafts or not wanted:
            return {}
        self._load([*wanted, *(draft.candidate for draft in self._accepted)])
        result, unmarked = {}, []
        for candidate in wanted:
            draft = self.marks.get(candidate.pk)
            if not (draft and draft.is_accept):
                unmarked.append(candidate)
            elif draft.edit:
                result[candidate.pk] = Shown(draft.claims, draft.basis, draft.is_edited or self._follows_an_edit(draft))
        return result | self.reworked(unmarked, self.brought())

    def reworked(self, wanted: Sequence[Candidate], brought: Sequence[Ref]) -> dict[int, Shown]:
        self._load(wanted)
        changed, edited, kept = {}, set(), {correction.card for correction in self.corrections}
        for candidate in wanted:
            draft, proposed = self.drafts.get(candidate.pk), self.proposed(candidate)
            # An edit takes each later correction as that is made.
            own = draft.claims if draft and draft.is_edited else None
            claims = own or proposed
            if not own and not candidate.is_exact:
                claims = corrections.corrected(proposed, self.corrections, self.vocabulary)
            if own or claims != proposed:
                edited.add(candidate)
            if not candidate.is_exact:
                claims = corrections.shared(claims, brought, kept, self.vocabulary)
                claims = handoffs.retitled(own or proposed, claims, self.vocabulary)
            if candidate in edited or claims != proposed:
                changed[candidate] = claims
        result = {}
        for candidate, comparison in typed.compared(self.access.module, changed).items():
            # A name may have come to mean a card that this reviewer must not see.
            claims = comparison.claims if comparison.level <= self.access.clearance else changed[candidate]
            result[candidate.pk] = Shown(claims, comparison.basis, candidate in edited)
        return result

    def claims_of(self, candidate: Candidate) -> list[Claim]:
        shown = self.shown([candidate]).get(candidate.pk)
        return shown.claims if shown else self.proposed(candidate)

    def proposed(self, candidate: Candidate) -> list[Claim]:
        """Empty for a batch or a revert, which may be of any size."""
        self._load([candidate])
        return self._proposed.get(candidate.pk, [])

    def brought(self, but_for: Iterable[Candidate] = ()) -> list[Ref]:
        """The new cards of all that is marked as accepted."""
        left_out = set(but_for)
        self._load([draft.candidate for draft in self._accepted])
        drafts = [draft for draft in self._accepted if draft.candidate not in left_out and not draft.candidate.is_exact]
        return [ref for ref in cards_named(claim for draft in drafts for claim in self._marked(draft)) if ref.new]

    def contradicting(self, candidate: Candidate, claims: Sequence[Claim]) -> list[Draft]:
        """The accepted marks that cannot be promoted together with these claims."""
        stated = defaultdict(list)
        for claim in claims:
            if diff.is_complete(claim) and not claim.is_retraction:
                stated[logic.slot(claim, self.vocabulary)].append(claim)

        def clashes(other: Claim) -> bool:
            ours = () if other.is_retraction else stated[logic.slot(other, self.vocabulary)]
            return any(logic.contradict(claim, other, self.vocabulary) for claim in ours)

        others = [draft for draft in self._accepted if draft.candidate != candidate] if stated else []
        self._load([draft.candidate for draft in others])
        return [draft for draft in others if any(map(clashes, self._marked(draft)))]

    def statement(self, candidate: Candidate, shown: Shown | None) -> str:
        return statements.statement(shown.claims, self.vocabulary) if shown else candidate.statement

    def over(self, items: Sequence[QueueItem]) -> list[QueueItem]:
        """The items as they would be promoted."""
        shown, result = self.shown(item.candidate for item in items), []
        for item in items:
            pk = item.candidate.pk
            item = replace(item, draft=self.drafts.get(pk), mark=self.marks.get(pk))
            if own := shown.get(pk):
                statement = self.statement(item.candidate, own)
                item = replace(item, claims=own.claims, statement=statement, is_edited=own.is_edited)
            result.append(item)
        return result

    @property
    def _accepted(self) -> list[Draft]:
        return [draft for draft in self.marks.values() if draft.is_accept]

    def _follows_an_edit(self, draft: Draft) -> bool:
        """Another mark changes at most a card's type and spelling. A correction changes what is said."""
        return key_of(draft.claims) != key_of(self.proposed(draft.candidate))

    def _marked(self, draft: Draft) -> list[Claim]:
        return draft.claims if draft.edit else self.proposed(draft.candidate)

    def _load(self, wanted: Iterable[Candidate]) -> None:
        missing = {one.pk for one in wanted if not one.is_batch and not one.reverts} - self._proposed.keys()
        for some in chunked(missing):
            rows = claim_rows.read(ProposedClaim.objects.filter(candidate__in=some))
            for pk in some:
                self._proposed[pk] = [replace(row.claim, edits=row.pk) for row in rows.get(pk, ())]

    def _outdated(self) -> list[Draft]:
        """Those whose candidate has been decided, and the marks whose subject has changed."""
        outdated, frozen = [], {}
        for draft in self.drafts.values():
            candidate = draft.candidate
            if draft.is_wiped or not candidate.is_pending or (draft.kind and candidate.changed > draft.seen):
                outdated.append(draft)
            elif draft.is_accept and draft.edit and draft.seen < self.access.module.revision:
                frozen[candidate] = draft.claims
        taken = self._names_taken([claim for claims in frozen.values() for claim in claims])
        for candidate, now in typed.compared(self.access.module, frozen).items():
            draft, claims = self.drafts[candidate.pk], frozen[candidate]
            if now.basis != draft.basis or not read_alike(now.claims, claims) or not taken.isdisjoint(claims):
                outdated.append(draft)
        return outdated

    def _names_taken(self, claims: Sequence[Claim]) -> set[Claim]:
        """The aliases that have since become a name of another card of the same type."""
        aliases, snapshot = [claim for claim in claims if claim.predicate == "alias"], self.access.snapshot()
        taken: set[Claim] = set()
        for card in snapshot.cards(snapshot.keys_named({name_key(alias.object_text) for alias in aliases})):
            names = set(map(name_key, card.names))
            others = (alias for alias in aliases if alias.subject.type == card.type and alias.subject.id != card.id)
            taken.update(alias for alias in others if name_key(alias.object_text) in names)
        return taken
