"""Reads and writes many rows without making a model instance for each, which would take ten times as long."""

import gc
import sqlite3
from array import array
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import chain, groupby, pairwise
from operator import attrgetter, itemgetter
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections, router
from django.db.backends.utils import CursorWrapper
from django.db.models import Count, JSONField, Max, Min, Model, QuerySet, Subquery, TextField
from django.db.models.expressions import RawSQL
from django.db.models.functions import Cast
from pydantic_core import from_json, to_json

from ontology.storage.chunks import chunked

PAGE, FEW = 5000, 1000
TEMPORARY = {"sqlite": "temp", "postgresql": "pg_temp"}


def insert(model: type[Model], names: Sequence[str], rows: Iterable[Sequence[Any]], *, temporary: bool = False) -> None:
    """Takes the values of the named fields. They must be text, numbers, booleans, None or JSON.

    With `temporary`, they go into this connection's temporary table of the same name.
    """
    connection = connections[DEFAULT_DB_ALIAS if temporary else router.db_for_write(model)]
    fields: list[Any] = [model._meta.get_field(name) for name in names]
    table = connection.ops.quote_name(model._meta.db_table)
    table = f"{TEMPORARY[connection.vendor]}.{table}" if temporary else table
    with connection.cursor() as cursor, connection.wrap_database_errors:
        for page in chunked(rows, PAGE):
            columns = {}
            for field, values in zip(fields, zip(*page, strict=True), strict=True):
                stored = _as_json(values) if isinstance(field, JSONField) else values
                columns[connection.ops.quote_name(field.column)] = stored
            (_copy if connection.vendor == "postgresql" else _insert_values)(cursor, table, columns)


def _as_json(values: Sequence[Any]) -> Sequence[str | None]:
    if values[0] in ([], ()) and _are_alike(values):
        return ["[]"] * len(values)
    return [None if value is None else to_json(value).decode() for value in values]


def _are_alike(values: Sequence[Any]) -> bool:
    return values[0] == values[-1] and values.count(values[0]) == len(values)


def _copy(cursor: CursorWrapper, table: str, columns: dict[str, Sequence[Any]]) -> None:
    with cursor.copy(f"COPY {table} ({', '.join(columns)}) FROM STDIN") as copy:
        for row in zip(*columns.values(), strict=True):
            copy.write_row(row)


def _insert_values(cursor: CursorWrapper, table: str, columns: dict[str, Sequence[Any]]) -> None:
    """Handing values to SQLite takes as long as storing them, so what all rows share is handed over once."""
    shared = {name: values[0] for name, values in list(columns.items())[:-1] if _are_alike(values)}
    own = {name: values for name, values in columns.items() if name not in shared}
    start = f"INSERT INTO {table} ({', '.join([*shared, *own])}) SELECT {'%s, ' * len(shared)}* FROM"
    row = f"({', '.join(['%s'] * len(own))})"
    fitting = cursor.db.connection.getlimit(sqlite3.SQLITE_LIMIT_VARIABLE_NUMBER) // len(columns)
    groups = chunked(zip(*own.values(), strict=True), min(fitting, FEW))
    for size, alike in groupby(groups, len):
        parameters = [[*shared.values(), *chain.from_iterable(group)] for group in alike]
        cursor.executemany(f"{start} (VALUES {', '.join([row] * size)})", parameters)


def listed(keys: Collection[int] | Collection[str]) -> RawSQL:
    """For an `in` look-up of plain keys. Django's look at each would take longer than the query."""
    return RawSQL(", ".join(["%s"] * len(keys)) or "NULL", list(keys))


def note_growth(*models: type[Model]) -> None:
    """PostgreSQL would go on planning for the tables as they were, until its own next look at them."""
    connection = connections[DEFAULT_DB_ALIAS]
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute(f"ANALYZE (SKIP_LOCKED) {', '.join(each._meta.db_table for each in models)}")


def delete(rows: QuerySet[Any]) -> None:
    """In short transactions. Nothing may point to the rows."""
    for keys in chunked(list(rows.order_by().values_list("pk", flat=True)), PAGE):
        rows.model.objects.filter(pk__in=listed(keys)).delete()


def in_order(rows: QuerySet[Any], *names: str | Subquery) -> Iterator[tuple[Any, ...]]:
    """The named values, by primary key. Each page is its own query, since a long read makes SQLite's writers wait."""
    # Django parses JSON one value at a time, which takes five times as long.
    json_fields = {field.name for field in rows.model._meta.fields if isinstance(field, JSONField)}
    selected = [Cast(name, TextField()) if name in json_fields else name for name in names]
    found: Iterable[list[tuple[Any, ...]]]
    if len(first := list(rows.order_by().values_list("pk", *selected)[: FEW + 1])) <= FEW:
        found = [sorted(first, key=itemgetter(0))]
    else:
        found = pages(rows, rows.model.objects.values_list("pk", *selected), itemgetter(0))
    for page in filter(None, found):
        _, *columns = zip(*page, strict=True)
        parsed = (_parsed(texts) if name in json_fields else texts for name, texts in zip(names, columns, strict=True))
        yield from zip(*parsed, strict=True)


def _parsed(texts: Sequence[str | None]) -> Any:
    return from_json(f"[{','.join([text or 'null' for text in texts])}]")


def instances(rows: QuerySet[Any], shape: QuerySet[Any] | None = None) -> Iterator[Any]:
    """By primary key. In place of `iterator`, whose open cursor would stop SQLite's writers, and then all pages."""
    for page in pages(rows, rows.model.objects.all() if shape is None else shape):
        yield from page


def pages(
    rows: QuerySet[Any], shape: QuerySet[Any], key: Callable[[Any], int] = attrgetter("pk")
) -> Iterator[list[Any]]:
    """The rows of `shape` that are among `rows`. It has no filter, so that each page goes by primary key alone."""
    ends = rows.aggregate(first=Min("pk"), last=Max("pk"), count=Count("pk"))
    # Rows that were written together lie together, and a range is quicker than a list.
    if ends["count"] and ends["last"] - ends["first"] + 1 == ends["count"]:
        for first in range(ends["first"], ends["last"] + 1, PAGE):
            yield list(shape.filter(pk__range=(first, min(first + PAGE - 1, ends["last"]))).order_by("pk"))
        return
    keys = array("q", rows.order_by("pk").values_list("pk", flat=True).iterator(PAGE))
    for some in chunked(keys, PAGE):
        gaps = some[-1] - some[0] + 1 - len(some)
        found = shape.filter(pk__range=(some[0], some[-1])) if gaps < len(some) else shape.filter(pk__in=listed(some))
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
