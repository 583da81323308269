"""Cues over spaCy's parse, for the predicates that the model was not trained on: `open`, `product` and one's own."""

from collections.abc import Callable, Iterator

from extraction.extractors.interface import Finding, Job
from extraction.extractors.local.rules import engineering, product, statements
from extraction.extractors.local.rules.cues import cues_for
from extraction.extractors.local.rules.reading import Reading
from extraction.extractors.local.rules.said import Said
from extraction.extractors.local.sentences import Sentence


def findings_in(job: Job) -> list[Finding]:
    if not cues_for(job.vocabulary):
        return []
    reading, findings = Reading(job), []
    for sentence in reading.sentences:
        if not sentence.is_question:
            findings += _found(product.said_in, sentence, reading)
            findings += _found(engineering.said_in, sentence, reading) or _found(statements.said_in, sentence, reading)
        job.progress(sentence.number, len(reading.sentences))
    return findings


def _found(way: Callable[[Sentence, Reading], Iterator[Said]], sentence: Sentence, reading: Reading) -> list[Finding]:
    return [finding for said in way(sentence, reading) for finding in said.findings(reading)]
