"""What a worker does for each kind of job. Each checks the person's authority afresh, and can be done twice."""

import logging
from dataclasses import asdict

from django.db import transaction

from extraction.models import Candidate, Run
from extraction.privacy.wanted import Wanted
from extraction.sources import originals
from ontology import jobs
from ontology.access import Access
from ontology.claims import Json
from ontology.errors import Refusal
from ontology.jobs.leases import Lease
from ontology.ledger.verification import Checkpoint
from ontology.models import Channel, Entry, Source
from ontology.sensitivity import Sensitivity
from ontology.storage import bulk
from review import controller, exports
from review.audit import tallies, verification
from review.changes import by_hand, revert_previews, reverts
from review.decisions import authority
from review.decisions.marks import Mark
from review.exports import prepared
from review.models import Draft, ReviewJob
from review.removal import remover, report, search

logger = logging.getLogger(__name__)


def carry_out(pk: int) -> None:
    jobs.work_if_room(Lease(ReviewJob, pk), _steps)


def sweep() -> None:
    jobs.sweep(ReviewJob)
    for job in ReviewJob.objects.filter(outcome__has_key="proposal").exclude(state__in=ReviewJob.ACTIVE):
        # A revert that failed before anyone could see it.
        for run in Run.objects.filter(pk=job.outcome["proposal"]):
            reverts.clear(run)
            Source.objects.filter(pk=run.source_id).delete()
        ReviewJob.objects.filter(pk=job.pk).update(outcome={})
    # Those of a job that failed may hold a reason or an edit.
    ReviewJob.objects.exclude(state__in=ReviewJob.ACTIVE).exclude(arguments={}).update(arguments={})


def entry_made_by(job: ReviewJob) -> Entry | None:
    """The one that an attempt published before it was cut off."""
    decided = Candidate.objects.filter(pk=job.outcome.get("candidate", 0)).values("decision__revision")
    return job.module.entries.filter(revision__in=decided, user=job.user).first()


def _steps(lease: Lease) -> None:
    job = ReviewJob.objects.select_related("module", "user").get(pk=lease.pk)
    outcome = _KINDS[job.kind](authority.member(job.user, job.module), job, lease)
    lease.end(ReviewJob.State.DONE, arguments={}, outcome=outcome)
    if "spellings" in job.arguments:
        originals.drop_what_was_set_aside(job.arguments["spellings"])


def _promote(access: Access, job: ReviewJob, lease: Lease) -> Json:
    marks = [Mark.from_json(stored) for stored in job.arguments["marks"]]
    job.outcome = {"candidate": marks[0].candidate_id}
    lease.update(outcome=job.outcome)
    lease.begin("Checking and writing it")
    entry = controller.decide(
        module=access.module, user=access.member, marks=marks, channel=Channel.WEB, progress=lease.progress
    )
    Draft.objects.filter(user=access.member, candidate__in=[mark.candidate_id for mark in marks]).delete()
    return _outcome(access, lease, entry or entry_made_by(job))


@bulk.uncollected()
def _revert(access: Access, job: ReviewJob, lease: Lease) -> Json:
    if "candidate" not in job.outcome:
        _propose_revert(access, job, lease)
    lease.begin("Undoing it")
    if not (candidate := Candidate.objects.filter(pk=job.outcome["candidate"]).first()):
        raise Refusal("The proposal to revert was discarded meanwhile.")
    done = reverts.conclude(access, candidate, job.arguments["reason"], lease.progress)
    entry = done if isinstance(done, Entry) else entry_made_by(job)
    return _outcome(access, lease, entry) if entry else {"run": candidate.run_id}


def _propose_revert(access: Access, job: ReviewJob, lease: Lease) -> None:
    """The run and the candidate are each noted in the transaction that makes them, so that a retry makes no second."""
    entry, reason = access.module.entries.get(revision=job.arguments["revision"]), job.arguments["reason"]
    reverts.check(access, reason)
    lease.begin("Working out what to undo")
    revert = revert_previews.preview(access, entry)
    lease.begin("Proposing to undo it")
    if not (run := Run.objects.filter(pk=job.outcome.get("proposal", 0)).first()):
        with transaction.atomic():
            run = by_hand.run_for(access, reason, revert.level)
            lease.update(outcome={"proposal": run.pk})
    candidate = reverts.store(run, revert, reason)
    with transaction.atomic():
        job.outcome = {"candidate": reverts.show(access, entry, candidate).pk}
        lease.update(outcome=job.outcome)


def _outcome(access: Access, lease: Lease, entry: Entry | None) -> Json:
    lease.begin("Counting what changed")
    # The entry is in, so the job must not seem to have failed. Its page can count for itself.
    try:
        tallies.keep(access.module)
    except Exception:
        logger.exception("Module %s could not be counted.", access.module.pk)
    return {"revision": entry.revision} if entry else {}


def _search(access: Access, job: ReviewJob, lease: Lease) -> Json:
    wanted = Wanted(originals.what_was_set_aside(job.arguments["spellings"]))
    lease.begin("Searching files, text, facts and history")
    return {"report": report.set_aside(report.of(access, wanted))}


def _remove(access: Access, job: ReviewJob, lease: Lease) -> Json:
    wanted = Wanted(originals.what_was_set_aside(job.arguments["spellings"]))
    lease.begin("Removing what you ticked")
    removed = remover.remove(access, wanted, remover.Ticks(**job.arguments["ticks"]))
    lease.begin("Verifying the ledger")
    faults = verification.on_record(access).faults
    lease.begin("Searching again")
    is_left = bool(search.find(access, wanted) or search.parts(access, wanted))
    return {"removed": removed.detail, "faults": faults, "is_left": is_left}


def _verify(access: Access, job: ReviewJob, lease: Lease) -> Json:
    saved = job.arguments["checkpoint"]
    lease.begin("Recomputing every hash")
    verified = asdict(verification.on_record(access, saved and Checkpoint(**saved)))
    # The job has its own time.
    return {name: value for name, value in verified.items() if name != "time"}


def _export(access: Access, job: ReviewJob, lease: Lease) -> Json:
    given = job.arguments
    lease.begin("Writing the file")
    made = exports.of_module(access, given["format"], Sensitivity(given["ceiling"]), given["revision"])
    return prepared.keep(access, made, given["ceiling"])


_KINDS = {
    "promote": _promote,
    "revert": _revert,
    "search": _search,
    "remove": _remove,
    "verify": _verify,
    "export": _export,
}
