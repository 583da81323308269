"""A different word goes in wherever text can. After hiding, raising, erasing or removing, nobody may find it."""

import logging

import pytest
from django.apps import apps
from django.conf import settings
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import models
from django.test import Client

from extraction import pipeline
from extraction.extractors.interface import StandIn
from extraction.models import Run
from extraction.sources import originals, papers, speakers
from extraction.tables.saved import UploadedTable
from extraction.tables.spec import Spec
from ontology.access import tokens
from ontology.models import Role, Source, User
from ontology.sensitivity import Sensitivity
from review.audit.verification import verify_all
from tests import crawl
from tests.desk import everything_stored
from tests.review.removal.test_removal import remove

# What was accepted outlasts its source. Only a removal, which strikes it, takes it out.
ACCEPTED = {"vexaccepted", "vexverdict", "vexcitation", "vexcomment", "vexedited"}
MAIL = "From: a@example.com\nTo: b@example.com\nSubject: Plans\nDate: Mon, 2 Mar 2026 09:00:00 +0000\n\n"


class World:
    def __init__(self, desk):
        self.desk, self.admin = desk, User.objects.create(username="root", is_superuser=True)
        # Each word, and the source that it belongs to.
        self.words = {}
        for plant in (self._call, self._pages, self._table, self._imports, self._api, self._by_hand):
            plant()
        self.work_off()

    def work_off(self):
        while run := Run.objects.filter(state="queued").first():
            pipeline.process(run.pk)

    def _belong(self, run, words):
        self.words |= dict.fromkeys(words.split(), run.source_id)

    def _call(self):
        desk = self.desk
        run = desk.say(
            "The vexaccepted audit (process) is owned by Legal.",
            "The vexpending review (process) is owned by Legal.",
            "We own Hiring (process).",
            "Billing (process) is owned by Legal.",
            "Then we talked of vexspoken things.",
            name="vexfile call.vtt",
        )
        run = speakers.assign(desk.access(desk.steward), run.source, {"[PERSON_1]": StandIn("vexrole desk")})
        run = pipeline.finished(run)

        def about(word):
            return run.candidates.get(statement__icontains=word)

        desk.edit(about("billing"), name1="vexedited unit", meaning1="other")
        desk.mark(about("billing"))
        desk.promote()
        desk.decide(run, about("vexaccepted").number, reason="A vexverdict reason.")
        desk.edit(about("hiring"), self.admin, name0="vexdraft hiring", meaning0="other")
        desk.mark(about("vexpending"), "ask", question="Is vexasked so?")
        desk.post(f"questions/{about('vexpending').questions.get().pk}/", answer="It is vexanswered.")
        self._belong(run, "vexaccepted vexpending vexspoken vexfile vexrole vexedited vexverdict vexdraft")
        self._belong(run, "vexasked vexanswered")

    def _pages(self):
        desk = self.desk
        run = desk.extract("# The vexheading\n\nIt is a vexprose page.\n", name="page.md")
        self._belong(run, "vexheading vexprose")
        chat = "02/03/2026, 09:00 - Ada Okoro: a vexchat line\n23/03/2026, 09:01 - Ada Okoro: yes\n"
        self._belong(desk.extract(chat, name="chat.txt"), "vexchat")
        self._belong(desk.extract(f"{MAIL}It is a vexmail note.\n", name="note.eml"), "vexmail")

    def _table(self):
        desk = self.desk
        run = desk.extract("id,Note,Stage\nt1,a vexcell note,vexstage\nt2,plain,Won\n", name="vextable.csv")
        (table,) = UploadedTable.all_in(desk.access(desk.steward), run.source)
        mapping = Spec("tools", "?id IS tool\n?id HAS definition: ?Note", "id")
        table.save(mapping)
        pipeline.finished(table.run(mapping))
        self._belong(run, "vexcell vexstage vextable")

    def _imports(self):
        desk = self.desk
        run = desk.bring({"model.cave": "churn IS metric\nchurn HAS target: 3% @src:vexcitation.md ; a vexcomment"})
        desk.decide(run)
        self._belong(run, "vexcitation vexcomment")
        run = desk.bring({"vexpath/more.cave": 'wiki IS tool\nwiki HAS definition: "a veximport site"'})
        self._belong(run, "vexpath veximport")

    def _api(self):
        desk = self.desk
        secret = tokens.create(desk.access(desk.steward), name="agent", proposes=True, clearance=Sensitivity.INTERNAL)
        client = Client(headers={"Authorization": f"Bearer {secret}"})
        file = SimpleUploadedFile("note.txt", b"In vexsent times, Finance uses the vexclaimed sheet.")
        added = client.post("/api/v1/sources", {"file": file, "extract": False}).json()
        run = pipeline.finished(Run.objects.get(pk=added["run"]))
        claim = {"subject": "Finance", "subject_type": "role", "predicate": "consumes", "object": "vexclaimed sheet"}
        claim |= {"object_type": "tool", "first_segment": 0, "quote": "Finance uses the vexclaimed sheet"}
        reply = client.post(f"/api/v1/sources/{run.source_id}/claims", {"claims": [claim]}, "application/json")
        assert reply.json()["candidates"], reply.json()
        self._belong(run, "vexsent vexclaimed")

    def _by_hand(self):
        desk = self.desk
        desk.change("churn", "add", predicate="definition", object="a vextyped rate", reason="For a vexreason.")
        self._belong(Run.objects.latest("pk"), "vextyped vexreason")

    def found_in(self, text):
        return {word for word in self.words if word in text.lower()}

    def seen_by(self, *users):
        """Each word that any of them finds, with the first place."""
        seen = {}
        for user in users:
            for place, answer in crawl.Crawl(self.desk, user, "vex").everything().items():
                # What the asker gave may come back.
                for word in self.found_in(answer) - self.found_in(place):
                    seen.setdefault(word, f"{user}: {place}")
        return seen

    def seen_by_anyone(self):
        desk = self.desk
        return self.seen_by(desk.viewer, desk.contributor, desk.reviewer, desk.steward, self.admin)

    def in_the_home_folder(self):
        files = (path for path in settings.HOME.rglob("*") if path.is_file() and "sqlite3" not in path.name)
        return self.found_in(" ".join(f"{path.name} {path.read_bytes()}" for path in files))

    def act(self, source, action, **form):
        said = self.desk.post(f"sources/{source}/{action}/", self.admin, **form)
        self.work_off()
        return said


@pytest.fixture
def world(committing_desk, dictated, caplog, settings, tmp_path):
    settings.HOME = tmp_path
    caplog.set_level(logging.INFO)
    world = World(committing_desk)
    yield world
    assert world.found_in(" ".join(record.getMessage() for record in caplog.get_records("setup"))) == set()
    assert world.found_in(" ".join(_without_queries(caplog.get_records("call")))) == set()
    assert verify_all()[1] == []


def _without_queries(records):
    return (record.getMessage().partition("?")[0] for record in records)


def test_the_crawl_knows_every_route():
    assert crawl.parameters().keys() == crawl.known_routes()


def test_the_crawl_finds_every_word_while_nothing_is_hidden(world):
    assert world.seen_by(world.admin).keys() == world.words.keys()
    assert world.found_in(everything_stored()) == world.words.keys()
    assert "vexspoken" in world.in_the_home_folder()


def test_nobody_below_a_raised_source_finds_a_word_of_it(world):
    for source in sorted(set(world.words.values())):
        world.act(source, "raise", level=Sensitivity.RESTRICTED.value)
    members = [world.desk.member(role, Sensitivity.CONFIDENTIAL, f"cleared-{role.value}") for role in Role]
    assert world.seen_by(*members) == {}


def test_a_hidden_word_is_found_only_where_it_was_accepted(world):
    for word, source in world.words.items():
        # An edit that held an earlier word has gone whole.
        if word not in ACCEPTED and word in world.found_in(everything_stored()):
            assert "Hidden" in world.act(source, "correct", words=word, hide="words"), word
    assert {word: place for word, place in world.seen_by_anyone().items() if word not in ACCEPTED} == {}
    assert world.found_in(everything_stored()) <= ACCEPTED


def test_an_erased_source_leaves_only_what_was_accepted(world):
    for source in sorted(set(world.words.values())):
        world.act(source, "erase")
    assert {word: place for word, place in world.seen_by_anyone().items() if word not in ACCEPTED} == {}
    assert world.found_in(everything_stored()) == ACCEPTED
    assert world.in_the_home_folder() == set()


def test_a_removal_leaves_nothing(world):
    words = sorted(world.words)
    for some in (words[:15], words[15:]):
        assert "The person is removed" in remove(world.desk, world.admin, "\n".join(some))
    assert world.seen_by_anyone() == {}
    assert world.found_in(everything_stored()) == set()
    assert world.in_the_home_folder() == set()
    assert not any(map(originals.exists, Source.objects.filter(pk__in=world.words.values())))


# The fields of text that are no working papers, and what becomes of them instead.
NOT_PAPERS = {
    "hidden in place, and erased with the source": "StoredSegment.* Upload.name",
    "withdrawn with their candidate": "ProposedClaim.*",
    "permanent until struck": "Fact.* Card.key Decision.reason",
    "a member's own, or the module's settings": "User.* Module.* Entry.person ModelServer.* Secret.* Run.sent_to"
    " Feed.* Outlet.label",
    "initials go with the speaker": "Speaker.initials KnownPerson.initials",
    "digests, salts and keys": "*.digest *.salt *.key *.hash *.previous *.basis *.proposed_basis *.slot *.layout"
    " Entry.vocabulary Sync.series Record.claims FailedSignIn.name",
    "numbers, places and the product's own words": "Lead.* Upload.options Upload.format Upload.kind Upload.tables"
    " Speaker.token Candidate.contradicts Candidate.rivals Candidate.counts Run.extractor Run.dropped *.waiting"
    " Collection.left_out ColumnChoice.kind Sync.batches ReviewJob.stage ReviewJob.outcome Upload.echoes"
    " Arrival.stamp Delivery.* Tally.figures",
}


def test_every_field_of_text_is_a_working_paper_or_is_listed():
    listed = {name for names in NOT_PAPERS.values() for name in names.split()}
    unlisted = []
    for model in apps.get_models():
        papers_fields = getattr(papers.PLACES.get(model._meta.label), "fields", ())
        for field in model._meta.fields if model._meta.app_label in ("ontology", "extraction", "review") else ():
            is_text = isinstance(field, models.CharField | models.TextField | models.JSONField) and not field.choices
            names = {f"{model.__name__}.{field.name}", f"{model.__name__}.*", f"*.{field.name}"}
            if is_text and field.name not in papers_fields and listed.isdisjoint(names):
                unlisted.append(f"{model.__name__}.{field.name}")
    assert unlisted == []
