"""Read, redact, extract, ground, match, diff. It ends in candidates, and writes no fact."""

import time
from collections import Counter
from collections.abc import Callable
from dataclasses import replace

from django.db import transaction

from extraction import extractors, leads
from extraction.candidates import proposals, rediffing, reruns, storing, withdrawals, worth
from extraction.extractors import tables
from extraction.extractors.interface import Extraction, Job, Observation
from extraction.findings import grounding
from extraction.matching.catalog import Catalog
from extraction.models import Run
from extraction.nlp import sentences
from extraction.privacy import instructions
from extraction.runs import READ_ONLY, sending, servers
from extraction.runs.metering import RunAccount
from extraction.sources import intake, versions
from extraction.tables import mapped_runs, saved
from ontology import jobs
from ontology.claims import Claim, Pointer
from ontology.errors import Busy, Refusal
from ontology.jobs.leases import Lease
from ontology.models import Module
from ontology.snapshot import Snapshot


def process(run_id: int, announce: Callable[[str], None] = lambda stage: None) -> None:
    """Does nothing if the run has ended or another worker has it."""
    jobs.work(Lease(Run, run_id, announce), stages)


def finished(run: Run, announce: Callable[[str], None] = lambda stage: None) -> Run:
    """Does the work here, unless a worker already has it, and waits for its end."""
    while True:
        process(run.pk, announce)
        if not (latest := Run.objects.filter(pk=run.pk).first()):
            raise Refusal("The source was discarded meanwhile.")
        if not latest.active:
            if latest.state == Run.State.HELD:
                raise Refusal(f"Run {latest.pk} waits until someone has seen what would leave. Open it in the browser.")
            if latest.state != Run.State.DONE:
                raise Refusal(latest.error or "The run was cancelled.")
            return latest
        jobs.sweep(Run)
        time.sleep(0.5)


def stages(lease: Lease) -> None:
    run = Run.objects.select_related("module", "source__upload").get(pk=lease.pk)
    if run.kind == Run.Kind.CONNECT:
        mapped_runs.work(run, lease)
        return
    if Run.objects.filter(source__in=versions.earlier(run.source), state__in=Run.ACTIVE).exists():
        raise Busy("Its earlier version is still being run.")
    segments, cards = intake.take_in(run.source, lease)

    lease.begin(Run.Stage.EXTRACT)
    # A steward may have changed any of these while the run waited.
    run.source.refresh_from_db()
    run.module.refresh_from_db()
    run.refresh_from_db(fields=["holds"])
    job = replace(
        intake.job_for(run.source, run.module, segments, cards),
        account=RunAccount(run, lease),
        progress=lease.progress,
        waiting=lease.wait,
    )
    excerpt = None if run.only_adds or run.extractor == READ_ONLY else versions.excerpt_of(run.source, job)
    if (extraction := _extract(run, lease, excerpt.job if excerpt else job)) is None:
        lease.end(Run.State.HELD)
        # Someone may have pressed Send since `holds` was read.
        sending.let_go_if_sent(run)
        return
    extraction = excerpt.in_the_whole(extraction) if excerpt else extraction

    lease.begin(Run.Stage.GROUND)
    grounded, dropped = grounding.ground(extraction.findings, job)
    sentence_model = sentences.load(lease.wait)
    instructing = instructions.find(segments, sentence_model)
    snapshot, base = Snapshot.unrestricted(Module.latest(run.module_id)), excerpt and versions.base(run.source)
    revision = withdrawals.Revision(run.source, base, segments, snapshot) if base else None
    catalog = Catalog(dict.fromkeys([*cards, *job.cards]), job.vocabulary, run.source.sensitivity)
    earlier = reruns.Earlier(run, catalog, revision.outdated() if revision else ())
    cited = [*(found.pointer for found in grounded), *earlier.evidence]
    chosen_leads = leads.choose(extraction.leads, cited, set(instructing), job)

    lease.begin(Run.Stage.MATCH)

    def is_known(claims: list[Claim], evidence: list[Pointer]) -> bool:
        return (revision is not None and revision.says_again(claims, evidence)) or earlier.has(claims, evidence)

    gathered = proposals.gather(grounded, segments, set(instructing), catalog, snapshot, is_known)
    if job.kind != "table":
        gathered = worth.in_order(gathered, job.vocabulary)
    if revision:
        gathered = revision.with_changes(gathered)

    lease.begin(Run.Stage.DIFF)
    is_mapped, warnings = saved.run_all(run) if job.kind == "table" else (False, [])
    warnings += [] if sentence_model else [sentences.MISSING]
    if is_mapped:
        # Week after week, only what is news about the model.
        gathered = storing.unheard_of(run, gathered, snapshot)
    observations = [*(Observation("instruction", index) for index in instructing), *extraction.observations]
    with transaction.atomic():
        snapshot = Snapshot.unrestricted(Module.locked(run.module_id))
        lease.end(
            Run.State.DONE,
            warnings=[
                *run.source.upload.warnings,
                *(() if is_mapped else extraction.warnings),
                *warnings,
                *earlier.notes,
            ],
            dropped=Counter(dropped.values()),
            observations=[each._asdict() for each in observations],
        )
        run.source.refresh_from_db()
        storing.store(run, gathered, snapshot)
        earlier.note_repeats()
        if revision:
            revision.conclude()
        rediffing.renew_earlier_runs(run, snapshot)
        leads.store(run, chosen_leads)


def _extract(run: Run, lease: Lease, job: Job) -> Extraction | None:
    """None if the text must first be seen by a person."""
    if run.extractor == READ_ONLY or not job.segments:
        return Extraction()
    if job.kind == "table":
        # Tables get no language model.
        lease.update(extractor="table")
        return tables.extract(job)
    extractor = extractors.named(run.extractor)
    if extractor.sends_to:
        sending.require_leave(run)
    if extractor.service:
        set_up = servers.set_up(run.extractor, run.module)
        if set_up.lack:
            raise Refusal(f"{set_up.lack} Then retry.")
        if sending.must_wait(run, set_up):
            return None
        lease.update(sent_to=f"{set_up.model} at {set_up.host}"[:400])
        job = replace(job, model=set_up.model, server=set_up.server)
    return extractor.extract(job)
