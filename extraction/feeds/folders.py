"""One look at a watched folder: new files become sources, and changed ones versions."""

import hashlib
import os
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from django.conf import settings

from extraction.feeds import arrivals
from extraction.models import Arrival, Feed
from extraction.readers import collection, limits
from extraction.sources import collections
from extraction.sources.originals import NotStored
from ontology.errors import Refusal
from ontology.jobs.leases import Lease

State = Arrival.State
# So that one look never keeps a worker from other work for long.
MOST_IN_A_LOOK = 200
_UNMOUNTED = "If it is a drive, it may not be mounted. Nothing was withdrawn."


class File(NamedTuple):
    path: Path
    stamp: str


def checked(given: str) -> Path:
    path, home = Path(given).expanduser(), Path(settings.HOME).resolve()
    if not path.is_absolute() or not path.is_dir():
        raise Refusal("Give the full path of a folder on the server. Factdesk finds none there.")
    if (path := path.resolve()).is_relative_to(home) or home.is_relative_to(path):
        raise Refusal("That folder holds Factdesk's own files, or lies among them. Choose another.")
    return path


def look(feed: Feed, lease: Lease) -> bool:
    """Returns whether anything is left for the next look."""
    root, known = Path(feed.settings["path"]), {row.key: row for row in feed.arrivals.select_related("source")}
    try:
        files = {arrivals.key_of(feed, file.path.relative_to(root).as_posix()): file for file in _files(root)}
    except OSError as error:
        raise Refusal(f"The folder, or one in it, cannot be read ({error.strerror}). {_UNMOUNTED}") from error
    absent = [row for key, row in known.items() if key not in files]
    if not files and any(row.state == State.TAKEN for row in absent):
        raise Refusal(f"The folder is empty. {_UNMOUNTED}")
    has_more, taken = False, 0
    for key, file in files.items():
        lease.progress(taken, len(files))
        row = known.get(key) or Arrival(feed=feed, key=key)
        if row.stamp != file.stamp or row.state in (State.VANISHED, State.ANSWERED):
            # It is taken once two looks have found it the same.
            row.stamp, row.state, has_more = file.stamp, State.WAITING, True
            row.save()
        elif row.state == State.WAITING:
            taken += 1
            has_more = (taken > MOST_IN_A_LOOK or not _take(feed, root, file, row, absent)) or has_more
    # What is absent may be one of the new files, under another name.
    is_settled = files.keys() <= known.keys()
    for row in absent if is_settled and taken <= MOST_IN_A_LOOK else ():
        if not row.source or any(other.source_id == row.source_id and other.key in files for other in known.values()):
            row.delete()
        elif row.state not in (State.VANISHED, State.ANSWERED):
            Arrival.objects.filter(pk=row.pk).update(state=State.VANISHED)
    return has_more


def _take(feed: Feed, root: Path, file: File, row: Arrival, absent: list[Arrival]) -> bool:
    """False if it has changed again meanwhile."""
    name = collections.shortened(file.path.relative_to(root.parent).as_posix().encode(errors="replace").decode())
    try:
        if (data := _read(root, file)) is None:
            return False
        digest = hashlib.sha256(data).hexdigest()
        if moved := next((old for old in absent if old.digest == digest and not row.source), None):
            absent.remove(moved)
            row.source = moved.source
        elif digest != row.digest and _is_a_page(name, data):
            # A copy of another page goes its own way once it is edited, but keeps its level, as an erased one does.
            was, is_shared = row.source, feed.arrivals.filter(source=row.source).exclude(pk=row.pk).exists()
            earlier = was if was and not was.erased and not is_shared else None
            row.source = arrivals.take(feed, name, data, earlier, was.sensitivity if was else 0)
        if row.source:
            arrivals.welcome_back(feed, row.source)
        row.digest, row.state, row.error = digest, State.TAKEN, ""
    except NotStored:
        raise
    except Refusal as refusal:
        moved, row.state, row.error = None, State.REFUSED, arrivals.failure(name, refusal)
    row.save()
    if moved:
        moved.delete()
    return True


def _is_a_page(name: str, data: bytes) -> bool:
    return bool(data.strip()) and (
        not name.lower().endswith(".json") or collection.is_a_talk(collection.Page(name, lambda: data))
    )


def _read(root: Path, file: File) -> bytes | None:
    try:
        # Not through a link, even one that was made since the folder was listed.
        with os.fdopen(os.open(file.path, os.O_RDONLY | os.O_NOFOLLOW | os.O_NONBLOCK), "rb") as stream:
            status = os.fstat(stream.fileno())
            if _stamp(status) != file.stamp or not file.path.resolve().is_relative_to(root):
                return None
            limits.check_size(status.st_size or 1)
            data = stream.read()
            return data if _stamp(os.fstat(stream.fileno())) == file.stamp else None
    except FileNotFoundError:
        return None
    except OSError as error:
        raise Refusal(f"It cannot be opened ({error.strerror}).") from error


def _files(root: Path) -> Iterator[File]:
    unseen, count = [root], 0
    while unseen:
        with os.scandir(unseen.pop()) as entries:
            shown = sorted(
                (entry for entry in entries if not collection.is_hidden(entry.name)), key=lambda entry: entry.name
            )
        for entry in shown:
            if entry.is_dir(follow_symlinks=False):
                unseen.append(Path(entry.path))
            elif entry.is_file(follow_symlinks=False) and entry.name.lower().endswith((*collection.ENDINGS, ".json")):
                if (count := count + 1) > limits.MAX_PAGES:
                    raise Refusal(
                        f"The folder holds more than {limits.MAX_PAGES:,} pages. Watch its folders one by one."
                    )
                yield File(Path(entry.path), _stamp(entry.stat(follow_symlinks=False)))


def _stamp(status: os.stat_result) -> str:
    """It also changes when the file is given the permission that it lacked."""
    return f"{status.st_size}:{status.st_mtime_ns}:{status.st_mode:o}:{status.st_uid}"
