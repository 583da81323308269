"""What a provider must do: make one request, and say how it ended. Everything else is shared."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any, Literal

from extraction.extractors.interface import Job
from ontology.claims import Json

# Without an answer: it was cut short, the passage did not fit, the model would not, or it had the wrong form.
Ending = Literal["answered", "cut short", "too long", "declined", "malformed"]


@dataclass(frozen=True)
class Reply:
    ending: Ending
    text: str = ""
    input_tokens: int = 0
    output_tokens: int = 0
    # For the run's page.
    warning: str = ""


class Provider(ABC):
    # Its name in the table of extractors.
    extractor: str
    # The two SDKs name their errors alike.
    sdk: Any
    client: Any
    at_once: int
    # What a request can do without, if the model refuses it.
    optional: tuple[str, ...]

    def __init__(self, job: Job, seconds: float) -> None:
        self.job, self.refused = job, set[str]()
        self.connection: dict[str, Any] = {
            "base_url": job.server.address,
            "timeout": self.sdk.Timeout(seconds, connect=10),
            # The SDK's own retries obey any retry-after, however long, and cannot be cancelled or counted.
            "max_retries": 0,
            # Text goes only where the page says that it goes.
            "http_client": self.sdk.DefaultHttpxClient(follow_redirects=False),
        }

    @abstractmethod
    def request(self, rules: str, passage: str, schema: Json) -> Reply:
        """The SDK's errors pass through."""
