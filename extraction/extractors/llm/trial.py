"""The Test button: one invented sentence takes the way that a source would."""

import time
from dataclasses import replace

from extraction.extractors.interface import Job
from extraction.extractors.llm import answer, chunks, prompt, troubles
from extraction.extractors.llm.asking import Asker
from extraction.extractors.llm.provider import Provider
from extraction.segments import Segment
from ontology.errors import Refusal

TIMEOUT_SECONDS = 100
SAMPLE, FILLER = "The workshop owns bicycle repairs.", "Good morning to you all, and welcome."


def test(kind: type[Provider], job: Job) -> str:
    texts = [SAMPLE]
    if job.server.context_tokens:
        # As long as a source's chunk can be, since a server may cut a long request without a word.
        texts += [" ".join([FILLER] * 4)] * (chunks.most_words(job) // len(FILLER.split()) // 4)
    job = replace(job, segments=tuple(Segment(text, "") for text in texts))
    chunk, provider, began = chunks.Chunk(job, range(len(texts))), kind(job, TIMEOUT_SECONDS), time.monotonic()
    with provider.client:
        reply = Asker(provider, len(provider.optional) + 1, retries=0).ask(prompt.passage(chunk))
    if reply.ending != "answered" or not (text := answer.cleaned(reply.text)):
        why = troubles.in_words("malformed" if reply.ending == "answered" else reply.ending, provider)
        raise Refusal(f"The server answers, but a sample went unread: {why}")
    findings, _, _ = answer.parse(text, chunk)
    is_found = any(finding.claim.predicate in ("owner", "owns") for finding in findings)
    how = "and found the fact in a sample" if is_found else "but missed the fact in a sample, so it may be too small"
    return f"{job.model} answered in {time.monotonic() - began:.1f} seconds, {how}. {reply.warning}".strip()
