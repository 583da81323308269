"""A large export, which a worker has made, waits in a private folder for whoever asked for it."""

import time
import uuid
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from django.conf import settings

from ontology.access import Access
from ontology.claims import Json
from ontology.errors import Refusal
from ontology.models import Action
from review.exports import Export

KEPT_SECONDS = 1800
_TAKING_AWAY = (Action.RAISE, Action.REDACT, Action.STRIKE)


def keep(access: Access, made: Export, ceiling: int) -> Json:
    """`access` is as it was before the export began. Returns what `opened` needs."""
    path = _folder() / uuid.uuid4().hex
    path.parent.mkdir(mode=0o700, exist_ok=True)
    path.write_bytes(made.as_one_file())
    about = {"name": made.file_name, "type": made.media_type, "ceiling": ceiling, "made_at": access.module.revision}
    return {"file": path.name, **about}


def opened(access: Access, kept: Json) -> BinaryIO:
    later = access.module.entries.filter(revision__gt=kept["made_at"], action__in=_TAKING_AWAY)
    if kept["ceiling"] > access.clearance or later.exists():
        raise Refusal("Since this export was made, what you may see has changed. Export again.")
    try:
        return (_folder() / str(kept["file"])).open("rb")
    except FileNotFoundError:
        raise Refusal("An export is kept for half an hour, and this one is gone. Export again.") from None


def expire() -> None:
    for path in _folder().glob("*"):
        with suppress(FileNotFoundError):
            if path.stat().st_mtime < time.time() - KEPT_SECONDS:
                path.unlink()


def _folder() -> Path:
    return Path(settings.HOME) / "exports"
