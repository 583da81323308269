"""Saves an export on disk, and never over anything that Factdesk did not write."""

import hashlib
import json
import os
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from django.conf import settings

from ontology.errors import Refusal

# In the folder itself, so that a clone of it on another machine can be brought up to date too.
MANIFEST = ".factdesk-export.json"
MOST_NAMED = 5


def save_file(path: Path, data: bytes) -> None:
    """A lone file has no room for a manifest, so the installation remembers what it has written."""
    if path.is_dir():
        raise Refusal(f"{path} is a folder, and this format is one file. Give a file's name.")
    record = Path(settings.HOME) / "exported-digests"
    known = set(record.read_text().split()) if record.exists() else set()
    if not _is_free(path, {*known, _digest(data)}):
        raise Refusal(f"Factdesk did not write {path}, or it has been edited since. Move it, or choose another name.")
    if _digest(data) not in known:
        with record.open("a") as file:
            file.write(_digest(data) + "\n")
    _replace(path, data)


def save_folder(folder: Path, files: Mapping[str, str], what: str) -> None:
    """Also removes what an earlier export of `what` wrote there and this one does not."""
    if folder.exists() and not folder.is_dir():
        raise Refusal(f"{folder} is a file, and this format is a folder. Give a folder's name.")
    contents = {name: text.encode() for name, text in files.items()}
    digests, earlier = {name: _digest(data) for name, data in sorted(contents.items())}, _manifest(folder, what)
    root = folder.resolve()

    def is_ours(name: str) -> bool:
        path = root / name
        # Through a link, or by a name such as ../x in an edited manifest, it would be somewhere else.
        return (
            path.resolve() == path
            and path.is_relative_to(root)
            and _is_free(path, {earlier.get(name), digests.get(name)})
        )

    if theirs := [name for name in digests if not is_ours(name)]:
        names = ", ".join(theirs[:MOST_NAMED]) + (", …" if len(theirs) > MOST_NAMED else "")
        raise Refusal(
            f"Nothing was written. Factdesk did not write these, or they have been edited since: {names}. "
            "Move them, or choose another folder."
        )
    for name in earlier.keys() - digests.keys():
        if is_ours(name):
            (root / name).unlink(missing_ok=True)
            with suppress(OSError):
                (root / name).parent.rmdir()
    for name, data in contents.items():
        _replace(root / name, data)
    _replace(root / MANIFEST, json.dumps({"of": what, "files": digests}, indent=1, ensure_ascii=False).encode() + b"\n")


def _manifest(folder: Path, what: str) -> dict[str, str]:
    if not (folder / MANIFEST).exists():
        return {}
    try:
        manifest = json.loads((folder / MANIFEST).read_bytes())
        earlier, files = manifest["of"], {str(name): str(digest) for name, digest in manifest["files"].items()}
    except (ValueError, TypeError, KeyError, AttributeError):
        raise Refusal(f"{folder / MANIFEST} is damaged. Export into another folder.") from None
    if earlier != what:
        raise Refusal(f"{folder} holds another export ({earlier}). Choose another folder.")
    return files


def _is_free(path: Path, ours: set[str | None] | set[str]) -> bool:
    if path.is_symlink() or not path.exists():
        return not path.is_symlink()
    return path.is_file() and (not path.stat().st_size or _digest(path.read_bytes()) in ours)


def _digest(data: bytes) -> str:
    """Line ends do not count, since git may change them."""
    return hashlib.sha256(data.replace(b"\r\n", b"\n")).hexdigest()


def _replace(path: Path, data: bytes) -> None:
    if path.exists() and path.read_bytes() == data:
        return
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".factdesk-{os.getpid()}.partial")
    try:
        partial.write_bytes(data)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
