"""Extracts on this machine, from spaCy's dependency parse and a lexicon of cues. No text leaves the process."""

from extraction.extractors.interface import Extraction, Finding, Job
from extraction.extractors.local import statements
from extraction.extractors.local.reading import Reading


def extract(job: Job) -> Extraction:
    reading = Reading(job)
    findings: list[Finding] = []
    for sentence in reading.sentences:
        if not sentence.is_question:
            findings += statements.findings_in(sentence, reading)
        job.progress(sentence.number, len(reading.sentences))
    return Extraction(tuple(findings))
