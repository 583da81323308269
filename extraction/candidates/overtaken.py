"""The retractions of a waiting export that later changes have overtaken."""

from collections.abc import Sequence

from django.db.models import Q

from extraction.candidates.diff import Effect
from extraction.models import Candidate, ProposedClaim
from ontology.snapshot import Snapshot
from ontology.storage.chunks import chunked
from ontology.vocabulary import IDENTITY


def places(effects: Sequence[Effect], snapshot: Snapshot) -> set[int]:
    """Those that would take its name from a card that is in use again."""
    retractions = {at: effect for at, effect in enumerate(effects) if effect.claim.is_retraction}
    leaving = {fact.pk for effect in retractions.values() for fact in effect.retracts}
    going = {effect.claim.subject.id for effect in retractions.values() if effect.claim.predicate == "type"}
    going -= {effect.claim.subject.id for effect in effects if not effect.claim.is_retraction}
    in_use = set()
    for keys in chunked(going):
        rows = snapshot.row_ids(keys)
        about = snapshot.facts().filter(Q(subject__in=rows) | Q(object__in=rows))
        for pk, *ends in about.values_list("pk", "subject__key", "object__key"):
            if pk not in leaving:
                in_use |= going.intersection(ends)
    names = (at for at, effect in retractions.items() if effect.claim.predicate in IDENTITY)
    return {at for at in names if effects[at].claim.subject.id in in_use}


def runs_linked_into(run_ids: set[int], snapshot: Snapshot, since: int) -> set[int]:
    """Those whose batch removes cards, and speaks of one that a newer fact points to."""
    batches = Candidate.objects.filter(state=Candidate.State.PENDING, is_batch=True, counts__removed_cards__gt=0)
    removing = {pk: run for pk, run in batches.values_list("pk", "run") if run in run_ids}
    if not removing:
        return set()
    targets = snapshot.history().filter(added__gt=since, object__isnull=False).values("object__key")
    naming = ProposedClaim.objects.filter(subject__in=targets).order_by().values_list("candidate", flat=True)
    return {removing[pk] for pk in naming.distinct() if pk in removing}
