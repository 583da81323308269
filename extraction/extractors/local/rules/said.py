"""What a passage was found to say, however that was found, and the findings that it makes."""

import itertools
import re
from dataclasses import dataclass, field

from extraction.extractors.interface import Basis, Finding
from extraction.extractors.local import literals
from extraction.extractors.local.rules.naming import Name
from extraction.extractors.local.rules.reading import Reading
from extraction.extractors.local.rules.stance import Stance, is_hedged
from extraction.extractors.local.sentences import Sentence, quote
from extraction.extractors.local.words import either
from ontology.claims import Claim, Ref, Value
from ontology.values import value_of
from ontology.values.periods import periods_in

_ENVIRONMENT = re.compile(rf"\b(?:in|on) ({either('environments')})\b", re.IGNORECASE)


@dataclass
class Said:
    predicate: str
    # The sentences that say it. Those that its names come from are added to the quote.
    sentences: list[Sentence]
    subjects: list[Name] = field(default_factory=list)
    objects: list[Name] = field(default_factory=list)
    values: list[str] = field(default_factory=list)
    stance: Stance = field(default_factory=Stance)
    basis: Basis = "explicit"

    @property
    def names(self) -> list[Name]:
        return [*self.subjects, *self.objects]

    def findings(self, reading: Reading) -> list[Finding]:
        job, own, names = reading.job, self.sentences[-1], self.names
        places = sorted(
            [*self.sentences, *(name.sentence for name in names)], key=lambda each: (each.index, each.start)
        )
        # The last name stated is the likeliest to be meant by the next pronoun.
        reading.stated.setdefault(own.number, []).extend(names)
        subjects = [name.ref for name in self.subjects]
        objects: list[Ref | Value] = [*(name.ref for name in self.objects), *map(_value, self.values)]
        dated = self.predicate.startswith("has:") and "date" not in self.predicate
        contexts = [each.context for one in self.sentences for each in periods_in(one.text, job.date) if dated]
        if job.vocabulary.any_verb and self.values:
            contexts += _ENVIRONMENT.findall(own.text)
        guessed = self.basis == "explicit" and places[0].number < self.sentences[0].number
        findings = []
        for subject, target in itertools.product(subjects, objects):
            text, uncertainty = literals.with_uncertainty(target.text) if isinstance(target, Value) else ("", "")
            claim = Claim(
                subject,
                self.predicate,
                value_of(text) if uncertainty else target,
                negated=self.stance.negated,
                contexts=tuple(contexts[:1]),
                uncertainty=uncertainty,
            )
            findings.append(
                Finding(
                    claim,
                    quote(places[0], places[-1], job.segments),
                    basis="strong" if guessed else self.basis,
                    hedged=self.stance.hedged or _is_hedged_next_door(own, reading),
                    cited=self.stance.cited,
                    inferred=self.predicate == "type",
                )
            )
        return findings


def _is_hedged_next_door(sentence: Sentence, reading: Reading) -> bool:
    """As in "Late parts drive it. Just a hunch." A longer sentence hedges something of its own."""
    beside = (each for each in reading.in_segment(sentence.index) if abs(each.number - sentence.number) == 1)
    return any(each.text.count(" ") < 7 and is_hedged(each.text, modal=False) for each in beside)


def _value(text: str) -> Value:
    return Value(text[1:-1], "code") if re.fullmatch(r"`[^`]+`", text) else value_of(text)
