"""The JSON that scripts rely on. docs/commands.md describes it."""

from collections.abc import Iterator

from extraction import candidates, diff
from extraction.models import Run
from ontology.access import Access
from ontology.claims import Json
from ontology.sensitivity import Sensitivity
from ontology.snapshot import Snapshot
from ontology.vocabulary import IDENTITY
from review import queue
from review.queue import Item


def of_run(access: Access, run: Run) -> Json:
    revision = candidates.refresh(run)
    items = queue.items(access, candidates.visible(access).filter(run=run))
    places = queue.observations(run)
    return {
        "run": str(run.pk),
        "module": run.module.slug,
        "revision": revision,
        "state": run.state,
        "error": run.error,
        "candidates": [_candidate(item) for item in items],
        "observations": [{"kind": kind, "locator": at.locator, "lines": at.lines} for kind, at in places],
        "warnings": run.all_warnings,
    }


def of_facts(snapshot: Snapshot) -> Iterator[Json]:
    """Titles and types are in the terms, so they are listed only for a card that has no other fact."""
    facts = snapshot.facts()
    stated = facts.exclude(predicate__in=IDENTITY)
    bare = facts.filter(predicate="type").exclude(subject__in=stated.values("subject"))
    bare = bare.exclude(subject__in=stated.filter(object__isnull=False).values("object"))
    for each in snapshot.accepted(snapshot.noting_lost_evidence(stated | bare).order_by("pk").iterator()):
        fact = each.fact
        about = {"revision": fact.added, "sensitivity": Sensitivity(fact.sensitivity).word}
        yield each.claim.to_json() | about | {"evidence_lost": fact.evidence_lost}  # type: ignore[attr-defined]


def _candidate(item: Item) -> Json:
    candidate, vocabulary = item.candidate, item.candidate.run.module.vocabulary
    return {
        "number": candidate.number,
        "statement": candidate.statement,
        "state": candidate.state,
        "status": candidate.status,
        "diff": candidate.diff,
        "conflicts_with": candidate.conflicts_with,
        "standing": [vocabulary.sentence(each.claim) for each in item.standing],
        "rivals": candidate.rivals,
        "missing": candidate.missing,
        "notes": item.notes,
        "suggestions": {ref.id: matches for ref, matches in item.suggestions},
        "confidence": candidate.confidence,
        "band": candidate.band,
        "why": candidate.why,
        "flagged": candidate.flagged,
        "high_risk": candidate.high_risk,
        "sensitivity": Sensitivity(candidate.sensitivity).word,
        "claims": [claim.to_json() for claim in item.claims if diff.is_complete(claim)],
        "evidence": [quote.to_json() for quote in item.quotes],
        **({"counts": candidate.counts} if candidate.is_batch else {}),
    }
