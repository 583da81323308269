"""Presidio, set up to run offline on the model that is already loaded."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING

from extraction.nlp.language import english
from extraction.privacy.hits import Hit

if TYPE_CHECKING:
    from presidio_analyzer import AnalyzerEngine
    from spacy.tokens import Doc

_KINDS = {
    "PERSON": "PERSON",
    "CREDIT_CARD": "CARD",
    "IBAN_CODE": "ACCOUNT",
    "US_SSN": "ID",
    "IP_ADDRESS": "IP",
    "ID": "ID",
    "CARD": "CARD",
}
_HAS_NUMBER = re.compile(r"\d(?:[\d .:-]|[A-Z]){6}|:[\da-f]{0,4}:[\da-f]{1,4}:")
_NUMBER = r"[^\d.?!]{0,30}?\K(?<!\w)[A-Z]{0,3}\d[\dA-Z]*(?:[ ./-]\d[\dA-Z]*){0,5}"
# Numbers that only the words before them give away.
_CUED = {
    "CARD": r"\b(?:card|cc|visa|mastercard|amex)\b[^\d.?!]{0,30}?\K\d(?:[ -]?\d){11,18}\b",
    "ID": r"\b(?:ssn|social security|national insurance|passport|driv\w+(?:'s)? licen[sc]e|national id|tax id|"
    rf"bank account|routing number|sort code|date of birth|dob|born on)\b{_NUMBER}(?<=[\dA-Z ./-]{{6}})",
}


@dataclass(frozen=True, slots=True)
class Analysis:
    identifiers: tuple[Hit, ...] = ()
    # Guesses, which `people` weighs: spans taken for a person, and for some other named thing.
    people: tuple[Hit, ...] = ()
    things: tuple[Hit, ...] = ()


def analyse(texts: Iterable[str]) -> Iterator[Analysis]:
    nlp = english()
    others = [name for name in nlp.pipe_names if name != "ner"]
    for doc in nlp.pipe(texts, disable=others, batch_size=128):
        hits = _run(doc)
        yield Analysis(
            identifiers=tuple(hit for hit in hits if hit.kind != "PERSON"),
            people=tuple(hit for hit in hits if hit.kind == "PERSON"),
            things=tuple(Hit(e.start_char, e.end_char, e.label_) for e in doc.ents if e.label_ != "PERSON"),
        )


def identifiers(text: str) -> list[Hit]:
    """For a short cell, in which an entity recogniser has no context to go by."""
    return _run(english().make_doc(text)) if _HAS_NUMBER.search(text) else []


def _run(doc: "Doc") -> list[Hit]:
    engine, text = _engine(), doc.text
    from presidio_analyzer.nlp_engine import NlpArtifacts

    people = [entity for entity in doc.ents if entity.label_ == "PERSON"]
    wanted = list(_KINDS) if _HAS_NUMBER.search(text) else ["PERSON"] if people else []
    if not wanted:
        return []
    artifacts = NlpArtifacts(people, doc, [each.idx for each in doc], [], engine.nlp_engine, "en")
    results = engine.analyze(text, "en", entities=wanted, nlp_artifacts=artifacts, score_threshold=0.4)
    return [Hit(result.start, result.end, _KINDS[result.entity_type]) for result in results]


@cache
def _engine() -> "AnalyzerEngine":
    from presidio_analyzer import AnalyzerEngine, Pattern, PatternRecognizer, RecognizerRegistry
    from presidio_analyzer import predefined_recognizers as stock
    from presidio_analyzer.nlp_engine import SpacyNlpEngine

    # Its e-mail recogniser is left out, because it fetches a list of domain suffixes. `contacts` finds those.
    recognizers = [
        stock.SpacyRecognizer(supported_entities=["PERSON"]),
        stock.CreditCardRecognizer(),
        stock.IbanRecognizer(),
        stock.UsSsnRecognizer(),
        stock.IpRecognizer(),
        *(PatternRecognizer(kind, patterns=[Pattern(kind, pattern, 0.6)]) for kind, pattern in _CUED.items()),
    ]
    for recognizer in recognizers:
        # Context words need lemmas, which would take the tagger's time.
        recognizer.context = []
    nlp_engine = SpacyNlpEngine()
    nlp_engine.nlp = {"en": english()}  # type: ignore[assignment]
    return AnalyzerEngine(RecognizerRegistry(recognizers), nlp_engine, supported_languages=["en"])
