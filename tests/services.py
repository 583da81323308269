"""A private PostgreSQL or Redis on loopback, which a test may stop, flush or fill."""

import os
import shutil
import socket
import subprocess
import tempfile
from pathlib import Path

import redis

from tests.installation import until


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        return taken.getsockname()[1]


def postgresql_folder():
    on_path = shutil.which("pg_ctl")
    return Path(on_path).parent if on_path else max(Path("/usr/lib/postgresql").glob("*/bin"), default=None)


class PostgreSQL:
    def __init__(self, within=None):
        self.folder, self.port = Path(tempfile.mkdtemp(prefix="factdesk-pg-", dir=within)), free_port()
        self.url = f"postgres://factdesk@127.0.0.1:{self.port}/postgres"
        # It refuses to run as root.
        self.user = "postgres" if os.getuid() == 0 else None

    def __enter__(self):
        if self.user:
            shutil.chown(self.folder, self.user)
        self._run(
            "initdb", "--username", "factdesk", "--auth", "trust", "--encoding", "UTF8", "--locale", "C", "--no-sync"
        )
        self.start()
        return self

    def __exit__(self, *_):
        self.crash()
        shutil.rmtree(self.folder)

    def start(self):
        options = f"-p {self.port} -k {self.folder} -c listen_addresses=127.0.0.1"
        self._run("pg_ctl", "start", "--wait", "--log", os.devnull, "--options", options)

    def crash(self):
        self._run("pg_ctl", "stop", "--mode", "immediate", check=False)

    def _run(self, program, *arguments, check=True):
        command = [postgresql_folder() / program, "--pgdata", self.folder / "data", *arguments]
        subprocess.run(command, user=self.user, cwd="/", check=check, capture_output=True)


class Redis:
    def __init__(self):
        self.port = free_port()
        self.url, self.client = f"redis://127.0.0.1:{self.port}/0", redis.Redis("127.0.0.1", self.port)

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.crash()

    def start(self):
        command = ["redis-server", "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]
        self.process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
        until(self._listens)

    def crash(self):
        self.process.kill()
        self.process.wait()

    def _listens(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0
