"""The database's own full-text index of the redacted segments. The database keeps it in step, whoever changes them."""

import re
from collections.abc import Sequence
from typing import Any

from django.db import connection, connections
from django.db.transaction import atomic

NAME, _SEGMENTS = "search_passages", "extraction_storedsegment"
# A page's tables are searched. The records of an export are not, so a large one need not be indexed.
_INDEXED = """({0}kind <> 'row' OR {0}"index" < 2000)"""
_ADD = f"INSERT INTO {NAME}(rowid, text) SELECT NEW.id, NEW.text WHERE {_INDEXED.format('NEW.')};"
_DROP = f"INSERT INTO {NAME}({NAME}, rowid, text) SELECT 'delete', OLD.id, OLD.text WHERE {_INDEXED.format('OLD.')};"
_TRIGGERS = {"INSERT": _ADD, "DELETE": _DROP, "UPDATE": _DROP + _ADD}
_VECTOR = "to_tsvector('english', left({0}text, 100000))"
_WITHIN = """
    JOIN ontology_source source ON source.id = segment.source_id
    JOIN extraction_upload upload ON upload.source_id = source.id
    WHERE source.module_id = %s AND source.sensitivity <= %s AND upload.kind NOT IN ('', 'table')
"""


def install(*, using: str, **_: object) -> None:
    """After migrating, since SQLite drops a table's triggers when it alters the table."""
    database = connections[using]
    if _SEGMENTS not in database.introspection.table_names():
        return
    with atomic(using), database.cursor() as cursor:
        if database.vendor == "postgresql":
            where = _INDEXED.format("")
            cursor.execute(
                f"CREATE INDEX IF NOT EXISTS {NAME} ON {_SEGMENTS} USING gin ({_VECTOR.format('')}) WHERE {where}"
            )
            return
        cursor.execute(f"SELECT count(*) FROM sqlite_master WHERE type = 'trigger' AND name LIKE '{NAME}%'")
        if cursor.fetchone()[0] == len(_TRIGGERS):
            return
        cursor.execute(f"DROP TABLE IF EXISTS {NAME}")
        cursor.execute(f"CREATE VIRTUAL TABLE {NAME} USING fts5(text, content='', tokenize='porter unicode61')")
        cursor.execute(f"INSERT INTO {NAME}(rowid, text) SELECT id, text FROM {_SEGMENTS} WHERE {_INDEXED.format('')}")
        for event, body in _TRIGGERS.items():
            cursor.execute(f"DROP TRIGGER IF EXISTS {NAME}_{event}")
            cursor.execute(f"CREATE TRIGGER {NAME}_{event} AFTER {event} ON {_SEGMENTS} BEGIN {body} END")


def purge() -> None:
    """SQLite only marks a word as deleted, until its index is rewritten. PostgreSQL's goes with the next vacuum."""
    if connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            cursor.execute(f"INSERT INTO {NAME}({NAME}) VALUES ('optimize')")


def segments(module: int, clearance: int, terms: Sequence[Sequence[str]], most: int) -> list[int]:
    """The keys of those that hold every term in one of its spellings, the best first."""
    phrases = [[said for spelling in term if (said := " ".join(re.findall(r"[^\W_]+", spelling)))] for term in terms]
    if not (phrases := [term for term in phrases if term]):
        return []
    values: list[Any]
    if connection.vendor == "postgresql":
        query = " && ".join(f"({' || '.join(['phraseto_tsquery(%s, %s)'] * len(term))})" for term in phrases)
        vector = _VECTOR.format("segment.")
        sql = f"SELECT segment.id FROM (SELECT {query} AS wanted) asked, {_SEGMENTS} segment {_WITHIN}"
        sql += f" AND {_INDEXED.format('segment.')} AND {vector} @@ wanted ORDER BY ts_rank({vector}, wanted, 1) DESC"
        values = [*(value for term in phrases for said in term for value in ("english", said)), module, clearance]
    else:
        query = " AND ".join("(" + " OR ".join(f'"{said}"' for said in term) + ")" for term in phrases)
        sql = f"SELECT segment.id FROM {NAME} CROSS JOIN {_SEGMENTS} segment ON segment.id = {NAME}.rowid {_WITHIN}"
        sql, values = f"{sql} AND {NAME} MATCH %s ORDER BY bm25({NAME})", [module, clearance, query]
    with connection.cursor() as cursor:
        cursor.execute(f"{sql}, segment.id DESC LIMIT %s", [*values, most])
        return [pk for (pk,) in cursor.fetchall()]
