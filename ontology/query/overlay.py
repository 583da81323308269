"""Lets a question see claims that are not accepted, without writing any.

Temporary copies of the card and fact tables hide the real ones, for this connection alone.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from django.db import connection

from ontology.claims import Claim, Ref, Value
from ontology.ledger.rows import FactRow, row_of
from ontology.models import Card, Fact
from ontology.snapshot import Snapshot
from ontology.storage import bulk
from ontology.storage.chunks import chunked
from ontology.vocabulary import IDENTITY

_INDEXES = {Card: ("id", "key"), Fact: ("id", "subject_id", "object_id", "predicate, name")}


@contextmanager
def overlaid(snapshot: Snapshot, claims: Sequence[Claim], without: Sequence[int]) -> Iterator[None]:
    """Takes linked claims, and the facts to leave out. The rows of the claims have ids below zero."""
    schema, module = bulk.TEMPORARY[connection.vendor], snapshot.module.pk
    with connection.cursor() as cursor:
        try:
            for model, indexes in _INDEXES.items():
                table = model._meta.db_table
                within = f"module_id = {module:d} AND added <= {snapshot.revision:d}"
                cursor.execute(f"CREATE TEMPORARY TABLE {table} AS SELECT * FROM {table} WHERE {within}")
                for number, names in enumerate(indexes):
                    cursor.execute(f"CREATE INDEX {table}_overlay_{number} ON {table} ({names})")
            for some in chunked(without):
                cursor.execute(
                    f"DELETE FROM {schema}.{Fact._meta.db_table} WHERE id IN ({', '.join(['%s'] * len(some))})", some
                )
            _add(snapshot, claims)
            bulk.note_growth(Card, Fact)
            yield
        finally:
            for model in _INDEXES:
                cursor.execute(f"DROP TABLE IF EXISTS {schema}.{model._meta.db_table}")


def _add(snapshot: Snapshot, claims: Sequence[Claim]) -> None:
    module, revision = snapshot.module.pk, snapshot.revision
    refs = {ref.id: ref for claim in claims for ref in claim.refs}
    cards = {key: pk for some in chunked(refs) for key, pk in snapshot.rows(some).values_list("key", "pk")}
    new = {key: -number for number, key in enumerate(refs.keys() - cards.keys(), 1)}
    bulk.insert(
        Card, ("id", "module", "key", "added"), ((pk, module, key, revision) for key, pk in new.items()), temporary=True
    )
    cards |= new
    stated = {(claim.subject.id, claim.predicate) for claim in claims if claim.predicate in IDENTITY}
    names = [
        Claim(ref, name, Value(text))
        for ref in refs.values()
        for name, text in zip(IDENTITY, (ref.title, ref.type), strict=True)
        if ref.new and (ref.id, name) not in stated
    ]
    for some in chunked(enumerate([*names, *claims], -len(names) - len(claims)), bulk.PAGE):
        rows = (
            (
                pk,
                module,
                revision,
                cards[each.subject.id],
                cards[each.object.id] if isinstance(each.object, Ref) else None,
                *row_of(each, 1),
            )
            for pk, each in some
        )
        bulk.insert(Fact, ("id", "module", "added", "subject", "object", *FactRow._fields), rows, temporary=True)
