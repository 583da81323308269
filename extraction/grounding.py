"""No evidence, no candidate. Checks each finding against the source, and computes where its words stand."""

import bisect
import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import groupby

from extraction import standins
from extraction.extractors.interface import Finding, Job, Quote, StandIn
from extraction.periods import PERIOD, periods_in
from extraction.privacy import screen
from ontology.claims import Pointer, Ref, Value
from ontology.names import LONGEST_NAME, acronyms, name_key, words
from ontology.numbers import find_numbers
from ontology.values import value_key

# How far back a pronoun may reach, and how many segments one quote may span.
REACH, WIDEST_QUOTE = 8, 6
# A document's first segments say whose page it is, and so who "we" are.
OPENING = 8
MOST_WORDS, MOST_CLAUSE_WORDS = 12, 40
MOST = 0.6
CLAUSES = ("definition", "formula", "decision")
_SMALL = {"a", "an", "the", "of", "to", "and", "or", "for", "in", "on", "at", "by", "is", "are", "team", "per"}
_FREE = re.compile(r"[A-Z][A-Z0-9-]*|has:[a-z][a-z0-9_-]{0,40}")
_TAG = re.compile(r"polarity:[+-]|sensitivity:\w{1,20}")


class Ungrounded(Exception):
    """The message completes "dropped because…"."""


@dataclass(frozen=True, slots=True)
class Grounded:
    finding: Finding
    pointer: Pointer


def ground(findings: Iterable[Finding], job: Job) -> tuple[list[Grounded], Counter[str]]:
    """What holds, in the source's order, and how many findings were dropped for each reason."""
    kept, dropped = check_each(findings, job)
    return kept, Counter(dropped.values())


def check_each(findings: Iterable[Finding], job: Job) -> tuple[list[Grounded], dict[int, str]]:
    """The same, with the reason for each dropped finding under its index."""
    checker, kept, dropped = _Checker(job), [], {}
    for index, finding in enumerate(findings):
        try:
            kept.append(checker.check(finding))
        except Ungrounded as reason:
            dropped[index] = str(reason)
    kept.sort(key=lambda each: each.finding.group)
    # A group stays in its extractor's order, which for stages is not that of a table's rows.
    starts = {
        name: min(each.pointer for each in group) for name, group in groupby(kept, lambda each: each.finding.group)
    }
    return sorted(kept, key=lambda each: starts[each.finding.group] if each.finding.group else each.pointer), dropped


class _Checker:
    def __init__(self, job: Job) -> None:
        self.job = job
        self.headings = [at for at, each in enumerate(job.segments) if each.kind in ("heading", "header")]
        self.prose = [at for at, each in enumerate(job.segments) if each.kind == "paragraph"]
        self.known = {name_key(name): card.names for card in job.cards for name in card.names}

    def check(self, finding: Finding) -> Grounded:
        finding = standins.with_roles(_bare(finding), self.job)
        claim, pointer = finding.claim, self._locate(finding.quote)
        predicate = self.job.vocabulary.predicate(claim.predicate)
        # Only a vocabulary that allows any verb allows any attribute.
        declared = claim.predicate in self.job.vocabulary.predicates or (
            self.job.vocabulary.any_verb and _FREE.fullmatch(claim.predicate)
        )
        if predicate is None or not (predicate.extracted or finding.inferred) or not declared:
            raise Ungrounded("the vocabulary has no such predicate")
        if not (predicate.takes_card if isinstance(claim.object, Ref) else predicate.takes_value):
            raise Ungrounded("the object is of the wrong kind for the predicate")
        names = [ref.title for ref in (*claim.refs, finding.handed_over) if ref and ref.title]
        values = [claim.object.text] if isinstance(claim.object, Value) else []
        values += [finding.cadence, claim.uncertainty, *(each.text for each in claim.qualifiers)]
        texts = [*claim.texts, *names, *values]
        if screen.forbidden(texts) or screen.unstorable(texts) or any(screen.TOKEN.search(text) for text in texts):
            raise Ungrounded("it holds personal data or a secret")
        if not names or (isinstance(claim.object, Value) and not claim.object.text.strip()):
            raise Ungrounded("it names nothing")
        self._check_length(finding, names, values)
        nearby = self._nearby(pointer)
        if finding.inferred:
            return Grounded(finding, pointer)
        self._check_figures(finding, names, values, nearby)
        scopes = [context for context in claim.contexts if not PERIOD.fullmatch(context)]
        aliases = tuple(
            (title, alias)
            for title, alias in finding.aliases
            if title in names and self._is_alias(title, alias, nearby)
        )
        finding = replace(finding, aliases=aliases)
        if not all(self._named(name, nearby) or name in dict(aliases) for name in (*names, *scopes)):
            raise Ungrounded("a name in it is not in or near the quoted words")
        if (
            isinstance(claim.object, Value)
            and claim.object.kind == "code"
            and claim.object.text not in finding.quote.text
        ):
            raise Ungrounded("its code is not exactly as quoted")
        values = values[1:] if isinstance(claim.object, Value) and claim.object.kind == "boolean" else values
        if not all(_said(value, nearby) or _same_cadence(value, finding.quote.text) for value in values if value):
            raise Ungrounded("a value in it is not in the quoted words")
        return Grounded(
            standins.with_organisations(finding, self.job.segments[pointer.last].speaker, self.job), pointer
        )

    def _locate(self, quote: Quote) -> Pointer:
        segments = self.job.segments[quote.first : quote.last + 1] if quote.first >= 0 else ()
        pattern = r"\s+".join(re.escape(word) for word in _straight(quote.text).split())
        joined = _straight(" ".join(segment.text for segment in segments))
        match = re.compile(pattern, re.IGNORECASE).search(joined, quote.offset)
        if not pattern or not match:
            raise Ungrounded("the quoted words are not in the source")
        starts = [0]
        for segment in segments[:-1]:
            starts.append(starts[-1] + len(segment.text) + 1)
        first, last = (bisect.bisect_right(starts, offset) - 1 for offset in (match.start(), match.end() - 1))
        if last - first >= WIDEST_QUOTE:
            raise Ungrounded("the quote is too long to serve as evidence")
        start = segments[first].original_offset(match.start() - starts[first])
        end = segments[last].original_offset(match.end() - starts[last], end=True)
        return Pointer(quote.first + first, start, quote.first + last, end)

    def _nearby(self, pointer: Pointer) -> str:
        """The cited segments, those just before, and the headings or table header above, with roles for people."""
        above = self.headings[: bisect.bisect_left(self.headings, pointer.first)]
        opening = range(min(OPENING, len(self.job.segments)) if self.job.kind == "document" else 0)
        lead_in = self.prose[max(0, (place := bisect.bisect_left(self.prose, pointer.first)) - 1) : place]
        indexes = {*opening, *lead_in, *above[:1], *above[-4:], *range(max(0, pointer.first - REACH), pointer.last + 1)}
        text = " \n ".join(
            f"{each.speaker} {each.text}" for each in map(self.job.segments.__getitem__, sorted(indexes))
        )
        return screen.PERSON.sub(lambda match: self.job.stand_ins.get(match[0], StandIn()).title, text)

    def _check_length(self, finding: Finding, names: list[str], values: list[str]) -> None:
        claim = finding.claim
        exact = isinstance(claim.object, Value) and claim.object.kind == "code"
        limit = MOST_CLAUSE_WORDS if claim.predicate in CLAUSES else MOST_WORDS
        limits = [(name, MOST_WORDS) for name in names] + [(value, limit) for value in values[exact:]]
        if any(len(text.split()) > most for text, most in limits) or max(map(len, names)) > LONGEST_NAME:
            raise Ungrounded("it repeats too much of the source")

    def _check_figures(self, finding: Finding, names: list[str], values: list[str], nearby: str) -> None:
        quote = finding.quote.text
        periods = {period.context for period in periods_in(nearby, self.job.date)}
        if any(PERIOD.fullmatch(context) and context not in periods for context in finding.claim.contexts):
            raise Ungrounded("a number or date in it is not in the quoted words")
        unknown_names = [name for name in names if name_key(name) not in self.known]
        for texts, source in ((values, quote), (unknown_names, nearby)):
            claimed = {number.value for text in texts for number in find_numbers(text)}
            if claimed and not claimed <= {number.value for number in find_numbers(source)}:
                raise Ungrounded("a number or date in it is not in the quoted words")

    def _is_alias(self, title: str, alias: str, nearby: str) -> bool:
        """Both names are in the source, or the one that is there plainly shortens the other."""
        said = len(alias.split()) <= 4 and f" {name_key(alias)} " in f" {' '.join(words(nearby))} "
        shortens = alias.replace("&", "") in acronyms(title) or name_key(title).startswith(name_key(alias)[:5])
        return said and not screen.TOKEN.search(alias) and (shortens or self._named(title, nearby))

    def _named(self, name: str, nearby: str) -> bool:
        spellings = self.known.get(name_key(name), (name,))
        capitals = set(re.findall(r"\b[A-Z]{2,}(?=s?\b)", nearby))
        # An accepted card may be meant by half of its name.
        share = 0.5 if name_key(name) in self.known else MOST
        return any(_said(each, nearby, share) or acronyms(each) & capitals for each in spellings)


def _bare(finding: Finding) -> Finding:
    """Free notes never come from an extractor, and nor do tags of its own making."""
    tags = tuple(filter(_TAG.fullmatch, finding.claim.tags))
    return replace(finding, claim=replace(finding.claim, tags=tags, comment=""))


def _said(text: str, source: str, share: float = MOST) -> bool:
    """Most of its words are there, allowing for endings, and so is each that looks like a proper name."""
    stems = {word[:4] for word in words(source)}

    def there(word: str) -> bool:
        # As "muting" comes from "mute".
        bare = word.removesuffix("ing")
        return word[:4] in stems or (len(word) > 4 and word[:3] in stems) or (bare != word and f"{bare}e" in stems)

    wanted = [word for word in words(text) if word not in _SMALL and not word[0].isdigit()]
    proper = words(" ".join(re.findall(r"(?<=\w )[A-Z][a-z]+\b", text)))
    enough = not wanted or sum(map(there, wanted)) >= share * len(wanted)
    return enough and (share < MOST or all(there(word) or word in _SMALL for word in proper))


def _same_cadence(value: str, quote: str) -> bool:
    key, said = value_key(Value(value)), quote.split()
    phrases = (" ".join(said[at : at + length]) for at in range(len(said)) for length in (1, 2, 3))
    return key.startswith("every ") and any(value_key(Value(each)).partition(":")[0] == key for each in phrases)


def _straight(text: str) -> str:
    return text.translate({0x2018: "'", 0x2019: "'", 0x201C: '"', 0x201D: '"'})
