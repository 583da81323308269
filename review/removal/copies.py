"""A person's name in a module's working papers."""

from extraction.models import Candidate
from extraction.privacy.wanted import Wanted
from extraction.sources import papers
from ontology.models import Module
from ontology.storage.chunks import chunked
from review.decisions import strikes


def count(module: Module, wanted: Wanted) -> int:
    rows = {(model, pk) for model, pk, _, _ in papers.holding(module, wanted)}
    return len(rows | {(Candidate, pk) for pk in papers.claiming(module, wanted)})


def scrub(module: Module, wanted: Wanted) -> None:
    for some in chunked(papers.claiming(module, wanted)):
        strikes.blank(some)
    papers.scrub(module, wanted)
