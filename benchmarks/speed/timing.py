import re
import subprocess
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import psutil

from tests.installation import Installation

_WORDS = "intake billing yard fleet claims audit rota stock quality renewal dispatch survey payroll".split()  # noqa: SIM905


def seconds(work: Callable[..., Any], *arguments: Any, **options: Any) -> float:
    start = time.perf_counter()
    work(*arguments, **options)
    return time.perf_counter() - start


def p95(times: Sequence[float]) -> float:
    return sorted(times)[int(0.95 * (len(times) - 1))]


def command(site: Installation, *arguments: object) -> tuple[float, int]:
    """Its seconds, and its peak memory in MB."""
    start, quiet = time.perf_counter(), subprocess.DEVNULL
    process = subprocess.Popen(
        [*site.program, *map(str, arguments)], cwd=site.folder, env=site.env, stdout=quiet, stderr=quiet
    )
    # Sampled, since the kernel's own figure for a child starts at its parent's.
    peak, watched = 0, psutil.Process(process.pid)
    while process.poll() is None:
        peak = max(peak, watched.memory_info().rss)
        time.sleep(0.02)
    if process.returncode:
        raise RuntimeError(f"factdesk {arguments[0]} failed.")
    return time.perf_counter() - start, peak >> 20


def peak_below(pid: int) -> int:
    """The most memory that any process under this one has held, in MB. Linux only."""
    statuses = (Path(f"/proc/{each.pid}/status").read_text() for each in psutil.Process(pid).children(recursive=True))
    return max(int(size) for status in statuses for size in re.findall(r"Vm(?:HWM|RSS):\s+(\d+)", status)) >> 10


def largest_below(pid: int) -> int:
    """The memory of the largest process under this one, in MB."""
    sizes = [0]
    for child in psutil.Process(pid).children(recursive=True):
        # A worker's process may be replaced meanwhile.
        with suppress(psutil.NoSuchProcess):
            sizes.append(child.memory_info().rss)
    return max(sizes) >> 20


def with_module(site: Installation, vocabulary: str = "business") -> None:
    site.json("user", "add", "ada", "--admin")
    site.json("module", "create", "bench", "--vocabulary", vocabulary)


def title(number: int) -> str:
    """Of a card with which a module is filled."""
    return f"{_WORDS[number % 13].capitalize()} {_WORDS[number // 13 % 13]} {number}"
