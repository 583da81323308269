"""Extracts on this machine: with a trained model for the predicates that it knows, and with cues for the others."""

from extraction.extractors.interface import Extraction, Job
from extraction.extractors.local import aliases, rules
from extraction.extractors.local.learned import findings, leads, model
from extraction.extractors.local.learned.heads import PREDICATES


def extract(job: Job) -> Extraction:
    cued = rules.extract(job)
    found, pointers = list(cued.findings), []
    if not job.vocabulary.predicates.keys().isdisjoint(PREDICATES):
        spotter = model.load(job.waiting)
        spotted = spotter.spot(job.segments, job.progress)
        pairs = [pair for pair in spotted.pairs if pair.predicate in job.vocabulary.predicates]
        found += findings.of(pairs, job)
        pointers = leads.of(pairs, spotted.outcomes, job)
    return Extraction(aliases.resolved(found, job.segments), cued.warnings, leads=tuple(pointers))
