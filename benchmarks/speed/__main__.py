"""Measures speed and memory through real processes: make bench ARGS="pages mapping". docs/benchmarks.md has figures."""

import argparse
import os
import platform
import tempfile
from pathlib import Path

from benchmarks.speed import calls, mapping, pages, team

PARTS = {"calls": calls.measure, "pages": pages.measure, "mapping": mapping.measure, "team": team.measure}

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("parts", nargs="*", help=f"Of {', '.join(PARTS)}. By default, all.")
parser.add_argument("--call", type=Path, help="A WebVTT file, in place of the invented call.")
asked = parser.parse_args()
calls.CHOSEN = asked.call
stack = "PostgreSQL" if os.environ.get("FACTDESK_TEST_DATABASE_URL") else "SQLite"
print(f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}, {stack}")
for name in asked.parts or PARTS:
    print(f"\n{name}", flush=True)
    with tempfile.TemporaryDirectory(prefix="factdesk-bench-") as folder:
        PARTS[name](Path(folder))
