"""Who gets the original file, how long it is kept, and how a source is erased."""

import datetime

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from extraction import originals, speakers
from extraction.models import Upload
from ontology.access import Access
from ontology.models import Event, Fact, Module, Role, Source, User
from ontology.snapshot import Snapshot
from ontology.vocabulary import IDENTITY


def download(access: Access, source: Source) -> tuple[str, bytes]:
    access.require(Role.STEWARD, "download an original file")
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
    """Removes all that holds the source's words. Its facts stay, and so does what the ledger hashes."""
    access.require(Role.STEWARD, "erase a source")
    with transaction.atomic():
        Module.locked(source.module_id)
        remove_text(source, access.user)
    originals.remove(source)


def remove_text(source: Source, user: User | None) -> None:
    if Source.objects.filter(pk=source.pk, erased=None).update(erased=timezone.now()):
        source.runs.all().delete()
        source.segments.all().delete()
        source.replies.all().delete()
        speakers.forget_those_only_in(source)
        Upload.objects.filter(source=source).delete()
        Event.about(source, Event.Kind.ERASE, user)


def relying_on(source: Source, snapshot: Snapshot) -> QuerySet[Fact]:
    cited = snapshot.evidence().filter(source=source).values("fact")
    return snapshot.facts().filter(pk__in=cited).exclude(predicate__in=IDENTITY).order_by("pk")
