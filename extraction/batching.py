"""Turns claims that were given exactly into batches of what is new, and a candidate for each conflict."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from extraction import diff
from extraction.diff import Effect
from extraction.proposals import Cited, Proposal
from ontology.claims import CITING, Claim
from ontology.snapshot import Accepted, Snapshot


def gather(claims: Sequence[Cited], why: str, at: Snapshot, level: int) -> list[Proposal]:
    """A batch has one audience, so claims of several levels make several."""
    claims = _merged(claims)
    comparisons = diff.compare([[each.claim] for each in claims], at, level, exact=True)
    batches: dict[int, list[Cited]] = defaultdict(list)
    apart = []
    for each, comparison in zip(claims, comparisons, strict=True):
        effect = comparison.effects[0]
        outdated = _outdated(effect)
        if comparison.rivals or (effect.contradicts and not outdated):
            apart.append(Proposal([each], each.claim.confidence, why))
        elif outdated or (effect.retracts if each.claim.is_retraction else not effect.confirms):
            retractions = [replace(each, claim=old.claim.retracted()) for old in outdated]
            batches[max(level, effect.level)] += [*retractions, each]
    return [*(Proposal(batches[each], 1.0, why, is_batch=True) for each in sorted(batches)), *apart]


def _merged(claims: Sequence[Cited]) -> list[Cited]:
    """What is said twice is one claim, with the citations of both. What one source retracts, another may uphold."""
    merged: dict[Claim, Cited] = {}
    for each in claims:
        key = replace(each.claim, tags=(), confidence=1.0, comment="")
        first = merged.setdefault(key, each)
        if first.claim.is_retraction:
            merged[key] = each
        elif first is not each and not each.claim.is_retraction:
            tags = tuple(dict.fromkeys((*first.claim.tags, *each.claim.tags)))
            confidence = max(first.claim.confidence, each.claim.confidence)
            claim = replace(
                first.claim, tags=tags, confidence=confidence, comment=first.claim.comment or each.claim.comment
            )
            merged[key] = Cited(claim, (*first.evidence, *each.evidence))
    return list(merged.values())


def _outdated(effect: Effect) -> tuple[Accepted, ...]:
    """The facts whose place a claim takes without disputing them: a card's want of a title, or its own older form."""
    if effect.contradicts:
        return effect.contradicts if all(each.claim.is_stopgap for each in effect.contradicts) else ()
    same = [each for each in effect.confirms if each.claim.contexts == effect.claim.contexts]
    return tuple(same) if same and all(_revises(effect.claim, each) for each in same) else ()


def _revises(claim: Claim, old: Accepted) -> bool:
    """Only what the claim says outright counts, since most formats cannot say any of it."""
    tags = {tag for tag in claim.tags if not tag.startswith((CITING, "sensitivity:"))}
    return (
        claim.confidence not in (1, old.claim.confidence)
        or claim.uncertainty not in ("", old.claim.uncertainty)
        or claim.important > old.claim.important
        or claim.tagged_sensitivity > old.fact.sensitivity
        or not tags <= set(old.claim.tags)
    )
