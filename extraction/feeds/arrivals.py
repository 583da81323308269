"""What a folder and a mailbox share: taking one file in."""

import io
from dataclasses import replace

from django.utils.crypto import salted_hmac

from extraction.models import Collection, Feed
from extraction.privacy.redaction import redact
from extraction.segments import Document
from extraction.sources import uploads
from ontology.access import operator
from ontology.errors import Refusal
from ontology.models import Module, Source


def key_of(feed: Feed, name: str) -> str:
    return salted_hmac(
        f"factdesk.feed.{feed.pk}", name.encode(errors="surrogateescape"), algorithm="sha256"
    ).hexdigest()


def take(feed: Feed, name: str, data: bytes, version_of: Source | None = None) -> Source:
    """Bytes that the module has already give the source that it has, so taking them twice does no harm."""
    if feed.kind == Feed.Kind.FOLDER and not feed.collection:
        feed.collection = Collection.objects.create(module=feed.module)
        Feed.objects.filter(pk=feed.pk).update(collection=feed.collection)
    access = replace(operator(Module.latest(feed.module_id)), by_feed=True)
    details = uploads.Details(sensitivity=feed.sensitivity)
    receipt = uploads.receive(
        access, name, io.BytesIO(data), details, collection=feed.collection, version_of=version_of
    )
    return receipt.run.source


def failure(name: str, refusal: Refusal) -> str:
    return f"{redact(Document('', 'document', ()), name=name[-200:]).name}: {refusal}"
