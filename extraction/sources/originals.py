"""Uploads as they came, in a private folder. So are their names and their speakers' names, which are personal too."""

import json
import os
import time
import uuid
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

from django.conf import settings

from ontology.errors import Refusal
from ontology.models import Source

_DELETED = "The original file has been deleted. To use it again, upload it again."
_ASIDE = "aside-"
_PARTS = ("", ".name", ".speakers")


class NotStored(Refusal):
    """Through no fault of the file's, so it is worth trying again."""


def keep(source: Source, name: str, chunks: Iterable[bytes]) -> None:
    try:
        _write(_path(source), chunks)
        _write(_path(source, ".name"), [name.encode(errors="replace")])
    except OSError as error:
        remove(source)
        raise NotStored(f"The file could not be stored ({error.strerror}). Nothing was added.") from error


def exists(source: Source) -> bool:
    return _path(source).exists()


def require(source: Source) -> None:
    if not exists(source):
        raise Refusal(_DELETED)


def load(source: Source) -> tuple[str, bytes]:
    try:
        return _path(source, ".name").read_text("utf-8"), _path(source).read_bytes()
    except FileNotFoundError:
        raise Refusal(_DELETED) from None


def keep_speakers(source: Source, names: dict[str, str]) -> None:
    _write(_path(source, ".speakers"), [json.dumps(names).encode()])


def speakers(source: Source) -> dict[str, str]:
    """Each token's name, for as long as the file is kept."""
    with suppress(FileNotFoundError, ValueError):
        return dict(json.loads(_path(source, ".speakers").read_bytes()))
    return {}


def remove(source: Source) -> None:
    for part in _PARTS:
        _path(source, part).unlink(missing_ok=True)


def set_aside(texts: list[Any]) -> str:
    """For personal text that a job needs. If the job never takes it, it goes with the strays."""
    key = f"{_ASIDE}{uuid.uuid4().hex}"
    _write(folder() / key, [json.dumps(texts).encode()])
    return key


def is_set_aside(key: str) -> bool:
    return (folder() / key).exists()


def what_was_set_aside(key: str) -> list[Any]:
    try:
        return list(json.loads((folder() / key).read_bytes()))
    except FileNotFoundError:
        raise Refusal("No worker got to this within an hour, so what you typed was deleted. Start again.") from None


def drop_what_was_set_aside(key: str) -> None:
    (folder() / key).unlink(missing_ok=True)


def worth_a_backup() -> list[Path]:
    """What is set aside may name a person who is about to be removed."""
    return [path for path in folder().glob("*") if not path.name.startswith(_ASIDE)]


def remove_strays(kept: set[str]) -> None:
    """Takes the uids whose files should be there. A file less than an hour old may belong to an upload under way."""
    for path in folder().glob("*"):
        with suppress(FileNotFoundError):
            if path.stem not in kept and path.stat().st_mtime < time.time() - 3600:
                path.unlink()


def _write(path: Path, chunks: Iterable[bytes]) -> None:
    path.parent.mkdir(mode=0o700, exist_ok=True)
    path.touch(mode=0o600)
    with path.open("wb") as file:
        file.writelines(chunks)
        file.flush()
        os.fsync(file.fileno())


def folder() -> Path:
    return Path(settings.HOME) / "originals"


def _path(source: Source, part: str = "") -> Path:
    return folder() / f"{source.uid.hex}{part}"
