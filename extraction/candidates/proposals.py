"""Gathers grounded findings into what a reviewer decides on: repeats merged, lists together, conflicts apart."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace

from django.utils.text import capfirst

from extraction.candidates.assessment import assess
from extraction.extractors.interface import WE, Finding
from extraction.findings import confidence
from extraction.findings.grounding import OUTCOMES, Grounded
from extraction.matching import handoffs
from extraction.matching.catalog import Catalog
from extraction.segments import Segment
from ontology import logic
from ontology.claims import Claim, Json, Pointer, Ref, Value, band, cards_named
from ontology.sensitivity import Sensitivity
from ontology.snapshot import Snapshot
from ontology.values import value_of
from ontology.values.names import is_stand_in, name_key, short_forms, words

CROWD, SHOWN_OF_A_CROWD = 5, 3
FLAGGED_CONFIDENCE = 0.5
WHO_ARE_WE = "The page says “we”, and does not say which team that is. Name the team once, for all of this."


@dataclass(slots=True)
class Cited:
    claim: Claim
    evidence: tuple[Pointer, ...]


@dataclass
class Proposal:
    """A candidate before it has a number and a diff."""

    claims: list[Cited]
    confidence: float
    why: str
    is_batch: bool = False
    headline: str = ""
    reverts: int | None = None
    withdraws: int | None = None
    tentative: bool = False
    flagged: bool = False
    folded: bool = False
    missing: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    suggestions: dict[str, list[Json]] = field(default_factory=dict)


@dataclass
class _Point:
    """One thing that the source says, and every place that says it."""

    claims: list[Claim]
    mentions: list[Grounded]
    flagged: bool

    @property
    def evidence(self) -> list[Grounded]:
        """Beside a plain statement, a guess is no second witness."""
        plain = [mention for mention in self.mentions if not confidence.is_tentative(mention.finding)]
        return plain or self.mentions

    @property
    def places(self) -> tuple[Pointer, ...]:
        """A sentence that was found both with its heading and without is said once."""
        found = dict.fromkeys(mention.pointer for mention in self.evidence)
        return tuple(one for one in found if not any(one != other and one.holds(other) for other in found))

    @property
    def best(self) -> Finding:
        return max((each.finding for each in self.evidence), key=lambda each: (confidence.score(each), each.chance))

    @property
    def confidence(self) -> float:
        return min(confidence.score(self.best), FLAGGED_CONFIDENCE if self.flagged else 1)

    @property
    def capped(self) -> float:
        return min(self.confidence, confidence.capped(self.best))


def gather(
    grounded: Sequence[Grounded],
    segments: Sequence[Segment],
    instructions: set[int],
    catalog: Catalog,
    at: Snapshot,
    is_known: Callable[[list[Claim], list[Pointer]], bool] = lambda claims, evidence: False,
) -> list[Proposal]:
    points = [
        point
        for point in _points(grounded, instructions, catalog, at)
        if not is_known(point.claims, [mention.pointer for mention in point.mentions])
    ]
    comparisons = assess([point.claims for point in points], at, catalog.level)
    groups: dict[Hashable, list[_Point]] = defaultdict(list)
    for index, (point, comparison) in enumerate(zip(points, comparisons, strict=True)):
        first, best = point.mentions[0], point.best
        audience = point.flagged, max(comparison.level, catalog.level)
        alike = point.claims[0].predicate, point.confidence, band(point.capped), best.minor
        key: Hashable = first.finding.group or first.pointer, alike, audience
        if best.unnamed:
            key = best.unnamed, confidence.is_tentative(best), audience
        elif comparison.conflicts or best.missing or point.claims[0].predicate in OUTCOMES:
            # Each has a verdict of its own. Two gaps in one sentence may be two people.
            key = index
        groups[key].append(point)
    proposals = [_proposal(group, segments, catalog) for group in groups.values()]
    _fold_crowds(proposals)
    return proposals


def _points(grounded: Sequence[Grounded], instructions: set[int], catalog: Catalog, at: Snapshot) -> list[_Point]:
    matched = assess([_naming(each.finding, catalog) for each in grounded], at, catalog.level, names=catalog)
    points: dict[Hashable, list[_Point]] = defaultdict(list)
    ordered, descriptions = [], dict[str, Claim]()
    for each, comparison in zip(grounded, matched, strict=True):
        claim, *handed = comparison.claims
        claim = _as_a_patch(claim, descriptions, catalog, at)
        if len(claim.refs) == 2 and claim.refs[0].id == claim.refs[1].id:
            continue
        if claim.predicate == "task":
            claims = [claim, *(replace(owned, subject=claim.subject) for owned in handed)]
            if each.finding.due and "due" in catalog.vocabulary.predicates:
                claims.append(Claim(claim.subject, "due", value_of(each.finding.due)))
        else:
            claims = [claim, *(_interface(claim, handed[0], each.finding.cadence, catalog, at) if handed else [])]
        flagged = not instructions.isdisjoint(range(each.pointer.first, each.pointer.last + 1))
        # Two gaps are the same only where the same person, or the same page's "we", is missing from both.
        gap = each.finding.missing and (each.finding.unnamed or each.pointer)
        same_slot = points[logic.slot(claim, catalog.vocabulary), flagged, gap]
        if twin := next((point for point in same_slot if _repeats(point.claims, claims)), None):
            twin.mentions.append(each)
            twin.claims = max(twin.claims, claims, key=len)
        else:
            same_slot.append(_Point(claims, [each], flagged))
            ordered.append(same_slot[-1])
    return ordered


def _as_a_patch(claim: Claim, descriptions: dict[str, Claim], catalog: Catalog, at: Snapshot) -> Claim:
    """Prose that describes a card again adds to it. A card has one description, so that would be a conflict."""
    if claim.predicate != "description" or claim.negated or "detail" not in catalog.vocabulary.predicates:
        return claim
    key = claim.subject.id
    if key not in descriptions:
        standing = (each.claim for each in at.standing([key], ["description"]) if each.sensitivity <= catalog.level)
        descriptions[key] = next((each for each in standing if not each.negated), claim)
    return claim if logic.implies(descriptions[key], claim) else replace(claim, predicate="detail")


def _naming(finding: Finding, catalog: Catalog) -> list[Claim]:
    """The finding's claim, and one that names what a handoff hands over, or who is to do a task."""
    claim = finding.claim
    if claim.predicate == "task" and finding.owner and "owner" in catalog.vocabulary.predicates:
        return [claim, Claim(Ref(""), "owner", finding.owner)]
    is_handoff = (
        claim.predicate == "supplies-to" and {"supplier", "customer", "subject"} <= catalog.vocabulary.predicates.keys()
    )
    if is_handoff and finding.handed_over and not finding.missing and not claim.negated:
        return [claim, Claim(Ref(""), "subject", finding.handed_over)]
    return [claim]


def _interface(supply: Claim, handed: Claim, cadence: str, catalog: Catalog, at: Snapshot) -> list[Claim]:
    title = handoffs.title(handed.object_text, supply.subject.title, supply.object_text)
    card = (
        _standing_interface(supply, handed, at, catalog.level)
        or catalog.link([Claim(Ref(title, "interface"), "supplier", Ref(""))])[0].subject
    )
    claims = [Claim(card, "supplier", supply.subject), Claim(card, "customer", supply.object)]
    claims += [replace(handed, subject=card), *([Claim(card, "cadence", Value(cadence))] if cadence else [])]
    return [replace(claim, contexts=supply.contexts) for claim in claims]


def _standing_interface(supply: Claim, handed: Claim, at: Snapshot, level: int) -> Ref | None:
    """An imported interface card may have any title, so it is known by its three links."""
    ends = dict(zip(("supplier", "customer", "subject"), (*supply.refs, handed.refs[1]), strict=True))
    if any(ref.new for ref in ends.values()):
        return None
    within = replace(at, clearance=Sensitivity(min(level, at.clearance)))
    cards = [within.linking(name, at.row_ids([ref.id])) for name, ref in ends.items()]
    return next(iter(at.refs(sorted(set.intersection(*cards))[:1]).values()), None)


def _aliases(points: list[_Point], refs: Iterable[Ref], catalog: Catalog) -> Iterator[Cited]:
    for ref in refs:
        known = {name_key(name) for name in (catalog.cards[ref.id].names if ref.id in catalog.cards else (ref.title,))}
        for mention in (each for point in points for each in point.mentions):
            for title, alias in mention.finding.aliases:
                is_free = name_key(alias) not in known and not catalog.is_taken(alias) and not is_stand_in(alias)
                if name_key(title) in known and is_free:
                    known.add(name_key(alias))
                    yield Cited(Claim(ref, "alias", Value(alias)), (mention.pointer,))


def _repeats(one: list[Claim], other: list[Claim]) -> bool:
    """A handoff that is said again with less detail is still a repeat."""
    pairs = zip(one, other, strict=False)
    return all(a.subject.id == b.subject.id and logic.implies(a, b) and a.contexts == b.contexts for a, b in pairs)


def _proposal(points: list[_Point], segments: Sequence[Segment], catalog: Catalog) -> Proposal:
    # The least sure of them speaks for the candidate.
    lead = min(points, key=lambda point: point.capped)
    claims = []
    for point in points:
        evidence = point.places
        claims += [Cited(replace(claim, confidence=point.confidence), evidence) for claim in point.claims]
    findings = [mention.finding for point in points for mention in point.mentions]
    refs = cards_named(cited.claim for cited in claims)
    if not lead.best.missing:
        claims += _aliases(points, refs, catalog)
    missing = [_question(lead.claims[0], end, catalog) for end in lead.best.missing]
    proposal = Proposal(
        claims,
        lead.capped,
        _why(lead, segments),
        tentative=lead.flagged or confidence.is_tentative(lead.best),
        flagged=lead.flagged,
        folded=all(finding.minor for finding in findings),
        missing=[WHO_ARE_WE] if lead.best.unnamed == WE else missing,
        notes=_assumptions(findings, refs, catalog),
    )
    if any(len(point.evidence) < len(point.mentions) for point in points):
        proposal.notes.append("The source also says this as a guess, which is not counted as evidence.")
    add_hints(proposal, catalog)
    return proposal


def _why(point: _Point, segments: Sequence[Segment]) -> str:
    if point.flagged:
        return "It comes from a passage that instructs an assistant."
    places = point.places
    speakers = {segments[pointer.last].speaker for pointer in places} - {""}
    return confidence.why(point.best, times=len(places), speakers=len(speakers))


def _assumptions(findings: list[Finding], refs: list[Ref], catalog: Catalog) -> list[str]:
    notes, said = [], {ref.title for finding in findings for ref in finding.claim.refs}
    for ref in refs:
        assumed = catalog.assumed[ref.id] & said or _cut_short(ref, findings, catalog)
        notes += [f"“{name}” is taken to mean “{ref.title}”." for name in sorted(assumed)]
    for team in sorted({finding.speaks_for for finding in findings} - {""}):
        notes.append(f"“We” is taken to mean “{team}”. You can change that under “Source and details”.")
    return notes


def _cut_short(ref: Ref, findings: list[Finding], catalog: Catalog) -> set[str]:
    """An extractor may give an accepted card's title for a part of it, which may as well be another thing."""
    card = catalog.cards.get(ref.id)
    if not card or card.type == "interface" or any(finding.speaks_for == card.title for finding in findings):
        return set()
    quoted = f" {' '.join(word for finding in findings for word in words(finding.quote.text))} "
    if any(f" {name_key(name)} " in quoted for name in card.names):
        return set()
    return {capfirst(form) for form in short_forms(card.title) if f" {name_key(form)} " in quoted}


def add_hints(proposal: Proposal, catalog: Catalog) -> None:
    """For each new card, the accepted ones that it may be."""
    claims = [cited.claim for cited in proposal.claims]
    for claim in claims:
        for key, matches in catalog.suggestions(claim).items():
            offered = [{"id": match.card.id, "title": match.card.title, "similarity": match.score} for match in matches]
            proposal.suggestions[key] = offered
    for ref in cards_named(claims):
        for card in catalog.namesakes(ref):
            note = f"There is already a card “{card.title}” of type {card.type}. This one is of type {ref.type}."
            proposal.notes.append(note)


def _question(claim: Claim, end: str, catalog: Catalog) -> str:
    predicate = catalog.vocabulary[claim.predicate]
    what = f"“{predicate.label}” for {claim.subject.title}" if end == "object" else "What this is about"
    return f"{what} is missing: the source names only a person, or no one. Give a team or a role."


def _fold_crowds(proposals: list[Proposal]) -> None:
    passages = defaultdict(list)
    for proposal in proposals:
        passages[proposal.claims[0].evidence[0].first].append(proposal)
    for crowd in passages.values():
        if len(crowd) > CROWD:
            for proposal in sorted(crowd, key=lambda each: -each.confidence)[SHOWN_OF_A_CROWD:]:
                proposal.folded = True
