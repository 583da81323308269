"""Takes an agent's proposals on a source. They are grounded, screened and diffed like any extractor's."""

from collections import Counter
from collections.abc import Sequence

from django.db import transaction

from extraction import runs
from extraction.candidates import proposals, storing
from extraction.extractors.items import Item, finding_of
from extraction.findings import grounding
from extraction.matching.catalog import Catalog, cards_in
from extraction.models import Run
from extraction.sources import intake
from ontology.access import Access
from ontology.errors import Refusal
from ontology.models import Module, Role, Source
from ontology.snapshot import Snapshot


def propose(access: Access, source: Source, items: Sequence[Item]) -> tuple[Run, dict[int, str]]:
    """Returns the run, and why each item that was dropped was, by its index."""
    access.require(Role.CONTRIBUTOR, "propose claims")
    reading = _last_reading(source)
    segments, vocabulary = tuple(row.segment for row in source.segments.all()), access.module.vocabulary
    cards, level = cards_in(segments, Snapshot.unrestricted(access.module)), source.sensitivity
    job = intake.job_for(source, access.module, segments, cards)
    grounded, dropped = grounding.ground((finding_of(each, vocabulary) for each in items), job)
    instructing = {each["segment"] for each in reading.observations if each["kind"] == "instruction"}
    gathered = proposals.gather(
        grounded, segments, instructing, Catalog(cards, vocabulary, level), Snapshot.unrestricted(access.module)
    )
    with transaction.atomic():
        snapshot = Snapshot.unrestricted(Module.locked(access.module.pk))
        if _last_reading(source) != reading:
            raise Refusal("The source's text has changed meanwhile. Read it again.")
        found = {"dropped": dict(Counter(dropped.values())), "observations": reading.observations}
        run = runs.record(access, Source.objects.get(pk=source.pk), Run.Kind.AGENT, extractor="agent", **found)
        storing.store(run, gathered, snapshot)
    return run, dropped


def _last_reading(source: Source) -> Run:
    """The run that redacted the source, and found the passages that instruct an assistant."""
    run = source.runs.filter(kind=Run.Kind.EXTRACT).order_by("-pk").first()
    if run is None:
        raise Refusal("Claims can be proposed only on an uploaded source.")
    if run.state != Run.State.DONE:
        raise Refusal(f"The source has not been read: its run, number {run.pk}, is {run.state}.")
    return run
