"""Takes a source through a language model, chunk by chunk. An answer is stored as it arrives, and paid for once."""

from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait

from extraction.extractors.interface import Extraction, Finding, Job, Lead
from extraction.extractors.llm import answer, chunks, prompt, troubles
from extraction.extractors.llm.asking import Asker, OutOfBudget
from extraction.extractors.llm.chunks import Chunk
from extraction.extractors.llm.provider import Provider, Reply
from ontology.errors import Refusal

TIMEOUT_SECONDS = 900
# The budget has room to halve every chunk once and wait once, and for a few more mishaps.
REQUESTS_FOR_A_CHUNK, SPARE_REQUESTS = 4, 6
# Stored in place of an answer, for a chunk that had to be halved.
SPLIT = "split"


def extract(kind: type[Provider], job: Job) -> Extraction:
    provider, waiting = kind(job, TIMEOUT_SECONDS), chunks.of(job)
    asker, pool = Asker(provider, most_requests(len(waiting))), ThreadPoolExecutor(provider.at_once)
    try:
        with provider.client:
            return _Work(asker, pool, waiting).finish()
    finally:
        asker.over.set()
        pool.shutdown(wait=False, cancel_futures=True)


def most_requests(chunk_count: int) -> int:
    return REQUESTS_FOR_A_CHUNK * chunk_count + SPARE_REQUESTS


class _Work:
    """Only requests run on other threads. Whatever touches the account stays on this one."""

    def __init__(self, asker: Asker, pool: ThreadPoolExecutor, waiting: list[Chunk]) -> None:
        self.asker, self.provider, self.job, self.pool = asker, asker.provider, asker.provider.job, pool
        self.waiting, self.asked = waiting, dict[Future[Reply], Chunk]()
        self.findings: list[Finding] = []
        self.leads: list[Lead] = []
        self.warnings: dict[str, None] = {}
        # Each chunk that got no answer, and why. A half that the budget left no room for has its whole's cause.
        self.unread: list[tuple[Chunk, str]] = []
        self.read, self.dropped, self.last_mishap = 0, 0, "cut short"

    def finish(self) -> Extraction:
        failure: Refusal | None = None
        was_retrying = False
        # After a failure, answers that are on their way are still stored, since they are paid for.
        while self.asked or (self.waiting and not failure):
            try:
                while self.waiting and not failure and len(self.asked) < self.provider.at_once:
                    self._ask(self.waiting.pop(0))
                for future in wait(self.asked, timeout=1, return_when=FIRST_COMPLETED).done:
                    self._receive(self.asked.pop(future), future)
            except Refusal as refusal:
                failure = failure or refusal
            self.job.progress(self.read, self.read + len(self.asked) + len(self.waiting))
            if was_retrying != self.asker.is_retrying:
                was_retrying = not was_retrying
                self.job.waiting("the model's server, which has not answered and is tried again" * was_retrying)
        if failure:
            kept = " What was answered is kept, so a retry pays only for the rest." if self.read else ""
            raise Refusal(f"{failure}{kept}")
        unread = self._unread()
        if unread and not self.read:
            raise Refusal(unread[0])
        if self.dropped:
            unread.append(f"{self.dropped} of the model's findings lacked the required form or held personal data.")
        return Extraction(tuple(self.findings), (*unread, *self.warnings), leads=tuple(self.leads))

    def _ask(self, chunk: Chunk) -> None:
        if (stored := self.job.account.recall(chunk.key)) is not None:
            self._take(chunk, stored)
            return
        # The answers are guessed to be as long as the requests.
        self.job.account.allow(2 * sum(map(prompt.likely_tokens, (chunk, *self.asked.values()))))
        self.asked[self.pool.submit(self.asker.ask, prompt.passage(chunk))] = chunk

    def _receive(self, chunk: Chunk, future: Future[Reply]) -> None:
        try:
            reply = future.result()
        except OutOfBudget:
            self.unread.append((chunk, self.last_mishap))
            return
        self.job.account.spend(reply.input_tokens, reply.output_tokens)
        if reply.warning:
            self.warnings[reply.warning] = None
        if reply.ending in ("cut short", "too long") and chunk.can_be_halved:
            text, self.last_mishap = SPLIT, reply.ending
        else:
            text = answer.cleaned(reply.text) if reply.ending == "answered" else ""
        if text:
            self.job.account.remember(chunk.key, text, chunk.indexes)
            self._take(chunk, text)
        else:
            self.unread.append((chunk, "malformed" if reply.ending == "answered" else reply.ending))

    def _take(self, chunk: Chunk, text: str) -> None:
        if text == SPLIT:
            # Last, so that one chunk which never fits cannot use up the others' share of the budget.
            self.waiting += chunk.halves()
            return
        findings, leads, malformed = answer.parse(chunk.with_source_tokens(text), chunk)
        self.findings += findings
        self.leads += leads
        self.read, self.dropped = self.read + 1, self.dropped + malformed

    def _unread(self) -> list[str]:
        """Neighbours that went unread for one cause are named together."""
        joined: list[tuple[range, str]] = []
        for chunk, why in sorted(self.unread, key=lambda pair: pair[0].indexes.start):
            if joined and joined[-1][1] == why and chunk.indexes.start <= joined[-1][0].stop:
                joined[-1] = range(joined[-1][0].start, max(joined[-1][0].stop, chunk.indexes.stop)), why
            else:
                joined.append((chunk.indexes, why))
        return [
            f"{Chunk(self.job, indexes).place} went unread: {troubles.in_words(why, self.provider)}"
            for indexes, why in joined
        ]
