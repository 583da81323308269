"""Turns claims that were given exactly into batches of what is new, and a candidate for each conflict."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import replace
from itertools import chain, compress
from operator import attrgetter

from extraction.candidates import diff
from extraction.candidates.assessment import assess
from extraction.candidates.diff import Effect
from extraction.candidates.proposals import Cited, Proposal
from ontology.claims import CITING, Claim
from ontology.snapshot import Snapshot, Standing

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
    claims = _merged(claims)
    pairs = diff.contradicting(enumerate(cited.claim for cited in claims), at.module.vocabulary)
    rivals = set(chain.from_iterable(pairs))
    batches: dict[int, list[Cited]] = defaultdict(list)
    # What takes a retracted fact's place must be in the same batch, or it would contradict that fact.
    floors: dict[tuple[str, str], int] = {}
    apart, agreeing = [], []
    (comparison,) = assess([[cited.claim for cited in claims]], at, level, exact=True)
    for index, effect in enumerate(comparison.effects):
        each = Cited(effect.claim, claims[index].evidence)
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


def _merged(claims: Sequence[Cited]) -> list[Cited]:
    """What is said twice is one claim, with the citations of both. What one source retracts, another may uphold."""
    merged: dict[Hashable, Cited] = {}
    for each in claims:
        key = _gist(each.claim)
        first = merged.setdefault(key, each)
        if first.claim.is_retraction:
            merged[key] = each
        elif first is not each and not each.claim.is_retraction:
            if first.claim == each.claim and len(first.evidence) >= MOST_CITATIONS:
                continue
            tags = tuple(dict.fromkeys((*first.claim.tags, *each.claim.tags)))
            confidence = max(first.claim.confidence, each.claim.confidence)
            claim = replace(
                first.claim, tags=tags, confidence=confidence, comment=first.claim.comment or each.claim.comment
            )
            merged[key] = Cited(claim, (*first.evidence, *each.evidence))
    return list(merged.values())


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
