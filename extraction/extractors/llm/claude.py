"""Anthropic's Messages API."""

from functools import partial
from typing import Any

import anthropic

from extraction.extractors.interface import Job
from extraction.extractors.llm import trial, work
from extraction.extractors.llm.provider import Ending, Provider, Reply
from extraction.extractors.llm.troubles import Failed, Trouble
from ontology.claims import Json

# Thinking counts toward it too. It is near the most that the SDK thinks safe to ask for without streaming.
MAX_TOKENS = 21_000
_ENDINGS: dict[str, Ending] = {
    "end_turn": "answered",
    "stop_sequence": "answered",
    "max_tokens": "cut short",
    "model_context_window_exceeded": "too long",
    "refusal": "declined",
}


class Claude(Provider):
    extractor, sdk, at_once = "claude", anthropic, 8
    # The newest models cannot turn thinking off, so a low effort keeps it short. Older ones refuse one or both.
    optional = ("thinking", "effort")

    def __init__(self, job: Job, seconds: float) -> None:
        super().__init__(job, seconds)
        self.client = anthropic.Anthropic(api_key=job.server.key, **self.connection)

    def request(self, rules: str, passage: str, schema: Json) -> Reply:
        output: dict[str, Any] = {"format": {"type": "json_schema", "schema": schema}}
        reply = self.client.messages.create(
            model=self.job.model,
            max_tokens=MAX_TOKENS,
            thinking=anthropic.omit if "thinking" in self.refused else {"type": "adaptive"},
            system=[{"type": "text", "text": rules, "cache_control": {"type": "ephemeral"}}],
            messages=[{"role": "user", "content": passage}],
            output_config=output if "effort" in self.refused else output | {"effort": "low"},
        )
        if not isinstance(reply, anthropic.types.Message) or not reply.usage or reply.content is None:
            raise Failed(Trouble("strange"))
        usage = reply.usage
        cached = (usage.cache_creation_input_tokens or 0) + (usage.cache_read_input_tokens or 0)
        text = "".join(block.text for block in reply.content if block.type == "text")
        ending = _ENDINGS.get(reply.stop_reason or "", "malformed")
        return Reply(ending, text, usage.input_tokens + cached, usage.output_tokens)


extract, test = partial(work.extract, Claude), partial(trial.test, Claude)
