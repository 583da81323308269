"""Gets a table's bytes for the command line: from a file, a file that is being watched, or a URL."""

import time
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import unquote, urlsplit

import requests
from urllib3.exceptions import HTTPError

from extraction.readers import limits
from ontology.errors import Refusal

POLL_SECONDS = 0.25
# How long a file must stay as it is. One that ends in the middle of a line gets longer.
QUIET_SECONDS, UNENDED_SECONDS = 2.0, 10.0


def is_url(source: str) -> bool:
    return source.lower().startswith(("http://", "https://"))


def file_name(source: str) -> str:
    """Of a URL, neither its password nor its query, which may hold a token."""
    if not is_url(source):
        return Path(source).name
    try:
        parts = urlsplit(source)
    except ValueError:
        raise Refusal("That is not a valid URL.") from None
    return unquote(parts.path).rstrip("/").rpartition("/")[2] or parts.hostname or ""


def content(source: str, timeout: float) -> bytes:
    if is_url(source):
        return _downloaded(source, timeout)
    path = Path(source)
    if (log := Path(f"{path}-wal")).exists() and log.stat().st_size:
        raise Refusal("The database's latest changes are still in its -wal file. Close the program that has it open.")
    with path.open("rb") as stream:
        return stream.read(limits.MAX_BYTES + 1)


def settled(*paths: Path) -> Iterator[None]:
    """Yields whenever the files have changed and then been left alone, and once at the start."""
    last, since, done = None, time.monotonic(), None
    while True:
        if (now := _stamps(paths)) != last:
            last, since = now, time.monotonic()
        elif now and now != done and time.monotonic() - since >= _patience(paths[0]):
            done = now
            yield
        time.sleep(POLL_SECONDS)


def _stamps(paths: tuple[Path, ...]) -> list[tuple[int, int, int]] | None:
    try:
        return [(each.st_ino, each.st_size, each.st_mtime_ns) for each in map(Path.stat, paths)]
    except OSError:
        return None


def _patience(path: Path) -> float:
    """A binary file or JSON that is cut short is refused anyway. A cut CSV file would read as a shorter one."""
    try:
        with path.open("rb") as stream:
            start = stream.read(8)
            stream.seek(max(0, stream.seek(0, 2) - 2))
            is_whole = start.lstrip().startswith((b"PK", b"SQLite", b"{", b"[")) or b"\n" in stream.read()
    except OSError:
        is_whole = False
    return QUIET_SECONDS if is_whole else UNENDED_SECONDS


def _downloaded(url: str, timeout: float) -> bytes:
    deadline, data = time.monotonic() + timeout, bytearray()
    late = Refusal(f"The download took more than {timeout:g} seconds. Allow more with --timeout.")
    try:
        with requests.get(url, stream=True, timeout=timeout, headers={"User-Agent": "factdesk"}) as reply:
            if reply.status_code != 200:
                raise Refusal(f"The server answered with status {reply.status_code}.")
            if "html" in reply.headers.get("Content-Type", ""):
                raise Refusal("The server sent a web page, perhaps one for signing in, and no table.")
            # Whatever has arrived, so that a server that trickles cannot outlast the deadline.
            while part := reply.raw.read1(1 << 20, decode_content=True):
                data += part
                limits.check_size(len(data))
                if time.monotonic() > deadline:
                    raise late
    except (requests.RequestException, HTTPError, ValueError) as error:
        # Its own message would repeat the URL.
        raise (
            late if time.monotonic() > deadline else Refusal(f"The download failed ({type(error).__name__}).")
        ) from None
    return bytes(data)
