"""Which candidates say what was rejected before."""

from collections.abc import Sequence

from django.db.models import Q

from extraction.candidates.diff import Comparison
from extraction.models import Candidate
from ontology.logic import claim_key
from ontology.models import Rejection, Source
from ontology.snapshot import Snapshot
from ontology.storage.chunks import chunked


def latest(comparisons: Sequence[Comparison], source: Source, snapshot: Snapshot) -> list[int | None]:
    """For each, the last decision that rejected it, among those that this source's audience may know of."""
    within = Q(decision__sensitivity__lte=source.sensitivity, decision__source__sensitivity__lte=source.sensitivity)
    reverted = snapshot.decisions().filter(reverts__isnull=False).values("reverts")
    rows = Rejection.objects.filter(within, decision__module=snapshot.module, decision__revision__lte=snapshot.revision)
    rows = rows.exclude(decision__revision__in=reverted).order_by("pk")
    keys = [claim_key(comparison.claims[0]) for comparison in comparisons]
    found: dict[tuple[str, int | None], int] = {}
    for some in chunked(set(keys)):
        for key, decision, its_source in rows.filter(key__in=some).values_list("key", "decision", "decision__source"):
            found[key, None] = found[key, its_source] = decision
    decisions = []
    for key, comparison in zip(keys, comparisons, strict=True):
        # In another source, the same gap stands for someone else.
        where = source.pk if comparison.kind == Candidate.Diff.NEEDS_INFO else None
        decisions.append(None if comparison.kind == Candidate.Diff.CONFIRMS else found.get((key, where)))
    return decisions
