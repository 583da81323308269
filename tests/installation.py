"""A throwaway installation, driven through the real `factdesk` command.

It uses PostgreSQL and Redis where FACTDESK_TEST_DATABASE_URL and FACTDESK_TEST_REDIS_URL name them.
"""

import itertools
import json
import os
import re
import shlex
import signal
import sqlite3
import subprocess
import sys
import time
import uuid
from contextlib import closing, suppress
from typing import ClassVar
from urllib.parse import urljoin, urlsplit

import psycopg
import requests

PASSWORD = "tall-kettle-orbit-58"
# To test an installed copy, FACTDESK_TEST_COMMAND names its command.
COMMAND = shlex.split(os.environ.get("FACTDESK_TEST_COMMAND", "")) or [sys.executable, "-m", "factdesk"]


class Installation:
    _open: ClassVar[set[int]] = set()

    def __init__(self, folder, database=None, redis=None, program=COMMAND):
        """An empty text for a service asks for the embedded one."""
        folder.mkdir(parents=True, exist_ok=True)
        self.program = program
        self.folder, self.home, self.log = folder, folder / "home", folder / "log"
        self.env = os.environ | {"FACTDESK_HOME": str(self.home), "FACTDESK_PASSWORD": PASSWORD}
        self.env = {
            name: value
            for name, value in self.env.items()
            # Without saved bytecode, every process would compile Factdesk afresh.
            if not name.startswith(
                ("DATABASE_URL", "REDIS_URL", "ANTHROPIC_", "OPENAI_", "DJANGO_", "PYTHONDONTWRITEBYTECODE")
            )
        }
        self.server, self.parts, self._database = None, [], f"test_{uuid.uuid4().hex}"
        self._postgresql = os.environ.get("FACTDESK_TEST_DATABASE_URL") if database is None else database
        if self._postgresql:
            self._administer(f"CREATE DATABASE {self._database}")
            self.env["DATABASE_URL"] = urlsplit(self._postgresql)._replace(path=f"/{self._database}").geturl()
        # Installations that are open at once must not share a Redis database, or they take each other's messages.
        first = int(os.environ.get("PYTEST_XDIST_WORKER", "gw0")[2:])
        numbers = itertools.count(first, int(os.environ.get("PYTEST_XDIST_WORKER_COUNT", "1")))
        self._number = next(each for each in numbers if each not in self._open)
        self._open.add(self._number)
        if redis := os.environ.get("FACTDESK_TEST_REDIS_URL") if redis is None else redis:
            self.env["REDIS_URL"] = urlsplit(redis)._replace(path=f"/{self._number}").geturl()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._open.discard(self._number)
        self.stop()
        for part in list(self.parts):
            self.kill(part)
        if self._postgresql:
            self._administer(f"DROP DATABASE {self._database} WITH (FORCE)")

    def run(self, *arguments, **env):
        command = [*self.program, *map(str, arguments)]
        return subprocess.run(
            command, cwd=self.folder, env=self.env | env, capture_output=True, text=True, stdin=subprocess.DEVNULL
        )

    def json(self, *arguments):
        done = self.run(*arguments, "--json")
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)

    def rows(self, sql):
        url, file = self.env.get("DATABASE_URL"), self.home / "factdesk.sqlite3"
        with closing(psycopg.connect(url) if url else sqlite3.connect(file, timeout=60)) as connection:
            return connection.execute(sql).fetchall()

    def start(self, *arguments, **env):
        """Starts one part, such as `serve worker`, in a process group of its own."""
        with self.log.open("a") as log:
            self.parts.append(
                subprocess.Popen(
                    [*self.program, *arguments],
                    cwd=self.folder,
                    env=self.env | env,
                    stdout=log,
                    stderr=log,
                    start_new_session=True,
                )
            )
        return self.parts[-1]

    def kill(self, part):
        with suppress(ProcessLookupError):
            os.killpg(part.pid, signal.SIGKILL)
        part.wait()
        self.parts.remove(part)

    def up(self, *arguments, command=("up",)):
        """Returns what it printed. `address` is where it listens."""
        command = [*self.program, *command, "--port", "0", *arguments]
        with self.log.open("a") as log:
            self.server = subprocess.Popen(
                command, cwd=self.folder, env=self.env, stdout=subprocess.PIPE, stderr=log, text=True
            )
        printed = ""
        while "Ctrl-C" not in printed:
            line = self.server.stdout.readline()
            assert line, self.log.read_text()
            printed += line
        self.address = re.search(r"running at (\S+)/", printed)[1]
        return printed

    def stop(self):
        if self.server:
            self.server.send_signal(signal.SIGINT)
            self.server.communicate(timeout=30)
            code, self.server = self.server.returncode, None
            return code
        return None

    def _administer(self, statement):
        with psycopg.connect(self._postgresql, autocommit=True) as connection:
            connection.execute(statement)


class Member:
    """Someone who is signed in, and sends the forms that a browser would."""

    def __init__(self, installation, name, slug):
        self.base, self.http = f"{installation.address}/m/{slug}/", requests.Session()
        self.http.trust_env = False
        # A server that was restarted has dropped any connection that was kept open.
        self.http.headers["Connection"] = "close"
        self.get("/sign-in/")
        assert self.post("/sign-in/", username=name, password=PASSWORD).status_code == 302

    def get(self, path, **query):
        return self.http.get(urljoin(self.base, path), params=query, timeout=600)

    def post(self, path, files=None, **data):
        data["csrfmiddlewaretoken"] = self.http.cookies["factdesk_csrf"]
        return self.http.post(urljoin(self.base, path), data, files=files, allow_redirects=False, timeout=600)

    def upload(self, text, name="call.vtt"):
        """Returns the number of its run, or None if it was not acknowledged."""
        today = time.strftime("%Y-%m-%d", time.gmtime())
        reply = self.post("sources/", files={"files": (name, text)}, date=today, sensitivity=1)
        run = re.search(r"/runs/(\d+)/", reply.headers.get("Location", ""))
        return run and int(run[1])

    def is_done(self, run):
        return "HX-Refresh" in self.http.get(f"{self.base}runs/{run}/", headers={"HX-Request": "true"}).headers


def until(condition, seconds=180, pause=0.2):
    """The limit only ends a test that hangs."""
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(pause)
    return result
