"""Who gets the original file, how long it is kept, and how a source is erased."""

import datetime

from django.db import transaction
from django.utils import timezone

from extraction import runs, search
from extraction.models import Upload
from extraction.sources import originals, parts, speakers
from ontology.access import Access
from ontology.models import Event, Module, Record, Role, Source, User
from ontology.storage import bulk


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
