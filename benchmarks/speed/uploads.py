"""Many pages chosen at once in the browser, and a colleague's single one right behind them."""

import random
import re
import time
from pathlib import Path

from benchmarks.speed.timing import title, with_module
from tests.installation import Installation, Member, until

SIZES = (50, 500)
TEAMS, TOOLS = ("Finance", "Support", "Legal", "Marketing", "Logistics"), ("Zendesk", "Xero", "Jira", "Looker")


def page(number: int) -> str:
    pick, name = random.Random(number), title(number)
    team, other = pick.sample(TEAMS, 2)
    return (
        f"# {name}\n\nThe {team} team owns {name}, and reviews it every {pick.choice(['week', 'month'])}.\n\n"
        f"## How it is done\n\nRequests arrive in {pick.choice(TOOLS)}. Each is answered within {pick.randint(2, 9)} "
        f"working days. Whatever cannot be settled goes to the {other} team, with a note of what has been tried.\n"
    )


def measure(folder: Path) -> None:
    with Installation(folder) as site:
        with_module(site)
        site.json("user", "add", "rui", "--module", "bench", "--role", "contributor")
        site.up()
        ada, rui = (Member(site, name, "bench") for name in ("ada", "rui"))
        # Each process of the worker loads its models.
        for run in [rui.upload(page(number), "page.md") for number in range(2)]:
            until(lambda: rui.is_done(run))  # noqa: B023
        for count in SIZES:
            _at_once(ada, rui, range(count, 2 * count))


def _at_once(ada: Member, rui: Member, numbers: range) -> None:
    files = [("files", (f"{title(number)}.md", page(number))) for number in numbers]
    start, today = time.perf_counter(), time.strftime("%Y-%m-%d", time.gmtime())
    followed = ada.post("sources/", files=files, date=today, sensitivity=1).headers["Location"]
    received = time.perf_counter()
    single = rui.upload(page(numbers.stop), "page.md")
    until(lambda: rui.is_done(single))
    waited = time.perf_counter() - received
    until(lambda: "<progress" not in ada.get(followed).text, seconds=3600, pause=2)
    shown = " ".join(re.sub(r"<[^>]+>", " ", ada.get(followed).text).split())
    if f"{len(numbers)} pages" not in shown or "failed" in shown.lower():
        raise RuntimeError("Not every page arrived.")
    print(
        f"  {len(numbers)} pages: received in {received - start:.1f} s,"
        f" all read in {time.perf_counter() - start:.0f} s; a colleague's page took {waited:.1f} s",
        flush=True,
    )
