"""When two claims agree or contradict each other. Plain rules: declared cardinality, negation and contexts."""

import datetime
import hashlib
import re
from collections.abc import Hashable

from ontology.claims import Claim, Ref, Value
from ontology.values import same_value, value_key
from ontology.values.names import name_key
from ontology.vocabulary import Vocabulary

_PERIOD = re.compile(r"(\d{4})(?:-(?:Q([1-4])|H([12])|(0[1-9]|1[0-2])(?:-(\d\d))?))?")
# Text that belongs to its author, in which a changed comma is a change.
_VERBATIM = ("title", "type", "body")


def slot(claim: Claim, vocabulary: Vocabulary) -> Hashable:
    """Claims can agree or contradict only within one slot."""
    if vocabulary.allows_many(claim):
        return claim.subject.id, claim.predicate, _object_key(claim)
    return claim.subject.id, claim.predicate


def implies(known: Claim, claim: Claim) -> bool:
    """For two claims of one slot: whoever accepts `known` has accepted `claim`."""
    return (
        _same_object(known, claim)
        and known.negated == claim.negated
        and set(known.contexts) <= set(claim.contexts)
        and set(claim.qualifiers) == set(known.qualifiers)
        and claim.tag("polarity") in ("", known.tag("polarity"))
    )


def contradict(one: Claim, other: Claim, vocabulary: Vocabulary) -> bool:
    """For two claims of one slot: both cannot hold."""
    if not _overlap(one.contexts, other.contexts, vocabulary):
        return False
    if _same_object(one, other):
        return one.negated != other.negated or {one.tag("polarity"), other.tag("polarity")} == {"+", "-"}
    return not (one.negated or other.negated or vocabulary.allows_many(one))


def overlap(one: Claim, other: Claim, vocabulary: Vocabulary) -> bool:
    """Whether there is a place and time of which both speak."""
    return _overlap(one.contexts, other.contexts, vocabulary)


def clash(one: Claim, other: Claim, vocabulary: Vocabulary) -> bool:
    """For any two claims: both cannot hold."""
    return slot(one, vocabulary) == slot(other, vocabulary) and contradict(one, other, vocabulary)


def claim_key(claim: Claim) -> str:
    """Stands for a claim without holding its text. It goes by names, since a rejected claim's cards may not exist."""
    target = name_key(claim.object_text, _stem) if isinstance(claim.object, Ref) else value_key(claim.object, _stem)
    parts = [name_key(claim.subject.title, _stem), claim.predicate, target, str(claim.negated), *sorted(claim.contexts)]
    return hashlib.sha256("\0".join(parts).encode()).hexdigest()


def keys_of(claim: Claim) -> set[str]:
    """Also by its cards' ids, which a rename does not change."""
    return {claim_key(claim), claim_key(claim.by_ids())} if all(ref.id for ref in claim.refs) else {claim_key(claim)}


def _stem(word: str) -> str:
    """The keys of rejected claims are hashed into the ledger, so this can never change, or follow a dictionary."""
    if len(word) < 4 or not word.endswith("s") or word.endswith(("ss", "us", "sis")):
        return word
    if word.endswith("ies") and len(word) > 4:
        return word[:-3] + "y"
    return word[:-2] if word.endswith(("sses", "xes", "ches", "shes", "tuses")) else word[:-1]


def _object_key(claim: Claim) -> Hashable:
    return value_key(claim.object) if isinstance(claim.object, Value) else (claim.object.id,)


def _same_object(one: Claim, other: Claim) -> bool:
    if isinstance(one.object, Value) and isinstance(other.object, Value):
        return one.object.text == other.object.text or (
            one.predicate not in _VERBATIM and same_value(one.object, other.object)
        )
    return _object_key(one) == _object_key(other)


def _overlap(one: tuple[str, ...], other: tuple[str, ...], vocabulary: Vocabulary) -> bool:
    if vocabulary.contexts == "exact":
        return set(one) == set(other)
    (periods, scopes), (other_periods, other_scopes) = _sorted_out(one), _sorted_out(other)
    in_time = any(a <= d and c <= b for a, b in periods for c, d in other_periods)
    return in_time and (scopes <= other_scopes or other_scopes <= scopes)


def _sorted_out(contexts: tuple[str, ...]) -> tuple[list[tuple[int, int]], set[str]]:
    """The periods, as first and last day in the form YYYYMMDD, and the named scopes."""
    periods, scopes = [], set()
    # Release 0.1.0 stored "EMEA, 2026-Q1" as one context.
    for context in map(str.strip, ",".join(contexts).split(",") if contexts else ()):
        if not (match := _PERIOD.fullmatch(context)):
            scopes.add(context.casefold())
            continue
        year, quarter, half, month, day = (int(part or 0) for part in match.groups())
        length, number = (3, quarter) if quarter else (6, half) if half else (1, month) if month else (12, 1)
        first, last = (number - 1) * length + 1, number * length
        periods.append((year * 10000 + first * 100 + (day or 1), year * 10000 + last * 100 + (day or 31)))
    return periods or [(0, datetime.MAXYEAR * 10000 + 1231)], scopes
