"""Turns the pairs that are likely enough into findings."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from statistics import mean

from extraction.extractors import titles
from extraction.extractors.interface import WIDEST_QUOTE, Finding, Job, Quote
from extraction.extractors.local import literals
from extraction.extractors.local.learned import wording
from extraction.extractors.local.learned.parties import Parties
from extraction.extractors.local.learned.spans import Pair, Span
from extraction.extractors.local.sentences import quote, sentence_at
from extraction.extractors.local.words import finder
from extraction.privacy.screen import PERSON
from ontology.claims import Claim, Ref, Value
from ontology.values import value_of
from ontology.values.names import name_key, words
from ontology.values.periods import day_in, periods_in

# The least chance of being right at which a pair is proposed, chosen on held-out text. Fewer of a meeting's outcomes
# count as right there, since minutes are selective.
LIKELY, LIKELY_OUTCOME = 0.38, 0.22
# Each end that is an accepted card multiplies a pair's odds of being proposed by this, since it may be a conflict.
KNOWN = 3
# Two outcomes that share this much of their words are one, said twice.
ALIKE = 0.6
CLEARLY = 0.15
# Below the high band, for a claim that guesses who "we" are, or whose words have a hidden name in them.
GUESSED = 0.8
# In characters.
CORRECTED_WITHIN = 40
SETTLED = ("decision", "task")


def of(pairs: Sequence[Pair], job: Job) -> list[Finding]:
    parties, found = Parties(job, pairs), list[Finding]()
    for pair in _with_stages_together(_without_corrected([each for each in pairs if each.is_whole], job)):
        if _is_likely(pair, parties) and (finding := _finding(pair, parties)):
            found.append(finding)
    return _numbered(_without_misreadings(_without_rewordings(found, job), job))


def _is_likely(pair: Pair, parties: Parties) -> bool:
    if pair.spoken and pair.predicate in SETTLED:
        return pair.chance >= LIKELY_OUTCOME
    rules = parties.job.vocabulary[pair.predicate]
    known = bool(parties.known(pair.subject, rules.subject)) + bool(parties.known(pair.object, rules.object))
    return _odds(pair.chance) * (1, KNOWN, KNOWN * KNOWN)[0 if rules.many else known] >= _odds(LIKELY)


def _without_corrected(pairs: list[Pair], job: Job) -> list[Pair]:
    in_segment = defaultdict(list)
    for pair in pairs:
        if pair.object:
            in_segment[pair.object.segment].append(pair)
    return [pair for pair in pairs if pair.object and not _is_corrected(pair, in_segment[pair.object.segment], job)]


def _is_corrected(pair: Pair, neighbours: Sequence[Pair], job: Job) -> bool:
    """Its speaker takes the value back in the same breath: "ten minutes. Sorry, twelve"."""
    if not (pair.spoken and pair.subject and pair.object) or job.vocabulary[pair.predicate].many:
        return False
    text, end = job.segments[pair.object.segment].text, pair.object.end
    for other in neighbours:
        if other.predicate != pair.predicate or other.chance < LIKELY or not (other.subject and other.object):
            continue
        follows = end < other.object.start < end + CORRECTED_WITHIN
        if (
            follows
            and other.subject.is_like(pair.subject)
            and finder("corrections").search(text, end, other.object.start)
        ):
            return True
    return False


def _odds(chance: float) -> float:
    return chance / (1.001 - chance)


def _with_stages_together(pairs: list[Pair]) -> list[Pair]:
    """The stages of one thing stand or fall together, since half a list would mislead."""
    lists = defaultdict(list)
    for pair in pairs:
        if pair.predicate == "states" and pair.subject and pair.chance >= LIKELY / 2:
            lists[name_key(pair.subject.text)].append(pair)
    shared = {
        id(pair): mean(each.chance for each in some) * (len(some) > 1) for some in lists.values() for pair in some
    }
    return [replace(pair, chance=shared.get(id(pair), pair.chance)) for pair in pairs]


def _finding(pair: Pair, parties: Parties) -> Finding | None:
    job, rules = parties.job, parties.job.vocabulary[pair.predicate]
    assert pair.object is not None
    target = parties.ref(pair.object, rules.object) if rules.takes_card else _value(pair, pair.object, job)
    if pair.predicate in SETTLED:
        subject = Ref(titles.of_clause(target.text), rules.subject[0]) if isinstance(target, Value) else None
    else:
        subject = parties.ref(pair.subject, rules.subject) if pair.subject else None
    if not subject or not target:
        return None
    is_formula = pair.predicate == "definition" and pair.flags["formula"] > 0.5 and subject.type in ("metric", "term")
    is_formula = is_formula and wording.is_a_calculation(_quote(pair, job).text)
    predicate = "formula" if is_formula and "formula" in job.vocabulary.predicates else pair.predicate
    claim = Claim(subject, predicate, target, negated=pair.flags["negated"] > 0.5 and pair.predicate not in SETTLED)
    ends = [end for end in (pair.subject, pair.object) if end]
    says_we = not pair.spoken and any(map(parties.is_we, ends))
    is_guessed = (says_we and parties.is_team_guessed) or (isinstance(target, Value) and PERSON.search(target.text))
    finding = Finding(
        claim,
        _quote(pair, job),
        hedged=pair.flags["hedged"] > 0.5,
        cited=bool(
            finder("citations").search(sentence_at(job.segments, pair.anchor.segment, pair.anchor.start).original)
        ),
        chance=min(pair.chance, GUESSED) if is_guessed else pair.chance,
        minor=pair.predicate == "decision" and not pair.spoken and pair.flags["minor"] > 0.5,
        speaks_for=parties.page_team if says_we else "",
        group=_list_of(pair, job),
    )
    return _with_particulars(finding, pair, parties)


def _value(pair: Pair, span: Span, job: Job) -> Value | None:
    text = job.segments[span.segment].text
    if pair.predicate == "target":
        said = literals.whole_amount(text, span.start, span.end)
    elif pair.predicate in ("cadence", "states"):
        said = literals.tidy_cadence(wording.bare_name(span.text) if pair.predicate == "states" else span.text)
    else:
        said = wording.clause(text, span.start, span.end, spoken=pair.spoken)
    return value_of(said) if said and not span.is_we else None


def _with_particulars(finding: Finding, pair: Pair, parties: Parties) -> Finding:
    """What only some predicates have: a margin and a period, a direction, what is handed over, an owner and a day."""
    claim, job = finding.claim, parties.job
    match pair.predicate:
        case "target":
            amount, margin = literals.with_uncertainty(claim.object_text)
            periods = tuple(each.context for each in periods_in(finding.quote.text, job.date))
            claim = replace(claim, object=value_of(amount), uncertainty=margin, contexts=periods[-1:])
        case "influences" if max(pair.flags["up"], pair.flags["down"]) > 0.5 and pair.spoken:
            claim = replace(claim, tags=(f"polarity:{'+' if pair.flags['up'] > pair.flags['down'] else '-'}",))
        case "supplies-to" if pair.detail and (handed := parties.ref(pair.detail, ("artifact",))):
            return replace(finding, handed_over=handed, cadence=literals.cadence(finding.quote.text))
        case "task":
            due = pair.detail.text if pair.detail and not pair.detail.is_we else ""
            owner = parties.ref(pair.subject, ("role",)) if pair.subject else None
            return replace(finding, owner=owner, due=day_in(due, job.date) or due)
    return replace(finding, claim=claim)


def _quote(pair: Pair, job: Job) -> Quote:
    """The sentence that states it. In talk, it reaches to the one that names the other end or gives the day."""
    places = [_stating_end(pair, job)]
    # A task's owner is often named long before, and the evidence is what is to be done.
    others = (pair.detail,) if pair.predicate == "task" else (pair.subject, pair.object, pair.detail)
    for span in filter(None, others):
        indexes = [span.segment, *(each.segment for each in places)]
        # A value's figures must stand in the quote. A page's heading need not.
        is_value = span is pair.object and job.vocabulary[pair.predicate].takes_value
        if max(indexes) - min(indexes) < (WIDEST_QUOTE if pair.spoken or is_value else 1):
            places.append(span)
    first = min((span.segment, span.start) for span in places)
    last = max((span.segment, max(span.end - 1, span.start)) for span in places)
    return quote(sentence_at(job.segments, *first), sentence_at(job.segments, *last), job.segments)


def _stating_end(pair: Pair, job: Job) -> Span:
    """A heading links no two cards by itself. The passage under it does."""
    if job.segments[pair.anchor.segment].kind != "heading" or not job.vocabulary[pair.predicate].takes_card:
        return pair.anchor
    return next((end for end in (pair.subject, pair.object) if end and end.segment > pair.anchor.segment), pair.anchor)


def _list_of(pair: Pair, job: Job) -> str:
    """The members of one list share a candidate, if they share the end that the list is about."""
    if pair.predicate == "states" and pair.subject:
        return f"stages of {name_key(pair.subject.text)}"
    other = pair.object if pair.anchor is pair.subject else pair.subject
    index = pair.anchor.segment
    if not other or job.segments[index].kind != "item" or not job.vocabulary[pair.predicate].takes_card:
        return ""
    while index and job.segments[index].kind == "item":
        index -= 1
    return f"list {index}: {'we' if other.is_we else name_key(other.text)}"


def _without_rewordings(findings: list[Finding], job: Job) -> list[Finding]:
    """Keeps the likeliest wording of an outcome. Also of a page's definition, which would contradict the others."""
    kept: dict[int, Finding] = {}
    clauses: dict[tuple[str, str], list[set[str]]] = defaultdict(list)
    for place, finding in sorted(enumerate(findings), key=lambda each: -each[1].chance):
        claim = finding.claim
        said = {word for word in words(claim.object_text) if len(word) > 3 or word.isdigit()}
        if claim.predicate in SETTLED:
            earlier = clauses[claim.predicate, ""]
            if any(
                len(said & each) >= ALIKE * len(said | each) and _figures(said) == _figures(each) for each in earlier
            ):
                continue
            earlier.append(said)
        elif claim.predicate in ("definition", "formula") and job.kind == "document":
            if clauses[claim.predicate, name_key(claim.subject.title)]:
                continue
            clauses[claim.predicate, name_key(claim.subject.title)].append(said)
        kept[place] = finding
    return [kept[place] for place in sorted(kept)]


def _without_misreadings(findings: list[Finding], job: Job) -> list[Finding]:
    """One passage seldom contradicts itself. Where it seems to, a clearly weaker reading is the old state or a slip."""
    rivals = defaultdict(list)
    for finding in findings:
        rivals[finding.quote.last, finding.claim.predicate, name_key(finding.claim.subject.title)].append(finding)

    def is_outweighed(finding: Finding) -> bool:
        claim = finding.claim
        for other in rivals[finding.quote.last, claim.predicate, name_key(claim.subject.title)]:
            if other.claim.object_text == claim.object_text:
                is_at_odds = other.claim.negated != claim.negated
            else:
                is_at_odds = not (job.vocabulary[claim.predicate].many or claim.negated or other.claim.negated)
            if is_at_odds and other.chance > finding.chance + CLEARLY:
                return True
        return False

    # How often something is handed over belongs to the handoff.
    timed = {(each.quote.last, each.handed_over.title) for each in findings if each.handed_over and each.cadence}

    def is_of_a_handoff(finding: Finding) -> bool:
        return finding.claim.predicate == "cadence" and (finding.quote.last, finding.claim.subject.title) in timed

    return [finding for finding in findings if not is_outweighed(finding) and not is_of_a_handoff(finding)]


def _figures(said: set[str]) -> set[str]:
    return set(filter(str.isdigit, said))


def _numbered(findings: list[Finding]) -> list[Finding]:
    stages: dict[str, list[str]] = defaultdict(list)
    numbered = []
    for finding in findings:
        if finding.claim.predicate == "states":
            if (stage := name_key(finding.claim.object_text)) not in stages[finding.group]:
                stages[finding.group].append(stage)
            finding = replace(finding, claim=replace(finding.claim, position=stages[finding.group].index(stage) + 1))
        numbered.append(finding)
    return numbered
