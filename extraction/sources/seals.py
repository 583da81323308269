"""The digest of all that pages show of a source, which the ledger keeps from the first decision on it."""

import hashlib
import json
import secrets
from itertools import chain

from django.db.models import F

from extraction.models import StoredSegment, Upload
from ontology.ledger.verification import Fault
from ontology.models import Module, Seal, Source
from ontology.storage import bulk

# This is a stored format: docs/ledger.md describes it.
_OF_A_SOURCE = ("uid", "digest", "date", "source_class", "sensitivity", "uploader", "uploaded", "erased")
_OF_AN_UPLOAD = ("salt", "name", "format", "kind")
_OF_A_SEGMENT = ("index", "text", "locator", "lines", "speaker", "kind", "cells", "masks", "depth")
_CANONICAL = json.JSONEncoder(separators=(",", ":"), default=str)


def digest(source: int) -> str:
    hashed = hashlib.sha256()
    rows = chain(
        Source.objects.filter(pk=source).values_list(*_OF_A_SOURCE),
        Upload.objects.filter(source=source).values_list(*_OF_AN_UPLOAD),
        bulk.in_order(StoredSegment.objects.filter(source=source), *_OF_A_SEGMENT),
    )
    for row in rows:
        hashed.update(_CANONICAL.encode(row).encode() + b"\n")
    return hashed.hexdigest()


def fresh_digest(source: int) -> str:
    """With a new salt, so that words which were hidden since cannot be guessed from an earlier seal."""
    Upload.objects.filter(source=source).update(salt=secrets.token_hex(16))
    return digest(source)


def latest(source: int) -> Seal | None:
    return Seal.objects.filter(source=source, revision__lte=F("module__revision")).order_by("pk").last()


def is_broken(source: int) -> bool:
    seal = latest(source)
    # Words may have been hidden, and the source sealed again, while it was read.
    return seal is not None and seal.digest != digest(source) and latest(source) == seal


def fault_in(module: Module) -> Fault | None:
    sealed = Seal.objects.filter(module=module, revision__lte=module.revision).order_by("pk")
    for source, revision in dict(sealed.values_list("source", "revision")).items():
        if is_broken(source):
            return Fault(revision, f"the text, name or sensitivity of source {source} was changed after it")
    return None
