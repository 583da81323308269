"""Which passages of a page's later version are those of the earlier one, and which have changed."""

import difflib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from extraction.extractors.interface import Extraction, Job, Quote
from extraction.privacy.screen import PERSON
from extraction.segments import Segment

# An extractor also reads so many segments around a change, and at the page's opening.
AROUND, OPENING = 2, 3


@dataclass(frozen=True)
class Alignment:
    # For each earlier segment that is still there and means the same, its index now.
    kept: dict[int, int]
    # The later segments that are new or edited, or stand under a heading or lead-in that is.
    changed: list[int]
    # The earlier ones that are not kept.
    gone: list[int]


def plain(text: str) -> str:
    """People are numbered afresh in each version."""
    return " ".join(PERSON.sub("[PERSON]", text).casefold().split())


def of(earlier: Sequence[Segment], later: Sequence[Segment]) -> Alignment:
    old, new, kept = list(_meanings(earlier)), list(_meanings(later)), dict[int, int]()
    for start, now, size in difflib.SequenceMatcher(None, old, new, autojunk=len(new) > 5000).get_matching_blocks():
        kept.update(zip(range(start, start + size), range(now, now + size), strict=True))
    # A passage that has only moved is no change.
    unmatched = defaultdict(list)
    for index in sorted(set(range(len(new))) - set(kept.values()), reverse=True):
        unmatched[new[index]].append(index)
    for index in (index for index in range(len(old)) if index not in kept and unmatched[old[index]]):
        kept[index] = unmatched[old[index]].pop()
    changed = sorted(set(range(len(new))) - set(kept.values()))
    return Alignment(kept, changed, [index for index in range(len(old)) if index not in kept])


def settings(segments: Sequence[Segment]) -> Iterator[tuple[int, ...]]:
    """For each, the segments that say what it is about: its heading, its list's lead-in or its table's header."""
    heading, lead_in, parents = -1, -1, dict[int, int]()
    for index, segment in enumerate(segments):
        above = [heading]
        if segment.kind == "heading":
            heading, lead_in, above = index, -1, []
        elif segment.kind in ("item", "row"):
            above += [lead_in, parents.get(segment.depth - 1, -1) if segment.depth > 1 else -1]
            parents[segment.depth] = index
        else:
            lead_in = index if segment.kind == "header" or segment.text.rstrip().endswith(":") else -1
        yield tuple(at for at in above if at >= 0)


class Excerpt:
    """The changed passages of a job, with enough around them to be understood."""

    def __init__(self, job: Job, changed: Sequence[int]) -> None:
        self.changed, above = set(changed), list(settings(job.segments))
        near = {index + step for index in changed for step in range(-AROUND, AROUND + 1)}
        wanted = {index for index in (*near, *range(OPENING)) if 0 <= index < len(job.segments) and changed}
        self.indexes = sorted(wanted | {at for index in wanted for at in above[index]})
        self.job = replace(job, segments=tuple(job.segments[index] for index in self.indexes))

    def in_the_whole(self, found: Extraction) -> Extraction:
        """Without what rests only on the passages around."""
        findings = [replace(finding, quote=self._placed(finding.quote)) for finding in found.findings]
        leads = [
            replace(
                lead,
                quote=self._placed(lead.quote),
                subject=lead.subject and self._placed(lead.subject),
                object=lead.object and self._placed(lead.object),
            )
            for lead in found.leads
        ]
        return Extraction(
            tuple(finding for finding in findings if self._is_changed(finding.quote)),
            found.warnings,
            tuple(noted._replace(segment=self.indexes[noted.segment]) for noted in found.observations),
            tuple(lead for lead in leads if self._is_changed(lead.quote)),
        )

    def _placed(self, quote: Quote) -> Quote:
        """Grounding drops a quote that cites no segment at all."""
        if not 0 <= quote.first <= quote.last < len(self.indexes):
            return replace(quote, first=-1, last=-1)
        return replace(quote, first=self.indexes[quote.first], last=self.indexes[quote.last])

    def _is_changed(self, quote: Quote) -> bool:
        return quote.first < 0 or not self.changed.isdisjoint(range(quote.first, quote.last + 1))


def _meanings(segments: Sequence[Segment]) -> Iterator[tuple[str, ...]]:
    for segment, above in zip(segments, settings(segments), strict=True):
        yield plain(segment.text), *(plain(segments[at].text) for at in above)
