"""The demo module. Its cards come in through the same gate as any import, and its files through a real worker."""

import datetime
import io
import itertools
from pathlib import Path

from django.db import transaction
from django.utils import timezone

from extraction.imports import bundles, importer
from extraction.sources import uploads
from ontology.access import Access
from ontology.access.modules import create_module
from ontology.models import Channel, Module, Role, User, Verdict
from ontology.sensitivity import Sensitivity
from review import controller
from review.decisions.marks import Mark

FOLDER = Path(__file__).parent
# Each sample, and how many days ago it was said.
SAMPLES = {"deals-export.csv": 6, "workshop-handover.txt": 3, "operations-weekly.vtt": 1}


@transaction.atomic
def set_up(admin: User) -> Module:
    if module := Module.objects.filter(is_demo=True).first():
        return module
    slugs = itertools.chain(["demo"], (f"demo-{number}" for number in itertools.count(2)))
    slug = next(each for each in slugs if not Module.objects.filter(slug=each).exists())
    module = create_module(slug=slug, name="Demo: Larkspur Cycles")
    module.is_demo = True
    module.save(update_fields=["is_demo"])
    access = Access(module, admin, Role.STEWARD, Sensitivity.RESTRICTED)
    run = importer.propose(access, "Starting cards", bundles.files_in(FOLDER / "cards"))
    marks = [Mark(each.pk, Verdict.ACCEPT) for each in run.candidates.all()]
    controller.decide(module=module, user=admin, marks=marks, channel=Channel.DEMO)
    for name, days in SAMPLES.items():
        details = uploads.Details(date=timezone.localdate() - datetime.timedelta(days))
        uploads.receive(access, name, io.BytesIO((FOLDER / "samples" / name).read_bytes()), details)
    return module
