"""Writes claims as CAVE lines that read back as the same claims."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from urllib.parse import quote

from ontology.claims import CITING, Claim, Ref, Value
from ontology.formats.cave import reading, syntax, terms
from ontology.formats.cave.reading import OURS
from ontology.formats.cave.verbs import Verbs, is_declaration
from ontology.formats.exported import Cite, Exported, Said
from ontology.formats.imported import Malformed

NOTHING = "; no extractable content\n"


def write(model: Exported) -> str:
    verbs = Verbs(model.vocabulary)
    blocks = [[each for each in model.facts if is_declaration(each.claim)]]
    blocks += [[each for each in facts if not is_declaration(each.claim)] for _, facts in model.stated_by_card()]
    return "\n".join("".join(f"{line}\n" for line in lines(block, verbs)) for block in blocks if block) or NOTHING


def lines(facts: Iterable[Said], verbs: Verbs) -> Iterator[str]:
    for each in facts:
        claim = each.labelled
        if not claim.citations:
            claim = replace(claim, tags=(*claim.tags, *dict.fromkeys(map(_citation, each.cites))))
        yield line(claim, verbs)


def line(claim: Claim, verbs: Verbs) -> str:
    """The plainest form that reads back the same."""
    kind = f"{OURS}kind:{claim.object.kind if isinstance(claim.object, Value) else 'card'}"
    wanted = as_read(claim)
    for marks in ([], [kind], [f"{OURS}escaped"]):
        text = _line(claim, verbs, marks)
        # Any kind of line break would end the line for some reader.
        parsed, errors = syntax.parse("\n".join(text.splitlines()))
        try:
            if len(parsed) == 1 and not errors and reading.claim_of(parsed[0], verbs) == wanted:
                return text
        except Malformed:
            continue
    return _line(claim, verbs, [kind, f"{OURS}escaped"])


def as_read(claim: Claim) -> Claim:
    """A line holds its cards' ids only, and its citations come after its tags."""
    subject, *others = (Ref(terms.content(ref.id), id=ref.id) for ref in claim.refs)
    tags = tuple(sorted(claim.tags, key=lambda tag: tag.startswith(CITING)))
    return replace(claim, subject=subject, object=others[0] if others else claim.object, tags=tags)


def _line(claim: Claim, verbs: Verbs, marks: list[str]) -> str:
    is_escaped = f"{OURS}escaped" in marks

    def literal(text: str) -> str:
        return f'"{terms.escaped(text)}"'

    def condition(text: str) -> str:
        return literal(text) if is_escaped else text if reading.is_condition(text) else terms.quoted(text)

    verb, attribute = verbs.spelling(claim)
    subject = literal(claim.subject.id) if is_escaped else terms.term_of(claim.subject.id)
    if isinstance(claim.object, Ref):
        payload = literal(claim.object.id) if is_escaped else terms.term_of(claim.object.id)
    elif (claim.predicate, claim.object) == ("EXISTS", reading.EXISTS):
        payload = ""
    elif claim.predicate == "type":
        payload = claim.object.text
    else:
        payload = literal(claim.object.text) if is_escaped else terms.payload_of(claim.object)
    negation = "NOT" if claim.negated else ""
    parts = [subject, verb, negation, attribute and f"{attribute}:", payload, *_metadata(claim, marks)]
    if claim.comment:
        parts += [";", terms.escaped(claim.comment) if is_escaped else claim.comment]
    qualifiers = (f"  {each.kind} {condition(each.text)}" for each in claim.qualifiers)
    return "\n".join([" ".join(filter(None, parts)), *qualifiers])


def _metadata(claim: Claim, marks: list[str]) -> Iterator[str]:
    delta, bracket, sigma = claim.uncertainty.partition("(")
    if (not delta or syntax.is_delta(delta.strip())) and (not bracket or syntax.SIGMA.fullmatch(bracket + sigma)):
        yield f"+/- {claim.uncertainty}" if delta else claim.uncertainty
    else:
        marks = [*marks, f"{OURS}uncertainty:{terms.as_word(claim.uncertainty)}"]
    yield from (f"@{terms.as_word(context)}" for context in claim.contexts)
    yield from (f"@src:{citation}" for citation in claim.citations)
    yield from (f"#{terms.as_word(tag)}" for tag in claim.tags if not tag.startswith(CITING))
    yield from (f"#{mark}" for mark in marks)
    if claim.position:
        yield f"#{OURS}position:{claim.position}"
    if claim.confidence != 1:
        yield f"@ {f'{claim.confidence * 100:.4f}'.rstrip('0').rstrip('.')}%"
    if claim.important:
        yield "!"


def _citation(cite: Cite) -> str:
    """Where the source has no lines, none is invented."""
    name = quote(cite.file, safe="/:")
    if cite.lines is None:
        return CITING + name
    first, last = cite.lines
    return f"{CITING}{name}#L{first}" + (f"-L{last}" if last > first else "")
