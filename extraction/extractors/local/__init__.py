"""Extracts on this machine, from spaCy's dependency parse, a lexicon of cues and small classifiers."""

from collections.abc import Callable, Iterator

from extraction import classifiers
from extraction.classifiers.embeddings import MISSING
from extraction.extractors.interface import Extraction, Finding, Job
from extraction.extractors.local import aliases, engineering, layout, pairs, product, questions, statements
from extraction.extractors.local.reading import Reading
from extraction.extractors.local.said import Said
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

    def found(way: Callable[[Sentence, Reading], Iterator[Said]]) -> list[Finding]:
        return [finding for said in way(sentence, reading) for finding in said.findings(reading)]

    return found(product.said_in) + (found(engineering.said_in) or found(statements.said_in) or found(pairs.said_in))
