"""Cues over spaCy's parse, for the predicates that the model was not trained on: `open`, `product` and one's own."""

from collections.abc import Callable, Iterator

from extraction.extractors.interface import Extraction, Finding, Job
from extraction.extractors.local.rules import engineering, product, statements
from extraction.extractors.local.rules.cues import cues_for
from extraction.extractors.local.rules.reading import Reading
from extraction.extractors.local.rules.said import Said
from extraction.extractors.local.sentences import Sentence
from extraction.privacy import lexicon

ONLY_NAMED = (
    "This is raw speech, so only what it says of accepted cards, code or well-known tools was taken. "
    "A language model finds more."
)
# In talk, "you can" and "people can" are said of anything.
_USERS = ("users can", "customers can", "members can")


def extract(job: Job) -> Extraction:
    if job.vocabulary.name == "business" or not cues_for(job.vocabulary):
        return Extraction()
    reading, findings = Reading(job), []
    for sentence in reading.sentences:
        if not sentence.is_question:
            findings += _found(product.said_in, sentence, reading)
            findings += _found(engineering.said_in, sentence, reading) or _found(statements.said_in, sentence, reading)
        job.progress(sentence.number, len(reading.sentences))
    return Extraction(tuple(findings), (ONLY_NAMED,) if reading.is_verbatim else ())


def _found(way: Callable[[Sentence, Reading], Iterator[Said]], sentence: Sentence, reading: Reading) -> list[Finding]:
    found = [said for said in way(sentence, reading) if not reading.is_verbatim or _is_anchored(said, reading)]
    return [finding for said in found for finding in said.findings(reading)]


def _is_anchored(said: Said, reading: Reading) -> bool:
    """The parser makes a name of any noun in raw speech, so there a name must be a card, code or a well-known tool."""
    if said.predicate == "description" and said.values[0].lower().startswith(_USERS):
        return True
    named = [name for name in said.names if name != reading.we(name.sentence)]
    return bool(named) and all(
        name.known
        or f"`{name.title}`" in name.sentence.text
        or (name.title.lower() in lexicon.TOOLS and not name.title.islower())
        for name in named
    )
