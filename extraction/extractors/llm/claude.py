"""One request to the Messages API, with every way that it can end put into words."""

import os
import random
import threading
from dataclasses import dataclass

import anthropic

from extraction.extractors.interface import Job
from extraction.extractors.llm import answer
from extraction.extractors.llm.system_prompt import rules
from ontology.errors import Refusal

DEFAULT_MODEL = "claude-sonnet-5-6"
MAX_TOKENS, TIMEOUT_SECONDS, RETRIES, LONGEST_WAIT_SECONDS = 12_000, 300, 5, 90
MALFORMED = "Claude's answer did not have the required form."
# Whether a smaller passage may help, and what to tell the user if it does not.
_STOPS = {
    "max_tokens": (True, "Claude's answer was too long."),
    "model_context_window_exceeded": (True, "it is too long for the model."),
    "schema_enforcement_failed": (True, MALFORMED),
    "refusal": (False, "Claude declined to read it."),
}
_ERRORS: dict[type[anthropic.AnthropicError], str] = {
    anthropic.AuthenticationError: "Anthropic did not accept the API key. Check ANTHROPIC_API_KEY.",
    anthropic.PermissionDeniedError: "The API key may not use the model {model}.",
    anthropic.PaymentRequiredError: "The Anthropic account is out of credit.",
    anthropic.NotFoundError: "Anthropic has no model {model}. Check the module's settings.",
    anthropic.RateLimitError: "Anthropic's rate limit was still reached after several waits. Retry later.",
    anthropic.InternalServerError: "Anthropic is overloaded or failing, and several tries did not help. Retry later.",
    anthropic.APITimeoutError: "Anthropic did not answer in time. Retry later.",
    anthropic.APIConnectionError: "Anthropic could not be reached. Check the connection, and retry.",
    anthropic.APIStatusError: "Anthropic refused the request to {model} (HTTP {status}).",
    anthropic.AnthropicError: "Anthropic's reply could not be understood. Retry later.",
}


_PASSING = (
    anthropic.RateLimitError,
    anthropic.InternalServerError,
    anthropic.APIConnectionError,
    anthropic.RequestTimeoutError,
    anthropic.ConflictError,
)


@dataclass(frozen=True)
class Reply:
    # Empty if there was no answer, and then `why` says why.
    text: str = ""
    why: str = ""
    # A smaller passage may fare better.
    too_much: bool = False
    input_tokens: int = 0
    output_tokens: int = 0


def connect() -> anthropic.Anthropic:
    if not (key := os.environ.get("ANTHROPIC_API_KEY")):
        raise Refusal("Claude is on for this module, but ANTHROPIC_API_KEY is not set. Set it, restart, and retry.")
    # The SDK's own retries obey any retry-after, however long, and cannot be cancelled.
    return anthropic.Anthropic(api_key=key, timeout=TIMEOUT_SECONDS, max_retries=0)


@dataclass(frozen=True)
class Asker:
    connection: anthropic.Anthropic
    job: Job
    # Set when the run has ended.
    over: threading.Event

    def ask(self, passage: str) -> Reply:
        model, attempt = self.job.model or DEFAULT_MODEL, 0
        while True:
            try:
                return self._request(model, passage)
            except anthropic.AnthropicError as error:
                if _is_too_large(error):
                    return Reply(why="it is too large to send.", too_much=True)
                attempt, pause = attempt + 1, _pause(error, attempt)
                if attempt > RETRIES or pause is None or self.over.wait(pause):
                    # The service's own message is left out, since it may quote the request.
                    message = next(text for kind, text in _ERRORS.items() if isinstance(error, kind))
                    raise Refusal(message.format(model=model, status=getattr(error, "status_code", ""))) from error

    def _request(self, model: str, passage: str) -> Reply:
        vocabulary = self.job.vocabulary
        reply = self.connection.messages.create(
            model=model,
            max_tokens=MAX_TOKENS,
            system=[{"type": "text", "text": rules(vocabulary), "cache_control": {"type": "ephemeral"}}],
            messages=[{"role": "user", "content": passage}],
            output_config={"format": {"type": "json_schema", "schema": answer.schema(vocabulary)}},
        )
        if not isinstance(reply, anthropic.types.Message) or not reply.usage:
            raise Refusal(_ERRORS[anthropic.AnthropicError])
        usage = reply.usage
        cached = (usage.cache_creation_input_tokens or 0) + (usage.cache_read_input_tokens or 0)
        tokens = usage.input_tokens + cached, usage.output_tokens
        if reply.stop_reason in ("end_turn", "stop_sequence"):
            return Reply("".join(each.text for each in reply.content if each.type == "text"), "", False, *tokens)
        too_much, why = _STOPS.get(reply.stop_reason or "", (False, "Claude stopped before it had answered."))
        return Reply("", why, too_much, *tokens)


def _is_too_large(error: anthropic.AnthropicError) -> bool:
    too_long = isinstance(error, anthropic.BadRequestError) and "prompt is too long" in error.message[:200]
    return too_long or isinstance(error, anthropic.ContentTooLargeError)


def _pause(error: anthropic.AnthropicError, attempt: int) -> float | None:
    """How long to wait before trying again, or None if that would not help."""
    if not isinstance(error, _PASSING):
        return None
    headers = error.response.headers if isinstance(error, anthropic.APIStatusError) else None
    for name, per_second in (("retry-after-ms", 1000), ("retry-after", 1)):
        if headers and (asked := headers.get(name, "")).replace(".", "", 1).isdecimal():
            return seconds if (seconds := float(asked) / per_second) <= LONGEST_WAIT_SECONDS else None
    return 2.0**attempt * random.uniform(0.5, 1)
