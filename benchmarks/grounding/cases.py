import datetime
import json
from pathlib import Path

from extraction.extractors.interface import Job
from extraction.extractors.items import Item, finding_of
from extraction.findings import grounding
from extraction.segments import Segment
from ontology.vocabulary import built_in

SAID_ON = datetime.date(2026, 2, 10)


def outcomes(path: Path) -> list[tuple[bool, str, str]]:
    """For each case: whether its finding is true, what it is about, and why it was dropped, if it was."""
    results, vocabulary = [], built_in("business")
    for case in json.loads(path.read_text("utf-8")):
        segments = tuple(Segment(text, "", kind="speech") for text in case["segments"])
        finding = finding_of(Item(**case["finding"]), vocabulary)
        _, dropped = grounding.ground([finding], Job(segments, "transcript", vocabulary, date=SAID_ON))
        results.append((case["true"], case["about"], dropped.get(0, "")))
    return results
