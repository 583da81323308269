"""An extractor for a few fixed sentences, so that tests of reviewing do not depend on a trained model's weights."""

import re

from extraction.extractors import titles
from extraction.extractors.interface import Extraction, Finding, Quote
from ontology.claims import Claim, Ref, Value
from ontology.values import value_of

_NAME = r"([^.]+?)(?: \((\w+)\))?"
# A name may be followed by a guess at its type, in brackets.
_LINKS = {
    "owner": rf"{_NAME} is owned by {_NAME}",
    "consumes": rf"{_NAME} uses {_NAME}",
    "part-of": rf"{_NAME} is part of {_NAME}",
    "influences": rf"{_NAME} (?:lowers|raises) {_NAME}",
}
_VALUES = {"target": rf"The target for {_NAME} is (.+)", "cadence": rf"{_NAME} happens (.+)"}


def extract(job):
    findings = []
    for index, segment in enumerate(job.segments):
        sentence = segment.text.removesuffix(".")
        said, quote = sentence.removeprefix("Maybe "), Quote(index, index, segment.text)
        for claim, more in _claims(said, segment.speaker):
            findings.append(Finding(claim, quote, hedged=said != sentence, **more))
    return Extraction(tuple(findings))


def _claims(said, speaker):
    if found := re.fullmatch(r"We own (.+)", said):
        yield Claim(Ref(found[1]), "owner", Ref(speaker, "role")), {}
    elif found := re.fullmatch(r"(.+) supplies (.+) with (.+?)(?: (every \w+))?", said):
        handed = {"handed_over": Ref(found[3]), "cadence": found[4] or ""}
        yield Claim(Ref(found[1], "role"), "supplies-to", Ref(found[2], "role")), handed
    elif found := re.fullmatch(r"It is a rule that (.+)", said):
        yield Claim(Ref(titles.of_clause(found[1]), "decision"), "decision", Value(found[1])), {}
    elif found := re.fullmatch(r"(.+) has the stages (.+)", said):
        for position, stage in enumerate(found[2].split(", "), 1):
            yield Claim(Ref(found[1]), "states", Value(stage), position=position), {}
    for predicate, pattern in _LINKS.items():
        if found := re.fullmatch(pattern, said):
            tags = ("polarity:-",) if " lowers " in said else ("polarity:+",) if " raises " in said else ()
            yield Claim(Ref(found[1], found[2] or ""), predicate, Ref(found[3], found[4] or ""), tags=tags), {}
    for predicate, pattern in _VALUES.items():
        if found := re.fullmatch(pattern, said):
            yield Claim(Ref(found[1], found[2] or ""), predicate, value_of(found[3])), {}
