"""Reads and writes many rows without making a model instance for each, which would take ten times as long."""

import gc
from array import array
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import pairwise
from operator import attrgetter, itemgetter
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections, router
from django.db.models import Func, JSONField, Model, QuerySet, Subquery
from pydantic_core import to_json

from ontology.storage.chunks import chunked

PAGE = 5000
TEMPORARY = {"sqlite": "temp", "postgresql": "pg_temp"}


def insert(model: type[Model], names: Sequence[str], rows: Iterable[Sequence[Any]], *, temporary: bool = False) -> None:
    """Takes the values of the named fields. They must be text, numbers, booleans, None or JSON.

    With `temporary`, they go into this connection's temporary table of the same name.
    """
    connection = connections[DEFAULT_DB_ALIAS if temporary else router.db_for_write(model)]
    fields: list[Any] = [model._meta.get_field(name) for name in names]
    as_json = [at for at, each in enumerate(fields) if isinstance(each, JSONField)]

    def prepared(row: Sequence[Any]) -> list[Any]:
        values = list(row)
        for at in as_json:
            if (value := values[at]) is not None:
                values[at] = "[]" if value in ([], ()) else to_json(value).decode()
        return values

    quote = connection.ops.quote_name
    target = f"{quote(model._meta.db_table)} ({', '.join(quote(each.column) for each in fields)})"
    target = f"{TEMPORARY[connection.vendor]}.{target}" if temporary else target
    with connection.cursor() as cursor, connection.wrap_database_errors:
        if connection.vendor != "postgresql":
            cursor.executemany(
                f"INSERT INTO {target} VALUES ({', '.join(['%s'] * len(fields))})", [*map(prepared, rows)]
            )
            return
        with cursor.copy(f"COPY {target} FROM STDIN") as copy:
            for row in rows:
                copy.write_row(prepared(row))


def note_growth(*models: type[Model]) -> None:
    """PostgreSQL would go on planning for the tables as they were, until its own next look at them."""
    connection = connections[DEFAULT_DB_ALIAS]
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute(f"ANALYZE (SKIP_LOCKED) {', '.join(each._meta.db_table for each in models)}")


def delete(rows: QuerySet[Any]) -> None:
    """In short transactions. Nothing may point to the rows."""
    for keys in chunked(list(rows.order_by().values_list("pk", flat=True)), PAGE):
        rows.model.objects.filter(pk__in=keys).delete()


def in_order(rows: QuerySet[Any], *names: str | Func | Subquery) -> Iterator[tuple[Any, ...]]:
    """The named values, by primary key. Each page is its own query, since a long read makes SQLite's writers wait."""
    if len(first := list(rows.order_by().values_list("pk", *names)[: PAGE + 1])) <= PAGE:
        yield from (row[1:] for row in sorted(first, key=itemgetter(0)))
        return
    for page in pages(rows, rows.model.objects.values_list("pk", *names), itemgetter(0)):
        yield from [row[1:] for row in page]


def instances(rows: QuerySet[Any], shape: QuerySet[Any] | None = None) -> Iterator[Any]:
    """By primary key. In place of `iterator`, whose open cursor would stop SQLite's writers, and then all pages."""
    for page in pages(rows, rows.model.objects.all() if shape is None else shape):
        yield from page


def pages(
    rows: QuerySet[Any], shape: QuerySet[Any], key: Callable[[Any], int] = attrgetter("pk")
) -> Iterator[list[Any]]:
    """The rows of `shape` that are among `rows`. It has no filter, so that each page goes by primary key alone."""
    keys = array("q", rows.order_by("pk").values_list("pk", flat=True).iterator(PAGE))
    for some in chunked(keys, PAGE):
        # Rows that were written together lie together, and a range is quicker than a list.
        gaps = some[-1] - some[0] + 1 - len(some)
        found = shape.filter(pk__range=(some[0], some[-1])) if gaps < len(some) else shape.filter(pk__in=some)
        page, wanted = list(found.order_by("pk")), set(some if gaps else ())
        yield [row for row in page if key(row) in wanted] if gaps else page


def maybe_repeated(keys: Iterable[Hashable]) -> list[bool]:
    """For each key, False if no other equals it. It keeps only their hashes, which a batch has room for."""
    hashes = array("q", map(hash, keys))
    repeated = {one for one, other in pairwise(sorted(hashes)) if one == other}
    return [hashed in repeated for hashed in hashes]


@contextmanager
def uncollected() -> Iterator[None]:
    """A batch builds millions of objects with no cycles. Walking them takes the collector more than linear time."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()
