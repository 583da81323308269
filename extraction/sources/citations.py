"""Which facts rest on a source, and which have lost all their quotes."""

from django.db.models import Exists, OuterRef, Q, QuerySet

from extraction.models import StoredSegment
from extraction.privacy.wanted import BLANKED
from extraction.sources import parts
from ontology.models import Event, Evidence, Fact, Module, Source
from ontology.snapshot import Snapshot
from ontology.vocabulary import IDENTITY


def relying_on(source: Source, snapshot: Snapshot) -> QuerySet[Fact]:
    """Those that cite it, or what was mapped from it. After an erasure, only their bytes tie the two together."""
    erased = Source.objects.filter(module=source.module_id, digest=source.digest, erased__isnull=False)
    cited = snapshot.evidence().filter(source__in=erased if source.erased else parts.family(source)).values("fact")
    return snapshot.facts().filter(pk__in=cited).exclude(predicate__in=IDENTITY).order_by("pk")


def sources_with_lost_text(module: Module) -> list[int]:
    """Those that were erased, or in which a removed person's passages were blanked."""
    lost = Q(erased__isnull=False)
    if module.events.filter(kind=Event.Kind.REMOVE).exists():
        lost |= Q(Exists(StoredSegment.objects.filter(source=OuterRef("pk"), text=BLANKED)))
    return list(module.sources.filter(lost).values_list("pk", flat=True))


def noting_lost_evidence(facts: QuerySet[Fact], snapshot: Snapshot) -> QuerySet[Fact]:
    """Sets `evidence_lost` on each: whether every quote for it went, with its source or with a removed person."""
    kept = Evidence.objects.filter(
        Q(withdrawn=None) | Q(withdrawn__gt=snapshot.revision),
        fact=OuterRef("pk"),
        source__erased=None,
        source__sensitivity__lte=snapshot.clearance,
    )
    # Most modules have never removed anyone, and need not look at their segments.
    if snapshot.module.events.filter(kind=Event.Kind.REMOVE).exists():
        blanked = StoredSegment.objects.filter(source=OuterRef("source"), index=OuterRef("last"), text=BLANKED)
        kept = kept.filter(~Exists(blanked))
    return facts.annotate(evidence_lost=~Exists(kept))
