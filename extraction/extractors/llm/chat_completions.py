"""Any server that speaks Chat Completions: llama.cpp, Ollama, vLLM, LM Studio, or a hosted one."""

import re
from functools import partial

import openai
from openai.types.chat import ChatCompletion

from extraction.extractors.interface import Job
from extraction.extractors.llm import prompt, trial, troubles, work
from extraction.extractors.llm.provider import Ending, Provider, Reply
from ontology.claims import Json

FEWEST_TOKENS, MOST_TOKENS = 500, 16_000
UNCOUNTED = "The server does not say how many tokens it read, so Factdesk cannot tell whether it cut a long request."
_ENDINGS: dict[str, Ending] = {"stop": "answered", "length": "cut short", "content_filter": "declined"}
# No tokenizer makes one token of two of these: a word, or the marks that end a JSON string.
_AT_LEAST_A_TOKEN = re.compile(r'[A-Za-z]{2,}(?:[\'’][a-z]+)?|\d+|"[:,}]')


class ChatCompletions(Provider):
    extractor, sdk = "openai", openai
    # Ollama ignores the newer name for `max_tokens`. Hosted reasoning models refuse the older, and a temperature.
    optional = ("max_tokens", "temperature")

    def __init__(self, job: Job, seconds: float) -> None:
        super().__init__(job, seconds)
        # One's own server shares its context and its time between requests.
        self.at_once = 4 if job.server.address.startswith("https:") else 1
        # The SDK wants a key even where the server does not.
        self.client = openai.OpenAI(api_key=job.server.key or "none", **self.connection)

    def request(self, rules: str, passage: str, schema: Json) -> Reply:
        # vLLM refuses a request whose answer might not fit, and Ollama would push the rules out to make room.
        room = self.job.server.context_tokens - prompt.tokens_in(rules + passage) * 6 // 5
        limit = "max_completion_tokens" if "max_tokens" in self.refused else "max_tokens"
        reply = self.client.chat.completions.create(
            model=self.job.model,
            messages=[{"role": "system", "content": rules}, {"role": "user", "content": passage}],
            response_format={"type": "json_schema", "json_schema": {"name": "facts", "schema": schema, "strict": True}},
            temperature=openai.omit if "temperature" in self.refused else 0.1,
            **{limit: max(FEWEST_TOKENS, min(room, MOST_TOKENS))},
        )
        if not isinstance(reply, ChatCompletion) or not reply.choices or not reply.choices[0].message:
            raise troubles.Failed(_trouble_in(reply))
        choice, usage = reply.choices[0], reply.usage
        read, written = (usage.prompt_tokens or 0, usage.completion_tokens or 0) if usage else (0, 0)
        # LM Studio can file a thinking model's whole answer as its thoughts.
        text = choice.message.content or getattr(choice.message, "reasoning_content", None) or ""
        ending = "declined" if choice.message.refusal else _ENDINGS.get(choice.finish_reason or "stop", "malformed")
        if read < FEWEST_TOKENS:
            # No context is so small, so this is no count. The cap on tokens then goes by estimates.
            return Reply(ending, str(text), prompt.tokens_in(rules + passage), prompt.tokens_in(str(text)), UNCOUNTED)
        return Reply("too long" if _was_cut(rules + passage, read) else ending, str(text), read, written)


def _was_cut(sent: str, read: int) -> bool:
    """Ollama silently cuts a long request to its context, or to half of it. Only its count of tokens tells."""
    # A whole request that just happens to be as long as a usual context is merely asked again in halves.
    is_a_usual_context = min(read % 1024, -read % 1024) <= 4
    return is_a_usual_context or read < len(_AT_LEAST_A_TOKEN.findall(sent))


def _trouble_in(reply: object) -> troubles.Trouble:
    """A gateway may pass on a failure with the status 200."""
    error = getattr(reply, "error", None)
    if isinstance(error, dict) and isinstance(error.get("code"), int):
        return troubles.of_status(error["code"], error)
    return troubles.Trouble("strange")


extract, test = partial(work.extract, ChatCompletions), partial(trial.test, ChatCompletions)
