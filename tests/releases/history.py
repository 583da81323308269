"""Gives an installation the module `kiln`, in which each kind of work has been done. make.py runs this."""

import os

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "factdesk.settings"
django.setup()

from django.test.utils import setup_test_environment

from extraction import pipeline
from extraction.extractors import local
from extraction.models import Run
from ontology.models import Decision, User
from ontology.sensitivity import Sensitivity
from review.team import rounds
from tests import dictation
from tests.desk import LEAD_QUALITY, Desk

PAGE = "# Firing\n\nFiring (process) is owned by {}.\n\nFiring happens every week.\n\n{}"


def decide(desk):
    desk.accept_cards(LEAD_QUALITY)
    run = desk.say(
        "The target for Lead quality is 80%.", "Billing (process) is owned by Legal.", "Legal uses Ledgerly (tool)."
    )
    desk.edit(run.candidates.get(statement__contains="target"), value0="85%", reason="The slide said 85.")
    desk.promote()
    desk.decide(run)
    desk.replace(desk.say("Billing is owned by Finance."))
    desk.decide(desk.say("Hiring (process) is owned by Legal."), 1, "reject", reason="Not so.")
    desk.decide(desk.say("Finance uses Ledgerlee (tool).", level=Sensitivity.CONFIDENTIAL))
    return run


def change(desk, run):
    desk.make("Lead quality", "rename", title="Lead score")
    desk.decide(desk.say("Accounts (role) uses Spreadsheet."))
    desk.make("Accounts", "merge", into="Finance")
    desk.revert(desk.decide(desk.say("Glazing (process) is owned by Legal.")))
    page = desk.extract(PAGE.format("Studio", "Studio uses Kilnwatch (tool)."), name="firing.md")
    desk.decide(page)
    version = desk.extract(PAGE.format("Workshop", ""), name="firing.md", version_of=page.source)
    desk.replace(version, version.candidates.get(status="conflict").number)
    desk.post("vocabulary/", add="type", **{"type-name": "Vendor", "type-about": "A firm that we buy from."})
    desk.post(f"sources/{run.source_id}/raise/", level=2)


def forget(desk):
    admin = User.objects.get(username="ada")
    hidden = desk.say("Packing (process) is owned by Legal.", "The osprey plan starts soon.")
    desk.decide(hidden)
    desk.post(f"sources/{hidden.source_id}/correct/", words="osprey", hide="words")
    erased = desk.say("Shipping (process) is owned by Finance.")
    desk.decide(erased)
    desk.erase(erased.source)
    desk.post("audit/strike/", admin, decision=Decision.objects.get(reason="Not so.").pk)


def leave_unfinished(desk):
    for run in Run.objects.filter(state=Run.State.QUEUED):
        pipeline.process(run.pk)
    run = desk.say("The target for Scrap rate (metric) is 2%.", "Drying (process) is owned by Workshop.")
    desk.edit(run.candidates.get(statement__contains="target"), desk.reviewer, value0="3%")
    desk.post("assign/", run=run.pk, to=desk.reviewer.pk)
    fact = desk.access(desk.viewer).snapshot().facts().filter(predicate="cadence").get()
    desk.post(f"facts/{fact.pk}/wrong/", desk.viewer, reason="It is daily now.")
    desk.post("card/holders/", id=desk.card("Workshop").id, name="Perpetua Oyelaran")
    rounds.make()


# The test client then keeps each page's context, from which forms are filled in.
setup_test_environment()
local.extract = dictation.extract
kiln = Desk("kiln")
change(kiln, decide(kiln))
forget(kiln)
leave_unfinished(kiln)
