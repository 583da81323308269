"""No evidence, no candidate. Checks each finding against the source, and computes where its words stand."""

import bisect
import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

from extraction.extractors import titles
from extraction.extractors.interface import MOST_CLAUSE_WORDS, WIDEST_QUOTE, Finding, Job, Quote, StandIn
from extraction.findings import figures, standins
from extraction.findings.wording import Words
from extraction.privacy import screen
from ontology.claims import Pointer, Ref, Value
from ontology.values.names import LONGEST_NAME, acronyms, name_key, words
from ontology.values.periods import PERIOD, day_in, periods_in

# How many segments back a pronoun may reach.
REACH = 8
# A document's first segments say whose page it is, and so who "we" are.
OPENING = 8
MOST_WORDS = titles.MOST_WORDS
# Their cards have no name of their own in the source, so their titles are made up.
OUTCOMES = ("decision", "task", "question")
CLAUSES = ("definition", "formula", *OUTCOMES)
_FIGURE = "a number or date in it is not in the quoted words"
_STARTING = re.compile(r"\b(?:from|starting|as of|since|until|before|after) ", re.IGNORECASE)
_NUMBERED = re.compile(r"\b(?!USD|EUR|GBP)[A-Z][a-z]*[A-Z][A-Za-z]*[- ]?\d+\b(?![.,]\d|%)")
_FREE = re.compile(r"[A-Z][A-Z0-9-]*|has:[a-z][a-z0-9_-]{0,40}")
_TAG = re.compile(r"polarity:[+-]|sensitivity:\w{1,20}")


class Ungrounded(Exception):
    """The message completes "dropped because…"."""


@dataclass(frozen=True, slots=True)
class Grounded:
    finding: Finding
    pointer: Pointer


def ground(findings: Iterable[Finding], job: Job) -> tuple[list[Grounded], dict[int, str]]:
    """What holds, in the source's order, and the reason for each dropped finding under its index."""
    checker, kept, dropped = _Checker(job), [], {}
    for index, finding in enumerate(findings):
        try:
            kept.append(checker.check(finding))
        except Ungrounded as reason:
            dropped[index] = str(reason)
    # A group stays in its extractor's order, which for stages is not that of a table's rows.
    starts: dict[str, Pointer] = {}
    for found in kept:
        if group := found.finding.group:
            starts[group] = min(found.pointer, starts.get(group, found.pointer))
    kept.sort(key=lambda found: (starts.get(found.finding.group, found.pointer), found.finding.group))
    return kept, dropped


def locate(quote: Quote, job: Job) -> Pointer:
    segments = job.segments[quote.first : quote.last + 1] if quote.first >= 0 else ()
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


class _Checker:
    def __init__(self, job: Job) -> None:
        self.job = job
        self.headings = [at for at, each in enumerate(job.segments) if each.kind in ("heading", "header")]
        self.prose = [at for at, each in enumerate(job.segments) if each.kind == "paragraph"]
        self.known = {name_key(name): card.names for card in job.cards for name in card.names}

    def check(self, finding: Finding) -> Grounded:
        finding = standins.with_roles(_bare(finding, self.job), self.job)
        claim, pointer = finding.claim, locate(finding.quote, self.job)
        predicate = self.job.vocabulary.predicate(claim.predicate)
        # Only a vocabulary that allows any verb allows any attribute.
        declared = claim.predicate in self.job.vocabulary.predicates or (
            self.job.vocabulary.any_verb and _FREE.fullmatch(claim.predicate)
        )
        if predicate is None or not (predicate.extracted or finding.inferred) or not declared:
            raise Ungrounded("the vocabulary has no such predicate")
        if not (predicate.takes_card if isinstance(claim.object, Ref) else predicate.takes_value):
            raise Ungrounded("the object is of the wrong kind for the predicate")
        names = [ref.title for ref in (*claim.refs, finding.handed_over, finding.owner) if ref and ref.title]
        values = [claim.object.text] if isinstance(claim.object, Value) else []
        values += [finding.cadence, claim.uncertainty, *(each.text for each in claim.qualifiers)]
        texts = [*claim.texts, *names, *values, finding.due]
        if screen.forbidden(texts) or screen.unstorable(texts) or any(screen.TOKEN.search(text) for text in texts):
            raise Ungrounded("it holds personal data or a secret")
        if not names or (isinstance(claim.object, Value) and not claim.object.text.strip()):
            raise Ungrounded("it names nothing")
        self._check_length(finding, names, values)
        nearby = self._nearby(pointer)
        if finding.inferred:
            return Grounded(finding, pointer)
        self._check_figures(finding, names, values, nearby)
        if claim.predicate in OUTCOMES and isinstance(claim.object, Value):
            finding, names = self._titled(finding, nearby), [name for name in names if name != claim.subject.title]
        scopes = [context for context in claim.contexts if not PERIOD.fullmatch(context)]
        aliases = tuple(
            (title, alias)
            for title, alias in finding.aliases
            if title in names and self._is_alias(title, alias, nearby)
        )
        finding = replace(finding, aliases=aliases)
        distant = [name for name in (*names, *scopes) if not self._named(name, nearby) and name not in dict(aliases)]
        # One party may have been named long before, if that is its very name.
        if len(distant) > 1 or (distant and not self._is_spelled_out(distant[0], pointer, finding)):
            raise Ungrounded("a name in it is not in or near the quoted words")
        if (
            isinstance(claim.object, Value)
            and claim.object.kind == "code"
            and claim.object.text not in finding.quote.text
        ):
            raise Ungrounded("its code is not exactly as quoted")
        values = values[1:] if isinstance(claim.object, Value) and claim.object.kind == "boolean" else values
        said, reworded = Words(nearby), claim.predicate in ("definition", *OUTCOMES)
        if not all(said.hold_value(_without_periods(value, self.job), reworded=reworded) for value in values if value):
            raise Ungrounded("a value in it is not in the quoted words")
        return Grounded(
            standins.with_organisations(finding, self.job.segments[pointer.last].speaker, self.job), pointer
        )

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
        claim, quote, date = finding.claim, finding.quote.text, self.job.date
        # "From March" names a period too, though a claim that holds from then on is not limited to it.
        periods = {period.context for period in periods_in(_STARTING.sub("in ", nearby), date)}
        if any(PERIOD.fullmatch(context) and context not in periods for context in claim.contexts):
            raise Ungrounded(_FIGURE)
        # "Q2 2026" has figures that "next quarter" lacks.
        values = [_without_periods(value, self.job, periods) for value in values if value]
        if claim.predicate in OUTCOMES:
            values, names = [list(map(self._without_numbered_names, texts)) for texts in (values, names)]
        if finding.due != day_in(quote, date):
            values.append(finding.due)
        if not all(figures.are_in(value, quote, nearby) for value in values):
            raise Ungrounded(_FIGURE)
        if not figures.is_frequency_of(claim.object_text if claim.predicate == "cadence" else finding.cadence, quote):
            raise Ungrounded(_FIGURE)
        for name in names:
            is_known = name_key(name) in self.known or name == self.job.speaks_for
            if not is_known and not figures.are_in(name, nearby, nearby) and not self._whole.hold_phrase(name):
                raise Ungrounded(_FIGURE)

    def _without_numbered_names(self, text: str) -> str:
        """Such as ISO 9001, which a talk need not repeat at each turn."""
        return _NUMBERED.sub(lambda name: "" if self._whole.hold_phrase(name[0]) else name[0], text)

    def _titled(self, finding: Finding, nearby: str) -> Finding:
        """A title that the source does not bear out gives way to the clause's own words."""
        title = finding.claim.subject.title
        if not title.istitle() and not Words(nearby).hold_proper_names(title):
            raise Ungrounded("a name in it is not in or near the quoted words")
        if title and self._named(title, nearby):
            return finding
        subject = replace(finding.claim.subject, title=titles.of_clause(finding.claim.object_text))
        return replace(finding, claim=replace(finding.claim, subject=subject), missing=())

    def _is_spelled_out(self, name: str, pointer: Pointer, finding: Finding) -> bool:
        if name == self.job.speaks_for or Words(self.job.name).hold_phrase(name):
            return True
        # The team that a page speaks for may be named anywhere on it.
        last = len(self.job.segments) if name == finding.speaks_for else pointer.last
        spellings = self.known.get(name_key(name), (name,))
        return any(self._whole.hold_phrase(each, up_to=last) for each in spellings)

    @cached_property
    def _whole(self) -> Words:
        return Words("\n".join(each.text.replace("\n", " ") for each in self.job.segments))

    def _is_alias(self, title: str, alias: str, nearby: str) -> bool:
        """Both names are in the source, or the one that is there plainly shortens the other."""
        said = len(alias.split()) <= 4 and f" {name_key(alias)} " in f" {' '.join(words(nearby))} "
        shortens = alias.replace("&", "") in acronyms(title) or name_key(title).startswith(name_key(alias)[:5])
        return said and not screen.TOKEN.search(alias) and (shortens or self._named(title, nearby))

    def _named(self, name: str, nearby: str) -> bool:
        spellings = self.known.get(name_key(name), (name,))
        capitals = set(re.findall(r"\b[A-Z]{2,}(?=s?\b)", nearby))
        # An accepted card may be meant by half of its name.
        is_known = name_key(name) in self.known
        return any(Words(nearby).hold_name(each, loosely=is_known) or acronyms(each) & capitals for each in spellings)


def _bare(finding: Finding, job: Job) -> Finding:
    """Free notes never come from an extractor, and nor do tags of its own making. A period gets its one spelling."""
    tags, contexts = tuple(filter(_TAG.fullmatch, finding.claim.tags)), []
    for context in finding.claim.contexts:
        period = next(periods_in(f"in {context}", job.date), None)
        contexts.append(period.context if period and period.end - period.start == len(context) else context)
    return replace(finding, claim=replace(finding.claim, tags=tags, contexts=tuple(contexts), comment=""))


def _without_periods(text: str, job: Job, among: set[str] | None = None) -> str:
    for period in reversed(list(periods_in(text, job.date))):
        if among is None or period.context in among:
            text = text[: period.start] + text[period.end :]
    return text


def _straight(text: str) -> str:
    return text.translate({0x2018: "'", 0x2019: "'", 0x201C: '"', 0x201D: '"'})
