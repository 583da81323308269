"""A private PostgreSQL, Redis or Dovecot on loopback, which a test may stop, flush or fill."""

import grp
import imaplib
import os
import pwd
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


def listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def dovecot_program():
    return shutil.which("dovecot", path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")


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
        until(lambda: listens(self.port))

    def crash(self):
        self.process.kill()
        self.process.wait()


class Dovecot:
    """One mailbox, which any user name opens with the password."""

    PASSWORD = "sample-mailbox-word"

    def __init__(self):
        self.folder, self.port = Path(tempfile.mkdtemp(prefix="factdesk-imap-")), free_port()

    def __enter__(self):
        # It refuses to keep mail as root.
        owner = pwd.getpwnam("nobody") if os.getuid() == 0 else pwd.getpwuid(os.getuid())
        os.chown(self.folder, owner.pw_uid, owner.pw_gid)
        self.folder.chmod(0o755)
        (self.folder / "dovecot.conf").write_text(f"""
            base_dir = {self.folder}/run
            state_dir = {self.folder}/state
            log_path = {self.folder}/log
            protocols = imap
            listen = 127.0.0.1
            ssl = no
            auth_failure_delay = 0
            first_valid_uid = 1
            default_login_user = {owner.pw_name}
            default_internal_user = {owner.pw_name}
            default_internal_group = {grp.getgrgid(owner.pw_gid).gr_name}
            mail_location = maildir:{self.folder}/mail
            passdb {{
              driver = static
              args = password={self.PASSWORD}
            }}
            userdb {{
              driver = static
              args = uid={owner.pw_uid} gid={owner.pw_gid} home={self.folder}
            }}
            service anvil {{
              chroot =
            }}
            service imap-login {{
              chroot =
              inet_listener imap {{
                port = {self.port}
              }}
            }}
        """)
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self.folder)

    def start(self):
        self.process = subprocess.Popen([dovecot_program(), "-F", "-c", self.folder / "dovecot.conf"])
        until(lambda: listens(self.port) or self.process.poll() is not None)

    def stop(self):
        self.process.terminate()
        self.process.wait()

    def opened(self):
        mailbox = imaplib.IMAP4("127.0.0.1", self.port)
        mailbox.login("recaps", self.PASSWORD)
        return mailbox

    def deliver(self, message):
        with self.opened() as mailbox:
            mailbox.append("INBOX", None, None, message.as_bytes())
