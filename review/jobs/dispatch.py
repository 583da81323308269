"""Does at once what is small, and makes a job of what is large."""

import json
from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from django.db import transaction
from django.db.models import QuerySet, Sum

from extraction.models import Candidate, ProposedClaim, StoredSegment, Upload
from extraction.privacy.wanted import Wanted
from extraction.sources import originals
from ontology import jobs
from ontology.access import Access
from ontology.claims import Json
from ontology.ledger.verification import Checkpoint
from ontology.models import Channel, Decision, Entry, Evidence, Fact, Module, Role
from ontology.sensitivity import Sensitivity
from review import controller, exports
from review.audit import tallies, verification
from review.changes import revert_previews, reverts
from review.decisions.marks import Mark, check_marks
from review.models import ReviewJob
from review.removal import remover, report, search

# In rows of claims, facts or segments. Only a job counts its entry beforehand, so the two limits are one.
LARGE = tallies.KEPT_FROM
# In bytes.
MUCH_TO_READ = 300_000


def promote(access: Access, marks: Sequence[Mark]) -> Entry | ReviewJob | None:
    if not _is_large(ProposedClaim.objects.filter(candidate__in=[mark.candidate_id for mark in marks])):
        return controller.decide(module=access.module, user=access.member, marks=marks, channel=Channel.WEB)
    access.require(Role.REVIEWER, "decide")
    check_marks(marks)
    return _queue(access, ReviewJob.Kind.PROMOTE, {"marks": [mark.to_json() for mark in marks]})


def revert(access: Access, entry: Entry, reason: str, shown: str = "") -> Entry | Candidate | ReviewJob:
    reverts.check(access, reason)
    if is_large(access, entry):
        revert_previews.refuse_if_reverted(access, entry)
        return _queue(access, ReviewJob.Kind.REVERT, {"revision": entry.revision, "reason": reason})
    # A refusal must leave no proposal behind.
    with transaction.atomic():
        return reverts.conclude(access, reverts.propose(access, entry, reason, shown), reason)


def is_large(access: Access, entry: Entry, than: int | None = None) -> bool:
    decisions = Decision.objects.filter(module=access.module, revision=entry.revision)
    retired = Fact.objects.filter(module=access.module, retired=entry.revision)
    return any(_is_large(rows, than) for rows in (Evidence.objects.filter(decision__in=decisions), retired))


def search_for(access: Access, wanted: Wanted) -> report.Report | ReviewJob:
    search.require_admin(access)
    if not _is_slow_to_search(access):
        return report.of(access, wanted)
    # The name waits in a private file, since the database must never hold it.
    return _queue(access, ReviewJob.Kind.SEARCH, {"spellings": originals.set_aside(wanted.spellings)})


def remove(access: Access, wanted: Wanted, ticks: remover.Ticks) -> remover.Removed | ReviewJob:
    search.require_admin(access)
    if not _is_slow_to_search(access):
        return remover.remove(access, wanted, ticks)
    ticked = json.loads(json.dumps(asdict(ticks), default=sorted))
    return _queue(access, ReviewJob.Kind.REMOVE, {"ticks": ticked, "spellings": originals.set_aside(wanted.spellings)})


def verify(access: Access, saved: Checkpoint | None) -> verification.Verified | ReviewJob:
    if not _is_a_large_module(access):
        return verification.on_record(access, saved)
    verification.check(access, saved)
    return _queue(access, ReviewJob.Kind.VERIFY, {"checkpoint": saved and asdict(saved)})


def export(access: Access, name: str, ceiling: Sensitivity, revision: int) -> exports.Export | ReviewJob:
    # A fact takes several times as long to export as to verify.
    if not _is_large(access.snapshot(revision).facts(), LARGE // 4):
        return exports.of_module(access, name, ceiling, revision)
    return _queue(access, ReviewJob.Kind.EXPORT, {"format": name, "ceiling": int(ceiling), "revision": revision})


def under_way(module: Module) -> QuerySet[ReviewJob]:
    return ReviewJob.objects.filter(module=module, state__in=ReviewJob.ACTIVE)


def _is_slow_to_search(access: Access) -> bool:
    """Each original file is read again."""
    kept = Upload.objects.filter(source__module=access.module).exclude(stored=None)
    return kept.aggregate(bytes=Sum("size", default=0))["bytes"] > MUCH_TO_READ or _is_a_large_module(access)


def _is_a_large_module(access: Access) -> bool:
    segments = StoredSegment.objects.filter(source__module=access.module)
    return _is_large(segments) or _is_large(access.snapshot().history())


def _is_large(rows: QuerySet[Any], than: int | None = None) -> bool:
    return rows.order_by()[than or LARGE :].exists()


def _queue(access: Access, kind: ReviewJob.Kind, arguments: Json) -> ReviewJob:
    """What is sent twice makes one job. A second removal finds nothing left."""
    asked = {"user": access.member, "kind": kind, "arguments": arguments}
    job = under_way(access.module).filter(**asked).first()
    job = job or ReviewJob.objects.create(module=access.module, due=jobs.resend_time(), **asked)
    jobs.send(job)
    return job
