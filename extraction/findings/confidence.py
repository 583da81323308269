"""The extractor names the basis of a claim, and this computes the number."""

import re

from extraction.extractors.interface import Basis, Finding
from ontology.claims import HIGH

_BASES: dict[Basis, tuple[float, str]] = {
    "explicit": (0.95, "Stated outright"),
    "strong": (0.85, "Strongly implied"),
    "weak": (0.70, "Weakly implied"),
    "speculation": (0.50, "Speculation"),
}
HEDGE, CITATION = 0.8, 0.05
_TIME = r"(?:\w*day|minute|hour|week|fortnight|month|quarter|year|sprint|shift|morning|afternoon|evening|night|time)"
_ABSOLUTE = re.compile(
    # "Every other week" is only a cadence.
    rf"\b(always|never|without exception|nobody|everyone|every(?! (?:\w+ )?{_TIME}s?\b))\b",
    re.IGNORECASE,
)


def score(finding: Finding) -> float:
    number = _BASES[finding.basis][0] * (HEDGE if finding.hedged else 1) + (CITATION if finding.cited else 0)
    return round(min(number, 1.0), 2)


def capped(finding: Finding) -> float:
    """A candidate is no surer than the reading of its words. Accepting settles that, so its claims are not capped."""
    return min(score(finding), round(finding.chance, 2))


def is_tentative(finding: Finding) -> bool:
    return finding.hedged or finding.basis in ("weak", "speculation")


def why(finding: Finding, *, times: int, speakers: int) -> str:
    parts = [_BASES[finding.basis][1]]
    if finding.hedged:
        parts.append("but hedged")
    if finding.cited:
        parts.append("citing a source")
    if times > 1:
        parts.append("twice" if times == 2 else f"{times} times")
    if speakers:
        parts.append("by one speaker" if speakers == 1 else f"by {speakers} speakers")
    absolute = _ABSOLUTE.search(finding.quote.text)
    sentences = [", ".join(parts) + "."]
    if capped(finding) < min(score(finding), HIGH):
        sentences.append(
            f"Such a reading is right about {max(round(finding.chance * 10), 2)} times in 10, so check the words."
        )
    if absolute:
        sentences.append(f"The wording is absolute (“{absolute[1].lower()}”).")
    return " ".join(sentences)
