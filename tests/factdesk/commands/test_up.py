import os
import re
import shutil
import socket
import sqlite3
import subprocess
import urllib.error
import urllib.request
from contextlib import closing
from pathlib import Path

import pytest
import requests
import yaml

from tests.installation import Installation, Member, until


def status_of(url):
    try:
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(url) as reply:
            return reply.status
    except urllib.error.HTTPError as error:
        return error.code


def processes():
    listed = subprocess.run(["ps", "-A", "-o", "pid=,ppid=,stat="], capture_output=True, text=True, check=True).stdout
    return {int(pid): int(parent) for pid, parent, state in map(str.split, listed.splitlines()) if state[0] != "Z"}


def test_up_serves_on_loopback_and_ctrl_c_stops_every_process(installation):
    link = re.search(r"http://127\.0\.0\.1:\d+/setup/\S+", installation.up())[0]
    assert status_of(link) == status_of(f"{installation.address}/static/django_htmx/htmx-2.min.js") == 200
    installation.json("user", "add", "ada", "--admin")
    assert status_of(link) == 404
    second = installation.run("up", "--port", 0)
    assert (second.returncode, "already running" in second.stderr) == (1, True)

    family = {installation.server.pid}
    for _ in range(2):
        family |= {pid for pid, parent in processes().items() if parent in family}
    assert len(family) > 4
    assert installation.stop() == 0
    assert not family & processes().keys()
    with pytest.raises(urllib.error.URLError):
        status_of(link)


def test_the_demo_flag_sets_the_demo_up_for_an_existing_admin(installation):
    installation.json("user", "add", "ada", "--admin")
    printed = installation.up("--demo")
    assert "/m/demo/" in printed
    assert "/setup/" not in printed
    assert installation.json("facts", "--module", "demo")["facts"]


def test_the_embedded_queue_is_made_before_any_part_that_could_race_for_it(tmp_path, prepared_home):
    with Installation(tmp_path, "", "") as site:
        shutil.copytree(prepared_home, site.home)
        # The web server alone sends nothing.
        site.up(command=("serve", "web"))
        with closing(sqlite3.connect(site.home / "broker.sqlite3")) as broker:
            assert broker.execute("SELECT name FROM kombu_queue").fetchall() == [("celery",)]


def test_a_busy_port_is_named(installation):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        done = installation.run("up", "--port", taken.getsockname()[1])
    assert done.returncode == 1
    assert "is in use" in done.stderr


def test_the_real_server_takes_long_questions_and_chunked_uploads_and_tidies_at_once(installation):
    installation.json("user", "add", "ada", "--admin")
    installation.json("module", "create", "m")
    installation.up(command=("serve", "web"))
    ada = Member(installation, "ada", "m")
    asked = ada.get("ask/", q="я" * 2000)
    assert asked.status_code == ada.http.get(ada.base, headers={"Referer": asked.url}).status_code == 200

    ada.post("tokens/", name="sync", proposes="on", clearance=1, days=30)
    page = ada.get("tokens/").text
    token = {"Authorization": "Bearer " + re.search(r"fdk_[\w-]+", page)[0]}
    address = f"{installation.address}/api/v1/sources"
    whole = requests.Request("POST", address, token, files={"file": ("notes.txt", b"Firing owns the rota.")}).prepare()
    headers = token | {"Content-Type": whole.headers["Content-Type"]}
    reply = ada.http.post(address, iter([whole.body[:50], whole.body[50:]]), headers=headers)
    assert (reply.request.headers["Transfer-Encoding"], reply.status_code) == ("chunked", 202)

    (stray := installation.home / "originals" / "stray").touch()
    os.utime(stray, (0, 0))
    installation.start("serve", "worker")
    installation.start("serve", "scheduler")
    until(lambda: not stray.exists())


def test_compose_passes_on_every_documented_setting():
    root = Path(__file__).parents[3]
    documented = set(re.findall(r"(?m)^\| `([A-Z_]+)`", (root / "docs" / "operations.md").read_text("utf-8")))
    given = yaml.safe_load((root / "docker-compose.yml").read_text())["services"]["web"]["environment"]
    passed = {name for name, value in given.items() if value.startswith(f"${{{name}:")}
    # These two are the stack's own volume and services.
    assert documented - passed == {"FACTDESK_HOME", "DATABASE_URL"}
