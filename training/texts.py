"""Reads and redacts a text exactly as the pipeline does, and remembers the result, since that takes minutes."""

import hashlib
import pickle
from dataclasses import dataclass
from pathlib import Path

from extraction import readers
from extraction.privacy.redaction import redact
from extraction.segments import Document


@dataclass(frozen=True)
class Text:
    raw: str
    # Labels are looked for in the original, and the model reads the redacted one.
    original: Document
    redacted: Document


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def files_by_digest(folder: Path) -> dict[str, Path]:
    return {digest(path.read_bytes()): path for path in sorted(folder.rglob("*")) if path.is_file()}


def read(data: bytes, cache: Path) -> Text:
    kept = cache / f"{digest(data)}.pickle"
    if not kept.exists():
        document = readers.read(data, readers.Options())
        cache.mkdir(parents=True, exist_ok=True)
        kept.write_bytes(pickle.dumps(Text(data.decode(), document, redact(document).document)))
    text: Text = pickle.loads(kept.read_bytes())
    return text
