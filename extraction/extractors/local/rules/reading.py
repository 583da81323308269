"""One pass over a source's sentences, with what it takes to say which card a phrase or a pronoun means."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from extraction.extractors.interface import WIDEST_QUOTE, Job
from extraction.extractors.local.gazetteer import Gazetteer
from extraction.extractors.local.rules.naming import Name, name_of
from extraction.extractors.local.rules.parts import as_part, is_a_product
from extraction.extractors.local.rules.phrases import POINTING, Phrase, Phrases
from extraction.extractors.local.sentences import Sentence, sentences_of
from extraction.segments import Segment
from ontology.values.names import words

# How many sentences back a pronoun may reach.
REACH = 4
_SPEAKER, _TEAM = {"we", "us", "i", "me"}, {"team", "department", "group", "side"}

_HESITATION = re.compile(r"\b(?:u[mh]|erm?|mm|you know|i mean)\b|, like,|…|\b(\w+),? \1\b", re.IGNORECASE)
# In raw speech people hesitate far more often than once in so many words. In a script or tidied minutes they do not.
WORDS_FOR_A_HESITATION = 300


class Reading:
    def __init__(self, job: Job) -> None:
        self.job = job
        self.sentences = sentences_of(job.segments)
        self.is_verbatim = _is_verbatim(job.segments)
        self._is_product = is_a_product(job.vocabulary)
        self.gazetteer = Gazetteer(job.cards, as_written=job.vocabulary.ids == "name", keeps_code=self._is_product)
        self._phrases: dict[Sentence, Phrases] = {}
        self._by_segment: dict[int, list[Sentence]] = defaultdict(list)
        for sentence in self.sentences:
            self._by_segment[sentence.index].append(sentence)
        # The names in each sentence's findings, by its number. A pronoun is likeliest to mean one of them.
        self.stated: dict[int, list[Name]] = {}

    def phrases(self, sentence: Sentence) -> Phrases:
        if sentence not in self._phrases:
            self._phrases[sentence] = Phrases(sentence, self.gazetteer)
        # Parses take most of the memory, and nothing looks back far.
        if len(self._phrases) > 200:
            self._phrases.pop(oldest := next(iter(self._phrases)))
            del oldest.doc
        return self._phrases.get(sentence) or self.phrases(sentence)

    def in_segment(self, index: int) -> list[Sentence]:
        return self._by_segment.get(index, [])

    def following(self, sentence: Sentence, count: int = 1) -> list[Sentence]:
        later = self.sentences[sentence.number + 1 : sentence.number + 1 + count] if sentence.number >= 0 else []
        return [each for each in later if each.index - sentence.index < WIDEST_QUOTE - 1]

    def we(self, sentence: Sentence) -> Name | None:
        if self.job.vocabulary.any_verb and sentence.segment.speaker not in self.job.stand_ins:
            return Name(self.job.speaks_for or "team", (), sentence)
        return Name(sentence.segment.speaker, ("role",), sentence) if sentence.segment.speaker else None

    def is_nameable(self, name: Name) -> bool:
        return not name.is_person or name.title in self.job.stand_ins

    def name(self, phrase: Phrase, allowed: tuple[str, ...]) -> Name | None:
        said, sentence = phrase.text.lower(), phrase.sentence
        our_team = said in _TEAM and (phrase.determiner in ("my", "our") or not sentence.segment.speaker)
        if (said in _SPEAKER and phrase.is_pronoun) or our_team:
            return self.we(sentence) if "role" in allowed or self.job.vocabulary.any_verb else None
        if not phrase.is_pronoun:
            one_word = " " not in said and (phrase.determiner in {*POINTING, "the"} or self._is_product)
            return (one_word and self._same_head(phrase, allowed)) or self._name_of(phrase, allowed)
        earlier = self.earlier(sentence, allowed, before=phrase.start)
        if said in ("he", "she", "him", "her"):
            return next((name for name in earlier if name.is_person), None)
        is_plural = said in ("they", "them", "those", "these")
        return next((name for name in earlier if not name.is_person and (name.plural or not is_plural)), None)

    def earlier(self, sentence: Sentence, allowed: tuple[str, ...], before: int = 0) -> Iterator[Name]:
        """What was spoken of lately and looks like a card, the likeliest first."""
        for each in reversed(self.sentences[max(0, sentence.number - REACH) : sentence.number + 1]):
            if sentence.index - each.index >= WIDEST_QUOTE - 1:
                return
            phrases = [one for one in self.phrases(each).everything() if each is not sentence or one.end <= before]
            names = [name for one in phrases if not one.is_pronoun and (name := self._name_of(one))]
            stated = self.stated.get(each.number, [])
            if each is sentence:
                # A pronoun does not mean what its own sentence names later.
                stated = [name for name in stated if name.title.lower() not in sentence.doc[before:].text.lower()]
            for name in stated:
                if (
                    not name.known or name.kinds[0] in allowed
                ) and sentence.index - name.sentence.index < WIDEST_QUOTE - 1:
                    yield name
            yield from sorted(names, key=lambda name: not name.known)

    def _name_of(self, phrase: Phrase, allowed: tuple[str, ...] = ()) -> Name | None:
        name = name_of(phrase, self.gazetteer, allowed)
        return as_part(name) if name and self._is_product else name

    def _same_head(self, phrase: Phrase, allowed: tuple[str, ...]) -> Name | None:
        """For "that queue": the last thing that was called one."""
        if self.gazetteer.exactly(phrase.text):
            return None
        head = words(phrase.text)
        names = [name for name in self.earlier(phrase.sentence, allowed, phrase.start) if words(name.title) != head]
        return next((name for name in names if words(name.title)[-1:] == head), None)


def _is_verbatim(segments: Sequence[Segment]) -> bool:
    spoken = " ".join(each.text for each in segments if each.kind == "speech")
    return len(_HESITATION.findall(spoken)) > 2 + len(spoken.split()) / WORDS_FOR_A_HESITATION
