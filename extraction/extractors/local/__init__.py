"""Extracts on this machine, from spaCy's dependency parse, a lexicon of cues and small classifiers."""

from extraction import classifiers
from extraction.classifiers.embeddings import MISSING
from extraction.extractors.interface import Extraction, Finding, Job
from extraction.extractors.local import aliases, layout, pairs, questions, statements
from extraction.extractors.local.reading import Reading
from extraction.extractors.local.sentences import Sentence


def extract(job: Job) -> Extraction:
    reading = Reading(job)
    findings: list[Finding] = []
    for sentence in reading.sentences:
        findings += _findings(sentence, reading)
        job.progress(sentence.number, len(reading.sentences))
    findings += layout.findings_in(reading)
    return Extraction(aliases.resolved(findings, reading), () if classifiers.is_available() else (MISSING,))


def _findings(sentence: Sentence, reading: Reading) -> list[Finding]:
    if sentence.is_question:
        return [finding for said in questions.said_by(sentence, reading) for finding in said.findings(reading)]
    for said_in in (statements.said_in, pairs.said_in):
        if findings := [finding for said in said_in(sentence, reading) for finding in said.findings(reading)]:
            return findings
    return []
