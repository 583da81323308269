"""What no input may exceed. docs/inputs.md states these."""

from ontology.errors import Refusal

MAX_BYTES = 100 * 1024 * 1024
MAX_RECORDS = 1_000_000
MAX_LINE = 1_000_000
MAX_COLUMNS = 2000


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise Refusal(f"The file is larger than {MAX_BYTES >> 20} MB. Split it, and upload the parts.")
    if not size:
        raise Refusal("The file is empty.")


def check_records(count: int) -> None:
    if count > MAX_RECORDS:
        raise Refusal(f"The file has more than {MAX_RECORDS:,} records. Split it, and upload the parts.")
