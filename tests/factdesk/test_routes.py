"""Every route, tried by everyone. A new route fails here until it is in the table."""

import pytest
from django.db import transaction
from django.test import Client
from django.urls import get_resolver, reverse

from extraction.sources import originals
from extraction.tables.saved import UploadedTable
from ontology.access.members import invite
from ontology.models import Fact, Role, User
from ontology.sensitivity import Sensitivity
from review.models import Question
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
    "discard": ({"post": Role.REVIEWER}, True),
    "run-again": ({"post": Role.CONTRIBUTOR}, True),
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
    "revert": ({"post": Role.STEWARD}, False),
    "strike": ({"post": MODULE_ADMIN}, False),
    "verify": ({"get": Role.STEWARD, "post": Role.STEWARD}, False),
    "remove-person": ({"get": MODULE_ADMIN, "post": MODULE_ADMIN}, False),
    "queue": ({"get": Role.CONTRIBUTOR}, False),
    "mark": ({"post": Role.REVIEWER}, True),
    "edit": ({"get": Role.REVIEWER, "post": Role.REVIEWER}, True),
    "undo": ({"post": Role.REVIEWER}, False),
    "promote": ({"post": Role.REVIEWER}, False),
    "answer": ({"post": Role.CONTRIBUTOR}, True),
    "propose": ({"get": Role.CONTRIBUTOR, "post": Role.CONTRIBUTOR}, True),
    "change": ({"get": Role.CONTRIBUTOR, "post": Role.CONTRIBUTOR}, False),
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
    # Only for the person who decided, which tests/review/jobs/test_promotions.py covers.
    "promotion": ({}, False),
    "ask": ({"get": Role.VIEWER}, False),
    "tokens": ({"get": Role.VIEWER, "post": Role.VIEWER}, False),
    "members": ({"get": Role.STEWARD, "post": Role.STEWARD}, False),
    "users": ({"get": ADMIN, "post": ADMIN}, False),
    "join": ({"get": ANYONE}, False),
    "reset": ({"get": ANYONE}, False),
}


def parameters():
    return {name: entry[0][0][1] for name, entry in get_resolver().reverse_dict.items() if isinstance(name, str)}


def test_every_route_is_in_the_table():
    assert parameters().keys() == ROUTES.keys()


@pytest.mark.parametrize("name", [name for name, (methods, _) in ROUTES.items() if methods])
def test_a_route_admits_exactly_who_it_should(desk, name):
    desk.accept_cards(LEAD_QUALITY)
    run = desk.say("Lead quality is tracked in the CRM.", level=Sensitivity.CONFIDENTIAL)
    pk = run.pk if name in ("run", "cancel", "retry", "conflict", "export-run", "bring-back-leads") else run.source_id
    if name == "batch":
        pk = desk.bring("m-quality HAS target: 80%", level=Sensitivity.CONFIDENTIAL).pk
    candidate = run.candidates.get()
    if name in ("columns", "mapping", "mapping-file", "forget-mapping", "to-open-module"):
        level = Sensitivity.CONFIDENTIAL if ROUTES[name][1] else Sensitivity.INTERNAL
        source = desk.extract("id,stage\n1,Won\n2,Lost\n", level=level).source
        (table,) = UploadedTable.all_in(desk.access(), source)
        table.save(table.suggested())
        pk = desk.module.mappings.get().pk if name in ("mapping-file", "forget-mapping") else source.pk
    question = Question.objects.create(candidate=candidate, asker=desk.steward, text="Since when?")
    lead = run.leads.create(segment=0, start=0, end=12, predicate="owner")
    pk = {"mark": candidate.pk, "edit": candidate.pk, "answer": question.pk, "dismiss-lead": lead.pk}.get(name, pk)
    token = invite(desk.access(desk.steward), Role.VIEWER, Sensitivity.INTERNAL)
    known = {"slug": "sales", "pk": pk, "number": 1, "place": 0, "revision": 1, "token": token, "uidb64": "MQ"}
    given = {"id": "m-quality", "level": 3, "reason": "A test.", "fact": Fact.objects.filter(predicate="title")[0].pk}
    given |= {"format": "yaml", "ceiling": 2} if name == "export-run" else {}
    url = reverse(name, kwargs={key: known[key] for key in parameters()[name]})
    url += "?id=m-quality"
    members = {role: desk.member(role, Sensitivity.CONFIDENTIAL, f"cleared-{role.value}") for role in Role}
    admin, neighbour = User.objects.create(username="root", is_superuser=True), Desk("other").steward
    uncleared = desk.member(Role.STEWARD, Sensitivity.INTERNAL, "uncleared")
    methods, is_secret = ROUTES[name]

    def outcome(user, method, address=url):
        with transaction.atomic():
            reply = getattr(desk.client(user) if user else Client(), method)(address, given)
            transaction.set_rollback(True)
        originals.keep(run.source, "call.vtt", [b"Text."])
        if reply.status_code == 302 and reply.url.startswith("/sign-in/?next="):
            return "sign in"
        return "ok" if reply.status_code in (200, 302) else reply.status_code

    for method, least in methods.items():
        in_module, for_admins = isinstance(least, Role) or least == MODULE_ADMIN, least in (ADMIN, MODULE_ADMIN)
        assert outcome(None, method) == ("ok" if least == ANYONE else "sign in") or name == "sign-out"
        assert outcome(admin, method) == "ok"
        assert outcome(neighbour, method) == (404 if in_module else 403 if least == ADMIN else "ok")
        for role, user in members.items():
            assert outcome(user, method) == (403 if for_admins or (in_module and role < least) else "ok")
        if is_secret:
            assert outcome(uncleared, method) == 404
            assert outcome(neighbour, method, url.replace("/sales/", "/other/")) == 404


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
