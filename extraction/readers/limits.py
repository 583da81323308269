"""What no input may exceed. docs/inputs.md states these."""

from collections.abc import Iterable, Iterator
from typing import TypeVar

from ontology.errors import Refusal

MAX_BYTES = 100 * 1024 * 1024
MAX_RECORDS = 1_000_000
MAX_LINE = 1_000_000
MAX_LINES = 10_000_000
MAX_COLUMNS = 2000
MAX_CELLS = 50_000_000
MAX_EXPANDED = 500 * 1024 * 1024
MAX_MEMBERS = 100_000
MAX_NESTING = 32
MAX_PAGES = 5000
_T = TypeVar("_T")


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise Refusal(f"The file is larger than {MAX_BYTES >> 20} MB. Split it, and upload the parts.")
    if not size:
        raise Refusal("The file is empty.")


def check_records(count: int) -> None:
    if count > MAX_RECORDS:
        raise Refusal(f"The file has more than {MAX_RECORDS:,} records. Split it, and upload the parts.")


def counted(records: Iterable[_T]) -> Iterator[_T]:
    """Refuses as the limit is passed, before the rest has taken any memory."""
    for count, record in enumerate(records, 1):
        check_records(count)
        yield record


def check_text(length: int) -> None:
    """A merged cell is repeated in each of its rows, so a small file can hold a huge table."""
    if length > MAX_EXPANDED:
        raise Refusal(f"The table holds more than {MAX_EXPANDED >> 20} MB of text. Export less at a time.")


def check_table(rows: int, columns: int) -> None:
    check_records(rows - 50)
    if columns > MAX_COLUMNS or rows * columns > MAX_CELLS:
        most = f"{MAX_COLUMNS:,} columns or {MAX_CELLS:,} cells"
        raise Refusal(f"The table has more than {most}. Export only the columns that matter.")
