"""Exactly what a language model would be sent for a source. It is made by the code that makes the requests."""

import hashlib
from dataclasses import dataclass, replace

from extraction.extractors.llm import chunks, prompt, work
from extraction.extractors.llm.system_prompt import rules
from extraction.matching.catalog import cards_in
from extraction.models import Run
from extraction.runs import metering
from extraction.runs.servers import SetUp
from extraction.sources import intake, versions
from ontology.claims import Json
from ontology.models import Module, Source
from ontology.snapshot import Snapshot


@dataclass(frozen=True)
class Request:
    place: str
    contents: Json
    exact: str
    tokens: int
    # Its answer is stored, so it would not be sent again.
    is_answered: bool


@dataclass(frozen=True)
class Outgoing:
    rules: str
    requests: list[Request]

    @property
    def due(self) -> list[Request]:
        return [request for request in self.requests if not request.is_answered]

    @property
    def tokens(self) -> int:
        return round(sum(request.tokens for request in self.due), -2)

    @property
    def most_requests(self) -> int:
        return work.most_requests(len(self.requests))

    @property
    def digest(self) -> str:
        return hashlib.sha256(str([request.contents["segments"] for request in self.requests]).encode()).hexdigest()


def of(source: Source, module: Module, set_up: SetUp) -> Outgoing:
    segments = versions.segments_of(source) if source.upload.kind != "table" else ()
    job = intake.job_for(source, module, segments, cards_in(segments, Snapshot.unrestricted(module)))
    # A later version's first run reads only what has changed.
    is_first = not source.runs.filter(state=Run.State.DONE).exists()
    excerpt = versions.excerpt_of(source, job) if is_first else None
    job = excerpt.job if excerpt else job
    found = chunks.of(replace(job, model=set_up.model, server=set_up.server))
    stored = metering.replies_for(source).filter(key__in=[chunk.key for chunk in found]).exclude(text=work.SPLIT)
    answered = set(stored.values_list("key", flat=True))
    requests = [
        Request(
            chunk.place,
            prompt.contents(chunk),
            prompt.passage(chunk),
            prompt.likely_tokens(chunk),
            chunk.key in answered,
        )
        for chunk in found
    ]
    return Outgoing(rules(module.vocabulary), requests)
