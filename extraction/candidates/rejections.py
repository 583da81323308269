"""Which candidates say what was rejected before."""

from collections.abc import Sequence
from itertools import chain

from django.db.models import Q

from extraction.candidates.diff import Comparison
from extraction.models import Candidate
from ontology.claims import Claim
from ontology.logic import keys_of
from ontology.models import Rejection, Source
from ontology.snapshot import Snapshot
from ontology.storage.chunks import chunked

# A batch has too many to look up.
MOST_CLAIMS = 50


def latest(comparisons: Sequence[Comparison], source: Source, snapshot: Snapshot) -> list[int | None]:
    """For each, the last decision that rejected it, among those that this source's audience may know of."""
    within = Q(decision__sensitivity__lte=source.sensitivity, decision__source__sensitivity__lte=source.sensitivity)
    reverted = snapshot.decisions().filter(reverts__isnull=False).values("reverts")
    rows = Rejection.objects.filter(within, decision__module=snapshot.module, decision__revision__lte=snapshot.revision)
    rows = rows.exclude(decision__revision__in=reverted).order_by("pk")
    keys = [[keys_of(claim) for claim in _news(comparison)] for comparison in comparisons]
    found: dict[tuple[str, int | None], int] = {}
    for some in chunked(set().union(*chain.from_iterable(keys))):
        for key, decision, its_source in rows.filter(key__in=some).values_list("key", "decision", "decision__source"):
            found[key, None] = found[key, its_source] = decision
    decisions = []
    for its_keys, comparison in zip(keys, comparisons, strict=True):
        # In another source, the same gap stands for someone else.
        where = source.pk if comparison.kind == Candidate.Diff.NEEDS_INFO else None
        latest_of_each = [max(found.get((key, where), 0) for key in some) for some in its_keys]
        is_rejected = latest_of_each and all(latest_of_each) and comparison.kind != Candidate.Diff.CONFIRMS
        decisions.append(max(latest_of_each) if is_rejected else None)
    return decisions


def _news(comparison: Comparison) -> list[Claim]:
    """A handoff shares its first claim with every other between the same teams, so all that it adds counts."""
    adding = [effect.claim for effect in comparison.effects[:MOST_CLAIMS] if not effect.confirms]
    return [claim for claim in adding if claim.predicate != "alias"] or adding
