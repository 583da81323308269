"""The table in which a card folder registers its sources."""

import re
from collections.abc import Iterable

from ontology.formats.cards.contract import UNKNOWN
from ontology.formats.exported import Origin

NAME = "02-source-map.md"
_HEADER = "| Source id | Trust | Owner | Access mode | Read policy | Meaning |\n|---|---|---|---|---|---|"
_POLICY = "readOnly=true; piiExcluded=true; rawPayloadAccess=false"


def write(imported: Iterable[str], origins: Iterable[Origin], cited: Iterable[str]) -> tuple[str, dict[str, str]]:
    """The maps that were imported, with rows added for what they lack; and each source's trust."""
    trust: dict[str, str] = {}
    parts = list(filter(None, (_new_rows_of(text, trust) for text in imported))) or ["# Source map"]
    own = {origin.id: origin for origin in origins}
    rows = []
    for key in sorted(set(cited) - trust.keys() - {UNKNOWN}):
        origin = own.get(key)
        trust[key] = "accepted" if origin else UNKNOWN
        meaning = f"{origin.name}, of {origin.date}. Its facts were accepted in Factdesk." if origin else UNKNOWN
        cells = [f"`{key}`", trust[key], UNKNOWN, "file-drop" if origin else UNKNOWN, _POLICY, meaning]
        rows.append(f"| {' | '.join(' '.join(re.sub(r'[|<>]', ' ', cell).split()) for cell in cells)} |")
    if rows or not trust:
        parts.append("\n".join([_HEADER, *rows]))
    return "\n\n".join(parts) + "\n", trust


def _new_rows_of(text: str, trust: dict[str, str]) -> str:
    """Without the rows of sources that are already in `trust`, to which the rest are added."""
    kept, columns, before = [], list[str](), len(trust)
    for line in text.strip().split("\n"):
        cells = [cell.strip().strip("`") for cell in line.strip().strip("|").split("|")]
        names = [re.sub(r"\W+", "-", cell.lower()).replace("trust-floor", "trust") for cell in cells]
        if "source-id" in names:
            columns = names
        elif line.lstrip().startswith("|") and len(cells) >= len(columns) > 0 and cells[0].strip(":-"):
            row = dict(zip(columns, cells, strict=False))
            if row["source-id"] in trust:
                continue
            trust[row["source-id"]] = row.get("trust") or row.get("status", UNKNOWN)
        kept.append(line)
    return "\n".join(kept) if len(trust) > before else ""
