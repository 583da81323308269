"""Extracts with Claude. The model is given no tools, and its answer has no place for a status or a locator."""

import threading
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait

from extraction.extractors.interface import Extraction, Finding, Job
from extraction.extractors.llm import answer, chunks, claude, prompt
from extraction.extractors.llm.chunks import Chunk
from extraction.extractors.llm.claude import Reply
from ontology.errors import Refusal

AT_ONCE = 8
# Stored in place of an answer, for a chunk that had to be halved.
SPLIT = "split"


def extract(job: Job) -> Extraction:
    pool, over = ThreadPoolExecutor(AT_ONCE), threading.Event()
    try:
        with claude.connect() as connection:
            return _Work(job, pool, claude.Asker(connection, job, over)).finish()
    finally:
        over.set()
        pool.shutdown(wait=False, cancel_futures=True)


class _Work:
    """Only requests run on other threads. Whatever touches the account stays on this one."""

    def __init__(self, job: Job, pool: ThreadPoolExecutor, asker: claude.Asker) -> None:
        self.job, self.pool, self.asker = job, pool, asker
        self.waiting = chunks.of(job)
        self.asked: dict[Future[Reply], Chunk] = {}
        self.findings: list[Finding] = []
        self.warnings: list[str] = []
        self.read = self.unread = 0

    def finish(self) -> Extraction:
        failure: Refusal | None = None
        # After a failure, answers that are on their way are still stored, since they are paid for.
        while self.asked or (self.waiting and not failure):
            try:
                while self.waiting and not failure and len(self.asked) < AT_ONCE:
                    self._ask(self.waiting.pop(0))
                for future in wait(self.asked, timeout=1, return_when=FIRST_COMPLETED).done:
                    self._receive(self.asked.pop(future), future.result())
            except Refusal as refusal:
                failure = failure or refusal
            self.job.progress(self.read, self.read + len(self.asked) + len(self.waiting))
        if failure or (self.unread and not self.read):
            raise failure or Refusal(self.warnings[0])
        return Extraction(tuple(self.findings), tuple(self.warnings))

    def _ask(self, chunk: Chunk) -> None:
        if (stored := self.job.account.recall(chunk.key)) is not None:
            self._take(chunk, stored)
            return
        self.job.account.allow(sum(prompt.likely_tokens(each) for each in (chunk, *self.asked.values())))
        self.asked[self.pool.submit(self.asker.ask, prompt.passage(chunk))] = chunk

    def _receive(self, chunk: Chunk, reply: Reply) -> None:
        self.job.account.spend(reply.input_tokens, reply.output_tokens)
        text = SPLIT if reply.too_much and len(chunk.indexes) > 1 else answer.cleaned(reply.text)
        if text:
            self.job.account.remember(chunk.key, text)
            self._take(chunk, text)
        else:
            self.unread += 1
            self.warnings.append(f"{chunk.place} went unread: {reply.why or claude.MALFORMED}")

    def _take(self, chunk: Chunk, text: str) -> None:
        if text == SPLIT:
            self.waiting[:0] = chunk.halves()
            return
        findings, malformed = answer.parse(chunk.with_source_tokens(text), self.job.vocabulary, chunk.indexes.start)
        self.findings += findings
        self.read += 1
        if malformed:
            self.warnings.append(
                f"{malformed} of Claude's findings lacked the required form or held personal data, and were dropped."
            )
