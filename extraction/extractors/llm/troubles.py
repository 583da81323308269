"""Every way in which a request can fail, in words that name the cause and what to do.

A server's own message is never shown or stored, since it may quote the request or the key.
"""

import json
import random
import re
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from extraction import extractors
from extraction.extractors.llm.provider import Provider

LONGEST_WAIT_SECONDS = 90
_CHECK = "A site admin can check {what} under Language models"
_WORDS = {
    "key": f"{{Who}} did not accept the API key. {_CHECK.format(what='it')}, or in {{variables}}_API_KEY.",
    "credit": "The account at {host} is out of credit, or has reached its spending limit. Top it up there, and retry.",
    "forbidden": "The API key may not use the model {model}. Choose another model, or allow it in your account.",
    "model": f"{{Who}} has no model {{model}} at that address. {_CHECK.format(what='both')}.",
    "rate": "The rate limit at {host} is reached. Wait a few minutes, and retry.",
    "busy": "{Who} is overloaded, failing or still loading its model. Retry later.",
    "slow": "{Who} did not answer in time. Retry later, or choose a faster model.",
    "down": f"Nothing answers at {{host}}. Start it, or mend the connection. {_CHECK.format(what='the address')}.",
    "moved": f"The server at {{host}} points to another address, where nothing was sent. {_CHECK.format(what='it')}.",
    "strange": f"What answers at {{host}} does not speak this protocol. {_CHECK.format(what='the address')}.",
    "refused": "{Who} refused the request to {model} (HTTP {status}). Choose a model that can answer by a JSON schema.",
    "cut short": "the answer was cut short. Choose a model that thinks less, or give it a larger context.",
    "too long": "it does not fit the model's context, and would be read only in part. Give the server a larger "
    "context, or enter its true size under Language models.",
    "declined": "the model declined to read it. Try another extractor.",
    "malformed": "the answer was not JSON of the required form. Try again, or choose a model that keeps to a schema.",
}
_BY_STATUS = {401: "key", 402: "credit", 403: "forbidden", 404: "model", 405: "strange", 413: "too long", 429: "rate"}
_BY_STATUS |= {408: "busy", 409: "busy"}
# Servers report these under several statuses, an empty account as a 400 or a 429 too.
_BY_WORDS = {
    "credit": re.compile(r"credit.balance|insufficient_quota|api usage limit|spend.?limit|billing_error"),
    "too long": re.compile(r"prompt is too long|context.(?:size|length|window)|context (?:the )?overflows"),
}
_PASSING = ("rate", "busy", "down")


class Trouble(NamedTuple):
    kind: str
    status: int = 0
    # The start of what the server said, in small letters.
    said: str = ""
    # How long it asks to be left alone.
    seconds: float | None = None

    def pause(self, attempt: int) -> float | None:
        """How long to wait before trying again, or None if that would not help."""
        if self.kind not in _PASSING:
            return None
        seconds = 2.0**attempt * random.uniform(0.5, 1) if self.seconds is None else self.seconds
        return seconds if seconds <= LONGEST_WAIT_SECONDS else None


class Failed(Exception):
    """For a failure that a server sends with the status 200."""

    def __init__(self, trouble: Trouble) -> None:
        self.trouble = trouble


def of_error(error: Exception, provider: Provider) -> Trouble:
    sdk = provider.sdk
    if isinstance(error, Failed):
        return error.trouble
    if isinstance(error, sdk.APIStatusError):
        trouble = of_status(error.status_code, error.body, type(error).__name__)
        return trouble._replace(seconds=_asked_to_wait(error.response.headers))
    if isinstance(error, sdk.APITimeoutError):
        return Trouble("down" if type(error.__cause__).__name__ == "ConnectTimeout" else "slow")
    return Trouble("down" if isinstance(error, sdk.APIConnectionError) else "strange")


def of_status(status: int, body: Any, name: str = "") -> Trouble:
    detail = body.get("error", body) if isinstance(body, dict) else body
    parts = (
        [detail.get("type"), detail.get("code"), str(detail.get("message"))[:160]] if isinstance(detail, dict) else []
    )
    said = f"{name} {json.dumps(parts) if parts else str(detail)[:160]}".lower()
    kind = next((kind for kind, words in _BY_WORDS.items() if words.search(said)), _BY_STATUS.get(status))
    return Trouble(kind or ("busy" if status >= 500 else "moved" if 300 <= status < 400 else "refused"), status, said)


def in_words(kind: str, provider: Provider, status: int = 0) -> str:
    offered, job = extractors.EXTRACTORS[provider.extractor], provider.job
    return _WORDS[kind].format(
        Who=offered.sends_to[0].upper() + offered.sends_to[1:],
        variables=extractors.services()[provider.extractor].variables,
        host=urlsplit(job.server.address).netloc.rpartition("@")[2],
        model=job.model,
        status=status,
    )


def _asked_to_wait(headers: Any) -> float | None:
    for name, per_second in (("retry-after-ms", 1000), ("retry-after", 1)):
        if (asked := headers.get(name, "")).replace(".", "", 1).isdecimal():
            return float(asked) / per_second
    return None
