"""The passages of the sources that bear on a question. Nobody has reviewed them."""

from extraction import search
from extraction.models import StoredSegment
from extraction.sources import versions
from ontology.access import Access
from review.asking.answers import Answer

SHOWN = 8


def for_answer(access: Access, answer: Answer) -> list[StoredSegment]:
    """A viewer reads only what is accepted, and so gets none."""
    if not access.contributes:
        return []
    keys: list[int] = []
    # First those that also have one of the question's verbs.
    for terms in ([*answer.terms, answer.hints], answer.terms) if answer.hints else (answer.terms,):
        keys += search.segments(access.module.pk, int(access.clearance), terms, 4 * SHOWN)
    # An earlier version's words may no longer hold.
    current = StoredSegment.objects.filter(~versions.is_replaced(access.clearance, "source__"))
    rows = current.select_related("source__upload").in_bulk(keys)
    # A heading says nothing by itself, and a page that was uploaded twice says it only once.
    found: dict[str, StoredSegment] = {}
    for row in sorted((rows[pk] for pk in keys if pk in rows), key=lambda row: row.kind in ("heading", "header")):
        found.setdefault(row.text, row)
    return list(found.values())[:SHOWN]
