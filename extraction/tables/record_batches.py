"""Turns new and changed records into a batch, with what they take back and what they contradict."""

from extraction.candidates import batches
from extraction.candidates.proposals import Cited, Proposal
from extraction.candidates.statements import counted
from extraction.tables.changes import Changes
from extraction.tables.ownership import Ownership
from extraction.tables.spec import Spec
from ontology import syncs
from ontology.claims import Pointer
from ontology.logic import claim_key
from ontology.models import Rejection
from ontology.snapshot import Snapshot
from ontology.storage.chunks import chunked
from ontology.vocabulary import IDENTITY

MOST_CONFLICTS, MUCH = 1000, 0.25
WHY = "Mapped exactly from the table."


def propose(
    result: Changes, coming: list[Cited], before: dict[str, syncs.Held], spec: Spec, snapshot: Snapshot, level: int
) -> None:
    """Adds the proposals to `result`, which holds the records and their segments. `before` is what records said."""
    ownership = Ownership(spec.name, snapshot)
    retractions = _retractions(result, ownership, before, coming) if ownership.sources else []
    confirming = (lambda effects: [True] * len(effects)) if spec.force else ownership.lacking_evidence
    proposals = batches.gather([*retractions, *coming], WHY, snapshot, level, confirming)
    result.proposals = [*(each for each in proposals if each.is_batch), *_conflicts(result, proposals, spec, snapshot)]


def _retractions(
    result: Changes, ownership: Ownership, before: dict[str, syncs.Held], coming: list[Cited]
) -> list[Cited]:
    records, segments = result.records, result.segments
    now = before | {key: held for key, (held, _) in records.items()}
    held = {digest for each in now.values() for digest in each.claims.split()}
    places = {card: records[key][1] for key in records for card in (*now[key].cards, *before.get(key, now[key]).cards)}
    places = {card.id: places[key] for key, card in ownership.merged.into.items() if key in places} | places
    let_go = {
        digest for key in records.keys() & before.keys() for digest in before[key].claims.split() if digest not in held
    }
    leaving = ownership.leaving(places, let_go, held, [each.claim for each in coming])
    replaced = {(each.claim.subject.id, each.claim.predicate) for each in coming}
    lost = sum(
        each.claim.predicate not in IDENTITY and (each.claim.subject.id, each.claim.predicate) not in replaced
        for each in leaving
    )
    total = sum(len(each.claims.split()) for each in before.values())
    if lost > 1 and lost >= MUCH * total > 0:
        result.cautions.append(
            f"It would retract much: {lost:,} of the {total:,} facts that this mapping gave. "
            "Check that the export is complete."
        )
    indexes = (places.get(each.claim.subject.id) or result.absence for each in leaving)
    return [
        Cited(each.claim.retracted(), (Pointer(index, 0, index, len(segments[index].text)),))
        for each, index in zip(leaving, indexes, strict=True)
    ]


def _conflicts(result: Changes, proposals: list[Proposal], spec: Spec, snapshot: Snapshot) -> list[Proposal]:
    conflicts = [(claim_key(each.claims[0].claim.by_ids()), each) for each in proposals if not each.is_batch]
    refused = Rejection.objects.filter(
        decision__in=snapshot.decisions().filter(
            source__in=syncs.of_series(snapshot.module, spec.name).values("source")
        )
    )
    keys = chunked(() if spec.force else {key for key, _ in conflicts})
    settled = {key for some in keys for key in refused.filter(key__in=some).values_list("key", flat=True)}
    unsettled = [each for key, each in conflicts if key not in settled]
    if count := len(conflicts) - len(unsettled):
        result.warnings.append(f"Left out: {counted(count, 'value')} that a steward has already decided against.")
    if more := unsettled[MOST_CONFLICTS:]:
        result.warnings.append(
            f"{counted(len(more), 'more conflict')} will come in a later run, once these are settled."
        )
    open_at = {at.first for each in unsettled for at in each.claims[0].evidence}
    for key, (held, index) in result.records.items():
        if index in open_at:
            result.records[key] = held._replace(settled=False), index
    return unsettled[:MOST_CONFLICTS]
