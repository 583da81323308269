"""What rises with a source: the facts that rest on it alone, and the reasons that were typed about those."""

from collections.abc import Sequence

from django.db.models import Exists, F, OuterRef, Q

from extraction.models import REASON
from ontology.models import Decision, Evidence, Fact, Source
from ontology.sensitivity import Sensitivity
from ontology.snapshot import Snapshot
from ontology.storage.chunks import chunked
from ontology.vocabulary import IDENTITY


def resting_on(sources: Sequence[Source], snapshot: Snapshot, level: int) -> list[int]:
    """The facts below `level` that cite these sources, and no source that stays below it."""
    lower = snapshot.history().filter(sensitivity__lt=level)
    elsewhere = Snapshot.of(snapshot.module, Sensitivity(level - 1)).evidence().filter(fact=OuterRef("pk"))
    # The reason for moving or narrowing a fact does not say the fact again.
    elsewhere = elsewhere.exclude(source__upload__format=REASON, decision=F("fact__decision"), parent=None)
    cited = Evidence.objects.filter(source__in=sources).values("fact")
    resting = lower.filter(~Exists(elsewhere), pk__in=cited)
    # A card keeps its name for as long as a fact that stays below `level` mentions it.
    staying = lower.exclude(pk__in=resting).exclude(predicate__in=IDENTITY)
    mentioned = Exists(staying.filter(Q(subject=OuterRef("subject")) | Q(object=OuterRef("subject"))))
    return list(resting.exclude(mentioned & Q(predicate__in=IDENTITY)).values_list("pk", flat=True))


def reasons_about(facts: Sequence[int], level: int) -> list[Source]:
    """The typed reasons below `level` for which these facts were corrected, moved, restored or retired."""
    decisions: set[int | None] = set()
    for some in chunked(facts):
        for deciding in Fact.objects.filter(pk__in=some).values_list("decision", "retired_by").distinct():
            decisions.update(deciding)
    sources: set[int] = set()
    for some in chunked(filter(None, decisions)):
        sources.update(Decision.objects.filter(pk__in=some).values_list("source", flat=True))
    reasons = Source.objects.filter(upload__format=REASON, sensitivity__lt=level).order_by("pk")
    return [source for some in chunked(sources) for source in reasons.filter(pk__in=some)]
