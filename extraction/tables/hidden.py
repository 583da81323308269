"""What an uploaded table hides within its cells, so that mapping its original does not show that again."""

from collections import defaultdict
from collections.abc import Callable, Sequence

from extraction.privacy.column_choices import PERSONAL
from extraction.privacy.masking import Phrases
from extraction.segments import Segment
from extraction.sources import columns, corrections
from ontology.models import Source
from ontology.storage import bulk


def words_in(upload: Source, read: Callable[[], Sequence[Segment]]) -> dict[str, Phrases]:
    """By heading. `read` gives the file's segments, and is called only if anything is hidden."""
    places, found = [], defaultdict(set)
    for profile in columns.profiles_of(upload):
        # A personal column cannot be mapped at all.
        open_columns = [at for at, column in enumerate(profile.columns) if column.kind != PERSONAL]
        rows = upload.segments.filter(index__gt=profile.start, index__lt=profile.end).exclude(masks=[])
        for index, cells, masks in bulk.in_order(rows, "index", "cells", "masks"):
            for start, end, _ in masks:
                for at in open_columns:
                    if at < len(cells) and start < cells[at][1] and cells[at][0] < end:
                        places.append((profile.start, at, index, max(start, cells[at][0]), min(end, cells[at][1])))
    original = read() if places else ()
    if places:
        # The places count in the text as it was read then.
        corrections.require_same_reading(list(upload.segments.all()), original)
    for header, at, index, start, end in places:
        found[original[header].cell(at)].add(original[index].text[start:end])
    return {heading: Phrases(words) for heading, words in found.items()}
