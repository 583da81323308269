"""SQLite files. A copy is opened in memory, and only its plain tables are read."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager

from extraction.readers import limits
from extraction.readers.decoding import printable, tidy
from extraction.readers.options import Options
from extraction.readers.tables import grid
from extraction.readers.tables.grid import Row
from extraction.segments import Document, Segment
from ontology.errors import Refusal


def is_sqlite(data: bytes) -> bool:
    return data.startswith(b"SQLite format 3\0")


@contextmanager
def opened(data: bytes) -> Iterator[sqlite3.Connection]:
    try:
        pages, page_size = int.from_bytes(data[28:32]), int.from_bytes(data[16:18])
        if len(data) < pages * page_size:
            raise sqlite3.DatabaseError
        with closing(sqlite3.connect(":memory:")) as database:
            # Bytes 18 and 19 ask for a write-ahead log, which memory cannot have.
            database.deserialize(data[:18] + b"\x01\x01" + data[20:])
            database.text_factory = lambda text: text.decode(errors="replace")
            database.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, limits.MAX_BYTES)
            database.executescript("PRAGMA trusted_schema = OFF; PRAGMA cell_size_check = ON; PRAGMA query_only = ON;")
            yield database
    except (sqlite3.Error, UnicodeError, MemoryError) as error:
        raise Refusal(
            "The SQLite file is damaged or truncated. Copy it again, while nothing is writing to it."
        ) from error


def read(data: bytes, options: Options) -> Document:
    segments: list[Segment] = []
    with opened(data) as database:
        tables = tables_in(database)
        for table in tables:
            segments += _table(database, table)
            limits.check_records(len(segments) - 2 * len(tables))
    return Document("sqlite", "table", tuple(segments), places=tuple(map(tidy, tables)))


def tables_in(database: sqlite3.Connection) -> list[str]:
    plain = "type = 'table' AND rootpage > 0 AND name NOT LIKE 'sqlite!_%' ESCAPE '!'"
    return [name for (name,) in database.execute(f"SELECT name FROM sqlite_master WHERE {plain} ORDER BY rowid")]


def _table(database: sqlite3.Connection, table: str) -> list[Segment]:
    # This pragma leaves out generated columns, which could take any time to compute.
    columns = [name for (name,) in database.execute("SELECT name FROM pragma_table_info(?)", [table])]
    limits.check_table(database.execute(f"SELECT count(*) FROM {quoted(table)}").fetchone()[0], len(columns))
    found, name = database.execute(f"SELECT {', '.join(map(quoted, columns))} FROM {quoted(table)}"), tidy(table)
    rows = [Row([_text(value) for value in row], f"{name} row {number}") for number, row in enumerate(found, 1)]
    records = list(grid.records(Row([tidy(each) for each in columns], f"{name} header"), rows))
    return [Segment(name, name, kind="heading", depth=1), *records] if records else []


def quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def _text(value: object) -> str:
    return "" if value is None or isinstance(value, bytes) else printable(str(value)).strip()
