"""The Sources page's rows: one for each upload, however often it was run or mapped."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.db.models import Count, Max, Q, QuerySet
from django.db.models.functions import Coalesce

from extraction import runs
from extraction.models import Candidate, Lead, Run, Upload
from extraction.sources import versions
from ontology.access import Access


@dataclass(frozen=True)
class Row:
    # The upload's own first run, for its name, and the run that most needs attention.
    first: Run
    run: Run
    others: list[Run]
    # Of all its runs' candidates: how many there are, and are decided, pending or conflicts.
    count: Counter[str]

    @property
    def is_unmapped(self) -> bool:
        is_a_table = self.run.extractor == "table" and self.run.state == Run.State.DONE
        return is_a_table and not any(other.is_exact for other in self.others)


def uploads(access: Access) -> QuerySet[Any]:
    """Their ids, the one that was run last first. The pages of a zip or a folder are listed with it."""
    alone = _runs(access).filter(source__upload__collection=None, source__upload__origin__upload__collection=None)
    alone = alone.filter(~versions.is_replaced(access.clearance, "source__"))
    latest = alone.order_by().values("upload").annotate(last=Max("pk")).order_by("-last")
    return latest.values_list("upload", flat=True)  # type: ignore[no-any-return]


def rows(access: Access, shown: Sequence[int], candidates: QuerySet[Candidate]) -> list[Row]:
    by_upload = defaultdict(list)
    for run in _runs(access).filter(upload__in=shown).order_by("-pk"):
        by_upload[run.upload].append(run)
    pending, conflict = Q(state=Candidate.State.PENDING), Q(status=Candidate.Status.CONFLICT)
    tallies = candidates.filter(run__in=_runs(access).filter(upload__in=shown).values("pk")).order_by().values("run")
    tallies = tallies.annotate(
        all=Count("pk"),
        decided=Count("decision"),
        pending=Count("pk", filter=pending),
        conflicts=Count("pk", filter=pending & conflict),
    )
    counts, result = defaultdict(Counter, {tally["run"]: Counter(tally) for tally in tallies}), []
    earlier = _waiting_in_versions(shown, candidates)
    for own in (by_upload[pk] for pk in shown if by_upload[pk]):
        has_stopped = own[0].state != Run.State.DONE
        run = own[0] if has_stopped else next((run for run in own if counts[run.pk]["pending"]), own[0])
        total = sum((counts[other.pk] for other in own), Counter[str]())
        total |= earlier[run.source.upload.series]
        result.append(Row(own[-1], run, [other for other in own if other != run], total))
    return result


def with_leads(shown: Sequence[Row]) -> set[int]:
    """The runs that have open ones."""
    leads = Lead.objects.filter(run__in=[row.run for row in shown], state=Lead.State.OPEN)
    return set(leads.values_list("run", flat=True))


def _waiting_in_versions(shown: Sequence[int], candidates: QuerySet[Candidate]) -> dict[object, Counter[str]]:
    """By series. A page is not reviewed while something of an earlier version waits."""
    series = Upload.objects.filter(source__in=shown).exclude(series=None).values("series")
    found = candidates.filter(state=Candidate.State.PENDING, run__source__upload__series__in=series).order_by()
    counts = found.values_list("run__source__upload__series").annotate(
        pending=Count("pk"), conflicts=Count("pk", filter=Q(status=Candidate.Status.CONFLICT))
    )
    return defaultdict(Counter, {key: Counter(pending=pending, conflicts=some) for key, pending, some in counts})


def _runs(access: Access) -> QuerySet[Any]:
    found = runs.visible(access).exclude(kind=Run.Kind.MANUAL)
    return found.annotate(upload=Coalesce("source__upload__origin", "source"))
