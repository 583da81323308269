"""Mapping and promoting records of four claims, on the command line."""

import random
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from benchmarks.speed.timing import command, with_module
from tests.installation import COMMAND, Installation

TEMPLATE = "?id IS deal\n?id HAS stage: ?stage\n?id HAS amount: ?amount\n?id SOLD-TO ?account\n"
SIZES = [10_000, 100_000]
# The most that one run may map, at four claims each.
PART = 250_000
# Another release's command.
AGAINST: list[str] = []


def deals(count: int, first: int = 0) -> str:
    pick, stages = random.Random(1 + first), ["enquiry", "quoted", "won", "lost"]
    rows = (
        f"deal-{n},Firm {pick.randrange(count // 10)} Ltd,{pick.choice(stages)},{pick.randrange(99_000)} EUR"
        for n in range(first, first + count)
    )
    return "\n".join(["id,account,stage,amount", *rows])


def connect(site: Installation, count: int, first: int = 0) -> tuple[float, int]:
    (site.folder / "map.cave").write_text(TEMPLATE)
    (site.folder / "deals.csv").write_text(deals(count, first))
    files = site.folder / "deals.csv", "--map", site.folder / "map.cave"
    return command(site, "connect", *files, "--key", "id", "--module", "bench")


def measure(folder: Path) -> None:
    for count in SIZES:
        # At once, so that both meet the same noise.
        with ThreadPoolExecutor() as pool:
            ours = pool.submit(_map, folder / f"ours-{count}", count, COMMAND)
            theirs = AGAINST and pool.submit(_map, folder / f"theirs-{count}", count, AGAINST)
        print(f"  {count:,} records: {ours.result()}", flush=True)
        if theirs:
            print(f"    the other release: {theirs.result()}", flush=True)


def _map(folder: Path, count: int, program: list[str]) -> str:
    with Installation(folder, program=program) as site:
        with_module(site, "open")
        steps = []
        for run, first in enumerate(range(0, count, PART), 1):
            steps.append(connect(site, min(PART, count - first), first))
            steps.append(command(site, "decide", run, "--as", "ada", "--accept", "all"))
        times, peaks = zip(*steps, strict=True)
        again, _ = connect(site, min(PART, count))
    return f"{sum(times):.1f} s, peak {max(peaks)} MB; {min(PART, count):,} unchanged again {again:.1f} s"
