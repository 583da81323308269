"""Reads and writes the claims that candidates hold. A batch may hold hundreds of thousands."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from itertools import starmap
from operator import attrgetter
from typing import NamedTuple

from django.db import transaction
from django.db.models import QuerySet

from extraction.models import Candidate, ProposedClaim
from ontology.claims import Claim, Json, Pointer, Ref
from ontology.storage import bulk
from ontology.storage.chunks import chunked
from ontology.values.names import name_key

_FIELDS = ("data", "subject", "object")
_numbers = attrgetter("first", "start", "last", "end")


class StoredClaim(NamedTuple):
    pk: int
    claim: Claim
    pointers: tuple[Pointer, ...]


def write(candidate: Candidate, claims: Iterable[tuple[Claim, tuple[Pointer, ...]]]) -> None:
    pk, exact = candidate.pk, candidate.is_exact
    for some in chunked(claims, bulk.PAGE):
        rows = [(pk, [*map(_numbers, pointers)], *_values(claim, exact)) for claim, pointers in some]
        with transaction.atomic(savepoint=False):
            bulk.insert(ProposedClaim, ("candidate", "evidence", *_FIELDS), rows)


def read(found: QuerySet[ProposedClaim]) -> dict[int, list[StoredClaim]]:
    """By candidate."""
    rows = defaultdict(list)
    last, pointers = None, tuple[Pointer, ...]()
    for pk, candidate, data, evidence in bulk.in_order(found, "id", "candidate", "data", "evidence"):
        if evidence != last:
            last, pointers = evidence, tuple(starmap(Pointer, evidence))
        rows[candidate].append(StoredClaim(pk, Claim.from_json(data), pointers))
    return dict(rows)


def relink(claims: Mapping[int, Claim], *, exact: bool) -> None:
    """Takes the claims by their rows' keys."""
    rows = [
        ProposedClaim(pk=pk, **dict(zip(_FIELDS, _values(claim, exact), strict=True))) for pk, claim in claims.items()
    ]
    ProposedClaim.objects.bulk_update(rows, _FIELDS, batch_size=200)


def _values(claim: Claim, exact: bool) -> tuple[Json, str, str]:
    target = _handle(claim.object, exact) if isinstance(claim.object, Ref) else ""
    return claim.to_json(), _handle(claim.subject, exact), target


def _handle(ref: Ref, exact: bool) -> str:
    return f"name:{name_key(ref.title)}" if ref.new and not exact else ref.id
