"""How a sentence holds what it says: as a fact, a denial, a guess, or not at all."""

import re
from dataclasses import dataclass

from extraction.extractors.local.words import finder

_CLAUSE_BREAK = re.compile(
    r"(?:,| -|:) (?:but|so|and|now)\b|\bbut\b|\b(?:now|these days|nowadays|today)\b", re.IGNORECASE
)
_UNREAL = re.compile(r"\b(?:would|should|was|were|had|did)\b", re.IGNORECASE)
_WONDERING = re.compile(r"\b(?:wonder(?:ing)?|not sure|if i (?:remember|recall|had to))\b", re.IGNORECASE)
_NOBODY = re.compile(r"\b(?:nobody|no one|neither|nothing|none of)\b", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Stance:
    negated: bool = False
    hedged: bool = False
    cited: bool = False


def stance(before: str, core: str, after: str, wording: str = "") -> Stance | None:
    """None for a supposition, a wish or the past.

    `core` runs from the subject to the object. What the cue itself says, its `wording`, is not held against it.
    """
    lead = _CLAUSE_BREAK.split(before)[-1]
    # "If she complains, handling must follow the code" still states the rule.
    if re.search(r"\b(?:has to|have to|must)\b", core) or re.search(r"\bif you\b", lead, re.IGNORECASE):
        lead = re.sub(r"(?i)\bif\b[^,]*,", "", lead)
    own = re.sub(re.escape(wording), " ", core, count=1) if wording else core
    supposed = finder("suppositions").search(lead) and not _WONDERING.search(lead)
    if supposed or finder("past").search(f"{lead} {own}") or _UNREAL.search(own) or _NOBODY.search(lead):
        return None
    whole = f"{before} {core} {after}"
    return Stance(
        negated=bool(finder("negations").search(re.sub(r"\bnot (?:only|just)\b|,[^,]*,", "", core))),
        hedged=is_hedged(f"{before} {core}") or is_hedged(after, modal=False),
        cited=bool(finder("citations").search(whole)),
    )


def is_hedged(text: str, *, modal: bool = True) -> bool:
    """In a later clause, "might" and its like are about something else."""
    found = {match[0] for match in finder("hedges").finditer(text)} - {"May"}
    return any(modal or " " in each or each.lower() in ("maybe", "probably", "apparently") for each in found)
