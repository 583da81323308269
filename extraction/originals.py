"""Uploads as they came, in a private folder. Their names are kept there too, since a name can be personal."""

import os
from collections.abc import Iterable
from pathlib import Path

from django.conf import settings

from ontology.errors import Refusal
from ontology.models import Source


def keep(source: Source, name: str, chunks: Iterable[bytes]) -> None:
    content, label = _paths(source)
    try:
        content.parent.mkdir(mode=0o700, exist_ok=True)
        for path, parts in ((content, chunks), (label, [name.encode(errors="replace")])):
            path.touch(mode=0o600)
            with path.open("wb") as file:
                file.writelines(parts)
                file.flush()
                os.fsync(file.fileno())
    except OSError as error:
        remove(source)
        raise Refusal(f"The file could not be stored ({error.strerror}). Nothing was added.") from error


def load(source: Source) -> tuple[str, bytes]:
    content, label = _paths(source)
    try:
        return label.read_text("utf-8"), content.read_bytes()
    except FileNotFoundError:
        raise Refusal("The original file is no longer there. Discard this source, and upload it again.") from None


def remove(source: Source) -> None:
    for path in _paths(source):
        path.unlink(missing_ok=True)


def _paths(source: Source) -> tuple[Path, Path]:
    folder: Path = settings.HOME / "originals"
    return folder / source.uid.hex, folder / f"{source.uid.hex}.name"
