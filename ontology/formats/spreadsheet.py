"""CSV that is safe to open in a spreadsheet."""

import csv
import io
from collections.abc import Iterable, Iterator

from ontology.claims import Ref
from ontology.formats.exported import Exported
from ontology.storage.chunks import chunked
from ontology.vocabulary import IDENTITY

COLUMNS = (
    *("card", "title", "type", "predicate", "object card", "object", "negated", "contexts", "qualifiers"),
    *("uncertainty", "confidence", "important", "position", "tags", "comment", "sensitivity"),
    *("revision", "accepted by", "accepted on", "evidence"),
)


def as_csv(rows: Iterable[Iterable[object]]) -> Iterator[str]:
    # The mark makes Excel read it as UTF-8.
    yield "\ufeff"
    for some in chunked(rows):
        text = io.StringIO()
        csv.writer(text, quoting=csv.QUOTE_ALL).writerows([_as_text(str(cell)) for cell in row] for row in some)
        yield text.getvalue()


def write(model: Exported) -> str:
    return "".join(as_csv(_rows(model)))


def _rows(model: Exported) -> Iterator[Iterable[object]]:
    """A card that says nothing else gets a row for its type."""
    yield COLUMNS
    for ref, facts in model.by_card():
        for each in [each for each in facts if each.claim.predicate not in IDENTITY] or facts[-1:]:
            claim = each.claim
            yield (
                *(ref.id, ref.title, ref.type, claim.predicate),
                *(claim.object.id if isinstance(claim.object, Ref) else "", claim.object_text, _yes(claim.negated)),
                *("; ".join(claim.contexts), "; ".join(f"{one.kind} {one.text}" for one in claim.qualifiers)),
                *(claim.uncertainty, claim.confidence, _yes(claim.important), claim.position or ""),
                *("; ".join(claim.tags), claim.comment, each.level.word),
                *(each.revision or "", each.person, each.time.date() if each.time else ""),
                "; ".join(map(str, each.cites)),
            )


def _as_text(cell: str) -> str:
    """A spreadsheet would run a cell that starts like a formula."""
    is_formula = cell.lstrip().startswith(tuple("=+-@＝＋－＠")) or cell.startswith(("\t", "\r", "\n"))
    return f"'{cell}" if is_formula else cell


def _yes(flag: bool) -> str:
    return "yes" if flag else ""
