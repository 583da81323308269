"""One pass over a source's sentences, with what it takes to say which card a phrase or a pronoun means."""

from collections.abc import Iterator

from extraction.extractors.interface import Job
from extraction.extractors.local.gazetteer import Gazetteer
from extraction.extractors.local.naming import UNITS, Name, name_of
from extraction.extractors.local.phrases import POINTING, Phrase, Phrases
from extraction.extractors.local.sentences import Sentence, sentences_of
from extraction.extractors.local.words import KINDS
from extraction.grounding import WIDEST_QUOTE
from ontology.names import words

# How many sentences back a pronoun may reach.
REACH = 4
_SPEAKER, _TEAM = {"we", "us", "i", "me"}, {"team", "department", "group", "side"}


class Reading:
    def __init__(self, job: Job) -> None:
        self.job = job
        self.sentences = sentences_of(job.segments)
        self.gazetteer = Gazetteer(job.cards)
        self._phrases: dict[Sentence, Phrases] = {}
        # The names in each sentence's findings, which a pronoun is likeliest to mean.
        self.stated: dict[Sentence, list[Name]] = {}

    def phrases(self, sentence: Sentence) -> Phrases:
        if sentence not in self._phrases:
            self._phrases[sentence] = Phrases(sentence, self.gazetteer)
        return self._phrases[sentence]

    def following(self, sentence: Sentence, count: int = 1) -> list[Sentence]:
        later = self.sentences[sentence.number + 1 : sentence.number + 1 + count]
        return [each for each in later if each.index - sentence.index < WIDEST_QUOTE - 1]

    def name(self, phrase: Phrase, allowed: tuple[str, ...]) -> Name | None:
        said = phrase.text.lower()
        speaker = phrase.sentence.segment.speaker
        if (said in _SPEAKER and phrase.is_pronoun) or (phrase.determiner in ("my", "our") and said in _TEAM):
            return Name(speaker, ("role",), phrase.sentence) if speaker and "role" in allowed else None
        if not phrase.is_pronoun:
            one_word = " " not in said and phrase.determiner in {*POINTING, "the"}
            return (one_word and self._same_head(phrase, allowed)) or name_of(phrase, self.gazetteer, allowed)
        if said in ("he", "she", "him", "her"):
            return next((name for name in self.earlier(phrase.sentence, allowed, phrase.start) if name.is_person), None)
        wants_unit = UNITS.issuperset(set(allowed) - {"process", "interface"})
        for name in self.earlier(phrase.sentence, allowed, before=phrase.start):
            is_unit = name.looks_like("role") and (wants_unit or name.kinds[0] in UNITS)
            if (
                not name.is_person
                and is_unit == wants_unit
                and (is_unit or name.plural or said not in ("they", "them", "those"))
            ):
                return name
        return None

    def earlier(self, sentence: Sentence, allowed: tuple[str, ...], before: int = 0) -> Iterator[Name]:
        """What was spoken of lately and looks like a card, the likeliest first."""
        recent = self.sentences[max(0, sentence.number - REACH) : sentence.number + 1]
        for each in reversed(recent):
            if sentence.index - each.index >= WIDEST_QUOTE - 1:
                return
            phrases = [one for one in self.phrases(each).everything() if each is not sentence or one.end <= before]
            names = [name for one in phrases if not one.is_pronoun and (name := name_of(one, self.gazetteer))]
            fitting = [name for name in names if set(name.kinds) & set(allowed)]
            yield from (name for name in self.stated.get(each, []) if not name.known or name.kinds[0] in allowed)
            yield from sorted(fitting, key=lambda name: not name.known)

    def _same_head(self, phrase: Phrase, allowed: tuple[str, ...]) -> Name | None:
        """For "that report" or "the platform": the last thing that was called one, or that is one."""
        head = words(phrase.text)
        if self.gazetteer.exactly(phrase.text):
            return None
        names = [name for name in self.earlier(phrase.sentence, allowed, phrase.start) if words(name.title) != head]
        by_word = (name for name in names if words(name.title)[-1:] == head)
        generic = phrase.text.lower() in ("platform", "system", "tool", "app") and phrase.text.lower() in KINDS["tool"]
        return next(by_word, None) or next((name for name in names if generic and name.kinds[:1] == ("tool",)), None)
