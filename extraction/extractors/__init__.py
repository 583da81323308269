"""The extractors that a module can choose. A new one is a module in this folder, and a line in `EXTRACTORS`."""

import importlib
from dataclasses import dataclass
from typing import Any

from extraction.extractors.interface import Extraction, Job, Server


@dataclass(frozen=True)
class Service:
    """What is known of a language model's server before anyone sets it up."""

    title: str
    # How its variables in the environment begin, as its own SDK names them.
    variables: str
    default: Server
    model: str = ""
    needs_a_key: bool = False


@dataclass(frozen=True)
class Offered:
    label: str
    # The module in this folder that has its `extract` function.
    module: str
    # Whom it sends text to, if it leaves this server. The pipeline then holds it to the module's ceiling.
    sends_to: str = ""
    service: Service | None = None

    def extract(self, job: Job) -> Extraction:
        extraction: Extraction = self._loaded("extract")(job)
        return extraction

    def test(self, job: Job) -> str:
        """For a language model: what works, in words. It raises a refusal that says what does not."""
        return str(self._loaded("test")(job))

    def _loaded(self, function: str) -> Any:
        # Imported when used, since each brings a large library.
        return getattr(importlib.import_module(f"{__name__}.{self.module}"), function)


# By the names that are stored on modules and runs.
EXTRACTORS = {
    "local": Offered("Local. No text leaves this server.", "local"),
    "claude": Offered(
        "Claude. Redacted text and the titles of related cards are sent to Anthropic.",
        "llm.claude",
        "Claude",
        Service("Claude", "ANTHROPIC", Server("https://api.anthropic.com"), "claude-sonnet-5-6", needs_a_key=True),
    ),
    # It has no default address, so that text meant for one's own server can never go to a hosted one.
    "openai": Offered(
        "Your model server. The same is sent to the address that a site admin has set.",
        "llm.chat_completions",
        "the model server",
        Service("Your model server", "OPENAI", Server(context_tokens=16_384)),
    ),
}


def named(name: str) -> Offered:
    """One that was added to `Module.Extractor` has no line here, and is found by its name."""
    return EXTRACTORS.get(name) or Offered(name, name)


def services() -> dict[str, Service]:
    return {name: offered.service for name, offered in EXTRACTORS.items() if offered.service}
