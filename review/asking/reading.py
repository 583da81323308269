"""Works out which cards and which predicate a question asks about. It does not look at what the facts say."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import accumulate

from ontology.claims import Ref
from ontology.vocabulary import Vocabulary
from review.asking import cues as cue_words
from review.asking import words
from review.asking.cues import Cues
from review.asking.mentions import Mention
from review.asking.words import Word

_WHO, _WHICH = {"who", "whom", "whos", "whose"}, {"what", "whats", "which", "wat", "wich", "many", "any", "all"}
_SCOPING = {"for", "in", "of", "per", "at", "during", "among", "about", "on"}
_ARTICLES = {"the", "a", "an", "our", "my", "their", "its", "this", "these", "next", "is", "are"}


@dataclass(frozen=True)
class Reading:
    predicate: str
    # By primary key. None where the question leaves that end open.
    subjects: dict[int, Ref] | None
    objects: dict[int, Ref] | None
    # The types that the open end must have, if the question says.
    types: frozenset[str] = frozenset()
    score: float = 0
    # The words that ask for the predicate.
    cued: frozenset[int] = frozenset()


@dataclass
class Question:
    said: Sequence[Word]
    mentions: Sequence[Mention]
    vocabulary: Vocabulary
    cues: Cues
    # By position, the types that a word outside any name stands for.
    kinds: dict[int, set[str]] = field(init=False, default_factory=dict)

    def __post_init__(self) -> None:
        self.named = {at for mention in self.mentions for at in mention.place}
        for phrase, types in self.cues.types.items():
            for place in self._free(phrase):
                self.kinds.update(dict.fromkeys(place, types))
        self.cued = {name: self._cued(name) for name in self.cues.predicates}

    def has(self, wanted: set[str]) -> bool:
        return any(word.plain in wanted for at, word in enumerate(self.said) if at not in self.named)

    @property
    def is_about_the_past(self) -> bool:
        places = (place for phrase in words.PAST for place in self._free(phrase))
        # "Is used to track" is no past.
        return any(
            self.said[at[0]].plain not in ("use", "uses") and not (len(at) > 1 and self._is_passive(at[0]))
            for at in places
        )

    def readings(self) -> list[Reading]:
        """The best, and those that are as good. "And" can ask for two things."""
        found = [reading for name in self.cues.predicates for reading in self._readings_of(name)]
        best = max((reading.score for reading in found), default=0)
        chosen = [reading for reading in found if reading.score == best]
        if not chosen or not chosen[0].cued:
            # With only "who" or a type to go by, the vocabulary's order decides.
            return [reading for reading in chosen if reading.predicate == chosen[0].predicate]
        # Of two verbs that ask equally, the first is the question's own.
        first = min(min(reading.cued, default=0) for reading in chosen)
        chosen = [reading for reading in chosen if min(reading.cued, default=0) == first]
        # In "how is it defined", "how" only hints at a formula, and does not rule out the definition that is asked for.
        if not any(map(self._is_sure, chosen)):
            alike = [one for one in found if (one.subjects, one.objects) == (chosen[0].subjects, chosen[0].objects)]
            chosen += [one for one in alike if one.score > 0 and self._is_sure(one) and one.cued <= chosen[0].cued]
        for joint in (at for at, word in enumerate(self.said) if word.plain == "and" and at not in self.named):
            side = min(chosen[0].cued) < joint
            others = [
                one
                for one in found
                if one.score >= cue_words.HINT and one.cued and all((at < joint) != side for at in one.cued)
            ]
            chosen += [one for one in others if one.score == max(other.score for other in others)]
        return chosen

    def unexplained(self, readings: Sequence[Reading]) -> list[Word]:
        """The words that may make it a question about something else: "Salesforce training", "in Germany"."""
        cued = {at for reading in readings for at in reading.cued}
        is_sure = any(map(self._is_sure, readings))
        other_cues = {at for some in self.cued.values() for at in some}
        if not self.mentions:
            return self._beside_a_listing(cued)
        left = []
        for at, word in enumerate(self.said):
            if at in self.named or at in cued or word.is_filler or self._is_aside(at, cued):
                continue
            if at in self.kinds:
                is_another_thing = self._follows_a_name(at) and not self._fits_its_name(at, readings)
                left += [word] if is_another_thing else []
            elif at in other_cues and readings:
                is_a_noun = self._follows_a_name(at) and any(place < at for place in cued) and at == len(self.said) - 1
                left += (
                    [word]
                    if not cued or (is_a_noun and word.plain == word.key and not self.has({"do", "does", "should"}))
                    else []
                )
            elif not is_sure or self._narrows(at):
                left.append(word)
        return left

    def _is_sure(self, reading: Reading) -> bool:
        return any(self.cued[reading.predicate][at].weight > cue_words.HINT for at in reading.cued)

    def _beside_a_listing(self, cued: set[int]) -> list[Word]:
        """Plurals ask for all. In "who owns the travel tool", one is meant that the model lacks."""
        left = []
        for at, word in enumerate(self.said):
            is_a_sort = at in self.kinds and (
                word.key != word.plain or self.said[at - 1].plain in _WHICH or at + 1 in self.kinds
            )
            if not (at in cued or is_a_sort or word.is_small or word.plain in words.LISTING):
                left.append(word)
        return left

    @property
    def asks_what_a_word_means(self) -> bool:
        """As in "what is a KPI", where no card has that name. It does not ask for every fact that the word cues."""
        opening = [word.plain for word in self.said[:-1] if word.plain not in ("a", "an")]
        if self.mentions or opening not in (["what", "is"], ["whats"], ["tell", "me", "about"]):
            return False
        last = self.said[-1]
        return last.key == last.plain and not last.is_participle

    @property
    def asks_what_a_card_is(self) -> bool:
        rest = [word.plain for at, word in enumerate(self.said) if at not in self.named and word.plain != "the"]
        return len(self.mentions) == 1 and rest in (["what", "is"], ["whats"])

    def is_denied(self, readings: Sequence[Reading]) -> bool:
        """As in "who does not use it", and unlike "I cannot log in, who runs it"."""
        last = max((at for reading in readings for at in reading.cued), default=len(self.said))
        for at in range(min(last, len(self.said) - 1), -1, -1):
            if self.said[at].plain in ("not", "never") and at not in self.named:
                return True
            if self.said[at].follows_a_break or self.said[at].plain in _WHO | _WHICH:
                return False
        return False

    def asked_types(self) -> set[str]:
        """What "which tools" asks for. In "the process for refunds", the word belongs to the name."""
        own = {card.type for mention in self.mentions for card in mention.cards.values()}
        strongly = {
            at for some in self.cued.values() for at, cue in some.items() if " " in cue.phrase or "-" in cue.phrase
        }
        free = {at: types for at, types in self.kinds.items() if at not in strongly}
        asked = [
            types
            for at, types in free.items()
            if any(word.plain in _WHICH for word in self.said[max(0, at - 2) : at] if word.plain != "is")
            and not self._follows_a_name(at)
        ]
        others = [types for at, types in free.items() if not own <= types]
        types = set.union(set(), *(asked[:1] or others[:1]))
        # People do not tell a team from a division.
        return self.cues.teams if types and types <= self.cues.teams else types

    def _readings_of(self, name: str) -> Iterator[Reading]:
        rules, cued = self.vocabulary[name], self.cued[name]
        weight = sum(cue.weight for cue in set(cued.values()))
        for subjects, objects, is_turned in self._ends(name):
            reading = Reading(name, subjects, objects, score=weight - 2.5 * is_turned, cued=frozenset(cued))
            if subjects is None and objects is None:
                yield from [reading] if cued else []
            elif subjects and objects:
                yield replace(reading, score=reading.score + 0.5)
            elif fitted := self._with_open_end(reading, set(rules.object if subjects else rules.subject)):
                yield fitted

    def _with_open_end(self, reading: Reading, allowed: set[str]) -> Reading | None:
        types, people = self.asked_types(), self.cues.people
        if self.has(_WHO) and not self.has({"and"}):
            if allowed.isdisjoint(people):
                return None
            types = types & people or people
        elif self.has({"how", "hows", "when"}) and not self.has({"many"}) and allowed & people:
            reading = replace(reading, score=reading.score - 2.5)
        if not types or (self.has({"and"}) and reading.cued and allowed.isdisjoint(types)):
            return reading if reading.cued else None
        if allowed.isdisjoint(types):
            return replace(reading, score=reading.score - 1) if reading.cued and "value" in allowed else None
        # Where nothing else asks, the predicate that is most about such cards does.
        closeness = 0.5 if reading.cued or types == people else len(allowed & types) / len(allowed) / 2
        return replace(reading, types=frozenset(types), score=reading.score + closeness)

    def _ends(self, name: str) -> Iterator[tuple[dict[int, Ref] | None, dict[int, Ref] | None, bool]]:
        """Each way in which the named cards fit the predicate, and whether the grammar says the opposite."""
        rules, groups = self.vocabulary[name], self._groups()
        fitting = [[_of_types(group, end) for end in (rules.subject, rules.object)] for group in groups]
        if not groups:
            yield None, None, False
        elif len(groups) == 1:
            subjects, objects = fitting[0]
            is_subject = self.is_subject(groups[0][0], name) if subjects and objects else bool(subjects)
            yield from [(subjects, None, not is_subject)] if subjects else []
            yield from [(None, objects, is_subject)] if objects else []
        elif len(groups) == 2:
            ways = [(first, fitting[first][0], fitting[1 - first][1]) for first in (0, 1)]
            ways = [way for way in ways if way[1] and way[2]]
            for first, subjects, objects in ways:
                yield (
                    subjects,
                    objects,
                    len(ways) > 1 and bool(self.cued[name]) and self.is_subject(groups[0][0], name) == bool(first),
                )

    def _groups(self) -> list[list[Mention]]:
        """Names that are listed together stand at the same end."""
        groups: list[list[Mention]] = []
        for mention in self.mentions:
            start = mention.place.start
            between = (
                {word.plain for word in self.said[groups[-1][-1].place.stop : start]} - {"the"} if groups else None
            )
            is_listed = (
                between is not None and between <= {"and", "or"} and (between or self.said[start].follows_a_break)
            )
            is_repeat = groups and groups[-1][-1].cards.keys() & mention.cards.keys()
            if is_repeat or (is_listed and not self.has({"between"})):
                groups[-1].append(mention)
            else:
                groups.append([mention])
        return groups

    def is_subject(self, mention: Mention, name: str) -> bool:
        if not (cued := self.cued[name]):
            return True
        at = max(cued, key=lambda place: (cued[place].weight, -abs(place - mention.place.start)))
        word, before = self.said[at], self.said[max(0, mention.place.start - 2) : mention.place.start]
        if any(other.plain == "from" for other in before) and mention.place.start > at:
            return True
        # In "is Alder Mills a supplier", the verb has moved in front of its subject.
        if at == 0 and word.plain in words.BEING:
            return True
        acts = mention.place.start < at
        if self._is_passive(at):
            acts = not acts
        elif acts and _is_a_noun_for_others(word) and not self._is_followed_by(at, {"of", "for", "to"}):
            # In "Sales' suppliers", it is the others who supply.
            acts = self.has({"do", "does"}) and not self.has({"have"})
        return acts != cued[at].is_inverse

    def _is_passive(self, at: int) -> bool:
        is_after_being = any(word.plain in words.BEING for word in self.said[:at])
        return self._is_followed_by(at, {"by"}) or (self.said[at].is_participle and is_after_being)

    def _is_followed_by(self, at: int, wanted: set[str]) -> bool:
        return any(word.plain in wanted for word in self.said[at + 1 : at + 2])

    def _cued(self, name: str) -> dict[int, cue_words.Cue]:
        """By position, the strongest and longest cue that covers each word."""
        found = {}
        for cue in sorted(
            self.cues.predicates[name], key=lambda cue: (len(cue.phrase.replace("-", " ").split()), cue.weight)
        ):
            for place in self._free(cue.phrase):
                found.update(dict.fromkeys(place, cue))
        return found

    def _free(self, phrase: str) -> list[range]:
        return [place for place in words.places_of(phrase, self.said) if self.named.isdisjoint(place)]

    def _follows_a_name(self, at: int) -> bool:
        return at - 1 in self.named and not self.said[at].follows_a_break

    def _fits_its_name(self, at: int, readings: Sequence[Reading]) -> bool:
        """As in "the Sales team" and "Sales' tools", and unlike "the Salesforce report"."""
        (mention,) = (mention for mention in self.mentions if at - 1 in mention.place)
        is_asked = any(not reading.cued and self.kinds[at] & reading.types for reading in readings)
        is_verb = self.has({"do", "does"}) or self.said[at - 1].is_possessive
        return is_asked or is_verb or any(card.type in self.kinds[at] for card in mention.cards.values())

    def _is_aside(self, at: int, cued: set[int]) -> bool:
        """In a clause of its own, such as "I am new here,", beside one that asks a whole question."""
        clauses = list(accumulate(word.follows_a_break for word in self.said))
        asking = [
            clauses[place] for place, word in enumerate(self.said) if word.plain in _WHO | _WHICH or place in cued
        ]
        # A word right beside a name may still be part of it.
        is_beside = (self._follows_a_name(at) and self.said[at].plain == self.said[at].key) or at + 1 in self.named
        return bool(asking) and clauses[at] < max(asking) and not (is_beside and self._narrows(at))

    def _narrows(self, at: int) -> bool:
        word = self.said[at]
        if not word.text.islower() and at and not word.follows_a_break:
            return True
        if word.plain.endswith("ly"):
            return False
        if self._follows_a_name(at):
            # In "if a refund gets stuck" and "does the call happen", it is a verb.
            return not (self.has({"do", "does", "if", "when"}) or word.is_participle)
        if at + 1 in self.named and not self.said[at + 1].follows_a_break:
            return not word.plain.endswith("ing")
        before = [other.plain for other in self.said[:at] if other.plain not in _ARTICLES]
        return bool(before) and before[-1] in (_SCOPING | _WHICH) and not word.plain.endswith("ing")


def _of_types(group: list[Mention], allowed: Sequence[str]) -> dict[int, Ref]:
    """Of a name's several meanings, those of the type that the predicate is first about, if it has such."""
    fitting: dict[int, Ref] = {}
    for mention in group:
        first = {pk: card for pk, card in mention.cards.items() if card.type == allowed[0]}
        fitting |= first or {pk: card for pk, card in mention.cards.items() if card.type in allowed}
    return fitting


def _is_a_noun_for_others(word: Word) -> bool:
    """Such as "supplier", "parent" and "sub-team"."""
    is_a_preposition = word.key in ("under", "after", "over")
    return word.key.startswith("sub") or (word.key.endswith(("er", "or", "ent", "stream")) and not is_a_preposition)
