"""Reads the heads' scores for a window as pairs of spans, each with the signs of how far it can be trusted."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np

from extraction.extractors.local.learned.heads import (
    FLAGS,
    OUTCOMES,
    PREDICATES,
    TYPES,
    Ask,
    Heads,
    Matrix,
    Part,
    role,
)
from extraction.extractors.local.learned.windows import NOTHING, WE, Window
from extraction.segments import Segment

# Starts that are less likely are not followed up.
FAINT = 0.02
WE_WORDS = re.compile(r"we|us|our|ours|i|me|my|mine", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Span:
    """Words of one segment. For a "we" that is not spelled out, the empty place where the fact is stated."""

    segment: int
    start: int
    end: int
    text: str
    is_we: bool = False
    # The chances of its being each of `TYPES`, and of its ending here.
    types: tuple[float, ...] = ()
    whole: float = 1.0

    def is_like(self, other: "Span") -> bool:
        if self.is_we or other.is_we:
            return self.is_we == other.is_we
        overlaps = self.segment == other.segment and self.start < other.end and other.start < self.end
        return overlaps or self.text.lower() == other.text.lower()

    def likeliest(self, allowed: Sequence[str]) -> str:
        chances = dict(zip(TYPES, self.types, strict=False))
        return max(allowed, key=lambda each: chances.get(each, 0))


@dataclass
class Pair:
    """A fact as the heads see it. A decision has no subject, and a task may have none."""

    predicate: str
    subject: Span | None
    object: Span | None
    # The end that was found first, which stands where the fact is stated.
    anchor: Span
    detail: Span | None
    team: Span | None
    flags: dict[str, float]
    # The chance that its line settles something of its kind, in a meeting.
    outcome: float
    spoken: bool
    # The measured chance that it is right, once the model has weighed it.
    chance: float = 0
    # How likely it seems when it is sought from its subject, and from its object.
    support: list[float] = field(default_factory=lambda: [0.0, 0.0])

    @property
    def is_whole(self) -> bool:
        return self.object is not None and (self.subject is not None or self.predicate in OUTCOMES)

    def is_like(self, other: "Pair") -> bool:
        if (self.predicate, self.anchor.segment) != (other.predicate, other.anchor.segment):
            return False
        if self.predicate in OUTCOMES:
            return self.anchor.is_like(other.anchor)
        return _alike(self.subject, other.subject) and _alike(self.object, other.object)


@dataclass
class Spotted:
    pairs: list[Pair] = field(default_factory=list)
    # For each segment of a meeting, the chance of each of `OUTCOMES`.
    outcomes: dict[int, dict[str, float]] = field(default_factory=dict)

    def add(self, heads: Heads, window: Window, segments: Sequence[Segment]) -> None:
        firsts = {window.lines[at]: window.words[at].segment for at in window.body}
        for line, index in firsts.items():
            if segments[index].kind in ("speech", "message"):
                known = self.outcomes.setdefault(index, dict.fromkeys(OUTCOMES, 0.0))
                for kind, chance in zip(OUTCOMES, _chances(heads.outcomes(line)).tolist(), strict=True):
                    known[kind] = max(known[kind], chance)
        pairs: list[Pair] = []
        for pair in sorted(_Reader(heads, window, segments, self).pairs(), key=lambda each: -max(each.support)):
            if twin := next((each for each in pairs if each.is_like(pair)), None):
                # Doubt about where a span starts splits its chance among several words.
                twin.support = [min(one + other, 1.0) for one, other in zip(twin.support, pair.support, strict=True)]
            else:
                pairs.append(pair)
        self.pairs += sorted(pairs, key=lambda each: (each.anchor.segment, each.anchor.start))


class _Reader:
    def __init__(self, heads: Heads, window: Window, segments: Sequence[Segment], spotted: Spotted) -> None:
        self.heads, self.window, self.segments, self.outcomes = heads, window, segments, spotted.outcomes
        spelled = [segments[word.segment].text[word.start : word.end].lower() for word in window.words[WE + 1 :]]
        self.spelled = np.array(["", "we", *("we" if WE_WORDS.fullmatch(each) else each for each in spelled)])

    def pairs(self) -> Iterator[Pair]:
        body = self.window.body
        starts = _chances(self.heads.starts())[body.start : body.stop]
        for place, own_role in np.argwhere(starts > FAINT).tolist():
            predicate, part = PREDICATES[own_role // len(Part)], Part(own_role % len(Part))
            if part <= Part.OBJECT:
                yield self._pair(body.start + place, predicate, part, float(starts[place, own_role]))

    def _pair(self, at: int, predicate: str, part: Part, chance: float) -> Pair:
        anchor = self._span(at, predicate, part)

        def follow(ask: Ask, wanted: Part) -> tuple[Span | None, float]:
            chances = _shares(self.heads.point(ask, np.array([at]), np.array([role(predicate, part)]))[0])
            best = int(chances.argmax())
            # A name may stand in the window several times, and each is as good as another.
            share = float(chances[self.spelled == self.spelled[best]].sum())
            if best == WE:
                return Span(anchor.segment, anchor.start, anchor.start, "", is_we=True), share
            return None if best == NOTHING else self._span(best, predicate, wanted), share

        partner, share = (None, 1.0) if predicate == "decision" else follow(Ask.PARTNER, Part(1 - part))
        if partner and predicate != "task" and partner.is_like(anchor):
            partner = None
        subject, target = (anchor, partner) if part == Part.SUBJECT else (partner, anchor)
        flags = _chances(self.heads.flags(np.array([at]), np.array([role(predicate, part)]))[0])
        pair = Pair(
            predicate,
            subject,
            target,
            anchor,
            detail=follow(Ask.DETAIL, Part.DETAIL)[0] if predicate in ("task", "supplies-to") else None,
            team=follow(Ask.TEAM, Part.TEAM)[0] if anchor.is_we or (partner and partner.is_we) else None,
            flags=dict(zip(FLAGS, flags.tolist(), strict=True)),
            outcome=self.outcomes.get(anchor.segment, {}).get(predicate, 0.0),
            spoken=anchor.segment in self.outcomes,
        )
        # A task stands without its owner.
        pair.support[part] = chance if predicate == "task" else chance * share
        return pair

    def _span(self, first: int, predicate: str, part: Part) -> Span:
        word = self.window.words[first]
        text = self.segments[word.segment].text
        at, roles = np.array([first]), np.array([role(predicate, part)])
        chances = _shares(np.where(self.heads.may_end(at), self.heads.point(Ask.END, at, roles), -1e4)[0])
        last = int(chances.argmax())
        end = self.window.words[last].end
        types = _shares(self.heads.types(at, np.array([last]), roles)[0])
        is_we = bool(WE_WORDS.fullmatch(said := text[word.start : end])) and said != "US"
        return Span(word.segment, word.start, end, said, is_we, tuple(types.tolist()), float(chances[last]))


def _alike(one: Span | None, other: Span | None) -> bool:
    return one.is_like(other) if one and other else one is other


def _chances(logits: Matrix) -> Matrix:
    return 1 / (1 + np.exp(-logits.clip(-30, 30)))


def _shares(logits: Matrix) -> Matrix:
    odds = np.exp(logits - logits.max())
    return odds / odds.sum()
