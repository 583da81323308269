"""Shows what a mapping would do, and stores nothing."""

from collections.abc import Iterator
from contextlib import AbstractContextManager
from itertools import islice

from extraction.candidates.assessment import assess
from extraction.tables import changes, comparer
from extraction.tables.mapper import Mapper, Record
from ontology.claims import Claim
from ontology.query.overlay import overlaid
from ontology.sensitivity import Sensitivity
from ontology.snapshot import Snapshot


def records(mapper: Mapper, snapshot: Snapshot, most: int | None = None) -> Iterator[tuple[Record, list[Claim]]]:
    read = [(record, [] if record.problem else mapper.claims(record)) for record in islice(mapper.records(), most)]
    return comparer.linked(read, comparer.cards_in(read, snapshot, snapshot.clearance), snapshot.module.vocabulary)


def as_if_promoted(found: changes.Changes, snapshot: Snapshot) -> AbstractContextManager[None]:
    """Inside it, questions see the file's claims. Of a conflict, they see both sides."""
    claims = [each.claim for proposal in found.proposals for each in proposal.claims]
    adding, leaving = [], []
    for effect in assess([claims], snapshot, Sensitivity.RESTRICTED, exact=True)[0].effects:
        leaving += [each.pk for each in effect.retracts]
        adding += [] if effect.confirms or effect.claim.is_retraction else [effect.claim]
    return overlaid(snapshot, adding, leaving)
