"""Mapping and promoting records of four claims, and how the pages answer meanwhile."""

import random
import time
from pathlib import Path

from benchmarks.speed.timing import command, p95, peak_below, seconds, with_module
from tests.installation import Installation, Member

TEMPLATE = "?id IS deal\n?id HAS stage: ?stage\n?id HAS amount: ?amount\n?id SOLD-TO ?account\n"
PAGES = ("queue/", "cards/", "sources/", "audit/")


def deals(count: int) -> str:
    pick, stages = random.Random(1), ["enquiry", "quoted", "won", "lost"]
    rows = (
        f"deal-{n},Firm {pick.randrange(count // 10)} Ltd,{pick.choice(stages)},{pick.randrange(99_000)} EUR"
        for n in range(count)
    )
    return "\n".join(["id,account,stage,amount", *rows])


def measure(folder: Path) -> None:
    (folder / "map.cave").write_text(TEMPLATE)
    connect = ("connect", folder / "deals.csv", "--map", folder / "map.cave", "--key", "id", "--module", "bench")
    for count in (10_000, 100_000):
        (folder / "deals.csv").write_text(deals(count))
        with Installation(folder / str(count)) as site:
            with_module(site, "open")
            steps = command(site, *connect), command(site, "decide", 1, "--as", "ada", "--accept", "all")
            again, total, peak = (
                command(site, *connect)[0],
                sum(each[0] for each in steps),
                max(each[1] for each in steps),
            )
            print(f"  {count:,} records: {total:.1f} s, peak {peak} MB; unchanged again {again:.1f} s", flush=True)
    with Installation(folder / "pages") as site:
        with_module(site, "open")
        command(site, *connect)
        site.up()
        ada, times, start = Member(site, "ada", "bench"), [], time.perf_counter()
        waiting = ada.post("runs/1/", pick="all", verdict="accept", seen=0).headers["Location"]
        while "HX-Refresh" not in ada.http.get(site.address + waiting, headers={"HX-Request": "true"}).headers:
            times.append(seconds(lambda: ada.get(PAGES[len(times) % len(PAGES)]).raise_for_status()))
            time.sleep(0.2)
        print(f"  promoted by a worker in {time.perf_counter() - start:.0f} s, peak {peak_below(site.server.pid)} MB")
        print(f"  pages meanwhile: 95% within {1000 * p95(times):.0f} ms, the slowest {1000 * max(times):.0f} ms")
        for path in (*PAGES, "audit/1/", "card/?id=deal", "card/?id=deal-7", "health/", "ask/", "runs/1/", "/"):
            print(f"  afterwards, {path}: {1000 * seconds(lambda: ada.get(path).raise_for_status()):.0f} ms")  # noqa: B023
