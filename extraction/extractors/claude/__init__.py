"""Extracts with Claude. The model is given no tools, and its answer has no place for a status or a locator."""

from concurrent.futures import ThreadPoolExecutor, wait

import anthropic

from extraction.extractors.claude import client, prompt
from extraction.extractors.claude.client import CutOff
from extraction.extractors.interface import Extraction, Job

CHUNK_WORDS, OVERLAP_SEGMENTS, AT_ONCE = 2500, 4, 4


def extract(job: Job) -> Extraction:
    chunks = list(_chunks(job))
    with client.connect() as connection:
        pool = ThreadPoolExecutor(AT_ONCE)
        try:
            futures = [pool.submit(_ask, connection, job, chunk) for chunk in chunks]
            while (progress := wait(futures, timeout=1)).not_done:
                for future in progress.done:
                    future.result()
                job.progress(len(progress.done), len(futures))
            return _joined([future.result() for future in futures])
        finally:
            pool.shutdown(wait=False, cancel_futures=True)


def _chunks(job: Job) -> list[range]:
    """They overlap, so that a question and its answer are seen together."""
    chunks, start, words = [], 0, 0
    for at, segment in enumerate(job.segments, 1):
        words += len(segment.text.split())
        if words >= CHUNK_WORDS or at == len(job.segments):
            chunks.append(range(max(0, start - OVERLAP_SEGMENTS), at))
            start, words = at, 0
    return chunks


def _ask(connection: anthropic.Anthropic, job: Job, chunk: range) -> Extraction:
    try:
        return client.ask(connection, job, prompt.passage(job, chunk))
    except CutOff as cut:
        spent = Extraction(input_tokens=cut.input_tokens, output_tokens=cut.output_tokens)
        if cut.can_split and len(chunk) > 1:
            half = len(chunk) // 2
            return _joined([spent, _ask(connection, job, chunk[:half]), _ask(connection, job, chunk[half:])])
        place = " to ".join(dict.fromkeys(job.segments[at].locator for at in (chunk[0], chunk[-1])))
        return _joined([spent, Extraction(warnings=(f"{place} went unread: {cut}",))])


def _joined(parts: list[Extraction]) -> Extraction:
    return Extraction(
        findings=tuple(finding for part in parts for finding in part.findings),
        warnings=tuple(warning for part in parts for warning in part.warnings),
        input_tokens=sum(part.input_tokens for part in parts),
        output_tokens=sum(part.output_tokens for part in parts),
    )
