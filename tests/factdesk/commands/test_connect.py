import threading
import time
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from click.testing import CliRunner

from extraction.readers import limits
from factdesk.cli import factdesk
from factdesk.terminal import table_sources
from ontology.errors import Refusal
from tests.desk import everything_stored

CONNECT = "connect parts.csv --map map.cave --module notes --key id"


@pytest.fixture
def parts(command, open_desk):
    Path("parts.csv").write_text("id,needs,mass\nwheel,hub,2 kg\nhub,axle,1 kg\n")
    Path("map.cave").write_text("?id NEEDS ?needs\n?id HAS mass: ?mass")
    return open_desk


@pytest.fixture
def server(monkeypatch):
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(404 if "missing" in self.path else 200)
            self.end_headers()
            for _ in range(30 if "slow" in self.path else 1):
                self.wfile.write(b"id,needs,mass\nwheel,hub,2 kg\n")
                time.sleep(0.05)

    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as running:
        running.handle_error = lambda *_: None
        threading.Thread(target=running.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{running.server_port}"
        running.shutdown()


def test_a_run_is_printed_with_its_counts(command, parts):
    run = command(f"{CONNECT} --prefix id=part/ --json")
    (batch,) = run["candidates"]
    assert (batch["counts"]["added"], run["records"]["new"], batch["claims"][0]["subject"]["id"]) == (
        4,
        2,
        "part/wheel",
    )
    assert batch["evidence"][0] == {"locator": "row 2", "lines": [2, 2], "quote": "part/wheel | hub | 2 kg"}


def test_a_dry_run_stores_nothing_and_fails_if_a_record_does(command, parts):
    Path("parts.csv").write_text("id,needs,mass\n,hub,\nhub,axle,\n")
    before, result = everything_stored(), CliRunner().invoke(factdesk, f"{CONNECT} --dry-run")
    assert (result.exit_code, everything_stored()) == (1, before)
    assert [each for each in result.stdout.splitlines() if each[0] != ";"] == ["hub NEEDS axle"]


def test_a_query_sees_the_accepted_facts_and_the_file_together_and_stores_nothing(command, parts):
    parts.accept("bike NEEDS wheel")
    parts.sync("id,mass\nwheel,9 kg\n", "?id HAS mass: ?mass", name="parts")
    before = everything_stored()

    def ask(pattern):
        return [each["bindings"]["x"] for each in command(f"{CONNECT} --query '{pattern}' --json")["matches"]]

    assert ask("bike NEEDS+ ?x") == ["wheel", "hub", "axle"]
    assert ask("wheel HAS mass: ?x") == ["2 kg"]
    assert ask("?x HAS mass: _ WHERE value < 2 kg") == ["hub"]
    assert (everything_stored(), parts.ask("bike NEEDS+ ?x")) == (before, ["wheel"])


def test_a_steward_clears_a_column_with_their_password(command, desk):
    Path("sites.csv").write_text("id,address\nnorth,14 Alder Road\n")
    Path("map.cave").write_text("?id HAS place: ?address")
    line = "connect sites.csv --map map.cave --module sales --dry-run"
    for flags, message in (("", "“address” is personal"), ("--not-personal address --as sales-reviewer", "steward")):
        with pytest.raises(Refusal, match=message):
            command(f"{line} {flags}")
    assert "14 Alder Road" in command(f"{line} --not-personal address --as sales-steward") == command(line)


def test_a_url_is_fetched_within_a_time_and_a_size_and_its_token_is_not_kept(command, parts, server, monkeypatch):
    assert (
        command(CONNECT.replace("parts.csv", f"{server}/parts.csv?token=t0ps3cret") + " --json")["records"]["new"] == 1
    )
    assert "t0ps3cret" not in everything_stored()
    for path, message in (("missing", "status 404"), ("slow", "more than 0.5 seconds")):
        with pytest.raises(Refusal, match=message):
            table_sources.content(f"{server}/{path}", 0.5)
    monkeypatch.setattr(limits, "MAX_BYTES", 10)
    with pytest.raises(Refusal, match="larger than"):
        table_sources.content(server, 30)


def test_watching_waits_for_a_file_to_be_fully_written(tmp_path, monkeypatch):
    for name, seconds in (("POLL", 0.01), ("QUIET", 0.05), ("UNENDED", 600)):
        monkeypatch.setattr(table_sources, f"{name}_SECONDS", seconds)
    path = tmp_path / "parts.csv"
    path.write_text("id\nwheel\n")
    changes = (path.read_text() for _ in table_sources.settled(path))
    assert next(changes) == "id\nwheel\n"
    path.write_text("id\nwh")
    with ThreadPoolExecutor() as pool:
        seen = pool.submit(next, changes)
        time.sleep(0.3)
        path.write_text("id\nwheel\nhub\n")
        assert seen.result(60) == "id\nwheel\nhub\n"
