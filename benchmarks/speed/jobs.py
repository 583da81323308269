"""What a worker does with a large batch, each asked for in the browser, and how the pages answer meanwhile."""

import time
from pathlib import Path

from benchmarks.speed.mapping import connect
from benchmarks.speed.timing import largest_below, p95, seconds, with_module
from tests.installation import Installation, Member

SIZES = (10_000, 100_000)
MEANWHILE = ("queue/", "cards/", "sources/", "audit/")
AFTERWARDS = ("audit/1/", "health/", "audit/", "cards/", "card/?id=deal", "card/?id=deal-7", "runs/1/")
NAME = "Ottoline Farquhar"


def measure(folder: Path) -> None:
    for count in SIZES:
        print(f"  {count:,} records", flush=True)
        with Installation(folder / str(count)) as site:
            with_module(site, "open")
            connect(site, count)
            site.up()
            ada = Member(site, "ada", "bench")
            _job(site, ada, "promoting", "runs/1/", pick="all", verdict="accept", seen=0)
            for path in AFTERWARDS:
                first, *later = (seconds(lambda: ada.get(path).raise_for_status()) for _ in range(8))  # noqa: B023
                print(f"    {path}: at first {1000 * first:.0f} ms, then {1000 * sorted(later)[3]:.0f} ms")
            _job(site, ada, "verifying", "audit/verify/")
            _job(site, ada, "exporting", "exchange/", format="csv", ceiling=1)
            _job(site, ada, "searching for a person", "people/remove/", spellings=NAME)
            _job(site, ada, "removing a person", "people/remove/", spellings=NAME, remove="")
            _job(site, ada, "reverting", "audit/1/revert/", reason="The wrong export.")
            if site.json("facts", "--module", "bench")["facts"]:
                raise RuntimeError("The batch was not reverted.")


def _job(site: Installation, member: Member, name: str, path: str, **form: object) -> None:
    start, times, peak = time.perf_counter(), [], 0
    waiting = site.address + member.post(path, **form).headers["Location"]
    asked = time.perf_counter() - start
    while not times or "HX-Refresh" not in member.http.get(waiting, headers={"HX-Request": "true"}).headers:
        times.append(seconds(lambda: member.get(MEANWHILE[len(times) % len(MEANWHILE)]).raise_for_status()))
        peak = max(peak, largest_below(site.server.pid))
        time.sleep(0.3)
    if 'class="notice error"' in member.get(waiting).text:
        raise RuntimeError(f"The job for {name} failed.")
    print(
        f"    {name}: the request {asked:.2f} s, the job {time.perf_counter() - start:.0f} s, {peak} MB;"
        f" pages meanwhile 95% within {1000 * p95(times):.0f} ms, the slowest {1000 * max(times):.0f} ms",
        flush=True,
    )
