"""Fills the module `bench` with this many facts, and a tenth as many pending candidates."""

import os
import sys

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "factdesk.settings"
django.setup()

from django.db import transaction

from benchmarks.speed.timing import title
from extraction.candidates import storing
from extraction.candidates.proposals import Cited, Proposal
from extraction.imports import importer
from extraction.models import Run, StoredSegment, Upload
from extraction.segments import Segment
from extraction.sources import uploads
from ontology.access import Access, access_of
from ontology.claims import Claim, Pointer, Ref, Value
from ontology.models import Channel, Module, User, Verdict
from review import controller
from review.decisions.marks import Mark

FACTS_OF_A_CARD, CARDS_OF_A_REVISION, CANDIDATES_OF_A_RUN = 5, 100, 50


def accept(access: Access, first: int) -> None:
    lines = [
        f'p-{n} IS process\n  HAS title: "{title(n)}"\n'
        f"  OWNER r-{n // 20}\n  CONSUMES t-{n // 40}\n  HAS cadence: weekly"
        for n in range(first, first + CARDS_OF_A_REVISION)
    ]
    run = importer.propose(access, "model", {"model.cave": "\n".join(lines).encode()})
    marks = [Mark(each.pk, Verdict.ACCEPT) for each in run.candidates.all()]
    controller.decide(module=access.module, user=access.member, marks=marks, channel=Channel.COMMAND)


@transaction.atomic
def propose(access: Access, first: int) -> None:
    source = uploads.new_source(access, f"{first:064}", uploads.Details())
    source.save()
    Upload.objects.create(source=source, name=f"Call {first}", size=1, format="vtt", kind="transcript")
    numbers = range(first, first + CANDIDATES_OF_A_RUN)
    said = [Segment(f"The target for {title(n)} is {n} days.", f"L{n}", kind="speech") for n in numbers]
    StoredSegment.write(source, enumerate(said))
    run = Run.objects.create(module=access.module, source=source, extractor="local", state=Run.State.DONE)
    claims = (Claim(Ref(title(n), "process", f"p-{n}"), "target", Value(f"{n} days", "number")) for n in numbers)
    cited = (Cited(claim, (Pointer(at, 0, at, len(said[at].text)),)) for at, claim in enumerate(claims))
    storing.store(run, [Proposal([each], 0.95, "Stated outright.") for each in cited], access.snapshot())


def fill(facts: int) -> None:
    access = access_of(User.objects.get(), Module.objects.get())
    for first in range(0, facts // FACTS_OF_A_CARD, CARDS_OF_A_REVISION):
        accept(access, first)
    for first in range(0, facts // 10, CANDIDATES_OF_A_RUN):
        propose(access, first)


fill(int(sys.argv[1]))
