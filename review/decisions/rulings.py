"""Checks each mark against the model as it stands, and works out what its decision will write."""

from collections.abc import Mapping
from dataclasses import dataclass

from extraction.candidates import rediffing
from extraction.candidates.assessment import assess
from extraction.candidates.claim_rows import StoredClaim
from extraction.candidates.diff import Comparison
from extraction.candidates.rediffing import Pending
from extraction.models import Candidate, Run
from ontology import logic
from ontology.access import Access
from ontology.claims import Claim, Pointer, read_alike
from ontology.errors import Refusal
from ontology.ledger.rulings import Ruling
from ontology.models import Verdict
from ontology.snapshot import Snapshot
from review.decisions import authority
from review.decisions.marks import Mark
from review.decisions.plan import Plan, Step
from review.decisions.undoing import Undoing

# What a settling verdict amounts to where no accepted fact was at stake.
PLAIN = {Verdict.KEEP: Verdict.REJECT, Verdict.REPLACE: Verdict.ACCEPT}


@dataclass(frozen=True)
class _Checked:
    pending: Pending
    mark: Mark
    # Of the claims as they would land.
    comparison: Comparison
    level: int
    name: str

    @property
    def place(self) -> tuple[int, bool, bool, int, int]:
        candidate = self.pending.candidate
        return self.level, candidate.tentative, self.mark.is_repeat, candidate.run_id, candidate.number


def of(access: Access, marks: Mapping[Candidate, Mark]) -> dict[Candidate, Ruling]:
    """In the order in which they are to be written. It refuses all if one cannot be."""
    snapshot, checked = Snapshot.unrestricted(access.module), []
    runs = list(Run.objects.filter(pk__in={candidate.run_id for candidate in marks}).select_related("source__upload"))
    for run in runs:
        for pending in rediffing.pending_of(run, snapshot, marks):
            if mark := marks.get(pending.candidate):
                where = f" of “{run.source.upload}” (run {run.pk})" if len(runs) > 1 else ""
                checked.append(_check(access, pending, mark, f"candidate {pending.candidate.number}{where}", snapshot))
    checked.sort(key=lambda item: item.place)
    steps, rulings = [], {}
    for item in checked:
        candidate = item.pending.candidate
        rulings[candidate] = ruling = _ruling(access, item)
        if item.mark.verdict.promotes:
            is_whole = bool(candidate.headline)
            steps.append(Step(ruling, item.comparison, _evidence(item), item.name, candidate.run.is_exact, is_whole))
        # A large batch needs the room.
        item.pending.rows.clear()
    Plan(snapshot, access.clearance, steps).fill_rulings()
    retired = {pk for ruling in rulings.values() for pk in ruling.retirements}
    for item in checked:
        ruling, stood = rulings[item.pending.candidate], {fact.pk for fact in item.pending.comparison.contradicted}
        # The trail must not say that something was kept or replaced, when it was not.
        if not (stood - retired if ruling.verdict == Verdict.KEEP else stood):
            ruling.verdict = PLAIN.get(ruling.verdict, ruling.verdict)
    return rulings


def _check(access: Access, pending: Pending, mark: Mark, name: str, snapshot: Snapshot) -> _Checked:
    authority.check(access, pending, mark, name)
    candidate, comparison = pending.candidate, pending.comparison
    source = candidate.run.source
    if mark.claims and mark.verdict.promotes:
        (comparison,) = assess([mark.claims], snapshot, source.sensitivity, exact=candidate.is_exact)
        retiring = pending.comparison.contradicted if mark.verdict == Verdict.REPLACE else ()
        is_as_shown = comparison.basis == mark.basis and read_alike(comparison.claims, mark.claims)
        if mark.basis and not is_as_shown:
            raise authority.Stale(f"The facts or cards that {name} bears on, as edited, have changed.")
        authority.check_edit(access, comparison, retiring)
    level = max(pending.comparison.level, comparison.level, candidate.sensitivity, source.sensitivity)
    return _Checked(pending, mark, comparison, int(level), name)


def _ruling(access: Access, item: _Checked) -> Ruling:
    candidate, mark = item.pending.candidate, item.mark
    ruling = Ruling(
        candidate.run.source, candidate.run_id, candidate.number, mark.verdict, mark.reason.strip(), item.level
    )
    if not mark.verdict.upholds and not candidate.is_batch:
        ruling.rejected_keys = {key for claim in item.pending.comparison.claims for key in logic.keys_of(claim)}
    if not mark.verdict.promotes:
        return ruling
    ruling.edited, ruling.cited_source = bool(mark.claims) and not mark.as_proposed, mark.reason_source
    if candidate.reverts:
        undoing = Undoing(access.snapshot(), candidate.reverts)
        retracted = {fact.pk for fact in item.comparison.retracted}
        # One that has been struck since must not come back.
        restored = {claim.carries for claim in item.comparison.claims if claim.carries}
        if not undoing or undoing.retiring - retracted or undoing.staying & retracted or restored - undoing.restoring:
            raise Refusal(f"The facts of revision {candidate.reverts} have changed since. Propose the revert afresh.")
        ruling.reverts, ruling.withdrawals, ruling.renewals = candidate.reverts, undoing.withdrawing, undoing.renewing
    return ruling


def _evidence(item: _Checked) -> list[tuple[Pointer, ...]]:
    mark, rows = item.mark, item.pending.rows
    if mark.reason_source:
        return [(Pointer(0, 0, 0, len(mark.reason)),)] * len(mark.claims)
    if mark.claims:
        return [_made_from(claim, rows).pointers for claim in item.comparison.claims]
    return [row.pointers for row in rows]


def _made_from(claim: Claim, rows: list[StoredClaim]) -> StoredClaim:
    """The row that an edited claim names, or else the one that it is most like."""

    def parts(of: Claim) -> set[tuple[str, str]]:
        return {("subject", of.subject.title), ("predicate", of.predicate), ("object", of.object_text)}

    return max(rows, key=lambda row: (row.pk == claim.edits, len(parts(row.claim) & parts(claim))))
