"""Puts roles in the place of people, and tells another organisation's teams from one's own."""

import re
from dataclasses import replace

from extraction.extractors import titles
from extraction.extractors.interface import WE, Finding, Job
from extraction.privacy.screen import PERSON
from ontology.claims import Ref
from ontology.values.names import is_stand_in

_UNITS = ("role", "production-system")


def with_roles(finding: Finding, job: Job) -> Finding:
    """A card cannot be a person. One whose role is unknown leaves a gap, which makes the finding need information."""

    def role(token: str) -> str:
        return job.stand_ins[token].title if token in job.stand_ins else ""

    def named(ref: Ref) -> Ref:
        if ref.title == WE:
            return Ref(job.speaks_for, "role")
        person = PERSON.search(ref.title)
        if not person:
            return Ref("", "role") if is_stand_in(ref.title) else Ref(" ".join(ref.title.split()), ref.type)
        return Ref(
            role(person[0]) if re.fullmatch(r"(?:['’]s team)?", ref.title.replace(person[0], "").strip()) else "",
            "role",
        )

    claim = finding.claim
    subject, target = named(claim.subject), claim.object
    if isinstance(target, Ref):
        target = named(target)
    else:
        target = replace(target, text=PERSON.sub(lambda match: role(match[0]) or "someone", target.text))
        if target != claim.object and claim.subject.title == titles.of_clause(claim.object_text):
            subject = replace(subject, title=titles.of_clause(target.text))
    handed_over, owner = (ref and named(ref) for ref in (finding.handed_over, finding.owner))
    gaps = zip(("subject", "object"), claim.refs, (subject, target), strict=False)
    missing = {end: before.title for end, before, after in gaps if isinstance(after, Ref) and not after.title}
    # Only where a single name is lacking can one answer fill every claim that lacks it.
    unnamed = next(iter(missing.values())) if len(missing) == 1 else ""
    return replace(
        finding,
        claim=replace(claim, subject=subject, object=target),
        missing=tuple(missing)[:1],  # type: ignore[arg-type]
        unnamed=unnamed if unnamed == WE or PERSON.fullmatch(unnamed) else "",
        handed_over=handed_over if handed_over and handed_over.title else None,
        owner=owner if owner and owner.title else None,
    )


def with_organisations(finding: Finding, speaker: str, job: Job) -> Finding:
    """A visitor's "procurement" is theirs unless they say "your". Hosts mark the visitor's with "your" too."""
    visitors = {each.organisation for each in job.stand_ins.values()} - {""}
    own = job.stand_ins[speaker].organisation if speaker in job.stand_ins else ""
    if not own and len(visitors) != 1:
        return finding
    roles = {each.title for each in job.stand_ins.values() if each.organisation}

    def placed(ref: Ref, allowed: tuple[str, ...]) -> Ref:
        is_unit = ref.type in _UNITS or (allowed[0] in _UNITS and ref.type not in allowed)
        if not is_unit or not ref.title or ref.title in roles or ref.title in visitors:
            return ref
        first_word = re.escape(ref.title.split()[0])
        said = re.search(rf"\b(your )?(?:own )?{first_word}", finding.quote.text, re.IGNORECASE)
        theirs = bool(said) and bool(said and said[1]) != bool(own)
        return Ref(f"{ref.title} ({own or next(iter(visitors))})", "role") if theirs else ref

    claim, predicate = finding.claim, job.vocabulary[finding.claim.predicate]
    target = placed(claim.object, predicate.object) if isinstance(claim.object, Ref) else claim.object
    return replace(finding, claim=replace(claim, subject=placed(claim.subject, predicate.subject), object=target))
