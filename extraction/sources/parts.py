"""Each mapping of an uploaded table keeps its cells in a source of its own. To people, they are all one source."""

from django.db.models import QuerySet

from extraction import runs
from extraction.models import Candidate, Run, Upload
from ontology.models import Source, Sync


def whole(source: Source) -> Source:
    """The upload that it was mapped from, or else itself."""
    origin = Upload.objects.filter(source=source).values_list("origin", flat=True).first()
    return Source.objects.get(pk=origin) if origin else source


def of(source: Source) -> QuerySet[Source]:
    return Source.objects.filter(upload__origin=source).order_by("pk")


def family(source: Source) -> list[Source]:
    """The upload first."""
    upload = whole(source)
    return [upload, *of(upload)]


def later_exports(source: Source) -> QuerySet[Source]:
    """Of the same mapping. They repeat its rows, and their batches show what those said before."""
    own = Sync.objects.filter(source=source).values("series")
    later = Sync.objects.filter(module=source.module_id, series__in=own, source__gt=source.pk)
    return Source.objects.filter(pk__in=later.values("source")).order_by("pk")


def withdraw(mapped: QuerySet[Source]) -> None:
    """After a change that makes what they would promote wrong."""
    for part in mapped:
        runs.stop_all(part)
    pending = Candidate.objects.filter(run__source__in=mapped, state=Candidate.State.PENDING)
    pending.update(state=Candidate.State.SUPERSEDED)


def is_due_again(source: Source) -> bool:
    """Whether its last mapping was withdrawn, or gave way to another export, before anyone decided on it."""
    last = Run.objects.filter(source__in=of(source)).order_by("pk").last()
    states = set(last.candidates.values_list("state", flat=True)) if last else set()
    return last is not None and (last.state == Run.State.CANCELLED or states == {Candidate.State.SUPERSEDED})
