"""Real processes and services die. Every acknowledged upload ends done or visibly failed, and nothing is doubled."""

import json
import re
import shlex
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import pytest
import requests
import yaml

from tests.installation import Installation, Member, until
from tests.receiver import Receiver
from tests.services import Redis, free_port

pytestmark = pytest.mark.faults
THINGS = ["contract", "policy", "vendor", "privacy", "patent", "lease", "merger", "export"]
STAGES = ["read", "redact", "extract", "ground", "match", "diff"]


def stage(name, run):
    return rf'"stage" = .* {name} 0 {run} running'


def imported(stack, lines):
    path = stack.site.folder / "model.cave"
    path.write_text("\n".join(lines))
    return stack.site.json("import", path, "--module", "m")["run"]


def accept(member, run, pick="all", seen=0):
    return member.post(f"runs/{run}/", pick=pick, verdict="accept", seen=seen)


def test_a_worker_is_killed_in_each_stage_and_one_file_kills_it_every_time(stack):
    runs = [stack.say(thing) for thing in THINGS]
    for name, run in zip(STAGES, runs, strict=False):
        stack.trap(name, stage(name, run))
    stack.trap("storing", rf'INSERT INTO "extraction_candidate" .* {runs[6]} 1 False')
    stack.trap("always", stage("read", runs[7]))
    stack.worker()
    assert stack.settled() == dict.fromkeys(runs[:7], ("done", 1)) | {runs[7]: ("failed", 0)}
    assert [each.name for each in stack.traps.iterdir()] == ["always"]
    assert "stopped 3 times" in stack.ada.get(f"runs/{runs[7]}/").text
    for run in runs[:7]:
        accept(stack.ada, run, seen=stack.site.json("show", run)["revision"])
    assert len(stack.facts()) == 7


def test_a_whole_worker_is_killed_the_pages_say_so_and_a_task_comes_twice(stack):
    run = stack.say("contract")
    stack.trap("group", stage("extract", run))
    stack.worker().wait(200)
    until(lambda: "No worker is running" in stack.ada.get("sources/").text)
    assert stack.site.run("status").returncode == 1
    second = stack.say("policy")
    send = f"from factdesk.celery import app; app.send_task('extraction.tasks.process_run', [{second}])"
    subprocess.run([sys.executable, "-c", send], env=stack.site.env, check=True)
    stack.worker()
    assert stack.settled() == dict.fromkeys((run, second), ("done", 1))
    assert "No worker is running" not in stack.ada.get("sources/").text
    assert stack.facts() == []


def test_a_promotion_is_killed_in_the_web_process_and_in_the_worker(stack):
    done = 0
    # One transaction, many short ones, and one that goes to a worker.
    for size in (3, 4100, 20_100):
        run = imported(stack, (f"p{n} HAS cadence: weekly" for n in range(done, done + size)))
        seen = stack.site.json("show", run)["revision"]
        stack.trap("publishing", 'INSERT INTO "ontology_entry"')
        if size > 20_000:
            waiting = accept(stack.ada, run, seen=seen).headers["Location"]
            stack.worker(FACTDESK_LEASE_SECONDS="12")
            until(lambda: not any(stack.traps.iterdir()))
            assert stack.rows("SELECT revision FROM ontology_module") == [(2,)]
            until(lambda: "/audit/" in stack.ada.get(waiting).url, pause=2)  # noqa: B023
        else:
            with pytest.raises(requests.ConnectionError):
                accept(stack.ada, run, seen=seen)
            assert len(stack.facts()) == done
            until(lambda: accept(stack.ada, run, seen=seen).status_code == 302)  # noqa: B023
        done += size
    assert len(stack.facts()) == done


def test_eight_reviewers_promote_overlapping_candidates_at_once(stack):
    stack.worker()
    runs = [
        stack.ada.upload("\n".join(f"Legal owns {each} review." for each in THINGS) + end, "notes.txt")
        for end in ("", "\n")
    ]
    assert stack.settled() == dict.fromkeys(runs, ("done", 8))
    for number in range(8):
        stack.site.json("user", "add", f"r{number}", "--module", "m", "--role", "reviewer")
    members = [Member(stack.site, f"r{number}", "m") for number in range(8)]

    def review(number):
        picks = [(runs[(number + turn) % 2], f"{turn + 1},{(turn + number) % 8 + 1}") for turn in range(8)]
        return [accept(members[number], run, pick).status_code for run, pick in picks]

    with ThreadPoolExecutor(8) as pool:
        assert {status for each in pool.map(review, range(8)) for status in each} == {200, 302}
    assert stack.facts()
    for run in runs:
        accept(stack.ada, run, seen=stack.site.json("show", run)["revision"])
    assert len(stack.facts()) == 8
    assert stack.rows("SELECT count(*) FROM ontology_decision") == [(16,)]


def test_redis_is_flushed_then_down_and_postgresql_restarts_during_a_run(team):
    runs = [team.say("contract")]
    team.redis.client.flushall()
    team.worker()
    team.settled()
    team.redis.crash()
    runs.append(team.say("policy"))
    team.redis.start()
    team.settled()
    runs.append(
        team.ada.upload(
            "\n\n".join(f"It rained on day {n} of the trip." for n in range(1500)) + "\n\nLegal owns lease review.",
            "trip.txt",
        )
    )
    until(lambda: team.rows("SELECT 1 FROM extraction_run WHERE state = 'running'"), pause=0.02)
    team.database.crash()
    assert (team.ada.get("/health/ready").status_code, team.ada.get("/health/live").status_code) == (503, 200)
    assert "cannot reach its database" in team.ada.get("sources/").text
    team.database.start()
    assert team.settled() == dict.fromkeys(runs, ("done", 1))
    assert accept(team.ada, runs[2]).status_code == 302
    assert team.facts() == [("Lease review", "owner")]


def test_the_disk_fills_up(small_disk):
    stack, filler = small_disk, small_disk.site.folder / "filler"
    worker, batch = stack.worker(), imported(stack, (f"p{n} HAS cadence: weekly" for n in range(3000)))
    until(lambda: not stack.site.run("status").returncode)
    waiting = stack.say("contract")
    with suppress(OSError), filler.open("wb", buffering=0) as file:
        while True:
            file.write(bytes(1 << 16))
    assert stack.say("policy") is None
    assert accept(stack.ada, batch).status_code == 503
    filler.unlink()
    if stack.database:
        # It may have stopped itself.
        stack.database.crash()
        stack.database.start()
    if worker.poll() is not None:
        # As `up` and Docker do.
        stack.worker()
    assert stack.facts() == []
    assert stack.settled() == {waiting: ("done", 1), int(batch): ("done", 1)}
    until(lambda: accept(stack.ada, batch).status_code == 302)
    assert len(stack.facts()) == 3000


def test_a_small_source_passes_large_ones(stack):
    stack.worker()
    text = "\n\n".join(f"It rained on day {n} of the trip, and so we all stayed in the hut." for n in range(9000))
    large = [stack.ada.upload(f"{text} {number}", "trip.txt") for number in range(2)]
    small = stack.say("contract")
    until(lambda: stack.ada.is_done(small))
    assert sorted(state for run, state in stack.rows("SELECT id, state FROM extraction_run") if run in large) == [
        "queued",
        "running",
    ]


def test_a_backup_taken_at_work_carries_an_installation_to_the_other_database(stack, folder, exits, team_service):
    runs = [imported(stack, [f"p{n} HAS cadence: weekly"]) for n in range(3)]
    accept(stack.ada, runs[0])
    waiting, path = stack.say("contract"), folder / "backup.zip"
    with ThreadPoolExecutor() as pool:
        backup = pool.submit(stack.site.json, "backup", path)
        while not backup.done():
            accept(stack.ada, runs[1])
    revision = backup.result()["modules"]["m"]
    other = exits.enter_context(Installation(folder / "other", "" if stack.database else team_service.url, ""))
    other.json("restore", path)
    assert other.json("facts", "--module", "m") == stack.site.json("facts", "--module", "m", "--as-of", revision)
    other.env["FACTDESK_LEASE_SECONDS"] = "8"
    other.up()
    ada = Member(other, "ada", "m")
    assert accept(ada, runs[2]).status_code == 302
    until(lambda: ada.is_done(waiting))
    assert (len(other.json("show", waiting)["candidates"]), other.json("verify")["ok"]) == (1, True)


def test_the_commands_and_health_checks_of_the_compose_file_work_as_plain_processes(folder, exits, team_service):
    services = yaml.safe_load((Path(__file__).parents[2] / "docker-compose.yml").read_text())["services"]
    site, port = (
        exits.enter_context(Installation(folder, team_service.url, exits.enter_context(Redis()).url)),
        str(free_port()),
    )
    by_default = re.fullmatch(r"\$\{\w+:-(.*)\}", services["web"]["environment"]["FACTDESK_LOG"])[1]
    site.env |= {"FACTDESK_LOG": by_default, "NO_PROXY": "127.0.0.1"}

    def is_healthy(name):
        _, program, *arguments = (each.replace("8000", port) for each in services[name]["healthcheck"]["test"])
        command = [shutil.which(program, path=Path(sys.executable).parent), *arguments]
        return subprocess.run(command, env=site.env, capture_output=True).returncode == 0

    for name in ("web", "worker", "scheduler"):
        assert not is_healthy(name)
        site.start(*shlex.split(services[name]["command"].replace("8000", port).replace("0.0.0.0", "127.0.0.1")))
        until(lambda: is_healthy(name))  # noqa: B023
    site.json("user", "add", "ada", "--admin")
    site.json("module", "create", "m")
    site.address = f"http://127.0.0.1:{port}"
    run = Member(site, "ada", "m").upload("Legal owns contract review.", "notes.txt")
    until(lambda: '"state": "done"' in site.log.read_text())
    logged = [json.loads(each) for each in re.findall(r"(?m)^\{.*", site.log.read_text())]
    assert [each.get("stage") for each in logged if each.get("run") == run] == [*STAGES, None]
    assert "contract" not in site.log.read_text()


def test_a_worker_is_killed_during_a_poll_and_a_delivery(stack, exits):
    watched, receiver = stack.site.folder / "watched", exits.enter_context(Receiver())
    watched.mkdir()
    for thing in THINGS[:3]:
        (watched / f"{thing}.md").write_text(f"Legal owns {thing} review.")
    # Before the source is committed, and after that but before the folder's own row knows of it.
    stack.trap("upload", 'INSERT INTO "extraction_upload"')
    stack.trap("arrival", 'UPDATE "extraction_arrival" .* taken')
    stack.ada.post("feeds/", add="folder", **{"folder-path": watched, "folder-sensitivity": 1})
    stack.ada.post("outlets/", kind="webhook", address=receiver.url, ceiling=1)
    stack.worker(NO_PROXY="127.0.0.1")
    until(lambda: stack.rows("SELECT state FROM extraction_arrival") == [("taken",)] * 3, 400)
    runs = stack.settled()
    assert list(runs.values()) == [("done", 1)] * 3

    # Right after it has been sent.
    stack.trap("delivered", 'UPDATE "review_delivery" SET .* done')
    accept(stack.ada, min(runs))
    until(lambda: stack.rows("SELECT state FROM review_delivery") == [("done",)], 400)
    assert not any(stack.traps.iterdir())
    assert len({headers["webhook-id"] for headers, _ in receiver.posts}) == 1
    assert len(stack.facts()) == 1
