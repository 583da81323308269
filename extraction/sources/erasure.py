"""Who gets the original file, how long it is kept, how a source is erased, and which facts that touches."""

import datetime

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from extraction import runs, search
from extraction.models import StoredSegment, Upload
from extraction.privacy.wanted import BLANKED
from extraction.sources import originals, parts, speakers
from ontology.access import Access
from ontology.models import Event, Evidence, Fact, Module, Record, Role, Source, User
from ontology.snapshot import Snapshot
from ontology.storage import bulk
from ontology.vocabulary import IDENTITY


def download(access: Access, source: Source) -> tuple[str, bytes]:
    access.require(Role.STEWARD, "download an original file")
    with transaction.atomic():
        runs.lock(source)
        name, data = originals.load(source)
        Event.about(source, Event.Kind.DOWNLOAD, access.user)
    return name, data


def expire_originals() -> None:
    for module in Module.objects.all():
        cutoff = timezone.now() - datetime.timedelta(module.retention_days)
        for upload in Upload.objects.filter(source__module=module, stored__lt=cutoff).select_related("source"):
            originals.remove(upload.source)
            with transaction.atomic():
                if Upload.objects.filter(pk=upload.pk, stored__lt=cutoff).update(stored=None):
                    Event.about(upload.source, Event.Kind.EXPIRE, None)
    kept = Upload.objects.exclude(stored=None).values_list("source__uid", flat=True)
    originals.remove_strays({uid.hex for uid in kept})


def erase(access: Access, source: Source) -> None:
    """Removes all that holds the source's words. Its facts stay, and so does what the ledger hashes.

    Where decisions may rest on the source, call this inside `review.controller.redacting`.
    """
    access.require(Role.STEWARD, "erase a source")
    with transaction.atomic():
        Module.locked(source.module_id)
        family = parts.family(source)
        for member in family:
            remove_text(member, access.user)
    for member in family:
        originals.remove(member)


def remove_text(source: Source, user: User | None) -> None:
    if Source.objects.filter(pk=source.pk, erased=None).update(erased=timezone.now()):
        source.runs.all().delete()
        source.segments.all().delete()
        search.purge()
        source.replies.all().delete()
        speakers.forget_what_it_told(source)
        source.events.update(detail="")
        # Records that never counted would only keep their cards' ids.
        bulk.delete(Record.objects.filter(sync__source=source, sync__source__decisions=None).exclude(sync__batches=[]))
        if parts.whole(source) == source:
            Event.about(source, Event.Kind.ERASE, user)
        Upload.objects.filter(source=source).delete()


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
