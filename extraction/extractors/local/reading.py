"""One pass over a source's sentences, with what it takes to say which card a phrase or a pronoun means."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property

from extraction.extractors.interface import Job
from extraction.extractors.local.gazetteer import Gazetteer
from extraction.extractors.local.naming import UNITS, Name, name_of, name_of_label
from extraction.extractors.local.parts import as_part, is_a_product
from extraction.extractors.local.phrases import POINTING, Phrase, Phrases
from extraction.extractors.local.sentences import Sentence, sentences_of
from extraction.extractors.local.words import KINDS
from extraction.grounding import OPENING, WIDEST_QUOTE
from ontology.names import words

# How many sentences back a pronoun may reach.
REACH = 4
_SPEAKER, _TEAM = {"we", "us", "i", "me"}, {"team", "department", "group", "side"}
_A_TEAM = re.compile(r"\b(?i:the|our) ((?:[A-Z][\w&]* (?:and |& )?){1,4})(?i:team|department|organi[sz]ation)\b")
_PAGE_WORDS = re.compile(
    r"(?i)^title: |^welcome to (?:the )?|[\"']| (?:handbook|page|home|wiki|overview|charter|kpis?|metrics)\b.*"
)


class Reading:
    def __init__(self, job: Job) -> None:
        self.job = job
        self.sentences = sentences_of(job.segments)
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

    def part(self, index: int, start: int, end: int) -> Sentence:
        """A cell or a label, which has no neighbours."""
        return Sentence(-1, index, self.job.segments[index], start, end)

    def following(self, sentence: Sentence, count: int = 1) -> list[Sentence]:
        later = self.sentences[sentence.number + 1 : sentence.number + 1 + count] if sentence.number >= 0 else []
        return [each for each in later if each.index - sentence.index < WIDEST_QUOTE - 1]

    def we(self, sentence: Sentence) -> Name | None:
        """The speaker, or in a document the team whose page it is."""
        if self.job.vocabulary.any_verb and sentence.segment.speaker not in self.job.stand_ins:
            return Name("team", (), sentence)
        if sentence.segment.speaker:
            return Name(sentence.segment.speaker, ("role",), sentence)
        return self._page_team and replace(self._page_team, sentence=sentence)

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
        wants_unit = "role" in allowed and UNITS.issuperset(set(allowed) - {"process", "interface"})
        for name in earlier:
            is_unit = (
                "role" in self.job.vocabulary.types
                and name.looks_like("role")
                and (wants_unit or name.kinds[0] in UNITS)
            )
            if said in ("they", "them", "those", "these"):
                fits = (is_unit and (wants_unit or said == "they")) or (name.plural and not is_unit and not wants_unit)
            else:
                fits = is_unit == wants_unit
            if fits and not name.is_person:
                return name
        return None

    def earlier(self, sentence: Sentence, allowed: tuple[str, ...], before: int = 0) -> Iterator[Name]:
        """What was spoken of lately and looks like a card, the likeliest first."""
        for each in reversed(self.sentences[max(0, sentence.number - REACH) : sentence.number + 1]):
            if sentence.index - each.index >= WIDEST_QUOTE - 1:
                return
            phrases = [one for one in self.phrases(each).everything() if each is not sentence or one.end <= before]
            names = [name for one in phrases if not one.is_pronoun and (name := self._name_of(one))]
            untyped = "role" not in self.job.vocabulary.types
            fitting = [name for name in names if untyped or set(name.kinds) & set(allowed)]
            stated = self.stated.get(each.number, [])
            if untyped and each is sentence:
                # A pronoun does not mean what its own sentence names later.
                stated = [name for name in stated if name.title.lower() not in sentence.doc[before:].text.lower()]
            yield from (
                name
                for name in stated
                if (name.kinds or untyped)
                and (not name.known or name.kinds[0] in allowed)
                and sentence.index - name.sentence.index < WIDEST_QUOTE - 1
            )
            yield from sorted(
                (name for name in fitting if name.known or name.sure or untyped), key=lambda name: not name.known
            )

    def _name_of(self, phrase: Phrase, allowed: tuple[str, ...] = ()) -> Name | None:
        name = name_of(phrase, self.gazetteer, allowed)
        return as_part(name) if name and self._is_product else name

    @cached_property
    def _page_team(self) -> Name | None:
        """The team that the title names, or else the one that the opening speaks of most."""
        opening = self.job.segments[:OPENING] if self.job.kind == "document" else ()
        titles = [each.text for each in opening if each.text.lower().startswith("title:") or each.kind == "heading"]
        teams = Counter(match[1].strip() for each in opening for match in _A_TEAM.finditer(each.text))
        for text in [
            *(_PAGE_WORDS.sub("", title) for title in titles[:1]),
            *(f"{name} team" for name, _ in teams.most_common(1)),
        ]:
            name = name_of_label(self.part(0, 0, 0), self.gazetteer, text=text or "-")
            head = text.lower().rpartition(" ")[2]
            if (
                name
                and not name.is_person
                and (name.looks_like("role") if name.known else head in KINDS["role"] - {"management"})
            ):
                return replace(name, kinds=name.kinds if name.known else ("role",), sure=("role",))
        return None

    def _same_head(self, phrase: Phrase, allowed: tuple[str, ...]) -> Name | None:
        """For "that report" or "the platform": the last thing that was called one, or that is one."""
        if self.gazetteer.exactly(phrase.text):
            return None
        head = words(phrase.text)
        names = [name for name in self.earlier(phrase.sentence, allowed, phrase.start) if words(name.title) != head]
        by_word = (name for name in names if words(name.title)[-1:] == head)
        generic = phrase.text.lower() in ("platform", "system", "tool", "app")
        return next(by_word, None) or next((name for name in names if generic and name.surely("tool")), None)
