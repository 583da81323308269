"""Settles a conflict: keep, replace, both hold, or neither."""

import re
from collections.abc import Sequence
from dataclasses import replace

from ontology import logic
from ontology.access import Access
from ontology.claims import Claim, Ref
from ontology.errors import Refusal
from ontology.models import Channel, Entry, Verdict
from ontology.values.periods import PERIOD
from review import controller
from review.changes import typed
from review.decisions.marks import Mark
from review.queue.items import QueueItem


def settle(
    access: Access,
    item: QueueItem,
    rivals: Sequence[QueueItem],
    *,
    verdict: Verdict,
    reason: str,
    seen: int,
    ours: str = "",
    theirs: str = "",
    value: str = "",
) -> Entry | None:
    """`ours` is where the standing side holds, and `theirs` where the candidate does."""

    def mark(each: QueueItem, verdict: Verdict, claims: Sequence[Claim] = ()) -> Mark:
        return Mark(each.candidate.pk, verdict, reason, seen, tuple(claims))

    # The other sides in the same source lose with the same stroke.
    losers = [mark(each, Verdict.KEEP) for each in rivals]
    if verdict == Verdict.BOTH:
        ours, theirs = _context(ours), _context(theirs)
        standing = [
            claim
            for each in item.standing
            for claim in (each.claim.retracted(), replace(_within(each.claim, ours), carries=each.fact.pk))
        ]
        marks = [mark(item, verdict, [*(_within(each, theirs) for each in item.claims), *standing])]
        marks += (
            losers
            if item.standing
            else [mark(each, verdict, [_within(one, ours) for one in each.claims]) for each in rivals]
        )
        held = [claim for each in marks for claim in each.claims if not claim.is_retraction]
        typed.check(access, held)
        if any(_clash(access, one, other) for one in held for other in held):
            raise Refusal("Those two overlap, so the conflict would remain. Use periods or scopes that are apart.")
    elif verdict == Verdict.NEITHER:
        others = [*(each.claim for each in item.standing), *(claim for each in rivals for claim in each.claims)]
        disputed = next(claim for claim in item.claims if any(_clash(access, claim, other) for other in others))
        right = typed.term(
            access.module,
            disputed.predicate,
            value.strip(),
            disputed.object.type if isinstance(disputed.object, Ref) else "",
        )
        claims = typed.linked(access, [replace(disputed, object=right, negated=False, confidence=1.0)])
        marks = [mark(item, verdict, [*claims, *(each.claim.retracted() for each in item.standing)]), *losers]
    else:
        marks = [mark(item, verdict), *(losers if verdict == Verdict.REPLACE else ())]
    return controller.decide(module=access.module, user=access.member, marks=marks, channel=Channel.WEB)


def _clash(access: Access, one: Claim, other: Claim) -> bool:
    vocabulary = access.module.vocabulary
    return logic.slot(one, vocabulary) == logic.slot(other, vocabulary) and logic.contradict(one, other, vocabulary)


def _context(text: str) -> str:
    if not (said := " ".join(text.split())):
        raise Refusal("Say where or when each side holds, such as EMEA or 2026-Q1.")
    said = re.sub(r"(?i)^([QH]\d) (\d{4})$", r"\2-\1", said)
    return said.upper() if PERIOD.fullmatch(said.upper()) else said


def _within(claim: Claim, context: str) -> Claim:
    """A new period takes the place of an old one."""
    kept = (each for each in claim.contexts if not (PERIOD.fullmatch(each) and PERIOD.fullmatch(context)))
    return replace(claim, contexts=tuple(dict.fromkeys([*kept, context])))
