"""Cuts a source into overlapping passages, in a way that a small edit elsewhere does not disturb."""

import hashlib
import json
import zlib
from dataclasses import dataclass
from functools import cached_property

from extraction.extractors.interface import Job
from extraction.extractors.llm.system_prompt import rules
from extraction.privacy.screen import PERSON
from extraction.segments import Segment
from ontology.claims import Json
from ontology.values.periods import periods_in

# A page holds many more facts than a talk of the same length, and its answer must fit too.
WORDS_OF_A_PAGE, WORDS_OF_A_TALK, FEWEST_WORDS, OVERLAP_SEGMENTS = 1800, 3000, 300, 4
# Of a small context, the rules take this much. Each word then takes its share of the request and of the answer.
TOKENS_OF_THE_RULES, TOKENS_FOR_A_WORD = 3500, 6


@dataclass(frozen=True, eq=False)
class Chunk:
    job: Job
    indexes: range

    @property
    def segments(self) -> tuple[Segment, ...]:
        return self.job.segments[self.indexes.start : self.indexes.stop]

    @property
    def place(self) -> str:
        return " to ".join(dict.fromkeys((self.segments[0].locator, self.segments[-1].locator)))

    @cached_property
    def content(self) -> Json:
        """Segments and people are numbered within the chunk, so that it reads the same wherever it stands."""

        def own(text: str) -> str:
            return PERSON.sub(lambda match: self._tokens[match[0]], text)

        segments = [
            {
                "n": n,
                **({"speaker": own(each.speaker)} if each.speaker else {"kind": each.kind}),
                "text": own(each.text),
            }
            for n, each in enumerate(self.segments)
        ]
        roles = {own(token): each.title for token, each in self.job.stand_ins.items() if token in self._tokens}
        # A later chunk of a page must still know what the page is about.
        above = [segment.text for segment in self.job.segments[: self.indexes.start] if segment.kind == "heading"]
        headings = [PERSON.sub("someone", text) for text in dict.fromkeys([*above[:1], *above[-1:]])]
        return {"kind": self.job.kind, "headings_before": headings, "roles": roles, "segments": segments}

    @cached_property
    def key(self) -> str:
        """The date counts only through the periods that it fixes. The cards are a hint, and do not count."""
        job = self.job
        periods = [period.context for each in self.segments for period in periods_in(each.text, job.date)]
        asked = [job.model, rules(job.vocabulary), self.content, periods]
        return hashlib.sha256(json.dumps(asked).encode()).hexdigest()

    def with_source_tokens(self, text: str) -> str:
        source_tokens = {own: token for token, own in self._tokens.items()}
        return PERSON.sub(lambda match: source_tokens.get(match[0], "[PERSON_0]"), text)

    @property
    def can_be_halved(self) -> bool:
        return len(self.indexes) > 1

    def halves(self) -> list["Chunk"]:
        half, overlap = len(self.indexes) // 2, min(2, len(self.indexes) // 8)
        return [Chunk(self.job, self.indexes[:half]), Chunk(self.job, self.indexes[half - overlap :])]

    @cached_property
    def _tokens(self) -> dict[str, str]:
        found = dict.fromkeys(token for each in self.segments for token in PERSON.findall(each.speaker + each.text))
        return {token: f"[PERSON_{number}]" for number, token in enumerate(found, 1)}


def most_words(job: Job) -> int:
    words = WORDS_OF_A_PAGE if job.kind == "document" else WORDS_OF_A_TALK
    if context := job.server.context_tokens:
        return max(FEWEST_WORDS, min(words, (context - TOKENS_OF_THE_RULES) // TOKENS_FOR_A_WORD))
    return words


def of(job: Job) -> list[Chunk]:
    """Each ends at the segment with the lowest checksum among those that would give it a fair length."""
    chunks, start, count, most = [], 0, len(job.segments), most_words(job)
    while start < count:
        words, ends = 0, list[int]()
        for at in range(start, count):
            # Some scripts put no spaces between words.
            words += max(len(job.segments[at].text.split()), len(job.segments[at].text) // 8)
            # In a small context, each segment's number and speaker count too.
            words += 6 if job.server.context_tokens else 0
            if words >= most * 2 // 3:
                ends.append(at + 1)
            if words >= most:
                break
        end = count if words < most else min(ends, key=lambda at: _checksum(job.segments[at - 1]))
        chunks.append(Chunk(job, range(max(0, start - OVERLAP_SEGMENTS), end)))
        start = end
    return chunks


def _checksum(segment: Segment) -> tuple[bool, int]:
    """A short segment, such as "Yeah.", recurs too often to mark a place."""
    return len(segment.text) < 30, zlib.crc32(PERSON.sub("", segment.text).encode())
