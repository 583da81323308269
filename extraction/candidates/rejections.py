"""Which candidates say what was rejected before."""

from collections.abc import Sequence
from itertools import chain

from django.db.models import Q

from extraction.candidates.diff import Comparison
from extraction.models import Candidate
from ontology.logic import keys_of
from ontology.models import Rejection, Source
from ontology.snapshot import Snapshot
from ontology.storage.chunks import chunked


def latest(comparisons: Sequence[Comparison], source: Source, snapshot: Snapshot) -> list[int | None]:
    """For each, the last decision that rejected it, among those that this source's audience may know of."""
    within = Q(decision__sensitivity__lte=source.sensitivity, decision__source__sensitivity__lte=source.sensitivity)
    reverted = snapshot.decisions().filter(reverts__isnull=False).values("reverts")
    rows = Rejection.objects.filter(within, decision__module=snapshot.module, decision__revision__lte=snapshot.revision)
    rows = rows.exclude(decision__revision__in=reverted).order_by("pk")
    keys = [keys_of(comparison.claims[0]) for comparison in comparisons]
    found: dict[tuple[str, int | None], int] = {}
    for some in chunked(set(chain.from_iterable(keys))):
        for key, decision, its_source in rows.filter(key__in=some).values_list("key", "decision", "decision__source"):
            found[key, None] = found[key, its_source] = decision
    decisions = []
    for its_keys, comparison in zip(keys, comparisons, strict=True):
        # In another source, the same gap stands for someone else.
        where = source.pk if comparison.kind == Candidate.Diff.NEEDS_INFO else None
        last = max((found[key, where] for key in its_keys if (key, where) in found), default=None)
        decisions.append(None if comparison.kind == Candidate.Diff.CONFIRMS else last)
    return decisions
