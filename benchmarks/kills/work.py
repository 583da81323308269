"""People who keep working while processes die. Each checks that what was acknowledged is there, and only once."""

import re
import time
from collections.abc import Callable
from email.message import EmailMessage
from email.utils import make_msgid
from typing import Any

import requests

from benchmarks.speed.timing import title
from tests.installation import Installation, Member, until
from tests.services import Dovecot

PATIENCE, RECORDS = 900, 12
CALL = """WEBVTT

00:00:00.000 --> 00:00:09.000
Ottoline Farquhar: Finance uses Xero. Legal owns {}.

00:00:10.000 --> 00:00:19.000
Bastian Nwosu: That is how I remember it.
"""
TEMPLATE = "?id IS deal\n?id HAS stage: ?stage\n?id SOLD-TO ?account\n"


class Broken(Exception):
    """Something was lost or doubled."""


def require(holds: object, what: str) -> None:
    if not holds:
        raise Broken(what)


def answered(ask: Callable[[], requests.Response], status: int = 302) -> requests.Response:
    """Sends it again until it is acknowledged, as a person would."""

    def once() -> list[requests.Response]:
        try:
            reply = ask()
        except requests.RequestException:
            return []
        require(reply.status_code != 500, f"{reply.url} met an error")
        return [reply] if reply.status_code == status else []

    return until(once, PATIENCE, pause=0.5)[0]


class Work:
    def __init__(self, site: Installation, slug: str) -> None:
        self.site, self.slug, self.member = site, slug, Member(site, "ada", slug)
        self.module = self.one(f"SELECT id FROM ontology_module WHERE slug = '{slug}'")

    def round(self, number: int) -> None:
        raise NotImplementedError

    def one(self, sql: str) -> Any:
        return self.site.rows(sql)[0][0]

    def post(self, path: str, **form: Any) -> str:
        return answered(lambda: self.member.post(path, **form)).headers["Location"]

    def upload(self, name: str, text: str) -> int:
        today, before = time.strftime("%Y-%m-%d", time.gmtime()), self.sources()
        place = self.post("sources/", files={"files": (name, text)}, date=today, sensitivity=1)
        run = int(re.findall(r"/runs/(\d+)/", place)[0])
        require(self.sources() == before + 1, f"{name} did not make one source")
        return self.finished(run)

    def sources(self) -> int:
        own = "SELECT source_id FROM extraction_upload WHERE origin_id IS NULL AND format <> 'reason'"
        return int(self.one(f"SELECT count(*) FROM ontology_source WHERE module_id = {self.module} AND id IN ({own})"))

    def ended(self, table: str, pk: int) -> str:
        """Empty if it is done, or else the error that its page shows."""
        ended = f"SELECT state, error FROM {table} WHERE id = {pk} AND state NOT IN ('queued', 'running')"
        ((state, error),) = until(lambda: self.site.rows(ended), PATIENCE)
        require(state == "done" or "stopped 3 times" in error, f"{table} {pk} is {state}: {error}")
        return str(error)

    def finished(self, run: int) -> int:
        while self.ended("extraction_run", run):
            self.post(f"runs/{run}/retry/")
        keys = self.site.rows(f"SELECT statement FROM extraction_candidate WHERE run_id = {run}")
        require(len(keys) == len(set(keys)), f"run {run} has a candidate twice")
        return run

    def job(self, path: str, is_done: Callable[[], bool] = lambda: False, **form: Any) -> str:
        """Asks again if it fails visibly. Returns the job's address."""
        deadline = time.monotonic() + PATIENCE
        while not is_done():
            require(time.monotonic() < deadline, f"{path} never got done")
            try:
                reply = self.member.post(path, **form)
            except requests.RequestException:
                continue
            require(reply.status_code != 500, f"{path} met an error")
            number = re.findall(r"/jobs/(\d+)/", place := reply.headers.get("Location", ""))
            if number and not self.ended("review_reviewjob", int(number[0])):
                return place
            time.sleep(0.5)
        return ""

    def revision(self) -> int:
        return int(self.one(f"SELECT revision FROM ontology_module WHERE id = {self.module}"))

    def standing(self) -> int:
        published = f"added <= {(now := self.revision())} AND (retired IS NULL OR retired > {now})"
        return int(self.one(f"SELECT count(*) FROM ontology_fact WHERE module_id = {self.module} AND {published}"))


class Calls(Work):
    """Uploads a call, accepts what it says, and finds and removes one of its speakers."""

    def round(self, number: int) -> None:
        run = self.upload("call.vtt", CALL.format(title(number)))
        before = self.revision()
        self.post(f"runs/{run}/", pick="1", verdict="accept", seen=self.seen(run))
        require(self.revision() == before + 1, f"run {run} did not make one entry")
        require(self.one(f"SELECT count(*) FROM ontology_decision WHERE run = {run}") == 1, "a decision is doubled")
        source = self.one(f"SELECT source_id FROM extraction_run WHERE id = {run}")
        place = self.job("people/remove/", spellings="Bastian Nwosu")
        found = answered(lambda: self.member.get(place), 200).text
        require(f'name="sources" value="{source}"' in found, "the search did not find the speaker")
        place = self.job("people/remove/", spellings="Bastian Nwosu", remove="", sources=source)
        require("is removed" in answered(lambda: self.member.get(place), 200).text, "the removal is not done")
        said = self.one(f'SELECT text FROM extraction_storedsegment WHERE source_id = {source} AND "index" = 1')
        require(said == "[REMOVED]", "a removed person's words are still there")

    def seen(self, run: int) -> int:
        return int(self.one(f"SELECT min(diffed) FROM extraction_candidate WHERE run_id = {run}"))


class Records(Work):
    """Maps an export, promotes it, verifies and exports the module, and reverts every other batch."""

    def round(self, number: int) -> None:
        rows = (f"deal-{number}-{n},won,firm-{number}-{n}" for n in range(RECORDS))
        upload = self.upload("deals.csv", "\n".join(["id,stage,account", *rows]))
        source = self.one(f"SELECT source_id FROM extraction_run WHERE id = {upload}")
        mapped = "SELECT r.id FROM extraction_run r JOIN extraction_upload u ON u.source_id = r.source_id"
        mapped += f" WHERE u.origin_id = {source} ORDER BY r.id DESC"
        if not number:
            self.post(f"sources/{source}/tables/0/mapping/", template=TEMPLATE, key="id", name="deals", run="")
        runs = [run for (run,) in self.site.rows(mapped)]
        require(len(runs) == 1 or not number, f"export {number} was mapped {len(runs)} times")
        run, facts, revision = self.finished(runs[0]), self.standing(), self.revision()
        self.job(f"runs/{run}/", lambda: self.revision() > revision, pick="1", verdict="accept", seen=revision)
        # Three facts and two cards for each record, and the card for "deal".
        added = 7 * RECORDS + (0 if facts else 2)
        require((self.revision(), self.standing()) == (revision + 1, facts + added), f"run {run} landed wrongly")
        checked = self.job("audit/verify/")
        require("does not verify" not in answered(lambda: self.member.get(checked), 200).text, "it does not verify")
        made = self.job("exchange/", format="cave", ceiling=1)
        exported = answered(lambda: self.member.get(f"{made}?download"), 200).text
        require(exported.count(f"deal-{number}-{RECORDS - 1} IS deal") == 1, "the export is not whole")
        if number % 2:
            self.job(f"audit/{revision + 1}/revert/", lambda: self.revision() > revision + 1, reason="Wrong file.")
            require((self.revision(), self.standing()) == (revision + 2, facts), f"run {run} was reverted wrongly")


class Feeds(Work):
    """Saves a page in a watched folder, and sends a message to a mailbox."""

    def watch(self, mail: Dovecot) -> None:
        self.mail, self.folder = mail, self.site.folder / "watched"
        self.folder.mkdir()
        self.post("feeds/", add="folder", **{"folder-path": self.folder, "folder-sensitivity": 1})
        place = {"host": "127.0.0.1", "port": mail.port, "user": "recaps", "password": mail.PASSWORD}
        place |= {"folder": "INBOX", "senders": "@example.com", "sensitivity": 1}
        self.post("feeds/", add="mailbox", **{f"mailbox-{name}": value for name, value in place.items()})

    def round(self, number: int) -> None:
        (self.folder / f"page-{number}.md").write_text(f"Legal owns {title(number)}.")
        message = EmailMessage()
        message["From"], message["Subject"] = "ops@example.com", f"Recap {number}"
        message["Message-ID"] = make_msgid(domain="example.com")
        message.set_content(f"Finance owns {title(1000 + number)}.")
        self.mail.deliver(message)
        until(lambda: self.sources() >= 2 * number + 2, PATIENCE)
        runs = self.site.rows(f"SELECT id FROM extraction_run WHERE module_id = {self.module} ORDER BY id")
        require(self.sources() == len(runs) == 2 * number + 2, "a page or a message came twice")
        for (run,) in runs[-2:]:
            self.finished(run)
