import re
import socket
import subprocess
import urllib.error
import urllib.request

import pytest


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


def test_a_busy_port_is_named(installation):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        done = installation.run("up", "--port", taken.getsockname()[1])
    assert done.returncode == 1
    assert "is in use" in done.stderr
