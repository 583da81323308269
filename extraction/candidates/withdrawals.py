"""What a later version no longer says: pending candidates are superseded, and facts are asked about."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache, cached_property

from django.db.models import F, QuerySet

from extraction.candidates import amendments, claim_rows
from extraction.candidates.describing import key_of
from extraction.candidates.proposals import Cited, Proposal
from extraction.models import REASON, Candidate, Lead, ProposedClaim, Run, Upload
from extraction.runs import READ_ONLY
from extraction.segments import Segment
from extraction.sources import alignment, quotes, versions
from extraction.sources.versions import Place, echo_key
from ontology import logic
from ontology.claims import Claim, Pointer
from ontology.models import Source
from ontology.sensitivity import Sensitivity
from ontology.snapshot import Accepted, Snapshot
from ontology.vocabulary import EVERY_CARD, IDENTITY, OPEN_ITEM

NO_LONGER_SAID = "The source's new version no longer says this, and nothing else does."
REMOVED = "Its source is gone, and nothing else says this."
EDITED = "The page was edited: this contradicts what an earlier version of it said."


class Revision:
    """One version against the one before. With no segments, it stands for the page's removal."""

    def __init__(self, source: Source, base: Source, segments: Sequence[Segment], snapshot: Snapshot) -> None:
        self.source, self.base, self.snapshot = source, base, snapshot
        # An erased version is known only by its echoes.
        echoed = {int(key.partition(":")[0]) for key in base.upload.echoes}
        self.earlier = echoed | set(versions.every(source).filter(pk__lte=base.pk).values_list("pk", flat=True))
        self.facts, self.pending = self._facts(), self._pending()
        places = {place for some in (*self.facts.values(), *self.pending.values()) for place in some}
        # Where each stood in the version before. One that was gone by then has been dealt with.
        self.stood = {
            place: at
            for place in places
            if (at := place[1].first if place[0] == base.pk else base.upload.echoes.get(echo_key(place))) is not None
        }
        self.stands = self._followed(versions.segments_of(base), segments)

    def says_again(self, claims: list[Claim], evidence: list[Pointer]) -> bool:
        """Whether a changed passage only repeats facts that the page already supports."""
        same = [[fact for fact in self.facts if self._came_of(fact, claim)] for claim in claims]
        matched = {fact for facts in same for fact in facts}
        # A handoff's facts share one quote, so it is said again only if all of it is, and no more.
        parts = {claim.subject.id for claim in claims[1:] if claim.subject.type == "interface"}
        if not all(same) or any(fact.claim.subject.id in parts for fact in self.facts.keys() - matched):
            return False
        for fact in matched:
            self.stands.update(dict.fromkeys(self.facts[fact], evidence[0].first))
        return True

    def _came_of(self, fact: Accepted, claim: Claim) -> bool:
        """A reviewer may have given the page's fact a scope or a better value, which the page never had."""
        vocabulary = self.snapshot.module.vocabulary
        if logic.slot(fact.claim, vocabulary) != logic.slot(claim, vocabulary):
            return False
        proposed = (said for place in self.facts[fact] for said in self._accepted_as_proposed[place])
        return logic.implies(fact.claim, claim) or any(
            key_of([said.by_ids()]) == key_of([claim.by_ids()]) for said in proposed
        )

    @cached_property
    def _accepted_as_proposed(self) -> dict[Place, list[Claim]]:
        accepted = ProposedClaim.objects.filter(
            candidate__run__source__in=self.earlier, candidate__state=Candidate.State.ACCEPTED
        )
        found = defaultdict(list)
        for row in accepted.annotate(source=F("candidate__run__source")):
            for pointer in row.pointers:
                found[row.source, pointer].append(row.claim)
        return found

    def _implies(self, fact: Accepted, claim: Claim) -> bool:
        vocabulary = self.snapshot.module.vocabulary
        return logic.slot(fact.claim, vocabulary) == logic.slot(claim, vocabulary) and logic.implies(fact.claim, claim)

    def with_changes(self, proposed: list[Proposal]) -> list[Proposal]:
        """A fact that the new version contradicts is a conflict, and is not asked about twice."""
        vocabulary, gone = self.snapshot.module.vocabulary, self.gone_facts()
        for proposal in proposed:
            amendments.follow(proposal, gone, self.snapshot)
            claims = [cited.claim for cited in proposal.claims]
            gone = [fact for fact in gone if not any(self._implies(fact, claim) for claim in claims)]
            if clashing := [fact for fact in gone if any(logic.clash(fact.claim, one, vocabulary) for one in claims)]:
                proposal.notes.append(EDITED)
                gone = [fact for fact in gone if fact not in clashing]
        return [*proposed, *self.withdrawals(gone, NO_LONGER_SAID)]

    def withdrawals(self, gone: list[Accepted], why: str) -> list[Proposal]:
        groups: dict[object, list[Accepted]] = defaultdict(list)
        for fact in gone:
            # A handoff's parties, and a task's owner and date, go together.
            is_a_part = fact.claim.subject.type in ("interface", OPEN_ITEM) or fact.claim.predicate == "supplies-to"
            groups[self.facts[fact][0] if is_a_part else fact.fact.pk].append(fact)
        proposals = []
        for group in groups.values():
            claims = [Cited(fact.claim.bare().retracted(), ()) for fact in (*group, *self._titling(group[0]))]
            proposals.append(Proposal(claims, 1.0, why, withdraws=group[0].fact.pk))
        return proposals

    def gone_facts(self) -> list[Accepted]:
        was_disputed = {pk for candidate in self.outdated() for pk in candidate.contradicts}
        supported, gone = self._supported_elsewhere(), []
        for fact, places in self.facts.items():
            was_said = fact.fact.pk in was_disputed or any(place in self.stood for place in places)
            if was_said and not self._is_said(places) and fact.fact.pk not in supported:
                gone.append(fact)
        return gone

    def outdated(self) -> list[Candidate]:
        """The pending ones with a claim whose every passage is gone."""
        return list(self._gone_claims())

    def conclude(self) -> None:
        """In the transaction that stores the run's candidates."""
        pending = Candidate.objects.filter(run__source__in=self.earlier, state=Candidate.State.PENDING)
        for candidate, gone in self._gone_claims().items():
            row = pending.filter(pk=candidate.pk)
            # Of a list, the members that are still there stay to be decided.
            if candidate.claims.exclude(pk__in=gone).exists() and row.filter(Candidate.UNTOUCHED).exists():
                ProposedClaim.objects.filter(pk__in=gone).delete()
                row.update(changed=self.snapshot.revision)
            else:
                row.update(state=Candidate.State.SUPERSEDED)
        said_again = [fact.fact.pk for fact, places in self.facts.items() if self._is_said(places)]
        pending.filter(withdraws__in=said_again).update(state=Candidate.State.SUPERSEDED)
        if self.source != self.base:
            Upload.objects.filter(source=self.source).update(
                echoes={echo_key(place): at for place, at in self.stands.items()}
            )
            Lead.objects.filter(run__source=self.base, segment__in=self._gone, state=Lead.State.OPEN).delete()

    def _titling(self, rule: Accepted) -> list[Accepted]:
        """A decision's title states it too, so its card goes with it, unless more is said of that."""
        if rule.claim.predicate != "decision":
            return []
        card = [rule.fact.subject_id]
        others = list((self.snapshot.facts(card) | self.snapshot.facts(to=card)).exclude(pk=rule.fact.pk)[:10])
        return list(self.snapshot.accepted(others)) if all(fact.predicate in IDENTITY for fact in others) else []

    def _is_said(self, places: list[Place]) -> bool:
        return any(place in self.stands for place in places)

    def _gone_claims(self) -> dict[Candidate, list[int]]:
        gone = defaultdict(list)
        for (candidate, claim), places in self.pending.items():
            if not self._is_said(places):
                gone[candidate].append(claim)
        return gone

    def _facts(self) -> dict[Accepted, list[Place]]:
        places = defaultdict(list)
        for row in self.snapshot.evidence().filter(source__in=self.earlier).order_by("pk"):
            places[row.fact_id].append((row.source_id, row.pointer))
        cited = self.snapshot.evidence().filter(source__in=self.earlier).values("fact")
        standing = self.snapshot.facts().filter(pk__in=cited).exclude(predicate__in=EVERY_CARD).order_by("pk")
        return {fact: places[fact.fact.pk] for fact in self.snapshot.accepted(standing)}

    def _pending(self) -> dict[tuple[Candidate, int], list[Place]]:
        """By candidate and claim."""
        found: QuerySet[Candidate] = Candidate.objects.filter(
            run__source__in=self.earlier, state=Candidate.State.PENDING, withdraws=None, is_batch=False
        )
        rows = claim_rows.read(ProposedClaim.objects.filter(candidate__in=found))
        return {
            (candidate, row.pk): [(candidate.run.source_id, pointer) for pointer in row.pointers]
            for candidate in found.select_related("run")
            for row in rows.get(candidate.pk, ())
        }

    def _followed(self, before: Sequence[Segment], now: Sequence[Segment]) -> dict[Place, int]:
        aligned = alignment.of(before, now)
        self._gone, stands = aligned.gone, {}
        drawn = quotes.draw(self.stood, Sensitivity.RESTRICTED)
        old, new = (
            [[alignment.plain(some[at].text) for at in above] for above in alignment.settings(some)]
            for some in (before, now)
        )
        edited = {index: alignment.plain(now[index].text) for index in aligned.changed}
        for place, at in self.stood.items():
            if all(index in aligned.kept for index in range(at, at + place[1].last - place[1].first + 1)):
                stands[place] = aligned.kept[at]
            elif place in drawn and at < len(old):
                # Its sentence may be untouched in a paragraph that was edited.
                sentences = _sentences_with(alignment.plain(before[at].text), alignment.plain(drawn[place].text))
                holding = (index for index, text in edited.items() if sentences and f". {sentences}" in f". {text}")
                index = next((index for index in holding if _is_same_setting(old[at], new[index], now[index])), None)
                stands |= {place: index} if index is not None else {}
        return stands

    def _supported_elsewhere(self) -> set[int]:
        cited = self.snapshot.evidence().filter(source__in=self.earlier).values("fact")
        others = self.snapshot.evidence().filter(fact__in=cited, source__erased=None)
        others = others.exclude(source__in=versions.every(self.source))
        # The reason for moving or narrowing a fact does not say the fact again.
        others = others.exclude(source__upload__format=REASON, decision=F("fact__decision"), parent=None)
        latest = cache(_latest_extracted)
        return {
            row.fact_id
            for row in others.select_related("source")
            if (now := latest(row.source))
            and (now == row.source or echo_key((row.source_id, row.pointer)) in now.upload.echoes)
        }


def on_removal(run: Run, snapshot: Snapshot) -> list[Proposal]:
    """For a page that is gone. In the transaction that stores them."""
    revision = Revision(run.source, run.source, (), snapshot)
    proposals = revision.withdrawals(revision.gone_facts(), REMOVED)
    revision.conclude()
    return proposals


def _latest_extracted(source: Source) -> Source | None:
    """Of its versions. None if the page has been withdrawn."""
    done = Run.objects.filter(source__in=versions.every(source), state=Run.State.DONE).exclude(extractor=READ_ONLY)
    last = done.filter(kind__in=(Run.Kind.EXTRACT, Run.Kind.WITHDRAW)).order_by("source", "pk").last()
    if last and last.kind == Run.Kind.WITHDRAW:
        return None
    return last.source if last and last.source_id > source.pk else source


def _sentences_with(text: str, quote: str) -> str:
    """The whole sentences of a passage in which a quote stands, since a word beside it may turn it round."""
    if (start := text.find(quote)) < 0:
        return ""
    opening, closing = text.rfind(". ", 0, start), text.find(". ", start + len(quote) - 1)
    return text[opening + 2 if opening >= 0 else 0 : closing + 1 if closing >= 0 else None]


def _is_same_setting(old: list[str], new: list[str], segment: Segment) -> bool:
    """A paragraph names its own parties, so it is still said under another heading. An item of a list is not."""
    return segment.kind not in ("item", "row") or old[1:] == new[1:] != [] or old == new
