"""The JSON that scripts rely on. docs/commands.md describes it."""

from collections.abc import Iterator

from extraction import candidates
from extraction.candidates import diff, rediffing, statements
from extraction.models import Run
from extraction.sources import citations
from extraction.tables.changes import TALLIES
from ontology.access import Access
from ontology.claims import Json
from ontology.models import Fact
from ontology.query.answers import Answer
from ontology.sensitivity import Sensitivity
from ontology.snapshot import Accepted, Snapshot
from ontology.storage import bulk
from ontology.vocabulary import IDENTITY
from review.asking import answers as asking
from review.asking import passages
from review.audit import trail
from review.audit.trail import Traced
from review.queue import items
from review.queue.items import QueueItem


def of_run(access: Access, run: Run, page: slice = slice(None)) -> Json:
    revision = rediffing.revision_of(run)
    found = items.of(access, candidates.visible(access).filter(run=run)[page])
    places, tally = items.observations(access, run), {name: run.records[name] for name in TALLIES if run.records}
    return {
        "run": str(run.pk),
        "module": run.module.slug,
        "source": run.source_id,
        "revision": revision,
        "state": run.state,
        "error": run.error,
        "waiting": run.waiting,
        "candidates": [of_candidate(item) for item in found],
        "leads": [each.quote.to_json() | {"predicate": each.lead.predicate} for each in items.leads(access, run)],
        "observations": [
            {"kind": kind, "locator": at.locator, "lines": at.lines, "note": note} for kind, at, note in places
        ],
        "warnings": run.all_warnings,
        **({"records": tally, "absent_cards": run.records.get("absent_cards", [])} if tally else {}),
    }


def listed_facts(snapshot: Snapshot, page: slice = slice(None)) -> Iterator[Accepted]:
    """Titles and types are in the terms, so they are listed only for a card that has no other fact."""
    facts = snapshot.facts()
    stated = facts.exclude(predicate__in=IDENTITY)
    bare = facts.filter(predicate="type").exclude(subject__in=stated.values("subject"))
    bare = bare.exclude(subject__in=stated.filter(object__isnull=False).values("object"))
    wanted = Fact.objects.filter(pk__in=(stated | bare).order_by("pk").values("pk")[page])
    return snapshot.accepted(bulk.instances(wanted, citations.noting_lost_evidence(Fact.objects.all(), snapshot)))


def of_listed_fact(each: Accepted) -> Json:
    return of_fact(each) | {"evidence_lost": each.fact.evidence_lost}  # type: ignore[attr-defined]


def of_fact(each: Accepted | Traced) -> Json:
    fact = each.fact
    return {
        "id": fact.pk,
        **each.claim.to_json(),
        "revision": fact.added,
        "sensitivity": Sensitivity(fact.sensitivity).word,
    }


def of_answer(answer: Answer, snapshot: Snapshot) -> Json:
    matches = [{"bindings": each.bindings, "facts": list(map(of_fact, each.facts))} for each in answer.matches]
    return {"revision": snapshot.revision, "matches": matches, "next": answer.next}


def of_question(access: Access, text: str) -> Json:
    snapshot = access.snapshot()
    found, facts = asking.answer(snapshot, text), []
    for traced in trail.traced(snapshot, found.facts):
        quotes = [citation.quote.to_json() for citation in traced.citations[:3] if citation.quote]
        said = {"sentence": statements.in_full(traced.claim, access.module.vocabulary), "evidence": quotes}
        facts.append(of_fact(traced) | said | {"said_on": traced.last_said and traced.last_said.isoformat()})
    return {
        "revision": snapshot.revision,
        "read_as": found.read_as,
        "note": found.note,
        "facts": facts,
        "passages": [
            {"source": row.source_id, "name": str(row.source.upload), "segment": row.index}
            | {"locator": row.locator, "lines": row.lines, "quote": row.text}
            for row in passages.for_answer(access, found)
        ],
    }


def of_candidate(item: QueueItem) -> Json:
    candidate, vocabulary = item.candidate, item.candidate.run.module.vocabulary
    return {
        "run": str(candidate.run_id),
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
        "folded": item.is_folded,
        "flagged": candidate.flagged,
        "high_risk": candidate.high_risk,
        "sensitivity": Sensitivity(candidate.sensitivity).word,
        "claims": [claim.to_json() for claim in item.claims if diff.is_complete(claim)],
        "evidence": [quote.to_json() for quote in item.quotes],
        **({"counts": candidate.counts} if candidate.is_batch else {}),
    }
