"""Every route, tried by everyone. A new route fails here until it is in the table."""

from django.contrib.auth.tokens import default_token_generator
from django.db import connection, transaction
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils.http import urlsafe_base64_encode

from extraction.models import Candidate
from extraction.sources import originals
from extraction.tables.saved import UploadedTable
from factdesk.api import rest
from ontology.access import tokens
from ontology.access.members import invite
from ontology.models import Fact, Role, User
from ontology.sensitivity import Sensitivity
from review.models import Draft, Question, ReviewJob
from tests.crawl import parameters
from tests.desk import LEAD_QUALITY, Desk

ANYONE, SIGNED_IN, ADMIN, MODULE_ADMIN = "anyone", "signed in", "admin", "admin, within a module"
# The least role for each method, and whether the route is about the confidential source.
ROUTES = {
    "home": ({"get": SIGNED_IN}, False),
    "setup": ({}, False),
    "sign-in": ({"get": ANYONE, "post": ANYONE}, False),
    "sign-out": ({"post": SIGNED_IN}, False),
    "password": ({"get": SIGNED_IN, "post": SIGNED_IN}, False),
    "new-module": ({"get": ADMIN, "post": ADMIN}, False),
    "demo": ({"post": ADMIN}, False),
    "module": ({"get": Role.VIEWER}, False),
    "settings": ({"get": Role.STEWARD, "post": Role.STEWARD}, False),
    "sources": ({"get": Role.CONTRIBUTOR, "post": Role.CONTRIBUTOR}, False),
    "source": ({"get": Role.CONTRIBUTOR}, True),
    "collection": ({"get": Role.CONTRIBUTOR, "post": Role.CONTRIBUTOR}, True),
    "discard": ({"post": Role.REVIEWER}, True),
    "run-again": ({"post": Role.CONTRIBUTOR}, True),
    "sending": ({"get": Role.CONTRIBUTOR, "post": Role.REVIEWER}, True),
    "read-again": ({"post": Role.REVIEWER}, True),
    "speakers": ({"get": Role.STEWARD, "post": Role.STEWARD}, True),
    "correct": ({"post": Role.STEWARD}, True),
    "download": ({"post": Role.STEWARD}, True),
    "erase": ({"post": Role.STEWARD}, True),
    "speaks-for": ({"post": Role.REVIEWER}, True),
    "dismiss-lead": ({"post": Role.REVIEWER}, True),
    "bring-back-leads": ({"post": Role.REVIEWER}, True),
    "people": ({"get": Role.STEWARD, "post": Role.STEWARD}, False),
    "raise": ({"post": Role.REVIEWER}, True),
    "cancel": ({"post": Role.REVIEWER}, True),
    "retry": ({"post": Role.REVIEWER}, True),
    "run": ({"get": Role.CONTRIBUTOR, "post": Role.REVIEWER}, True),
    "conflict": ({"get": Role.CONTRIBUTOR, "post": Role.STEWARD}, True),
    "cards": ({"get": Role.VIEWER}, False),
    "card": ({"get": Role.VIEWER}, False),
    "audit": ({"get": Role.VIEWER}, False),
    "entry": ({"get": Role.VIEWER}, False),
    "checkpoint": ({"get": Role.VIEWER}, False),
    "compare": ({"get": Role.VIEWER}, False),
    "revert": ({"get": Role.STEWARD, "post": Role.STEWARD}, False),
    "strike": ({"post": MODULE_ADMIN}, False),
    "verify": ({"get": Role.STEWARD, "post": Role.STEWARD}, False),
    "remove-person": ({"get": MODULE_ADMIN, "post": MODULE_ADMIN}, False),
    "queue": ({"get": Role.CONTRIBUTOR}, False),
    "mark": ({"post": Role.REVIEWER}, True),
    "edit": ({"get": Role.REVIEWER, "post": Role.REVIEWER}, True),
    "dismiss-news": ({"post": Role.REVIEWER}, False),
    "undo": ({"post": Role.REVIEWER}, False),
    "promote": ({"get": Role.REVIEWER, "post": Role.REVIEWER}, False),
    "reason": ({"post": Role.REVIEWER}, True),
    "drop-edit": ({"post": Role.REVIEWER}, True),
    "answer": ({"post": Role.CONTRIBUTOR}, True),
    "propose": ({"get": Role.CONTRIBUTOR, "post": Role.CONTRIBUTOR}, True),
    "change": ({"get": Role.CONTRIBUTOR, "post": Role.CONTRIBUTOR}, False),
    "new-cards": ({"get": Role.CONTRIBUTOR, "post": Role.CONTRIBUTOR}, False),
    "duplicates": ({"post": Role.CONTRIBUTOR}, False),
    "holders": ({"post": Role.STEWARD}, False),
    "vocabulary": ({"get": Role.STEWARD, "post": Role.STEWARD}, False),
    "open-items": ({"get": Role.VIEWER, "post": Role.CONTRIBUTOR}, False),
    # A viewer gets it once something from it is accepted, which tests/review/cards/test_giving_back.py covers.
    "meeting": ({}, True),
    "report": ({"get": Role.VIEWER, "post": Role.VIEWER}, False),
    "map": ({"get": Role.VIEWER}, False),
    "health": ({"get": Role.VIEWER}, False),
    "exchange": ({"get": Role.VIEWER, "post": Role.VIEWER}, False),
    "import": ({"post": Role.CONTRIBUTOR}, False),
    "export-run": ({"post": Role.CONTRIBUTOR}, True),
    "batch": ({"get": Role.CONTRIBUTOR}, True),
    "columns": ({"get": Role.CONTRIBUTOR, "post": Role.REVIEWER}, True),
    "mapping": ({"get": Role.CONTRIBUTOR, "post": Role.CONTRIBUTOR}, True),
    "mapping-file": ({"get": Role.CONTRIBUTOR}, True),
    "forget-mapping": ({"post": Role.REVIEWER}, True),
    "to-open-module": ({"post": MODULE_ADMIN}, False),
    # Only for the person who decided, which tests/review/jobs/test_jobs.py covers.
    "job": ({}, False),
    "promotion": ({}, False),
    "ask": ({"get": Role.VIEWER}, False),
    "tokens": ({"get": Role.VIEWER, "post": Role.VIEWER}, False),
    "versions": ({"get": Role.CONTRIBUTOR, "post": Role.REVIEWER}, True),
    "feeds": ({"get": Role.STEWARD, "post": Role.STEWARD}, False),
    "vanished": ({"post": Role.STEWARD}, True),
    "outlets": ({"get": MODULE_ADMIN, "post": MODULE_ADMIN}, False),
    "inbox": ({"get": Role.VIEWER, "post": Role.VIEWER}, False),
    "assign": ({"post": Role.REVIEWER}, True),
    "team-steward": ({"post": Role.STEWARD}, False),
    "dispute": ({"get": Role.VIEWER, "post": Role.VIEWER}, False),
    "due": ({"get": Role.REVIEWER, "post": Role.REVIEWER}, False),
    "profile": ({"get": SIGNED_IN, "post": SIGNED_IN}, False),
    "members": ({"get": Role.STEWARD, "post": Role.STEWARD}, False),
    "users": ({"get": ADMIN, "post": ADMIN}, False),
    "language-models": ({"get": ADMIN, "post": ADMIN}, False),
    "join": ({"get": ANYONE}, False),
    "reset": ({"get": ANYONE}, False),
}


def test_every_route_is_in_the_table():
    assert parameters().keys() == ROUTES.keys()


class World:
    """A module with something for every route to be about."""

    def __init__(self, desk):
        desk.accept_cards(LEAD_QUALITY)
        self.desk, secret = desk, Sensitivity.CONFIDENTIAL
        self.run = run = desk.say("Lead quality is tracked in the CRM.", level=secret)
        candidate = run.candidates.get()
        tables = {level: desk.extract(f"id,n{level:d}\n1,Won\n2,Lost\n", level=level).source for level in (1, secret)}
        (table,) = UploadedTable.all_in(desk.access(), tables[secret])
        table.save(table.suggested())
        folder = desk.module.collections.create()
        folder.uploads.add(run.source.upload)
        feed = desk.module.feeds.create(kind="folder", settings={"path": "/"}, sensitivity=1, next_look=run.created)
        self.keys = {
            "vanished": feed.arrivals.create(state="vanished", source=run.source).pk,
            "dispute": Fact.objects.get(predicate="source-of-truth").pk,
            "collection": folder.pk,
            **dict.fromkeys(("run", "cancel", "retry", "conflict", "export-run", "bring-back-leads"), run.pk),
            **dict.fromkeys(("mark", "edit", "reason", "drop-edit"), candidate.pk),
            **dict.fromkeys(("columns", "mapping"), tables[secret].pk),
            **dict.fromkeys(("mapping-file", "forget-mapping"), desk.module.mappings.get().pk),
            "to-open-module": tables[1].pk,
            "batch": desk.bring("m-quality HAS target: 80%", level=secret).pk,
            "answer": Question.objects.create(candidate=candidate, asker=desk.steward, text="Since when?").pk,
            "dismiss-lead": run.leads.create(segment=0, start=0, end=12, predicate="owner").pk,
        }
        self.token = invite(desk.access(desk.steward), Role.VIEWER, Sensitivity.INTERNAL)
        self.admin = User.objects.create(username="root", is_superuser=True)
        self.files = {path: path.read_bytes() for path in originals.folder().iterdir() if self.holds(path, tables)}

    def holds(self, path, tables):
        return path.stem in {source.uid.hex for source in (self.run.source, *tables.values())}

    def url(self, name, **given):
        known = {"slug": "sales", "number": 1, "place": 0, "revision": 1, "token": self.token, "uidb64": "MQ"}
        known |= {"pk": self.keys.get(name, self.run.source_id), **given}
        return reverse(name, kwargs={key: known[key] for key in parameters()[name]}) + "?id=m-quality"

    def form(self, name):
        fact = Fact.objects.filter(predicate="title")[0].pk
        given = {"id": "m-quality", "level": 3, "reason": "A test.", "fact": fact, "run": self.run.pk}
        return given | ({"format": "yaml", "ceiling": 2} if name == "export-run" else {})

    def put_files_back(self):
        for path, data in self.files.items():
            path.write_bytes(data)


def test_every_route_admits_exactly_who_it_should(desk, subtests):
    world, neighbour = World(desk), Desk("other").steward
    members = {role: desk.member(role, Sensitivity.CONFIDENTIAL, f"cleared-{role.value}") for role in Role}
    uncleared = desk.member(Role.STEWARD, Sensitivity.INTERNAL, "uncleared")

    def outcome(user, method, name, **given):
        with transaction.atomic():
            reply = getattr(desk.client(user) if user else Client(), method)(world.url(name, **given), world.form(name))
            transaction.set_rollback(True)
        world.put_files_back()
        if reply.status_code == 302 and reply.url.startswith("/sign-in/?next="):
            return "sign in"
        return "ok" if reply.status_code in (200, 302) else reply.status_code

    for name, (methods, is_secret) in ROUTES.items():
        for method, least in methods.items():
            in_module, for_admins = isinstance(least, Role) or least == MODULE_ADMIN, least in (ADMIN, MODULE_ADMIN)
            with subtests.test(route=name, method=method):
                assert outcome(None, method, name) == ("ok" if least == ANYONE else "sign in") or name == "sign-out"
                assert outcome(world.admin, method, name) == "ok"
                assert outcome(neighbour, method, name) == (404 if in_module else 403 if least == ADMIN else "ok")
                for role, user in members.items():
                    assert outcome(user, method, name) == (403 if for_admins or (in_module and role < least) else "ok")
                if is_secret:
                    assert outcome(uncleared, method, name) == 404
                    assert outcome(neighbour, method, name, slug="other") == 404


def test_no_get_writes_anything(desk, subtests):
    """In the state that most invites it: diffs that are out of date, a stale mark, a link and a token never used."""
    world = World(desk)
    admin, job = world.admin, ReviewJob.objects.create(module=desk.module, user=world.admin, arguments={})
    Draft.objects.create(user=admin, candidate=world.run.candidates.get(), kind="accept", seen=0)
    Candidate.objects.update(diffed=0)
    reset = {"uidb64": urlsafe_base64_encode(str(desk.viewer.pk).encode())}
    reset["token"] = default_token_generator.make_token(desk.viewer)
    special = {"reset": reset, "job": {"pk": job.pk}, "promotion": {"pk": job.pk}}
    pages = [world.url(name, **special.get(name, {})) for name in ROUTES]
    secret = tokens.create(desk.access(admin), name="agent", proposes=True, clearance=Sensitivity.RESTRICTED)
    signed_in, script = desk.client(admin), Client(headers={"Authorization": f"Bearer {secret}"})
    known = {"run": world.run.pk, "source": world.run.source_id, "revision": 1, "fact": Fact.objects.all()[0].pk}
    paths = [path for path, methods in rest.api.get_openapi_schema()["paths"].items() if "get" in methods]
    addresses = [(signed_in, url) for url in pages]
    for path in paths:
        export_format = "yaml" if "runs" in path else "cave"
        addresses.append(
            (
                script,
                f"{path.format(**known)}?id=m-quality&name=a&format={export_format}&max_sensitivity=restricted&q=?a+OWNER+?b",
            )
        )
    for client, url in addresses:
        with subtests.test(url=url), CaptureQueriesContext(connection) as queries:
            reply = client.get(url, follow=True)
            assert reply.status_code in ((200, 404, 405) if client is signed_in else (200,))
            # PostgreSQL declares a cursor to read many rows.
            statements = [query["sql"].lstrip("(").split()[:3] for query in queries]
            written = [words for words in statements if words[0] not in ("SELECT", "DECLARE")]
            # The audit trail must note every export, and scripts already ask for theirs by GET.
            is_an_export = client is script and "/export?" in url
            assert written == ([["INSERT", "INTO", '"ontology_event"']] if is_an_export else [])


def test_a_form_without_its_token_is_refused(desk):
    client = Client(enforce_csrf_checks=True)
    client.force_login(desk.steward)
    reply = client.post(desk.url("settings/"), {"name": "Renamed"})
    assert (reply.status_code, b"The form has expired" in reply.content) == (403, True)


def test_pages_are_neither_cached_nor_framed_and_run_no_inline_script(desk):
    headers = desk.client(desk.viewer).get(desk.url("cards/")).headers
    assert "no-store" in headers["Cache-Control"]
    assert "default-src 'self'" in headers["Content-Security-Policy"]
    assert "unsafe" not in headers["Content-Security-Policy"]
