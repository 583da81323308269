"""Turns claims that were given exactly into batches of what is new, and a candidate for each conflict."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import replace
from itertools import chain, compress
from operator import attrgetter

from extraction.candidates import diff
from extraction.candidates.assessment import exact_effects
from extraction.candidates.diff import Effect
from extraction.candidates.proposals import Cited, Proposal
from ontology import logic
from ontology.claims import CITING, Claim
from ontology.snapshot import Snapshot, Standing
from ontology.storage import bulk
from ontology.vocabulary import Vocabulary

# Every record of a table may repeat one claim.
MOST_CITATIONS = 20
_gist = attrgetter(
    "subject", "predicate", "object", "negated", "contexts", "qualifiers", "uncertainty", "important", "position"
)


def gather(
    claims: Sequence[Cited],
    why: str,
    at: Snapshot,
    level: int,
    confirming: Callable[[list[Effect]], Iterable[bool]] | None = None,
) -> list[Proposal]:
    """A batch has one audience, so claims of several levels make several.

    A claim that agrees with a fact revises it or is left out. With `confirming`, those that it picks add evidence.
    """
    claims, rivals = _merged(claims, at.module.vocabulary)
    batches: dict[int, list[Cited]] = defaultdict(list)
    # What takes a retracted fact's place must be in the same batch, or it would contradict that fact.
    floors: dict[tuple[str, str], int] = {}
    apart, agreeing = [], []
    for index, effect in enumerate(exact_effects([cited.claim for cited in claims], at, level)):
        each = claims[index] if effect.claim is claims[index].claim else Cited(effect.claim, claims[index].evidence)
        if not (effect.confirms or effect.contradicts or effect.claim.is_retraction or floors or index in rivals):
            batches[max(level, effect.level)].append(each)
            continue
        outdated = () if confirming and effect.confirms else _outdated(effect)
        slot = each.claim.subject.id, each.claim.predicate
        if index in rivals or (effect.contradicts and not outdated):
            apart.append(Proposal([each], each.claim.confidence, why))
        elif outdated or (effect.retracts if each.claim.is_retraction else not effect.confirms):
            retractions = [replace(each, claim=old.claim.retracted()) for old in outdated]
            batches[max(level, effect.level, floors.get(slot, 0))] += [*retractions, each]
            if effect.retracts and effect.level > level:
                floors[slot] = effect.level
        elif effect.confirms:
            agreeing.append((each, effect))
    for each, effect in compress(agreeing, confirming([effect for _, effect in agreeing]) if confirming else ()):
        batches[max(level, effect.level)].append(each)
    return [*(Proposal(batches[each], 1.0, why, is_batch=True) for each in sorted(batches)), *apart]


def _merged(claims: Sequence[Cited], vocabulary: Vocabulary) -> tuple[list[Cited], set[int]]:
    """What is said twice is one claim, with the citations of both. Also gives the places of those that contradict."""
    merged: list[Cited] = []
    # Nearly every claim is alone in its slot, and needs no entry here.
    places: dict[Hashable, int] = {}
    sharing = bulk.maybe_repeated(logic.slot(cited.claim, vocabulary) for cited in claims)
    for cited, may_share in zip(claims, sharing, strict=True):
        place = places.setdefault(_gist(cited.claim), len(merged)) if may_share else len(merged)
        if place == len(merged):
            merged.append(cited)
        else:
            merged[place] = _joined(merged[place], cited)
    pairs = diff.contradicting(((place, merged[place].claim) for place in places.values()), vocabulary)
    return merged, set(chain.from_iterable(pairs))


def _joined(first: Cited, later: Cited) -> Cited:
    """What one source retracts, another may uphold."""
    if first.claim.is_retraction:
        return later
    if later.claim.is_retraction or (first.claim == later.claim and len(first.evidence) >= MOST_CITATIONS):
        return first
    tags = tuple(dict.fromkeys((*first.claim.tags, *later.claim.tags)))
    confidence = max(first.claim.confidence, later.claim.confidence)
    claim = replace(first.claim, tags=tags, confidence=confidence, comment=first.claim.comment or later.claim.comment)
    return Cited(claim, (*first.evidence, *later.evidence))


def _outdated(effect: Effect) -> tuple[Standing, ...]:
    """The facts whose place a claim takes without disputing them: a card's want of a title, or its own older form."""
    if effect.contradicts:
        return effect.contradicts if all(each.claim.is_stopgap for each in effect.contradicts) else ()
    same = [each for each in effect.confirms if each.claim.contexts == effect.claim.contexts]
    return tuple(same) if same and all(_revises(effect.claim, each) for each in same) else ()


def _revises(claim: Claim, old: Standing) -> bool:
    """Only what the claim says outright counts, since most formats cannot say any of it."""
    tags = {tag for tag in claim.tags if not tag.startswith((CITING, "sensitivity:"))}
    return (
        claim.confidence not in (1, old.claim.confidence)
        or claim.uncertainty not in ("", old.claim.uncertainty)
        or claim.important > old.claim.important
        or claim.tagged_sensitivity > old.sensitivity
        or not tags <= set(old.claim.tags)
    )
