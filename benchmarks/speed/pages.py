"""Pages, marking, promoting and `verify`, at two sizes. The two are asked in turn, so that they meet the same noise."""

import re
import subprocess
import sys
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path

from benchmarks.speed.timing import command, p95, seconds, title, with_module
from tests.installation import Installation, Member

SIZES, ROUNDS, WARM_UP, PROMOTED = (10_000, 100_000), 60, 8, 20
PAGES: dict[str, Callable[[int], str]] = {
    "queue": lambda n: "queue/",
    "cards": lambda n: "cards/",
    "card": lambda n: f"card/?id=p-{n * 7}",
    "audit": lambda n: "audit/",
    "search": lambda n: f"cards/?q={['yard', 'fleet', 'intake', 'billing'][n % 4]}+{100 + n}",
    "ask": lambda n: f"ask/?q=who+owns+{title(n * 7)}",
    "ask, typo": lambda n: f"ask/?q=how+ofetn+is+{title(n * 11)}",
    "ask, none": lambda n: f"ask/?q=what+is+the+target+for+pyaroll+survey+in+week+{n}",
    "ask, many": lambda n: f"ask/?q=what+does+r-{n}+own",
    "sources": lambda n: "sources/",
}


def measure(folder: Path) -> None:
    with Installation(folder / "small") as small, Installation(folder / "large") as large:
        sites, times = (small, large), defaultdict(lambda: ([], []))
        for site, size in zip(sites, SIZES, strict=True):
            with_module(site)
            subprocess.run([sys.executable, "-m", "benchmarks.speed.filling", str(size)], env=site.env, check=True)
        (quick, little), (slow, much) = (command(site, "verify") for site in sites)
        print(f"  verify: {quick:.1f} s and {little} MB, then {slow:.1f} s and {much} MB")
        for site in sites:
            site.up(command=("serve", "web"))
        members = [Member(site, "ada", "bench") for site in sites]
        for number in range(ROUNDS):
            for name, path in PAGES.items():
                for member, taken in zip(members, times[name], strict=True):
                    taken.append(seconds(lambda: member.get(path(number)).raise_for_status()))  # noqa: B023
        for _ in range(WARM_UP + 20):
            for at, member in enumerate(members):
                _review(member, times["mark"][at], times["promote 20"][at])
        for name, both in times.items():
            few, many = (1000 * p95(each[WARM_UP:]) for each in both)
            print(f"  {name:10} {few:5.0f} ms, then {many:5.0f} ms: {many / few:.2f} times")


def _review(member: Member, marking: list[float], promoting: list[float]) -> None:
    page = member.get("queue/").text
    seen = re.findall(r'name="seen" value="(\d+)"', page)[0]
    for pk in list(dict.fromkeys(re.findall(r'href="[^"]*\?at=(\d+)"', page)))[:PROMOTED]:
        marking.append(seconds(member.post, f"queue/{pk}/mark/", kind="accept", seen=seen))
    replies = []
    promoting.append(seconds(lambda: replies.append(member.post("queue/promote/"))))
    if "/audit/" not in replies[0].headers["Location"]:
        raise RuntimeError("Nothing was promoted.")
