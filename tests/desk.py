"""A module with a member in each role, and short ways to drive it through the product's own functions."""

import html
import io
import json
from urllib.parse import urlencode

import lxml.html
from django.test import Client
from django.utils.html import strip_tags

from extraction import candidates, pipeline
from extraction.candidates import rediffing
from extraction.imports import importer
from extraction.sources import erasure, uploads
from extraction.tables import mapped_runs
from extraction.tables.spec import Spec
from ontology.access import access_of, operator
from ontology.access.members import add_member
from ontology.access.modules import create_module
from ontology.models import Channel, Role, User, Verdict
from ontology.query import answers
from ontology.sensitivity import Sensitivity
from ontology.vocabulary import IDENTITY
from review import controller, exports, queue
from review.decisions import picks

LEAD_QUALITY = [
    {"id": "t-sheet", "type": "tool", "title": "Spreadsheet"},
    {"id": "m-quality", "type": "metric", "title": "Lead quality", "links": {"source-of-truth": ["t-sheet"]}},
]


def card_files(cards):
    def text(card):
        front = "".join(f"{key}: {json.dumps(value)}\n" for key, value in card.items() if key != "title")
        return f"---\n{front}---\n\n# {card['title']}\n"

    return {f"{card['id']}.md": text(card).encode() for card in cards}


def call(*lines):
    """A WebVTT file with a cue for each line. Two invented people take turns."""
    speakers = ["Ottoline Farquhar", "Bastian Nwosu"]
    cues = (f"00:{n:02}:00.000 --> 00:{n:02}:09.000\n{speakers[n % 2]}: {line}\n" for n, line in enumerate(lines))
    return "\n".join(["WEBVTT\n", *cues])


class Desk:
    def __init__(self, slug="sales", vocabulary="business"):
        self.module = create_module(slug=slug, vocabulary_name=vocabulary)
        self.viewer, self.contributor, self.reviewer, self.steward = (self.member(role) for role in Role)
        self.outsider = User.objects.create(username=f"{slug}-outsider")

    def member(self, role, clearance=None, name=""):
        user = User.objects.create(username=name or f"{self.module.slug}-{role.label.lower()}")
        add_member(module=self.module, user=user, role=role, clearance=clearance)
        return user

    def access(self, user=None):
        self.module.refresh_from_db()
        return access_of(user, self.module) if user else operator(self.module)

    def configure(self, **settings):
        type(self.module).objects.filter(pk=self.module.pk).update(**settings)
        self.module.refresh_from_db()

    def upload(self, content, name="call.vtt", user=None, level=Sensitivity.INTERNAL, date=None, **options):
        data = io.BytesIO(content.encode() if isinstance(content, str) else content)
        details = uploads.Details(date=date, sensitivity=level)
        return uploads.receive(self.access(user), name, data, details, queue=False, **options).run

    def extract(self, content, **options):
        run = self.upload(content, **options)
        pipeline.process(run.pk)
        run.refresh_from_db()
        return run

    def say(self, *lines, **options):
        run = self.extract(call(*lines), **options)
        assert run.state == "done", run.error
        return run

    def propose_cards(self, cards):
        return importer.propose(self.access(), "cards", card_files(cards))

    def bring(self, files, user=None, level=Sensitivity.INTERNAL):
        """Imports one text, or several by their paths."""
        files = {"model.cave": files} if isinstance(files, str) else files
        return importer.propose(
            self.access(user), "model", {path: text.encode() for path, text in files.items()}, level
        )

    def connect(self, table, template, user=None, level=Sensitivity.INTERNAL, name="deals", key="id", **options):
        data = table.encode() if isinstance(table, str) else table
        mapping, details = Spec(name, template, key, **options), uploads.Details(sensitivity=level)
        return pipeline.finished(mapped_runs.start(self.access(user), mapping, data, name, details, queue=False))

    def sync(self, table, template, **options):
        """Maps a table, and promotes its batch."""
        run = self.connect(table, template, **options)
        self.decide(run)
        return run

    def accept(self, files, **options):
        return self.decide(self.bring(files, **options))

    def export(self, name, ceiling=None, user=None):
        """A text, or a folder's texts by their paths."""
        files = exports.of_module(self.access(user), name, ceiling).written.files
        return files.get("", files)

    def claims(self):
        snapshot = self.access().snapshot()
        return {each.claim for each in snapshot.accepted(snapshot.facts())}

    def ask(self, text, user=None, revision=None, **options):
        """Each match's bindings, in the order of the variables."""
        found = answers.answer(self.access(user).snapshot(revision), text, **options)
        return sorted(" ".join(each.bindings.values()) for each in found.matches)

    def accept_cards(self, cards):
        return self.decide(self.propose_cards(cards))

    def decide(self, run, pick="all", verdict="accept", user=None, reason="", seen=None):
        user = user or self.steward
        marks = picks.marks(self.access(self.steward), run, {Verdict(verdict): str(pick)}, reason, seen)
        return controller.decide(module=self.module, user=user, marks=marks, channel=Channel.COMMAND)

    def replace(self, run, pick=1, **options):
        return self.decide(run, pick, "replace", **{"reason": "It moved.", **options})

    def statements(self, run, user=None):
        rediffing.refresh(run)
        return [each.statement for each in candidates.visible(self.access(user)).filter(run=run)]

    def facts(self, user=None, revision=None):
        snapshot = self.access(user).snapshot(revision)
        stated = snapshot.facts().exclude(predicate__in=IDENTITY).order_by("pk")
        return [self.module.vocabulary.sentence(each.claim) for each in snapshot.accepted(stated)]

    def titles(self, user=None):
        return sorted(card.title for card in self.access(user).snapshot().cards())

    def client(self, user):
        client = Client()
        client.force_login(user)
        return client

    def post(self, path, user=None, **data):
        """Returns the text of the page that the form leads to."""
        return text_of(self.client(user or self.steward).post(self.url(path), data, follow=True))

    def page(self, path, user=None):
        return text_of(self.client(user or self.steward).get(self.url(path), follow=True))

    def mark(self, candidate, kind="accept", user=None, **data):
        return self.post(f"queue/{candidate.pk}/mark/", user, kind=kind, seen=self.access().module.revision, **data)

    def edit(self, candidate, user=None, **changed):
        """Sends the edit form as it is offered, with these fields changed."""
        path = f"queue/{candidate.pk}/edit/"
        return self.post(path, user, seen=self.access().module.revision, **self.offered(path, user) | changed)

    def offered(self, path, user=None):
        form = self.client(user or self.steward).get(self.url(path)).context["form"]
        return {field.name: field.value() or "" for field in form}

    def settle(self, candidate, verdict, query="", **data):
        given = {"reason": "Asked both teams.", "seen": self.access().module.revision} | data
        return self.post(f"runs/{candidate.run_id}/conflicts/{candidate.number}/{query}", verdict=verdict, **given)

    def change(self, title, kind, /, fact=None, user=None, **changed):
        """Proposes a change on a card's page. Returns the page that follows."""
        query = {"id": self.card(title).id, "change": kind, "fact": fact.pk if fact else ""}
        path = f"card/change/?{urlencode(query)}"
        return self.post(path, user, **self.offered(path, user) | {"reason": "Checked with the team."} | changed)

    def make(self, title, kind, /, fact=None, **changed):
        """Proposes a change and promotes it. Returns its entry."""
        said = self.change(title, kind, fact, **changed)
        assert "waits in the queue" in said, said
        return self.decide(self.module.runs.latest("pk"), 1)

    def revert(self, entry, reason="That was a mistake."):
        return self.post(f"audit/{entry.revision}/revert/", reason=reason)

    def erase(self, source):
        with controller.redacting(source=source, user=self.steward, channel=Channel.WEB):
            erasure.erase(self.access(self.steward), source)

    def card(self, title):
        (card,) = [card for card in self.access().snapshot().cards() if card.title == title]
        return card

    def card_page(self, title, user=None):
        return self.page(f"card/?{urlencode({'id': self.card(title).id})}", user)

    def item(self, candidate, user=None):
        """The text of its pane in the queue."""
        return " ".join(self.tree(f"queue/?at={candidate.pk}", user).find_class("item")[0].text_content().split())

    def tree(self, path, user=None):
        return lxml.html.fromstring(self.client(user or self.steward).get(self.url(path), follow=True).content)

    def pending(self):
        return [candidate.statement for candidate in queue.listed(self.access())]

    def promote(self, user=None):
        return self.post("queue/promote/", user)

    def url(self, path=""):
        return f"/m/{self.module.slug}/{path}"


def text_of(reply):
    return " ".join(html.unescape(strip_tags(reply.content.decode())).split())


def everything_stored():
    """Every value in every table, as one text."""
    from django.db import connection

    with connection.cursor() as cursor:
        rows = []
        for table in connection.introspection.table_names():
            cursor.execute(f"SELECT * FROM {connection.ops.quote_name(table)}")
            rows += cursor.fetchall()
    return "\n".join(" ".join(map(str, row)) for row in rows)
