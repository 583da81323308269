"""The extractors that a module can choose. A new one is a module in this folder, and a line in `EXTRACTORS`."""

import importlib
from dataclasses import dataclass

from extraction.extractors.interface import Extraction, Job


@dataclass(frozen=True)
class Offered:
    label: str
    # The module in this folder that has its `extract` function.
    module: str
    # Whom it sends text to, if it leaves this server. The pipeline then holds it to the module's ceiling.
    sends_to: str = ""

    def extract(self, job: Job) -> Extraction:
        # Imported when used, since each brings a large library.
        extraction: Extraction = importlib.import_module(f"{__name__}.{self.module}").extract(job)
        return extraction


# By the names that are stored on modules and runs.
EXTRACTORS = {
    "local": Offered("Local. No text leaves this server.", "local"),
    "claude": Offered("Claude. Redacted text and the titles of related cards are sent to Anthropic.", "llm", "Claude"),
}


def named(name: str) -> Offered:
    """One that was added to `Module.Extractor` has no line here, and is found by its name."""
    return EXTRACTORS.get(name) or Offered(name, name)
