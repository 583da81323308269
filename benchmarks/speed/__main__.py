"""Measures speed and memory through real processes: make bench ARGS="pages mapping". docs/benchmarks.md has figures."""

import argparse
import os
import platform
import shlex
import tempfile
from pathlib import Path

from benchmarks.speed import calls, jobs, mapping, pages, team, uploads

PARTS = {part.__name__.rpartition(".")[2]: part.measure for part in (calls, pages, uploads, mapping, jobs, team)}

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("parts", nargs="*", help=f"Of {', '.join(PARTS)}. By default, all.")
parser.add_argument("--call", type=Path, help="A WebVTT file, in place of the invented call.")
parser.add_argument("--records", type=int, nargs="+", default=mapping.SIZES, help="How many records to map.")
parser.add_argument(
    "--against", type=shlex.split, default=[], help="Another release's command, to map beside this one."
)
asked = parser.parse_args()
calls.CHOSEN, mapping.SIZES, mapping.AGAINST = asked.call, asked.records, asked.against
stack = "PostgreSQL" if os.environ.get("FACTDESK_TEST_DATABASE_URL") else "SQLite"
print(f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}, {stack}")
for name in asked.parts or PARTS:
    print(f"\n{name}", flush=True)
    with tempfile.TemporaryDirectory(prefix="factdesk-bench-") as folder:
        PARTS[name](Path(folder))
