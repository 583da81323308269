import subprocess
import tempfile
from collections import Counter
from contextlib import ExitStack
from pathlib import Path

import pytest

from tests.desk import call
from tests.installation import Installation, Member, until
from tests.services import PostgreSQL, Redis


class Stack:
    """Web, worker and scheduler as docker-compose.yml starts them, on services of their own."""

    def __init__(self, folder, kind, exits):
        self.database = self.redis = None
        if kind == "team":
            self.database, self.redis = exits.enter_context(PostgreSQL(folder)), exits.enter_context(Redis())
        urls = (each.url if each else "" for each in (self.database, self.redis))
        self.site = site = exits.enter_context(Installation(folder / "site", *urls))
        self.traps = folder / "traps"
        self.traps.mkdir()
        hooks = Path(__file__).parent / "traps"
        site.env |= {"FACTDESK_LEASE_SECONDS": "8", "FACTDESK_TEST_TRAPS": str(self.traps), "PYTHONPATH": str(hooks)}
        site.json("user", "add", "ada", "--admin")
        site.json("module", "create", "m")
        site.up(command=("serve", "web"))
        site.start("serve", "scheduler")
        self.ada = Member(site, "ada", "m")

    def worker(self, **env):
        return self.site.start("serve", "worker", **env)

    def trap(self, name, pattern):
        (self.traps / name).write_text(pattern)

    def say(self, thing):
        """Uploads a call that states one fact."""
        return self.ada.upload(call(f"Legal owns {thing} review."))

    def rows(self, sql):
        return self.site.rows(sql)

    def settled(self):
        """Waits for every run to end. Gives each one's state and number of candidates."""
        active = "SELECT id, state, attempts FROM extraction_run WHERE state IN ('queued', 'running')"
        try:
            until(lambda: not self.rows(active), 400)
        except AssertionError:
            codes = [part.poll() for part in self.site.parts]
            pytest.fail(f"Still active: {self.rows(active)}. Exit codes: {codes}.\n{self.site.log.read_text()[-6000:]}")
        counts = Counter(run for (run,) in self.rows("SELECT run_id FROM extraction_candidate"))
        return {run: (state, counts[run]) for run, state in self.rows("SELECT id, state FROM extraction_run")}

    def facts(self):
        """Checks first that the ledger verifies, and that nothing is doubled."""
        assert self.site.json("verify")["ok"]
        facts = [
            (each["subject"]["title"], each["predicate"]) for each in self.site.json("facts", "--module", "m")["facts"]
        ]
        assert len(facts) == len(set(facts))
        return facts


@pytest.fixture
def exits():
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def folder(exits):
    # PostgreSQL's own user must be able to enter it, which pytest's folders do not allow.
    path = Path(exits.enter_context(tempfile.TemporaryDirectory(prefix="factdesk-faults-")))
    path.chmod(0o755)
    return path


@pytest.fixture(params=["embedded", "team"])
def stack(request, folder, exits):
    return Stack(folder, request.param, exits)


@pytest.fixture
def team(folder, exits):
    return Stack(folder, "team", exits)


@pytest.fixture(params=["embedded", "team"])
def small_disk(request, folder, exits):
    """A stack whose uploads and database share a file system of 300 MB."""
    if subprocess.run(
        ["mount", "-t", "tmpfs", "-o", "size=300m,mode=755", "tmpfs", folder], capture_output=True
    ).returncode:
        pytest.skip("It takes root to mount a small file system.")
    exits.callback(subprocess.run, ["umount", "--lazy", folder], check=True)
    return Stack(folder, request.param, exits)


@pytest.fixture
def team_service(exits):
    return exits.enter_context(PostgreSQL())
