"""The pages in a zip or a folder, such as a wiki's export or a handbook's checkout. Each is read on its own."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path, PurePosixPath

from extraction import readers
from extraction.readers import limits
from extraction.readers.decoding import tidy
from extraction.readers.file import File
from extraction.readers.options import Options
from ontology.errors import Refusal

# Here the name decides, since a checkout is full of code and settings that would read as text.
ENDINGS = (
    *(".md", ".markdown", ".mdx", ".txt", ".rst", ".adoc", ".html", ".htm", ".mht", ".mhtml"),
    *(".docx", ".docm", ".doc", ".pdf", ".eml", ".vtt", ".srt", ".csv", ".tsv", ".xlsx", ".xlsm", ".xls", ".ods"),
)
NO_PAGE, REPEATED = "as pictures, code or other files that are no page", "as second copies of a Notion database"
_NOTION_ID = re.compile(r" [0-9a-f]{32}(?=_all\.|[./]|$)|Export-[0-9a-f-]{36}[^/]*/")


@dataclass(frozen=True)
class Page:
    # From the name of the zip or folder on.
    path: str
    read: Callable[[], bytes]


@dataclass
class Pages:
    found: list[Page] = field(default_factory=list)
    # How many files, by the reason.
    left_out: Counter[str] = field(default_factory=Counter)


def in_zip(name: str, data: bytes, options: Options) -> Pages | None:
    """None for any other file, and for a zip that is one source, such as a Word file or a chat's export."""
    limits.check_size(len(data))
    file = File(data, options)
    if not (archive := file.archive) or readers.format_of(file) or file.is_an_office_file:
        return None
    if len(archive.names) == 1 and archive.names[0].lower().endswith(".zip"):
        # Notion packs its export twice.
        inner = File(archive.read(archive.names[0]), options)
        archive = inner.archive if inner.archive and not readers.format_of(inner) else archive
    if len(archive.names) < 2 or File(archive.data, options).chats:
        return None
    top = PurePosixPath(name).stem
    is_repeated = all(member.startswith(f"{top}/") for member in archive.names)
    return among(
        Page(member if is_repeated else f"{top}/{member}", partial(archive.read, member)) for member in archive.names
    )


def in_folder(folder: Path) -> Pages:
    """Links are not followed, so nothing outside the folder is read."""
    folder, files, unseen = folder.resolve(), [], [folder.resolve()]
    while unseen:
        for path in unseen.pop().iterdir():
            if path.is_dir() and not path.is_symlink():
                unseen += [] if is_hidden(path.name) else [path]
            else:
                files.append(Page(path.relative_to(folder.parent).as_posix(), partial(_bytes_of, path)))
    return among(files)


def among(files: Iterable[Page]) -> Pages:
    by_path, pages = {file.path.replace("\\", "/"): file for file in files}, Pages()
    for path, file in sorted(by_path.items()):
        if any(map(is_hidden, path.split("/")[1:])):
            continue
        if path.endswith(".csv") and f"{path.removesuffix('.csv')}_all.csv" in by_path:
            pages.left_out[REPEATED] += 1
        elif path.lower().endswith(ENDINGS) or (path.lower().endswith(".json") and is_a_talk(file)):
            pages.found.append(Page(tidy(_NOTION_ID.sub("", path)), file.read))
        else:
            pages.left_out[NO_PAGE] += 1
        if len(pages.found) > limits.MAX_PAGES:
            raise Refusal(f"It holds more than {limits.MAX_PAGES:,} pages. Add its folders one at a time.")
    if not pages.found:
        raise Refusal("It holds no page, transcript or table that Factdesk reads.")
    return pages


def notes(left_out: Counter[str] | dict[str, int]) -> list[str]:
    return [f"Left out, {why}: {count:,} file{'s' * (count > 1)}." for why, count in left_out.items()]


def is_hidden(name: str) -> bool:
    """What tools keep for themselves, Word's lock files included."""
    return (name.startswith((".", "~$")) and name != "..") or name in ("node_modules", "__MACOSX")


def is_a_talk(file: Page) -> bool:
    try:
        return readers.detect(file.read(), Options())[1] not in ("json", "jsonl", "text", "csv", "markdown")
    except Refusal:
        return False


def _bytes_of(path: Path) -> bytes:
    if path.is_symlink() or not path.is_file():
        raise Refusal("It is a link, or no ordinary file.")
    try:
        limits.check_size(path.stat().st_size or 1)
        return path.read_bytes()
    except OSError as error:
        raise Refusal(f"It cannot be opened ({error.strerror}).") from error
