"""The passages that probably state something. Those from which a candidate comes are left out later."""

from collections.abc import Mapping, Sequence

from extraction.extractors.interface import Job, Lead, Quote
from extraction.extractors.local.learned.spans import Pair, Span
from extraction.extractors.local.sentences import quote, sentence_at

# The least chance of a pair, and of a line of a meeting, that is worth a look. Chosen on held-out text.
POSSIBLE, POSSIBLE_OUTCOME = 0.07, 0.07
# A turn with fewer words gives a reader nothing to propose from.
FEWEST_WORDS = 5


def of(pairs: Sequence[Pair], outcomes: Mapping[int, Mapping[str, float]], job: Job) -> list[Lead]:
    leads = []
    for pair in pairs:
        # A heading alone states nothing.
        if pair.chance >= POSSIBLE and job.segments[pair.anchor.segment].kind != "heading":
            first, last = (
                sentence_at(job.segments, pair.anchor.segment, at)
                for at in (pair.anchor.start, max(pair.anchor.start, pair.anchor.end - 1))
            )
            ends = _words(pair.subject), _words(pair.object)
            leads.append(Lead(quote(first, last, job.segments), pair.chance, pair.predicate, *ends))
    for index, chances in outcomes.items():
        kind, text = max(chances, key=chances.__getitem__), job.segments[index].text
        if (
            chances[kind] >= POSSIBLE_OUTCOME
            and kind in job.vocabulary.predicates
            and len(text.split()) >= FEWEST_WORDS
        ):
            leads.append(Lead(Quote(index, index, text), chances[kind], kind))
    return leads


def _words(span: Span | None) -> Quote | None:
    return Quote(span.segment, span.segment, span.text, span.start) if span and not span.is_we else None
