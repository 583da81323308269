"""Kills web, worker and scheduler while people work: python -m benchmarks.kills. docs/operations.md has the result."""

import argparse
import itertools
import os
import random
import signal
import tempfile
import time
from collections import Counter
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from contextlib import ExitStack, suppress
from pathlib import Path

import psutil

from benchmarks.kills.work import PATIENCE, Calls, Feeds, Records, Work, require
from tests.installation import Installation, until
from tests.receiver import Receiver
from tests.services import Dovecot, PostgreSQL, Redis

PARTS = {"web": "gunicorn", "worker": "worker", "scheduler": "beat"}
# Between kills of a whole part.
PAUSE_SECONDS = 20


def trial(stack: str, wanted: int, folder: Path, exits: ExitStack) -> None:
    services = (
        [exits.enter_context(PostgreSQL(folder)).url, exits.enter_context(Redis()).url] if stack == "team" else ["", ""]
    )
    site, kills = exits.enter_context(Installation(folder / "site", *services)), folder / "kills"
    kills.mkdir()
    (kills / "log").touch()
    site.json("user", "add", "ada", "--admin")
    for slug, vocabulary in (("calls", "business"), ("records", "open"), ("feeds", "open")):
        site.json("module", "create", slug, "--vocabulary", vocabulary)
    # Enough facts that removing a person there is a job.
    (seed := folder / "seed.cave").write_text("\n".join(f"p-{number} IS process" for number in range(20)))
    site.json("decide", site.json("import", seed, "--module", "calls")["run"], "--as", "ada", "--accept", "all")
    hooks = {"PYTHONPATH": str(Path(__file__).parent / "hooks"), "FACTDESK_TEST_KILLS": str(kills)}
    site.env |= hooks | {"FACTDESK_LEASE_SECONDS": "6", "NO_PROXY": "127.0.0.1"}
    site.up()
    calls, records, feeds = Calls(site, "calls"), Records(site, "records"), Feeds(site, "feeds")
    receiver = exits.enter_context(Receiver())
    records.post("outlets/", kind="webhook", address=receiver.url, ceiling=1)
    feeds.watch(exits.enter_context(Dovecot()))
    armed, log = kills / "armed", kills / "log"
    armed.touch()
    with ThreadPoolExecutor() as pool:
        working = [pool.submit(_rounds, person, armed) for person in (calls, records, feeds)]
        while len(log.read_text().splitlines()) < wanted:
            if wait(working, random.uniform(0, 2 * PAUSE_SECONDS), FIRST_EXCEPTION).done:
                break
            _kill_a_part(site, log)
        armed.unlink()
        rounds = [person.result() for person in working]
    _check_deliveries(site, receiver, records)
    require(site.json("verify")["ok"], "the ledger does not verify")
    counts = Counter(log.read_text().splitlines())
    print(f"{stack}: {counts.total()} kills in {rounds} rounds of calls, records and feeds. All is there, once.")
    for name, count in sorted(counts.items()):
        print(f"  {count:4} {name}")


def _rounds(person: Work, armed: Path) -> int:
    for number in itertools.count():
        if not armed.exists():
            break
        person.round(number)
    return number


def _kill_a_part(site: Installation, log: Path) -> None:
    """With all its processes, at any moment. `factdesk up` starts it again."""
    part = random.choice(list(PARTS))
    for child in psutil.Process(site.server.pid).children():
        with suppress(psutil.NoSuchProcess, ProcessLookupError):
            if PARTS[part] in child.cmdline():
                os.killpg(child.pid, signal.SIGKILL)
                with log.open("a") as lines:
                    lines.write(f"{part}, whole\n")


def _check_deliveries(site: Installation, receiver: Receiver, records: Work) -> None:
    """A webhook may come twice, with the same id. One that three kills have stopped is shown as failed."""
    until(lambda: not site.rows("SELECT 1 FROM review_delivery WHERE state IN ('queued', 'running')"), PATIENCE)
    time.sleep(10)
    states = Counter(state for (state,) in site.rows("SELECT state FROM review_delivery"))
    received = len({headers["webhook-id"] for headers, _ in receiver.posts})
    require(states["done"] <= received <= states.total() == records.revision(), f"{received} webhooks came of {states}")
    print(f"  webhooks: {dict(states)}")


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("stack", choices=["embedded", "team"])
parser.add_argument("--kills", type=int, default=500)
asked = parser.parse_args()
with tempfile.TemporaryDirectory(prefix="factdesk-kills-") as scratch, ExitStack() as exits:
    # PostgreSQL's own user must be able to enter it.
    Path(scratch).chmod(0o755)
    trial(asked.stack, asked.kills, Path(scratch), exits)
