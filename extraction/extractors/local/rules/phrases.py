"""Finds the names on either side of a cue. The parse leads, and word order stands in where speech defeats it."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from extraction.extractors.local.gazetteer import Gazetteer
from extraction.extractors.local.sentences import Sentence
from extraction.extractors.local.words import finder, listed
from extraction.privacy import dictionary
from ontology.values.names import name_key

if TYPE_CHECKING:
    from spacy.tokens import Token

LONGEST = 7
PRONOUNS = {"it", "that", "this", "they", "them", "those", "these", "we", "us", "i", "me", "he", "she", "him", "her"}
DETERMINERS = {"the", "a", "an", "our", "their", "its", "your", "my", "all", "any", "every", "each", "both", "some"}
POINTING = {"that", "this", "those", "these"}
_FUNCTION = {"ADP", "AUX", "CCONJ", "SCONJ", "DET", "PRON", "PART", "PUNCT", "INTJ", "ADV", "SPACE"}
_TIMES = {"today", "tomorrow", "yesterday", "tonight", "now", "daily", "weekly", "monthly", "quarterly", "annually"}
_CHATTER = {"yeah", "yes", "yep", "no", "nope", "ok", "okay", "so", "well", "oh", "please", "pls", "tho", "tbh", "lol"}
_CHATTER |= {"btw", "fyi", "imo", "ugh"}
_OPENERS = {"and", "but", "so", "because", "since", "as", "that", "if", "whether", "when", "while", "like", "though"}
_EXAMPLES = re.compile(r"(?:such as|like|including) ")
_SHARES = {"all", "both", "some", "each", "most", "much", "lot"}
_JOINERS = {"-", "/", "&", "'s"}


@dataclass(frozen=True, slots=True)
class Phrase:
    """A run of tokens, without its determiner."""

    sentence: Sentence
    start: int
    end: int

    @property
    def text(self) -> str:
        return self.sentence.doc[self.start : self.end].text

    @property
    def span(self) -> tuple[int, int]:
        tokens = self.sentence.doc[self.start : self.end]
        return tokens.start_char, tokens.end_char

    @property
    def determiner(self) -> str:
        before = self.sentence.doc[self.start - 1].lower_ if self.start else ""
        return before if before in DETERMINERS | POINTING else ""

    @property
    def is_pronoun(self) -> bool:
        return self.text.lower() in PRONOUNS and self.text != "IT"


def _is_a_noun(token: "Token") -> bool:
    """Whatever the tagger says of it."""
    return not dictionary.is_word(token.lower_)


def _could_be_a_noun(token: "Token") -> bool:
    return token.tag_ in ("VB", "VBP", "VBZ") and not token.is_stop and dictionary.is_noun(name_key(token.text))


class Phrases:
    """The names of one sentence. Positions are token numbers."""

    def __init__(self, sentence: Sentence, gazetteer: Gazetteer) -> None:
        self.sentence, self.doc, self._as_written = sentence, sentence.doc, gazetteer.as_written
        # Accepted names hold together, whatever the tagger makes of their words.
        self.known = {
            token.i: (first, last)
            for start, end in (
                *gazetteer.spans(sentence.text),
                *(code.span() for code in re.finditer(r"`[^`]+`", sentence.text)),
            )
            for first, last in [(self.at(start), self.at(end))]
            for token in self.doc[first:last]
        }

    def at(self, offset: int) -> int:
        """The first token that starts at or after a character offset."""
        return next((token.i for token in self.doc if token.idx >= offset), len(self.doc))

    def after(self, start: int, limit: int | None = None) -> list[Phrase]:
        """The name that begins here, and the others in its list."""
        limit = len(self.doc) if limit is None else limit
        found, complete = list[Phrase](), 1
        while phrase := self._forward(start, limit):
            if found and self._opens_a_clause(phrase, limit):
                break
            found.append(phrase)
            if len(found) > 1 and "and" in {each.lower_ for each in self.doc[found[-2].end : phrase.start]}:
                complete = len(found)
            start = self._skip(phrase.end, {",", "and"})
            correction = finder("corrections").match(self.doc[start:limit].text) if start > phrase.end else None
            if correction and self._word(resumed := self.at(self.doc[start].idx + correction.end())) == ",":
                while finder("corrections").fullmatch(self._word(resumed + 1)):
                    resumed = self._skip(resumed + 2, {","}) - 1
                return self.after(resumed + 1, limit) or found[:complete]
            # In "many records, such as orders and invoices", the examples are what is meant.
            if examples := _EXAMPLES.match(self.doc[start:limit].text):
                resumed = self.at(self.doc[start].idx + examples.end())
                return self.after(resumed, limit) if start > phrase.end and len(found) == 1 else found[:complete]
            if start == phrase.end:
                break
        return found[:complete]

    def before(self, verb: int) -> list[Phrase]:
        """The subject of the cue that begins here, and the others in its list."""
        end = self._before_auxiliaries(verb)
        if self._word(end - 1) in ("which", "who", "that") and (comma := self._word(end - 2) == ",") | (end > 1):
            antecedent = self._backward(end - 1 - comma)
            if antecedent and not antecedent.is_pronoun and (self._word(end - 1) != "that" or not comma):
                return [antecedent]
        if self._word(end - 1) == "and" and self._word(0) == "we":
            return [Phrase(self.sentence, 0, 1)]
        # As in "Raising the limit fixed it".
        if self._as_written and self.doc[0].tag_ == "VBG" and self._word(1) in DETERMINERS and 2 < end <= LONGEST:
            return [Phrase(self.sentence, 0, end)]
        phrase = self._backward(end)
        if phrase and self._starts_a_clause(phrase):
            return self._with_earlier(phrase)
        subject = self._parsed_subject(verb)
        if subject is None:
            return []
        whole = phrase if phrase and phrase.start <= subject.i < phrase.end else self._backward(subject.i + 1)
        return self._with_earlier(whole) if whole else []

    def ending_at(self, end: int) -> list[Phrase]:
        """The name just before a comma, whatever its part in the sentence."""
        return [phrase] if (phrase := self._backward(end)) and not phrase.is_pronoun else []

    def everything(self) -> list[Phrase]:
        found, at = [], 0
        while at < len(self.doc):
            token = self.doc[at]
            opens = self._continues(token) or (self._is_joined(at + 1) and self._word(at + 1) != "'s")
            phrase = self._forward(at, len(self.doc)) if opens else None
            found += [phrase] if phrase else []
            at = phrase.end if phrase else at + 1
        return found

    def _forward(self, start: int, limit: int) -> Phrase | None:
        while start < limit - 1 and start not in self.known and self._determines(start):
            start += 1
        if start >= limit:
            return None
        if start not in self.known and self._word(start) in PRONOUNS:
            return Phrase(self.sentence, start, start + 1)
        if not self._is_content(self.doc[start]) and not self._is_joined(start + 1):
            return None
        end = start + 1
        while end < limit:
            if self._is_joined(end) or self._is_joined(end - 1) or self._continues(self.doc[end]):
                end += 1
            elif end + 1 < limit and self._links(end):
                end += 2
            elif end + 1 == limit < len(self.doc) and _could_be_a_noun(self.doc[end]):
                # Between a cue's own words there is no room for a verb: "sends signed orders to".
                end += 1
            else:
                break
        return Phrase(self.sentence, start, end) if end - start <= LONGEST + 2 else None

    def _backward(self, end: int) -> Phrase | None:
        if end <= 0:
            return None
        if end - 1 not in self.known and self._word(end - 1) in PRONOUNS:
            return Phrase(self.sentence, end - 1, end)
        start = end
        while start > 0 and end - start <= LONGEST:
            token = self.doc[start - 1]
            # Two pieces of code are two names, and the word between them is a verb.
            if start < end and self._word(start) == "`" and self.known.get(start, (0,))[0] == start:
                break
            if self._is_joined(start - 1) or self._is_joined(start - 2) or (start < end and self._is_joined(start)):
                start -= 1
            elif start < end and start > 1 and self._links(start - 1):
                start -= 2
            elif self._is_content(token) and (token.i in self.known or not self._is_a_verb(token, last=start == end)):
                start -= 1
            else:
                break
        return Phrase(self.sentence, start, end) if 0 < end - start <= LONGEST else None

    def _with_earlier(self, phrase: Phrase) -> list[Phrase]:
        found = [phrase]
        while True:
            edge = self._before_determiners(found[0].start)
            if self._word(edge - 1) != ("and" if len(found) == 1 else ","):
                return found
            earlier = self._backward(edge - 1 - (self._word(edge - 2) == ","))
            lone_comma = len(found) == 1 and self._word(edge - 2) == ","
            if not earlier or earlier.is_pronoun or not self._starts_a_clause(earlier):
                return found
            if lone_comma and self._word(self._before_determiners(earlier.start) - 1) != ",":
                return found
            found.insert(0, earlier)

    def _parsed_subject(self, at: int) -> "Token | None":
        verb = self.doc[at].head if self.doc[at].dep_ in ("aux", "auxpass") else self.doc[at]
        while verb.pos_ in ("VERB", "AUX"):
            if subject := next((each for each in verb.lefts if each.dep_ in ("nsubj", "nsubjpass")), None):
                return subject
            if verb.dep_ != "conj":
                break
            verb = verb.head
        return None

    def _before_auxiliaries(self, end: int) -> int:
        skipped = listed("adverbs") | listed("auxiliaries") | listed("negations")
        while length := next((n for n in (4, 3, 2, 1) if n <= end and self._words(end - n, end) in skipped), 0):
            end -= length
        return end

    def _before_determiners(self, start: int) -> int:
        while start > 0 and (
            self._word(start - 1) in DETERMINERS or self._word(start - 1) in ("this", "those", "these")
        ):
            start -= 1
        return start

    def _starts_a_clause(self, phrase: Phrase) -> bool:
        edge = self._before_determiners(phrase.start)
        if edge == 0:
            return True
        token = self.doc[edge - 1]
        opens = token.lower_ in _OPENERS | _CHATTER | _TIMES or token.lower_ in listed("reporting")
        return opens or token.pos_ in ("PUNCT", "INTJ", "ADV")

    def _opens_a_clause(self, phrase: Phrase, limit: int) -> bool:
        following = self._skip(phrase.end, listed("adverbs"))
        has_verb = following < limit and self.doc[following].tag_ in ("VBZ", "VBP", "VBD", "MD")
        return phrase.is_pronoun or has_verb or self.doc[phrase.start].tag_ in ("VB", "VBZ", "VBP", "VBD")

    def _is_content(self, token: "Token") -> bool:
        if token.i in self.known or (token.is_upper and len(token) > 1 and token.lower_ not in _CHATTER):
            return True
        # A capital inside a word makes it a name, whatever the tagger says.
        if re.search(r"[a-z][A-Z]", token.text):
            return True
        stops = (
            token.lower_ in ("ours", "yours", "theirs", "mine", "else")
            or token.lower_ in _CHATTER | _TIMES
            or token.lower_ in listed("adverbs")
        )
        return not stops and (token.pos_ not in _FUNCTION or (not token.is_stop and token.pos_ in ("INTJ", "PRON")))

    def _continues(self, token: "Token") -> bool:
        if token.i in self.known:
            return True
        following = self.doc[token.i + 1] if token.i + 1 < len(self.doc) else None
        if token.lower_ in ("using", "including"):
            return False
        if not self._is_content(token) or (
            token.lower_ in ("next", "last") and self._word(token.i + 1) in listed("vague")
        ):
            return False
        ends = following is None or following.pos_ in ("PUNCT", "CCONJ") or following.lower_ == "too"
        if token.pos_ == "VERB" and not _is_a_noun(token):
            modifies = following is not None and following.pos_ in ("NOUN", "PROPN", "AUX")
            return ends or (token.tag_ in ("VBG", "VBN") and modifies)
        if token.pos_ == "NUM":
            return token.i > 0 and (not self.doc[token.i - 1].is_lower or self._word(token.i - 1) in listed("numbered"))
        return token.pos_ != "ADJ" or ends or (following is not None and following.pos_ in ("NOUN", "PROPN", "ADJ"))

    def _is_a_verb(self, token: "Token", *, last: bool) -> bool:
        """Inside a name the tagger often sees a verb that is not there, so it takes a subject or a mood to count."""
        if token.lower_ in listed("reporting"):
            return True
        before = self.doc[token.i - 1] if token.i else None
        led = before is not None and (before.pos_ in ("AUX", "PART", "ADV") or before.tag_ in ("PRP", "WP", "WDT"))
        has_subject = token.tag_ in ("VBZ", "VBD") and any(each.dep_ == "nsubj" for each in token.lefts)
        return token.pos_ == "VERB" and (led or (has_subject and not last)) and not _is_a_noun(token)

    def _determines(self, at: int) -> bool:
        word = self._word(at)
        of_a_whole = (word == "of" and self._word(at - 1) in _SHARES) or (
            word in _SHARES and self._word(at + 1) == "of"
        )
        return word in DETERMINERS or of_a_whole or (word in POINTING and self.doc[at].pos_ == "DET")

    def _is_joined(self, at: int) -> bool:
        """A hyphen or slash inside a name, or an ampersand."""
        if not 0 < at < len(self.doc) - 1 or self._word(at) not in _JOINERS:
            return False
        if self._word(at) == "'s":
            # "Marketing's dashboard" is one name. In "the spa's part of", it is a verb.
            return self.doc[at + 1].pos_ in ("NOUN", "PROPN") and self._word(at + 1) not in listed("vague")
        return self._word(at) == "&" or not self.doc[at - 1].whitespace_

    def _links(self, at: int) -> bool:
        """As in "cost per lead", "bill of materials" and "time to hire"."""
        word, left, right = self._word(at), self.doc[at - 1], self.doc[at + 1]
        if not (self._is_content(left) and self._is_content(right)) or left.lower_ in ("lot", "kind", "sort", "part"):
            return False
        return word in ("per", "of") or (word == "to" and left.lower_ in ("time", "days", "speed", "cost"))

    def _skip(self, at: int, words: Iterable[str]) -> int:
        while self._word(at) in words:
            at += 1
        return at

    def _word(self, at: int) -> str:
        return self.doc[at].lower_ if 0 <= at < len(self.doc) else ""

    def _words(self, start: int, end: int) -> str:
        return " ".join(token.lower_ for token in self.doc[start:end])
