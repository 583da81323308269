"""A throwaway installation, driven through the real `factdesk` command.

It uses PostgreSQL and Redis where FACTDESK_TEST_DATABASE_URL and FACTDESK_TEST_REDIS_URL name them.
"""

import json
import os
import re
import signal
import subprocess
import sys
import uuid
from urllib.parse import urlsplit

import psycopg

PASSWORD = "tall-kettle-orbit-58"


class Installation:
    def __init__(self, folder):
        self.folder, self.home, self.log = folder, folder / "home", folder / "log"
        self.env = os.environ | {"FACTDESK_HOME": str(self.home), "FACTDESK_PASSWORD": PASSWORD}
        self.server = None
        self._postgresql, self._database = os.environ.get("FACTDESK_TEST_DATABASE_URL"), f"test_{uuid.uuid4().hex}"
        if self._postgresql:
            self._administer(f"CREATE DATABASE {self._database}")
            self.env["DATABASE_URL"] = urlsplit(self._postgresql)._replace(path=f"/{self._database}").geturl()
        if redis := os.environ.get("FACTDESK_TEST_REDIS_URL"):
            number = int(os.environ.get("PYTEST_XDIST_WORKER", "gw0")[2:])
            self.env["REDIS_URL"] = urlsplit(redis)._replace(path=f"/{number}").geturl()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()
        if self._postgresql:
            self._administer(f"DROP DATABASE {self._database} WITH (FORCE)")

    def run(self, *arguments, **env):
        command = [sys.executable, "-m", "factdesk", *map(str, arguments)]
        return subprocess.run(command, env=self.env | env, capture_output=True, text=True, stdin=subprocess.DEVNULL)

    def json(self, *arguments):
        done = self.run(*arguments, "--json")
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)

    def up(self, *arguments):
        """Returns what it printed. `address` is where it listens."""
        command = [sys.executable, "-m", "factdesk", "up", "--port", "0", *arguments]
        with self.log.open("a") as log:
            self.server = subprocess.Popen(command, env=self.env, stdout=subprocess.PIPE, stderr=log, text=True)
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
