"""Reads and writes the claims that candidates hold. A batch may hold hundreds of thousands."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from django.db import transaction
from django.db.models import QuerySet, TextField
from django.db.models.functions import Cast
from pydantic_core import from_json

from extraction.models import Candidate, ProposedClaim
from ontology.claims import Claim, Json, Pointer, Ref
from ontology.storage import bulk
from ontology.storage.chunks import chunked
from ontology.values.names import name_key

_FIELDS = ("data", "subject", "object")


class StoredClaim(NamedTuple):
    pk: int
    claim: Claim
    pointers: tuple[Pointer, ...]


def write(candidate: Candidate, claims: Iterable[tuple[Claim, tuple[Pointer, ...]]]) -> None:
    exact = candidate.is_exact
    for some in chunked(claims, bulk.PAGE):
        rows = []
        for claim, pointers in some:
            evidence = [(at.first, at.start, at.last, at.end) for at in pointers]
            rows.append((candidate.pk, evidence, *_values(claim, exact)))
        with transaction.atomic(savepoint=False):
            bulk.insert(ProposedClaim, ("candidate", "evidence", *_FIELDS), rows)


def read(found: QuerySet[ProposedClaim]) -> dict[int, list[StoredClaim]]:
    """By candidate."""
    # Django's own JSON parser takes three times as long.
    rows, as_text = defaultdict(list), (Cast(name, TextField()) for name in ("data", "evidence"))
    last, pointers = None, tuple[Pointer, ...]()
    for pk, candidate, data, evidence in bulk.in_order(found, "id", "candidate", *as_text):
        if evidence != last:
            last, pointers = evidence, tuple(Pointer(*each) for each in from_json(evidence))
        rows[candidate].append(StoredClaim(pk, Claim.from_json(from_json(data)), pointers))
    return dict(rows)


def relink(claims: Mapping[int, Claim], *, exact: bool) -> None:
    """Takes the claims by their rows' keys."""
    rows = [
        ProposedClaim(pk=pk, **dict(zip(_FIELDS, _values(claim, exact), strict=True))) for pk, claim in claims.items()
    ]
    ProposedClaim.objects.bulk_update(rows, _FIELDS, batch_size=200)


def _values(claim: Claim, exact: bool) -> tuple[Json, str, str]:
    def handle(ref: Ref) -> str:
        return f"name:{name_key(ref.title)}" if ref.new and not exact else ref.id

    return claim.to_json(), handle(claim.subject), handle(claim.object) if isinstance(claim.object, Ref) else ""
