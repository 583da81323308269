"""Asks a provider about one passage, waits out what will pass, and counts each request against the run's budget."""

import json
import threading

from extraction.extractors.llm import answer, troubles
from extraction.extractors.llm.provider import Provider, Reply
from extraction.extractors.llm.system_prompt import rules
from ontology.errors import Refusal

RETRIES = 5


class OutOfBudget(Exception):
    pass


class Asker:
    def __init__(self, provider: Provider, most_requests: int, retries: int = RETRIES) -> None:
        self.provider, self.retries = provider, retries
        self._budget = threading.Semaphore(most_requests)
        # Set when the run has ended.
        self.over = threading.Event()
        self.is_retrying = False

    def ask(self, passage: str) -> Reply:
        provider, attempt, trouble = self.provider, 0, None
        vocabulary = provider.job.vocabulary
        while self._budget.acquire(blocking=False):
            optional = set(provider.optional) - provider.refused
            try:
                reply = provider.request(rules(vocabulary), passage, answer.schema(vocabulary))
            except (provider.sdk.APIError, troubles.Failed, json.JSONDecodeError) as error:
                trouble = troubles.of_error(error, provider)
            else:
                self.is_retrying = False
                return reply
            if trouble.kind == "too long":
                return Reply("too long")
            if trouble.kind == "refused" and (named := {name for name in optional if name in trouble.said}):
                provider.refused |= named
                continue
            attempt, pause, self.is_retrying = attempt + 1, trouble.pause(attempt), True
            if attempt > self.retries or pause is None or self.over.wait(pause):
                break
        if trouble is None:
            raise OutOfBudget
        raise Refusal(troubles.in_words(trouble.kind, provider, trouble.status))
