"""Gives each card its fullest name, where the source gives it two: "Accounts Payable (AP)", or "also known as"."""

import re
from collections.abc import Sequence
from dataclasses import replace

from extraction.extractors.interface import Finding
from extraction.extractors.local.words import either
from extraction.segments import Segment
from ontology.claims import Ref
from ontology.values.names import acronyms, name_key

_ABBREVIATED = re.compile(r"((?:[A-Za-z&-]+ ){2,6})\(([A-Z][A-Z&]{1,6})s?\)")
_ALSO_CALLED = re.compile(rf"((?:[A-Z][\w&.+-]* ?){{1,4}})(?:, | \(){either('other_names')} ([\w&.+ -]{{2,30}})[,)]")


def resolved(findings: list[Finding], segments: Sequence[Segment]) -> tuple[Finding, ...]:
    full: dict[str, str] = {}
    for match in (each for segment in segments for each in _ABBREVIATED.finditer(segment.text)):
        words = match[1].split()
        tails = (" ".join(words[-length:]) for length in range(2, len(words) + 1))
        if name := next((each for each in tails if match[2].replace("&", "") in acronyms(each)), ""):
            full.setdefault(match[2], name[0].upper() + name[1:])
    for match in (each for segment in segments for each in _ALSO_CALLED.finditer(segment.text)):
        full.setdefault(match[2].removeprefix("the "), match[1].strip().removeprefix("The "))
    short = {name_key(name): letters for letters, name in full.items()}

    def spelled_out(finding: Finding) -> Finding:
        claim = finding.claim
        refs = [
            replace(ref, title=full.get(ref.title) or full.get(ref.title.removesuffix("s"), ref.title))
            for ref in claim.refs
        ]
        aliases = tuple((ref.title, short[name_key(ref.title)]) for ref in refs if name_key(ref.title) in short)
        target = refs[1] if isinstance(claim.object, Ref) else claim.object
        return replace(finding, claim=replace(claim, subject=refs[0], object=target), aliases=aliases)

    return tuple(map(spelled_out, findings))
