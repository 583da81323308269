"""A business-ontology source event: excerpts of another source, each with its own locator."""

from typing import Any

from extraction.readers import dates
from extraction.readers.decoding import tidy
from extraction.readers.file import field, objects, text_at
from extraction.readers.options import Options
from extraction.segments import Document, Segment


def is_event(value: Any) -> bool:
    return bool(text_at(value, "eventId") and text_at(value, "sourceKind") and objects(field(value, "evidence")))


def read(value: Any, options: Options) -> Document:
    """An event's own locators are free text, so they are screened as the names of places are."""
    entries = objects(field(value, "evidence"))
    found = [(tidy(text_at(each, "excerpt")), tidy(text_at(each, "locator"))[:200]) for each in entries]
    segments = tuple(Segment(text, at or f"excerpt {number}") for number, (text, at) in enumerate(found, 1) if text)
    warnings = [f"Evidence entry {number} has no excerpt." for number, (text, _) in enumerate(found, 1) if not text]
    places = tuple(dict.fromkeys(at for _, at in found if at))
    date = dates.in_file_name(text_at(value, "observedAt")[:10])
    return Document("source-event", "document", segments, tuple(warnings), places=places, date=date)
