"""Finds the cards that a question names: by title, alias or initials, cut short, or with a slip of the finger."""

import re
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from rapidfuzz import process
from rapidfuzz.distance import DamerauLevenshtein

from extraction.matching import shortenings, similarity
from ontology.claims import Ref
from ontology.snapshot import Snapshot
from ontology.values import names
from ontology.vocabulary import NAMING
from review.asking import words
from review.asking.cues import Cues
from review.asking.words import Word

# "Lost property handling" is lost property.
_DOINGS = ("handling", "management", "processing", "administration")
LONGEST_NAME, MOST_COMPARED, MOST_MEANINGS = 14, 3000, 6


@dataclass(frozen=True)
class Mention:
    place: range
    # By primary key, the cards that it may mean.
    cards: dict[int, Ref]


class Names:
    """Every name that one reader may see."""

    def __init__(self, snapshot: Snapshot) -> None:
        self.cards: dict[str, list[int]] = defaultdict(list)
        for key, card in snapshot.facts().filter(predicate__in=NAMING, negated=False).values_list("name", "subject"):
            self.cards[key].append(card)
        self.with_word: dict[str, list[str]] = defaultdict(list)
        self.joined: dict[str, list[str]] = defaultdict(list)
        for key in self.cards:
            for word in key.split():
                self.with_word[word].append(key)
            self.joined[key.replace(" ", "")].append(key)


def names_in(snapshot: Snapshot) -> Names:
    return _names(snapshot, snapshot.module.created, snapshot.module.revision)


@lru_cache(maxsize=8)
def _names(snapshot: Snapshot, *_: object) -> Names:
    """Nothing that a snapshot shows changes without a new revision."""
    return Names(snapshot)


def respelled(said: Sequence[Word], known: Names, cues: Cues) -> list[Word]:
    """A word that no dictionary has is taken for the one name or cue that it nearly is."""
    mended = []
    for word in said:
        is_odd = word.key.isalpha() and len(word.key) > 2 and not (word.is_filler or words.is_known(word.plain))
        is_in_use = any(word.key in some for some in (known.with_word, known.joined, cues.known))
        if is_odd and not (is_in_use or word.follows_a_dot):
            choices = [*known.with_word, *known.joined] if len(word.key) > 3 and not word.text.isupper() else []
            if nearest := _nearest(word, [*choices, *cues.known, *words.SMALL]):
                word = replace(word, text=nearest, key=names.singular(nearest))
        mended.append(word)
    return mended


def find(said: Sequence[Word], snapshot: Snapshot, known: Names, cues: Cues) -> list[Mention]:
    """The longest first. No word is part of two."""
    found, taken = [], set[int]()
    for size in range(min(LONGEST_NAME, len(said)), 0, -1):
        for place in (range(start, start + size) for start in range(len(said) - size + 1)):
            span = said[place.start : place.stop]
            if not taken.isdisjoint(place) or all(word.is_small for word in span):
                continue
            # A small word stands at a name's edge only if the name has it there, as "no-show rate" has.
            is_ragged, whole = span[0].is_small or span[-1].is_small, " ".join(word.key for word in span)
            if keys := [whole] * (whole in known.cards) if is_ragged else _meant(span, known, cues):
                cards = list(dict.fromkeys(card for key in keys for card in known.cards[key]))
                found.append(Mention(place, snapshot.refs(cards[:MOST_MEANINGS])))
                taken.update(place)
    # A declared verb has a card too. Beside another name, its words are the question's verb.
    verbs = {name for name in cues.predicates if name.isupper()}
    others = [mention for mention in found if any(card.id not in verbs for card in mention.cards.values())]
    return sorted(others or found, key=lambda mention: mention.place.start)


def near(said: Sequence[Word], snapshot: Snapshot, known: Names) -> list[Ref]:
    """Cards that share a word with the question. They are offered, and are never its answer."""
    wanted = {word.key for word in said if not word.is_filler}
    keys = {key for word in wanted for key in known.with_word.get(word, [])[:MOST_COMPARED]}
    ranked = sorted(keys, key=lambda key: (-len(wanted & set(key.split())), len(key), key))[:MOST_MEANINGS]
    refs = snapshot.refs({known.cards[key][0] for key in ranked})
    return list(dict.fromkeys(refs[known.cards[key][0]] for key in ranked))


def _meant(span: Sequence[Word], known: Names, cues: Cues) -> list[str]:
    keys = [word.key for word in span]
    is_plain = all(word.is_filler or not cues.known.isdisjoint(words.forms(word.plain)) for word in span)
    if exact := known.joined.get("".join(keys)) or known.joined.get(names.singular("".join(w.plain for w in span))):
        # A card called "Owner" or "Data" must not swallow the question's own word.
        return [] if is_plain and len(span) == 1 and _only_asks(span[0], cues) else exact
    if len(span) == 1 and span[0].text.isupper() and 1 < len(keys[0]) < 7:
        spelled = [key for key in known.cards if key[0] == keys[0][0] and span[0].text in names.acronyms(key)]
        if len(spelled) == 1:
            return spelled
    if is_plain:
        # "Data" alone names nothing, but "data team" does.
        key = names.name_key(" ".join(keys))
        return [key] if len(span) > 1 and key in known.cards else []
    sharing = min((known.with_word[key] for key in keys if key in known.with_word), key=len, default=[])
    sharing = sharing[:MOST_COMPARED]
    own = _without_kinds(keys, cues)
    # "Refunds" is the refund process, and "the forecast meeting" the forecast call.
    if same := [key for key in sharing if _is_same_but_for_kind(keys, own, key.split(), cues)]:
        return same
    # A brand is known by its first word.
    if len(span) == 1 and len(sharing) == 1 and sharing[0].startswith(f"{keys[0]} ") and not words.is_known(keys[0]):
        return sharing
    text = " ".join(word.text for word in span)
    # A slip can make another word, as in "wether call".
    slips = [key for key in sharing if len(span) > 1 and DamerauLevenshtein.distance(key, " ".join(keys)) == 1]
    if slips := [
        key
        for key in slips
        if len(key) > 8 and not re.search(r"\d|\b\w\b", key) and any(word not in known.with_word for word in keys)
    ]:
        return slips
    spelled = [key for key in sharing if len(span) > 1 and shortenings.are_one(text, key)]
    # "Onboarding" is the one kind of it that the model has. "Leads" is not lead routing.
    tails = [
        key
        for key in sharing
        if own and _without_kinds(key.split(), cues)[-len(own) :] == own and key.count(" ") <= len(keys) + 1
    ]
    fitting = [
        key
        for key in spelled or (tails if own == keys or (tails and tails[0].endswith(" ".join(keys))) else [])
        if not similarity.are_opposites(text, key)
    ]
    return fitting if len(fitting) == 1 and not _is_turned(fitting[0], own) else []


def _is_turned(key: str, own: list[str]) -> bool:
    """As with "unqualified lead" and "cost per lead", which are not what "lead" means."""
    rest = set(key.split()) - set(own)
    return any(word in words.SMALL or word.startswith(("un", "non")) for word in rest)


def _only_asks(word: Word, cues: Cues) -> bool:
    asks = any(
        cue.weight > 1 and cue.phrase in words.forms(word.plain) for some in cues.predicates.values() for cue in some
    )
    return (asks or word.is_filler) and word.text.islower()


def _is_same_but_for_kind(said: list[str], own: list[str], name: list[str], cues: Cues) -> bool:
    if not own or own != _without_kinds(name, cues):
        return False
    # The refund policy is not the refund process.
    kinds = [set.union(set(), *(cues.types.get(word, set()) for word in some[len(own) :])) for some in (said, name)]
    return not kinds[0] or bool(kinds[0] & kinds[1])


def _without_kinds(parts: list[str], cues: Cues) -> list[str]:
    """Without the last words, where those only say what kind of thing it is."""
    end = len(parts)
    while end and (parts[end - 1] in cues.types or (end > 2 and parts[end - 1] in _DOINGS)):
        end -= 1
    return parts[:end]


def _nearest(word: Word, choices: Collection[str]) -> str:
    most = 2 if len(word.key) > 7 else 1
    for spelling in dict.fromkeys((word.key, word.plain, word.plain.removesuffix("s"))):
        found = process.extract(spelling, choices, scorer=DamerauLevenshtein.distance, score_cutoff=most, limit=5)
        # The first letter is seldom the one that slips.
        if found := [match for match in found if spelling[0] in match[0][:2]]:
            return str(min(found, key=lambda match: (match[1], -len(match[0])))[0])
    return ""
