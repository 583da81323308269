"""Turns new and changed records into a batch, with what they take back and what they contradict."""

from collections import defaultdict

from extraction.candidates import batches
from extraction.candidates.proposals import Cited, Proposal
from extraction.candidates.statements import counted
from extraction.tables.changes import Changes
from extraction.tables.ownership import Ownership
from extraction.tables.spec import Spec
from ontology import syncs
from ontology.claims import Claim, Pointer
from ontology.logic import claim_key, contradict, slot
from ontology.models import Rejection
from ontology.snapshot import Snapshot
from ontology.storage.chunks import chunked
from ontology.vocabulary import IDENTITY, Vocabulary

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
    conflicts = _conflicts(result, proposals, spec, snapshot)
    result.proposals = [*_batches(proposals, snapshot.module.vocabulary), *conflicts]


def _batches(proposals: list[Proposal], vocabulary: Vocabulary) -> list[Proposal]:
    """A fact whose successor is in conflict is the steward's to keep or replace, so no batch takes it back."""
    contested = defaultdict(list)
    for claim in (proposal.claims[0].claim for proposal in proposals if not proposal.is_batch):
        contested[slot(claim, vocabulary)].append(claim)

    def is_at_stake(claim: Claim) -> bool:
        rivals = contested.get(slot(claim, vocabulary), ()) if claim.is_retraction else ()
        return any(contradict(claim, rival, vocabulary) for rival in rivals)

    found = [proposal for proposal in proposals if proposal.is_batch]
    for batch in found if contested else ():
        batch.claims = [cited for cited in batch.claims if not is_at_stake(cited.claim)]
    return [batch for batch in found if batch.claims]


def _retractions(
    result: Changes, ownership: Ownership, before: dict[str, syncs.Held], coming: list[Cited]
) -> list[Cited]:
    records, segments = result.records, result.segments
    now = before | {key: held for key, (held, _) in records.items()}
    held = {digest for each in now.values() for digest in each.claims.split()}
    places = {card: records[key][1] for key in records for card in (*now[key].cards, *before.get(key, now[key]).cards)}
    places = {card.id: places[key] for key, card in ownership.merged.into.items() if key in places} | places
    # For each claim that no record gives any longer, the segment of the record that gave it.
    let_go: dict[str, int] = {}
    for key in (key for key in records if key in before):
        let_go |= {digest: records[key][1] for digest in before[key].claims.split() if digest not in held}
    leaving = ownership.leaving(places, let_go.keys(), held, [each.claim for each in coming])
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

    def evidence(claim: Claim) -> tuple[Pointer]:
        # After a merge, several records speak of one card.
        digests = map(syncs.claim_digest, ownership.merged.as_it_was_said(claim))
        index = next((let_go[digest] for digest in digests if digest in let_go), places.get(claim.subject.id))
        index = index or result.absence
        return (Pointer(index, 0, index, len(segments[index].text)),)

    return [Cited(each.claim.retracted(), evidence(each.claim)) for each in leaving]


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
