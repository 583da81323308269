"""What one ledger entry changed, worked out from the model just before it and just after."""

from dataclasses import dataclass

from extraction.candidates.statements import counted
from extraction.models import Candidate
from ontology.access import Access
from ontology.claims import Json, Ref
from ontology.models import Entry, Verdict
from ontology.snapshot import Accepted, Snapshot
from review.audit import tallies
from review.decisions import reasons


@dataclass(frozen=True)
class ChangeLog:
    entry: Entry
    # In the runs that the entry decided on: all the candidates, and those still pending.
    proposed: int
    pending: int
    approved: int
    rejected: int
    counts: dict[str, int]
    # The first few of each.
    cards_added: list[Ref]
    cards_changed: list[Ref]
    facts_retired: list[Accepted]
    warnings: list[str]
    orphans_before: int
    orphans_after: int

    def to_json(self) -> Json:
        return {
            "revision": self.entry.revision,
            "proposed": self.proposed,
            "approved": self.approved,
            "rejected": self.rejected,
            "pending": self.pending,
            "counts": self.counts,
            "cards_added": [ref.id for ref in self.cards_added],
            "cards_changed": [ref.id for ref in self.cards_changed],
            "orphans": {"before": self.orphans_before, "after": self.orphans_after},
            "warnings": self.warnings,
        }


def change_log(access: Access, entry: Entry) -> ChangeLog:
    revision = entry.revision
    before, after = (Snapshot(access.module, access.clearance, number) for number in (revision - 1, revision))
    decisions = after.decisions().filter(revision=revision)
    tally = tallies.of(after)
    proposed = Candidate.objects.filter(
        run__in=decisions.values("run"), sensitivity__lte=access.clearance, shown_below=None
    )
    approved = decisions.filter(verdict__in=[each for each in Verdict if each.upholds]).count()

    def cards(titles: list[int]) -> list[Ref]:
        return sorted(after.refs(titles).values(), key=lambda ref: ref.title.casefold())

    warnings = []
    if tentative := proposed.filter(decision__revision=revision, tentative=True, state="accepted").count():
        warnings.append(f"{counted(tentative, 'approved candidate')} will still read as tentative.")
    if conflicts := proposed.filter(state=Candidate.State.PENDING, status=Candidate.Status.CONFLICT).count():
        warnings.append(f"{counted(conflicts, 'conflict')} still to settle, from the same sources.")
    warnings += set(filter(None, map(reasons.name_warning, decisions.values_list("reason", flat=True).distinct())))
    return ChangeLog(
        entry=entry,
        proposed=proposed.count(),
        pending=proposed.filter(state=Candidate.State.PENDING).count(),
        approved=approved,
        rejected=decisions.count() - approved,
        counts=tally["counts"],
        cards_added=cards(tally["cards_added"]),
        cards_changed=cards(tally["cards_changed"]),
        facts_retired=list(before.accepted(before.among(tally["facts_retired"]).order_by("pk"))),
        warnings=warnings,
        orphans_before=tally["orphans"][0],
        orphans_after=tally["orphans"][1],
    )
