"""One request to the Messages API, with every way that it can end put into words."""

import os

import anthropic

from extraction.extractors.claude import answer, prompt
from extraction.extractors.interface import Extraction, Job
from ontology.errors import Refusal

DEFAULT_MODEL = "claude-sonnet-5-6"
MAX_TOKENS, TIMEOUT_SECONDS, RETRIES = 12_000, 300, 4
# Whether a smaller passage may help, and what to tell the user if it does not.
_STOPS = {
    "max_tokens": (True, "Claude's answer was too long."),
    "model_context_window_exceeded": (True, "it is too long for the model."),
    "schema_enforcement_failed": (True, "Claude's answer did not have the required form."),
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


class CutOff(Exception):
    """The passage got no usable answer."""

    def __init__(self, why: str, *, can_split: bool, tokens: tuple[int, int] = (0, 0)) -> None:
        super().__init__(why)
        self.can_split = can_split
        self.input_tokens, self.output_tokens = tokens


def connect() -> anthropic.Anthropic:
    if not (key := os.environ.get("ANTHROPIC_API_KEY")):
        raise Refusal("Claude is on for this module, but ANTHROPIC_API_KEY is not set. Set it, restart, and retry.")
    return anthropic.Anthropic(api_key=key, timeout=TIMEOUT_SECONDS, max_retries=RETRIES)


def ask(connection: anthropic.Anthropic, job: Job, passage: str) -> Extraction:
    model = job.model or DEFAULT_MODEL
    try:
        reply = connection.messages.create(
            model=model,
            max_tokens=MAX_TOKENS,
            system=[{"type": "text", "text": prompt.rules(job.vocabulary), "cache_control": {"type": "ephemeral"}}],
            messages=[{"role": "user", "content": passage}],
            output_config={"format": {"type": "json_schema", "schema": answer.schema(job.vocabulary)}},
        )
    except anthropic.ContentTooLargeError as error:
        raise CutOff("it is too large to send.", can_split=True) from error
    except anthropic.AnthropicError as error:
        # The service's own message is left out, since it may quote the request.
        message = next(text for kind, text in _ERRORS.items() if isinstance(error, kind))
        raise Refusal(message.format(model=model, status=getattr(error, "status_code", ""))) from error
    if not isinstance(reply, anthropic.types.Message) or not reply.usage:
        raise Refusal(_ERRORS[anthropic.AnthropicError])
    usage = reply.usage
    cached = (usage.cache_creation_input_tokens or 0) + (usage.cache_read_input_tokens or 0)
    tokens = usage.input_tokens + cached, usage.output_tokens
    if reply.stop_reason not in ("end_turn", "stop_sequence"):
        can_split, why = _STOPS.get(reply.stop_reason or "", (False, "Claude stopped before it had answered."))
        raise CutOff(why, can_split=can_split, tokens=tokens)
    try:
        findings, malformed = answer.parse("".join(each.text for each in reply.content if each.type == "text"), job)
    except ValueError as error:
        raise CutOff(_STOPS["schema_enforcement_failed"][1], can_split=False, tokens=tokens) from error
    warnings = (f"{malformed} of Claude's findings lacked the required form, and were dropped.",) if malformed else ()
    return Extraction(tuple(findings), warnings, *tokens)
