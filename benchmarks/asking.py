"""Scores plain questions: python -m benchmarks.asking [-v] FOLDER...

A folder has `cards.json` and `questions.txt`. A line is `question | subject predicate, …`, or `question | -` where
the cards hold no answer. An answer is right if it has those facts and no others.
"""

import json
import os
import sys
import tempfile
from pathlib import Path

import django


def score(folder: Path, number: int) -> None:
    from extraction.imports import importer
    from ontology.access import operator
    from ontology.access.modules import create_module
    from ontology.models import Channel, Module, User, Verdict
    from review import controller
    from review.asking import answers
    from review.decisions.marks import Mark
    from tests.desk import card_files

    module, user = create_module(slug=f"asked-{number}"), User.objects.create(username=number, is_superuser=True)
    run = importer.propose(operator(module), "cards", card_files(json.loads((folder / "cards.json").read_text())))
    marks = [Mark(candidate.pk, Verdict.ACCEPT) for candidate in run.candidates.all()]
    controller.decide(module=module, user=user, marks=marks, channel=Channel.COMMAND)
    snapshot, right, misleading = operator(Module.latest(module.pk)).snapshot(), 0, 0
    cases = [line.split(" | ") for line in (folder / "questions.txt").read_text().splitlines()]
    for question, expected in cases:
        found, wanted = answers.answer(snapshot, question), set(expected.split(", ")) - {"-"}
        given = {f"{fact.claim.subject.id} {fact.claim.predicate}" for fact in found.facts}
        right, misleading = right + (given == wanted), misleading + bool(given and not given & wanted)
        if given != wanted and "-v" in sys.argv:
            print(f"  {question} | {expected} -> {sorted(given)} {found.read_as} {found.note}")
    print(f"{folder.name}: {right} of {len(cases)} right, {misleading} answered wrongly")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ |= {"FACTDESK_HOME": home, "DJANGO_SETTINGS_MODULE": "factdesk.settings", "DATABASE_URL": ""}
        django.setup()
        from factdesk.installation import database

        database.prepare()
        for at, name in enumerate(name for name in sys.argv[1:] if name != "-v"):
            score(Path(name), at)
