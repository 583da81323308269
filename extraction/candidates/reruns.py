"""What two runs of one source both find is one candidate: the earlier, with whatever people have made of it."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from django.db.models import Q, QuerySet

from extraction import extractors
from extraction.candidates import claim_rows, statements
from extraction.candidates.claim_rows import StoredClaim
from extraction.findings.grounding import CLAUSES, OUTCOMES
from extraction.matching.catalog import Catalog
from extraction.models import Candidate, ProposedClaim, Run
from extraction.sources import versions
from ontology.claims import Claim, Pointer, Ref, cards_named
from ontology.logic import claim_key
from ontology.models import Fact, Verdict
from ontology.snapshot import Snapshot
from ontology.values.names import name_key, words

# Two wordings of one clause share at least this much of the shorter one.
SHARED_WORDS = 0.6
_NEGATIONS = {"no", "not", "never", "t", "cannot", "without"}
_STANDING = (Candidate.State.PENDING, Candidate.State.ACCEPTED, Candidate.State.REJECTED)


class Earlier:
    def __init__(self, run: Run, catalog: Catalog, outdated: Sequence[Candidate] = ()) -> None:
        self.run, self._repeated = run, defaultdict[Candidate, int](int)
        self._outdone: list[int] = []
        found = _standing_before(run).exclude(pk__in=[candidate.pk for candidate in outdated])
        self._candidates = found.select_related("run").in_bulk()
        self._claims = claim_rows.read(ProposedClaim.objects.filter(candidate__in=found))
        self._by_predicate: dict[str, list[tuple[int, StoredClaim]]] = defaultdict(list)
        for pk, rows in self._claims.items():
            # A name may since have become an alias, by an edit or a merge.
            rows[:] = [row._replace(claim=catalog.relink(row.claim)) for row in rows]
            for row in rows:
                self._by_predicate[row.claim.predicate].append((pk, row))

    @property
    def evidence(self) -> list[Pointer]:
        own = (pk for pk, candidate in self._candidates.items() if candidate.run.source_id == self.run.source_id)
        return [pointer for pk in own for row in self._claims.get(pk, ()) for pointer in row.pointers]

    @property
    def notes(self) -> list[str]:
        """For the run's page, which those cleared for the source can read."""
        shown = [candidate for candidate in self._repeated if candidate.sensitivity <= self.run.source.sensitivity]
        numbers = ", ".join(map(str, sorted({candidate.run_id for candidate in shown})))
        decided = sum(not candidate.is_pending for candidate in shown)
        said = (
            f"It also found {statements.counted(len(shown), 'candidate')} of run {numbers}, and does not repeat that. "
            f"At the time, {len(shown) - decided} waited for review and {decided} had been decided."
        )
        return [said] if shown else []

    def has(self, claims: list[Claim], evidence: list[Pointer]) -> bool:
        """Takes a finding's claim, and those that go with it, such as a task's owner."""
        for pk, row in self._by_predicate[claims[0].predicate]:
            candidate = self._candidates.get(pk)
            # Places can be compared only within one version.
            places = evidence if candidate and candidate.run.source_id == self.run.source_id else ()
            if not candidate or not _is_same(row, claims[0], places):
                continue
            own = self._claims[pk]
            # The same extractor names another team only because a speaker's role has been corrected.
            if candidate.run.extractor == self.run.extractor and _names_another_team(claims, own):
                continue
            says_more = {claim.predicate for claim in claims} - {stored.claim.predicate for stored in own}
            if says_more and candidate.state == Candidate.State.ACCEPTED:
                return False
            if says_more and len(own) == 1 and _untouched().filter(pk=pk).exists():
                self._outdone.append(pk)
                return False
            self._repeated[candidate] += 1
            return True
        return False

    def note_repeats(self) -> None:
        """In the transaction that stores the run's own candidates."""
        _untouched().filter(pk__in=self._outdone).update(state=Candidate.State.SUPERSEDED)
        finder = extractors.named(self.run.extractor).sends_to or f"the {self.run.extractor} extractor"
        others = [candidate.pk for candidate in self._repeated if candidate.run.extractor != self.run.extractor]
        for candidate in Candidate.objects.filter(pk__in=others, state=Candidate.State.PENDING):
            is_whole = self._repeated[candidate] >= len(self._claims[candidate.pk])
            said = f"{'Also' if is_whole else 'In part also'} found by {finder}."
            if said not in candidate.notes:
                Candidate.objects.filter(pk=candidate.pk).update(notes=[*candidate.notes, said])


def _standing_before(run: Run) -> QuerySet[Candidate]:
    """Of the source and its earlier versions."""
    found = Candidate.objects.filter(run__source__in=versions.every(run.source).filter(pk__lte=run.source_id))
    found = found.filter(state__in=_STANDING, is_batch=False, headline="", shown_below=None, withdraws=None)
    reverted = Snapshot.unrestricted(run.module).decisions().filter(reverts__isnull=False).values("reverts")
    found = found.exclude(decision__revision__in=reverted)
    if not run.only_adds:
        # What was accepted from an earlier version may have been retired since, and is then news again.
        is_pending, is_own = Q(state=Candidate.State.PENDING), Q(run__source=run.source_id)
        # An edited one would come back in the very words that a person has corrected or given a scope.
        is_edited = Q(decision__edited=True) | Q(decision__verdict=Verdict.BOTH)
        is_marked = is_pending & ~Q(pk__in=found.filter(Candidate.UNTOUCHED).values("pk"))
        return found.filter((is_pending & ~is_own) | (is_own & (is_edited | is_marked)))
    # Running the same extractor again is how a rejected candidate is reviewed afresh.
    found = found.exclude(state=Candidate.State.REJECTED, run__extractor=run.extractor)
    # So is what was retired while its file was gone.
    gone = Run.objects.filter(source=run.source_id, kind=Run.Kind.WITHDRAW).values("pk")
    retiring = Candidate.objects.filter(run__in=gone, state=Candidate.State.ACCEPTED).values("withdraws")
    retired = Fact.objects.filter(pk__in=retiring).values("decision")
    return found.exclude(decision__in=retired)


def _untouched() -> QuerySet[Candidate]:
    pending = Candidate.objects.filter(state=Candidate.State.PENDING, run__kind=Run.Kind.EXTRACT)
    return pending.filter(Candidate.UNTOUCHED)


def _names_another_team(claims: list[Claim], earlier: list[StoredClaim]) -> bool:
    before = cards_named(stored.claim for stored in earlier)
    known = {*(card.id for card in before), *(name_key(card.title) for card in before)}
    teams = (card for card in cards_named(claims) if card.type == "role" and card.title)
    return any(known.isdisjoint((team.id, name_key(team.title))) for team in teams)


def _is_same(earlier: StoredClaim, claim: Claim, evidence: Sequence[Pointer]) -> bool:
    """Anywhere in the source in the same words, or at the same place in nearly the same."""
    other = earlier.claim
    is_here = any(a.first <= b.last and b.first <= a.last for a in earlier.pointers for b in evidence)
    has_a_gap = not all(ref.title for ref in claim.refs)
    if claim_key(other) == claim_key(claim):
        return is_here or not has_a_gap
    if not is_here or (other.negated, set(other.contexts)) != (claim.negated, set(claim.contexts)):
        return False
    # A decision's title is made up, and so differs.
    if claim.predicate not in OUTCOMES and not _is_one_name(other.subject, claim.subject):
        return False
    if isinstance(other.object, Ref) and isinstance(claim.object, Ref):
        return _is_one_name(other.object, claim.object)
    if claim.predicate in CLAUSES:
        return _is_one_clause(other.object_text, claim.object_text)
    return claim_key(replace(other, subject=claim.subject)) == claim_key(claim)


def _is_one_name(one: Ref, other: Ref) -> bool:
    """As "Payroll" and "Payroll run" are, for one sentence. Two accepted cards are never one."""
    if not other.title:
        # The later run could not name what the earlier one has.
        return True
    if not one.title or not (one.new or other.new):
        return one.id == other.id
    shorter, longer = sorted((set(name_key(ref.title).split()) for ref in (one, other)), key=len)
    return shorter <= longer


def _is_one_clause(one: str, other: str) -> bool:
    first, second = set(words(one)), set(words(other))
    differing = first ^ second
    if any(re.search(r"\d", word) for word in differing) or bool(first & _NEGATIONS) != bool(second & _NEGATIONS):
        return False
    first, second = ({word for word in some if len(word) > 3} for some in (first, second))
    return len(first & second) >= max(1, SHARED_WORDS * min(len(first), len(second)))
