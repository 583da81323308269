"""What one ledger entry changed, worked out from the model just before it and just after."""

from dataclasses import dataclass

from django.db.models import Exists, OuterRef

from extraction.candidates.statements import counted
from extraction.models import Candidate
from extraction.privacy import screen
from ontology.access import Access
from ontology.claims import Json, Ref
from ontology.models import Entry, Verdict
from ontology.snapshot import Accepted, Snapshot
from ontology.vocabulary import IDENTITY

SHOWN = 50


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
    facts_added: list[Accepted]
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
    added, retired = after.history().filter(added=revision), after.history().filter(retired=revision)
    new_cards = added.filter(predicate="title").filter(
        ~Exists(before.facts(OuterRef("subject")).filter(predicate="title"))
    )
    changed = after.facts(added.values("subject").union(retired.values("subject"))).filter(  # type: ignore[arg-type]
        Exists(before.facts(OuterRef("subject")).filter(predicate="title")), predicate="title"
    )
    cited = after.evidence().filter(decision__revision=revision, fact__added__lt=revision)
    proposed = Candidate.objects.filter(
        run__in=decisions.values("run"), sensitivity__lte=access.clearance, shown_below=None
    )
    approved = decisions.filter(verdict__in=[each for each in Verdict if each.upholds]).count()
    # A new card's title and type are shown as the card.
    stated = added.exclude(predicate__in=IDENTITY, subject__in=new_cards.values("subject"))

    def cards(titles: list[int]) -> list[Ref]:
        return sorted(after.refs(titles).values(), key=lambda ref: ref.title.casefold())

    counts = after.remembered(
        "changes",
        lambda: {
            "cards_added": new_cards.count(),
            "cards_changed": changed.count(),
            "facts_added": stated.count(),
            "facts_retired": retired.count(),
        },
    )
    # Not remembered, since raising a source hides its evidence without a new revision.
    confirmed = cited.exclude(fact__predicate__in=IDENTITY).values("fact").distinct().count()
    # Finding none would take another pass over a large batch.
    changed = changed if counts["cards_changed"] else changed.none()
    warnings = []
    if tentative := proposed.filter(decision__revision=revision, tentative=True, state="accepted").count():
        warnings.append(f"{counted(tentative, 'approved candidate')} will still read as tentative.")
    if conflicts := proposed.filter(state=Candidate.State.PENDING, status=Candidate.Status.CONFLICT).count():
        warnings.append(f"{counted(conflicts, 'conflict')} still to settle.")
    if any(screen.suspects_a_name(reason) for reason in decisions.values_list("reason", flat=True).distinct()):
        warnings.append("The reason may hold a person's name. The audit trail is permanent, so prefer roles to names.")
    return ChangeLog(
        entry=entry,
        proposed=proposed.count(),
        pending=proposed.filter(state=Candidate.State.PENDING).count(),
        approved=approved,
        rejected=decisions.count() - approved,
        counts=counts | {"facts_confirmed": confirmed},
        cards_added=cards(list(new_cards.order_by("pk").values_list("subject", flat=True)[:SHOWN])),
        cards_changed=cards(list(changed.order_by("pk").values_list("subject", flat=True)[:SHOWN])),
        facts_added=list(after.accepted(stated.order_by("pk")[:SHOWN])),
        facts_retired=list(before.accepted(retired.order_by("pk")[:SHOWN])),
        warnings=warnings,
        orphans_before=before.remembered("orphans", before.orphans().count),
        orphans_after=after.remembered("orphans", after.orphans().count),
    )
