"""Chooses the few leads that a run shows, and keeps them as offsets, so that they hold none of the source's words."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import astuple

from django.db.models import QuerySet

from extraction import runs
from extraction.extractors import interface
from extraction.extractors.interface import Job
from extraction.findings import grounding
from extraction.models import Lead, Run
from ontology.access import Access
from ontology.claims import Pointer
from ontology.models import Source

# A page gets a lead for every so many words at most. In a meeting, leads and candidates together cite a share of the
# turns at most. A short source may have FEWEST all the same.
WORDS_FOR_A_LEAD, SHARE_OF_TURNS, FEWEST = 70, 0.088, 5


def choose(leads: Iterable[interface.Lead], cited: Sequence[Pointer], skipped: Collection[int], job: Job) -> list[Lead]:
    """The likeliest, among those that stand clear of the candidates' evidence and of each other."""
    taken, chosen = dict[int, list[Pointer]](), list[Lead]()

    def take(pointer: Pointer) -> None:
        for index in range(pointer.first, pointer.last + 1):
            taken.setdefault(index, []).append(pointer)

    for pointer in cited:
        take(pointer)
    if job.kind == "document":
        room = sum(len(each.text.split()) for each in job.segments) // WORDS_FOR_A_LEAD
    else:
        room = int(SHARE_OF_TURNS * len(job.segments)) - len(taken)
    ranked, said = sorted(leads, key=lambda each: -each.chance), set[str]()
    for lead in ranked:
        if len(chosen) >= max(room, FEWEST):
            break
        try:
            pointer = grounding.locate(lead.quote, job)
        except grounding.Ungrounded:
            # A language model may misquote.
            continue
        is_new = pointer.first not in skipped and lead.quote.text not in said
        if is_new and _is_clear(pointer, taken, spoken=job.kind != "document"):
            take(pointer)
            said.add(lead.quote.text)
            chosen.append(_row(lead, pointer, ranked, job))
    return chosen


def store(run: Run, leads: list[Lead]) -> None:
    """They take the place of the source's earlier leads. What a person has dealt with does not come back."""
    earlier = Lead.objects.filter(run__source=run.source_id)
    closed = set(earlier.exclude(state=Lead.State.OPEN).values_list("segment", "start"))
    earlier.filter(state=Lead.State.OPEN).delete()
    for lead in leads:
        lead.run = run
    Lead.objects.bulk_create(lead for lead in leads if (lead.segment, lead.start) not in closed)


def visible(access: Access) -> QuerySet[Lead]:
    return Lead.objects.filter(run__in=runs.visible(access))


def dismiss(access: Access, lead: Lead) -> None:
    runs.require_change(access, lead.run.source)
    Lead.objects.filter(pk=lead.pk, state=Lead.State.OPEN).update(state=Lead.State.DISMISSED)


def bring_back(access: Access, source: Source, run: Run) -> int:
    """Opens the dismissed leads again, on this run's page."""
    runs.require_change(access, source)
    return Lead.objects.filter(run__source=source, state=Lead.State.DISMISSED).update(state=Lead.State.OPEN, run=run)


def _is_clear(pointer: Pointer, taken: dict[int, list[Pointer]], *, spoken: bool) -> bool:
    if spoken:
        # The turns on either side are about the same thing.
        return not any(pointer.first + step in taken for step in (-1, 0, 1))
    start, end = (pointer.first, pointer.start), (pointer.last, pointer.end)
    return not any(
        (each.first, each.start) < end and start < (each.last, each.end) for each in taken.get(pointer.first, ())
    )


def _row(lead: interface.Lead, pointer: Pointer, ranked: list[interface.Lead], job: Job) -> Lead:
    """A line that was chosen as a whole starts from the best guess at its claim."""
    if not (lead.subject or lead.object):
        guesses = (each for each in ranked if each.quote.first == pointer.first and (each.subject or each.object))
        lead = next((each for each in guesses if each.predicate == lead.predicate), lead)
    subject, target = (astuple(grounding.locate(end, job)) if end else None for end in (lead.subject, lead.object))
    place = {"segment": pointer.first, "start": pointer.start, "end": pointer.end}
    return Lead(**place, predicate=lead.predicate, subject=subject, object=target)
