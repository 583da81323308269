"""How alike two names are, from 0 to 1, and which cards a new name may mean."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain, islice

from rapidfuzz import fuzz

from extraction.matching import shortenings
from ontology.claims import KnownCard
from ontology.values.names import name_key

OFFERED, DOUBTFUL, STRONG = 0.3, 0.5, 0.9
# For a name that may be another cut short: it is offered first, and never assumed.
SHORTENED = 0.85
SHORTLIST, MOST_OFFERED, MOST_PAIRED, COMMON = 60, 3, 20, 2000
_SMALL = {"of", "to", "and", "for", "the", "per"}
# As stems. They say what sort of thing a card is, and not which.
_SORTS = {"process", "team", "system", "tool", "report", "data", "time", "rate", "policy", "meet", "servic", "list"}
_ENDINGS = ("ing", "ment", "ation", "ed", "e")
_NEGATING = ("un", "non", "in", "im", "dis", "de", "anti", "ir", "il")
_OPPOSED = [
    *("in out", "inbound outbound", "internal external", "gross net", "pre post", "won lost", "open closed"),
    *(
        "payable receivable",
        "import export",
        "online offline",
        "new existing",
        "high low",
        "min max",
        "minimum maximum",
    ),
    *(
        "direct indirect",
        "first last",
        "buy sell",
        "north south",
        "east west",
        "day night",
        "upper lower",
        "front back",
    ),
]
_PAIRS = {frozenset(pair.split()) for pair in _OPPOSED}


@dataclass(frozen=True, slots=True)
class Match:
    card: KnownCard
    score: float


def similarity(one: str, other: str) -> float:
    """Shared words count, in any order and allowing for endings and a slip of spelling."""
    if are_opposites(one, other):
        return 0
    ours, theirs = _stems(one), _stems(other)
    shared = sum(max((_alike(word, each) for each in theirs), default=0) for word in ours)
    own, others = set(ours) - _SORTS, set(theirs) - _SORTS
    if shared and own and others and not any(_alike(word, each) for word in own for each in others):
        shared = 0
    score = min(shared, len(theirs)) / max(len(ours) + len(theirs) - shared, len(theirs), 1)
    return round(max(score, SHORTENED * shortenings.are_one(one, other)), 2)


def are_opposites(one: str, other: str) -> bool:
    """Such as "qualified" and "unqualified", or "tier 1" and "tier 2"."""
    ours, theirs = set(_words(one)), set(_words(other))
    pairs = [(a, b) for a in ours - theirs for b in theirs - ours]
    for a, b in pairs:
        is_numbered = not a.isalpha() and not b.isalpha()
        if is_numbered or frozenset((a, b)) in _PAIRS or any(a == start + b or b == start + a for start in _NEGATING):
            return True
    return bool({"non", "not", "no"} & (ours ^ theirs))


class Index:
    """Compares a name only with the cards that share the start of a word with it, or its initials."""

    def __init__(self, cards: Iterable[KnownCard]) -> None:
        # In the order that settles ties, and known by their places, which are quick to count.
        self._cards: list[KnownCard] = []
        self._places: dict[str, list[int]] = defaultdict(list)
        for card in sorted(cards, key=lambda card: (len(card.title), card.id)):
            self.add(card)

    def add(self, card: KnownCard) -> None:
        for start in {start for name in card.names for start in _starts(name)}:
            self._places[start].append(len(self._cards))
        self._cards.append(card)

    def matches(self, name: str, types: tuple[str, ...], compared: int = SHORTLIST) -> list[Match]:
        counts = Counter(chain.from_iterable(self._places.get(start, ())[:COMMON] for start in _starts(name)))
        ranked = (self._cards[place] for place in sorted(sorted(counts), key=counts.__getitem__, reverse=True))
        shortlist = islice((card for card in ranked if card.type in types), compared)
        scores = ((card, max(similarity(name, each) for each in card.names)) for card in shortlist)
        offered = (Match(card, score) for card, score in scores if score >= OFFERED)
        return sorted(offered, key=lambda match: -match.score)[:MOST_OFFERED]


def strong(matches: list[Match]) -> KnownCard | None:
    """The one card that the name very likely means."""
    unique = len(matches) < 2 or matches[1].score < STRONG - 0.15
    return matches[0].card if matches and matches[0].score >= STRONG and unique else None


def _starts(name: str) -> set[str]:
    # In capitals, so that they are not taken for the start of a word.
    return {shortenings.initials(name).upper(), *(word[:4] for word in _stems(name))}


@lru_cache(maxsize=4000)
def _words(name: str) -> tuple[str, ...]:
    return tuple(name_key(name).split())


@lru_cache(maxsize=4000)
def _stems(name: str) -> tuple[str, ...]:
    words = [word for word in _words(name) if word not in _SMALL]
    return tuple(
        next((word.removesuffix(end) for end in _ENDINGS if word.endswith(end) and len(word) > len(end) + 3), word)
        for word in words
    )


def _alike(word: str, other: str) -> float:
    if word == other or not (word.isalpha() and other.isalpha()):
        return float(word == other)
    if min(len(word), len(other)) > 5 and (ratio := fuzz.ratio(word, other) / 100) >= 0.85:
        return 0.5 + ratio / 2
    return 0.8 if min(len(word), len(other)) > 3 and (word.startswith(other) or other.startswith(word)) else 0


def pairs(cards: list[KnownCard]) -> list[tuple[KnownCard, KnownCard]]:
    """Each card that may be another, with that fuller one. The likeliest first."""
    # The fullest come first, so each is compared only with those before it.
    fuller, namesakes, found = Index(()), dict[str, KnownCard](), []
    for card in sorted(cards, key=lambda card: -len(card.title)):
        for match in fuller.matches(card.title, (card.type,), MOST_PAIRED):
            if match.score >= DOUBTFUL:
                found.append((match.score, card, match.card))
        # An extractor's guess at a type may differ from one source to the next.
        if (namesake := namesakes.setdefault(name_key(card.title), card)).type != card.type:
            found.append((SHORTENED, card, namesake))
        fuller.add(card)
    found.sort(key=lambda pair: (-pair[0], -len(pair[2].title)))
    return [(card, other) for _, card, other in found]
