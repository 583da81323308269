"""Presidio, set up to run offline, with the name model as one of its recognisers."""

import re
from functools import cache
from typing import TYPE_CHECKING, Any

from extraction.nlp import names
from extraction.nlp.language import english
from extraction.privacy.detectors import contacts, people
from extraction.privacy.hits import Hit

if TYPE_CHECKING:
    from presidio_analyzer import AnalyzerEngine, EntityRecognizer

# A firm is not hidden. It is looked for because it may bear a person's name.
FIRM = "FIRM"
# A word that is hidden only if the source names such a person elsewhere.
FAINT = "FAINT"
_LEARNED = ["PERSON", "ADDRESS", "PHONE", FIRM, FAINT]
_KINDS = {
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


def analyse(text: str, *, with_model: bool) -> list[Hit]:
    wanted = [*(_KINDS if _HAS_NUMBER.search(text) else ()), *(_LEARNED if with_model else ())]
    if not wanted:
        return []
    engine = _engine()
    from presidio_analyzer.nlp_engine import NlpArtifacts

    # None of the recognisers needs spaCy to have read the text.
    artifacts = NlpArtifacts([], english().make_doc(""), [], [], engine.nlp_engine, "en")
    results = engine.analyze(text, "en", entities=wanted, nlp_artifacts=artifacts, score_threshold=0.4)
    return sorted(Hit(found.start, found.end, _KINDS.get(found.entity_type, found.entity_type)) for found in results)


def _weighed(text: str, span: names.Found) -> names.Found:
    """The model's guess, against what the words look like."""
    if span.kind in ("PERSON", FAINT):
        if people.is_believable(text[span.start : span.end], span.chance):
            return span._replace(kind="PERSON", end=people.with_surname(text, span.start, span.end))
        return span._replace(kind=FAINT)
    if span.kind == FIRM and (given := people.before_a_tool(text[span.start : span.end])):
        return span._replace(kind="PERSON", end=span.start + len(given))
    if span.kind == "PHONE" and not contacts.could_be_a_phone(text, span.start, span.end):
        return span._replace(kind="")
    return span


def _learned() -> "EntityRecognizer":
    from presidio_analyzer import EntityRecognizer, RecognizerResult

    class NameModel(EntityRecognizer):
        def load(self) -> None:
            """The model is loaded when it is first needed."""

        def analyze(self, text: str, entities: list[str], nlp_artifacts: Any = None) -> list[RecognizerResult]:
            # The model has thresholds of its own, which are below that for the patterns.
            found = (_weighed(text, span) for span in names.load().find(text))
            return [
                RecognizerResult(span.kind, span.start, span.end, max(span.chance, 0.4)) for span in found if span.kind
            ]

    return NameModel(_LEARNED)


@cache
def _engine() -> "AnalyzerEngine":
    from presidio_analyzer import AnalyzerEngine, Pattern, PatternRecognizer, RecognizerRegistry
    from presidio_analyzer import predefined_recognizers as stock
    from presidio_analyzer.nlp_engine import SpacyNlpEngine

    # Its e-mail recogniser is left out, because it fetches a list of domain suffixes. `contacts` finds those.
    recognizers = [
        _learned(),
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
