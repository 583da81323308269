"""What a folder and a mailbox share: taking one file in."""

import io
from dataclasses import replace

from django.utils.crypto import salted_hmac

from extraction import runs
from extraction.models import Candidate, Collection, Feed, Run
from extraction.privacy.redaction import redacted_name
from extraction.sources import uploads
from ontology.access import Access, operator
from ontology.errors import Refusal
from ontology.models import Module, Source


def key_of(feed: Feed, name: str) -> str:
    return salted_hmac(
        f"factdesk.feed.{feed.pk}", name.encode(errors="surrogateescape"), algorithm="sha256"
    ).hexdigest()


def take(feed: Feed, name: str, data: bytes, version_of: Source | None = None, level: int = 0) -> Source:
    """Bytes that the module has already give the source that it has, so taking them twice does no harm."""
    if feed.kind == Feed.Kind.FOLDER and not feed.collection:
        feed.collection = Collection.objects.create(module=feed.module)
        Feed.objects.filter(pk=feed.pk).update(collection=feed.collection)
    access = _access(feed)
    details = uploads.Details(sensitivity=max(feed.sensitivity, level))
    receipt = uploads.receive(
        access, name, io.BytesIO(data), details, collection=feed.collection, version_of=version_of
    )
    return receipt.run.source


def welcome_back(feed: Feed, source: Source) -> None:
    """If its facts were put up for retiring when it vanished, that ends, and what went is offered again."""
    last = source.runs.order_by("pk").last()
    if source.erased or not last or last.kind != Run.Kind.WITHDRAW:
        return
    last.candidates.filter(state=Candidate.State.PENDING).update(state=Candidate.State.SUPERSEDED)
    runs.again(_access(feed), source)


def failure(name: str, refusal: Refusal) -> str:
    return f"{redacted_name(name[-200:])}: {refusal}"


def _access(feed: Feed) -> Access:
    return replace(operator(Module.latest(feed.module_id)), by_feed=True)
