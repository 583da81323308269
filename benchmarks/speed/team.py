"""Many people at once, and a second worker, on PostgreSQL and Redis."""

import random
import re
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from benchmarks.speed.calls import as_vtt, invented
from benchmarks.speed.timing import p95, seconds, with_module
from tests.installation import Installation, Member, until
from tests.services import PostgreSQL, Redis

REVIEWERS, UPLOADS = 20, 50


def measure(folder: Path) -> None:
    with PostgreSQL() as database, Redis() as redis:
        with Installation(folder / "workers", database.url, redis.url) as site:
            _workers(site)
        with Installation(folder / "crowd", database.url, redis.url) as site:
            _crowd(site)


def _workers(site: Installation) -> None:
    with_module(site)
    site.up(command=("serve", "web"))
    ada, seeds, taken = Member(site, "ada", "bench"), iter(range(1000)), []

    def work_off(count: int) -> None:
        for run in [ada.upload(as_vtt(invented(2000, next(seeds)))) for _ in range(count)]:
            until(lambda: ada.is_done(run), 900, 0.3)  # noqa: B023

    for _ in range(2):
        site.start("serve", "worker", FACTDESK_WORKERS="1")
        # Long enough for the new one to start, and load its models.
        work_off(12)
        taken.append(seconds(work_off, 16))
    print(f"  16 calls: {taken[0]:.1f} s on one worker, {taken[1]:.1f} s on two: {taken[0] / taken[1]:.2f} times")


def _crowd(site: Installation) -> None:
    with_module(site)
    for number in range(REVIEWERS):
        site.json("user", "add", f"reviewer-{number}", "--module", "bench", "--role", "reviewer")
    site.up()
    ada, over, statuses, times = Member(site, "ada", "bench"), threading.Event(), Counter(), []

    def review(number: int) -> list[int]:
        member, pick, revisions = Member(site, f"reviewer-{number}", "bench"), random.Random(number), []
        member.http.hooks["response"].append(lambda reply, **_: statuses.update([reply.status_code]))
        member.http.hooks["response"].append(lambda reply, **_: times.append(reply.elapsed.total_seconds()))
        while not over.wait(pick.uniform(1, 3)):
            page = member.get("queue/", show="new").text
            for seen in re.findall(r'name="seen" value="(\d+)"', page)[:1]:
                for pk in pick.choices(re.findall(r'href="[^"]*[?;]at=(\d+)"', page), k=3):
                    member.post(f"queue/{pk}/mark/", kind="accept", seen=seen)
                revisions += re.findall(r"/audit/(\d+)/", member.post("queue/promote/").headers.get("Location", ""))
        return revisions

    with ThreadPoolExecutor(REVIEWERS) as pool:
        reviewing, runs = [pool.submit(review, number) for number in range(REVIEWERS)], []
        try:
            for seed in range(UPLOADS):
                runs.append(ada.upload(as_vtt(invented(600, seed))))
                time.sleep(0.5)
            for run in runs:
                until(lambda: ada.is_done(run), 1800, 1)  # noqa: B023
        finally:
            over.set()
    promoted, verified = sum(len(each.result()) for each in reviewing), site.json("verify")
    done = sum("The run failed" not in ada.get(f"runs/{run}/").text for run in runs)
    errors = {status: count for status, count in statuses.items() if status >= 400} or "no"
    print(f"  {done} of {UPLOADS} uploads done")
    print(f"  {statuses.total():,} requests, {errors} errors, 95% within {p95(times):.1f} s")
    print(f"  {promoted} promotions acknowledged, {verified['modules'][0]['revision']} in the ledger, which verifies")
    print(f"  {len(site.log.read_text().splitlines())} lines of warnings or errors in the log")
