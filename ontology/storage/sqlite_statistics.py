"""Tells SQLite's query planner what the indexes are like in a large installation.

Left alone, it takes `module_id = ?` to be as selective as `subject_id = ?`, and reads a whole module for one card.
Fixed figures, as SQLite's manual advises for applications, give every installation the plans that the tests check.
"""

from django.db import connections

ROWS = 1_000_000
# How many different values a column has. Any other has one for every few rows.
_DISTINCT = {"module_id": 2, "state": 3, "impact": 4, "predicate": 10, "series": 10, "sync_id": 100}


def after_migrating(*, using: str, **_: object) -> None:
    connection = connections[using]
    if connection.vendor != "sqlite":
        return
    with connection.cursor() as cursor:
        # The first makes the table of statistics, and the second reads it.
        cursor.execute("ANALYZE sqlite_master")
        cursor.execute("DELETE FROM sqlite_stat1")
        cursor.execute(
            'SELECT t.name, i.name, i."unique", i.partial FROM sqlite_master t, pragma_index_list(t.name) i'
            " WHERE t.type = 'table'"
        )
        for table, index, is_unique, is_partial in cursor.fetchall():
            cursor.execute("SELECT name FROM pragma_index_info(%s) ORDER BY seqno", [index])
            counts = [ROWS // 20 if is_partial else ROWS]
            for (column,) in cursor.fetchall():
                counts.append(max(2, counts[-1] // _DISTINCT.get(column, ROWS // 5)))
            counts[-1] = 1 if is_unique else counts[-1]
            cursor.execute("INSERT INTO sqlite_stat1 VALUES (%s, %s, %s)", [table, index, " ".join(map(str, counts))])
        cursor.execute("ANALYZE sqlite_master")
