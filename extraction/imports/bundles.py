"""Gathers the files of an import, from a folder, a zip or an upload, and hands them to their format's reader."""

import re
from collections.abc import Iterable, Mapping
from pathlib import Path

from extraction.readers import limits
from extraction.readers.archives import Archive
from extraction.readers.decoding import decode, split_lines
from ontology.errors import Refusal
from ontology.formats import claims_json, vault
from ontology.formats.cards import reading as cards
from ontology.formats.cave import reading as cave
from ontology.formats.imported import Imported
from ontology.snapshot import Snapshot

_FRONT_MATTER = re.compile(r"\s*---[ \t]*\n(?s:.*?)(?:^---|\Z)", re.MULTILINE)
_OTHER_STARTS = {
    "CSV": re.compile(r'\A\s*"?card"?([,;\t])"?title"?\1', re.IGNORECASE),
    "Turtle": re.compile(r"^@(?:prefix|base) ", re.MULTILINE),
    "JSON-LD": re.compile(r'\A[\s\[]*\{\s*"@(?:context|graph|id)"'),
}
_OTHER_ENDINGS = {".csv": "CSV", ".tsv": "a table", ".ttl": "Turtle", ".jsonld": "JSON-LD", ".rdf": "RDF"}


def files_in(path: Path) -> dict[str, bytes]:
    """The files of a folder that an import can use, by their path within it, or a single file."""
    found = {path.name: path}
    if path.is_dir():
        inside = {each.relative_to(path).as_posix(): each for each in path.rglob("*") if each.is_file()}
        found = {name: inside[name] for name in _usable(inside)}
    limits.check_size(sum(each.stat().st_size for each in found.values()))
    return {name: each.read_bytes() for name, each in found.items()}


def unpacked(files: Mapping[str, bytes]) -> dict[str, bytes]:
    """A zip stands for the folder in it."""
    if len(files) > 1 or not (data := next(iter(files.values()))).startswith(b"PK\x03\x04"):
        return dict(files)
    archive, inside = Archive(data), dict[str, bytes]()
    names = _usable(archive.names)
    top = names[0].partition("/")[0] + "/"
    size = 0
    for name in names:
        path = name.removeprefix(top) if all(each.startswith(top) for each in (min(names), max(names))) else name
        inside[path] = archive.read(name)
        limits.check_size(max(1, size := size + len(inside[path])))
    return inside


def read(files: Mapping[str, bytes], snapshot: Snapshot) -> Imported:
    texts, verbs = {path: _text(path, data) for path, data in sorted(files.items())}, snapshot.verbs()
    fronts = [match[0] for text in texts.values() if (match := _FRONT_MATTER.match(text))]
    if fronts or any(path.lower().endswith(".md") for path in texts):
        standing = {card.id: card.ref for card in snapshot.cards()}
        nodes, others = (sum(bool(re.search(rf"(?m)^{key} *:", each)) for each in fronts) for key in ("kind", "id"))
        return (
            vault.read(texts, verbs, standing, snapshot.uids())
            if nodes > others
            else cards.read(texts, verbs, standing)
        )
    for path, text in texts.items():
        if kind := _not_importable(path, text):
            raise Refusal(
                f"{path} is {kind}, which cannot be imported. Factdesk imports a card folder, a vault, CAVE text and "
                "claims JSON, so export it as one of those. To map a table's records, add it under Sources."
            )
    first: Imported
    first, *rest = (
        (claims_json if text.lstrip().startswith(("{", "[")) else cave).read(path, text, verbs)
        for path, text in texts.items()
    )
    for each in rest:
        first.files += each.files
        first.errors += each.errors
        first.warnings += each.warnings
    return first


def _not_importable(path: str, text: str) -> str:
    """Which other format a file has, by its start or else by its name. Empty if it may be CAVE or claims."""
    for kind, start in _OTHER_STARTS.items():
        if start.search(text[:2000]):
            return kind
    return _OTHER_ENDINGS.get(Path(path).suffix.lower(), "")


def _usable(paths: Iterable[str]) -> list[str]:
    """Markdown or CAVE files, whichever there are more of, since a folder of one may hold a few of the other."""
    shown = [
        path for path in paths if not any(part.startswith(".") or part == "node_modules" for part in path.split("/"))
    ]
    markdown, lines = ([path for path in shown if path.lower().endswith(end)] for end in (".md", ".cave"))
    usable = lines if len(lines) >= len(markdown) else markdown
    if not usable:
        raise Refusal("The folder holds no Markdown cards (.md files) and no CAVE text (.cave files).")
    return sorted(usable)


def _text(path: str, data: bytes) -> str:
    try:
        return "\n".join(split_lines(decode(data, "")[0])) if data.strip() else ""
    except Refusal as refusal:
        raise Refusal(f"{path}: {refusal}") from refusal
