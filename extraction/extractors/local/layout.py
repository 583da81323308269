"""What a document says by its shape: lists under a heading or a lead-in, labelled fields, and tables."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from extraction.extractors.interface import Finding
from extraction.extractors.local import literals, statements
from extraction.extractors.local.cues import label_predicate, section_kind
from extraction.extractors.local.naming import Name, name_of_label
from extraction.extractors.local.reading import Reading
from extraction.extractors.local.said import Said
from extraction.extractors.local.sentences import Sentence

_ENTRY = re.compile(r"([^:.?!=]{2,60}?)(?: \([^()]{1,30}\))?(?:: | [-–—=] )(.+)")
_FOLLOWING = re.compile(
    r"\s*(?:(?:the )?following|these|(?:the )?(?:two|three|four|five|six|seven|several|\d+))\b[^:]{0,40}:?$|:$", re.I
)
_STAGE_WORD = r"(?:stages?|status(?:es)?|states?|phases?|lifecycle)"
_MOVER = re.compile(
    rf"(?:an?|each|every|the) ([\w /-]{{3,40}}?) (?:moves?|goes|pass(?:es)?|progress(?:es)?|flows?|can be|has|is in)\b"
    rf"|^([\w -]{{3,30}}?) (?:move|go|pass|progress|flow) through|{_STAGE_WORD} (?:of|for) (?:an? |each |"
    rf"the )?([\w -]{{3,30}})",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class _Block:
    """A list or a table, and what introduces it."""

    heading: Sentence | None
    lead_in: Sentence | None
    # The column headings, and for each entry its cells: for a list, a label and perhaps a description.
    columns: list[str]
    entries: list[list[Sentence]]

    @property
    def labels(self) -> list[str]:
        return [*self.columns[:1], *(each.text for each in (self.lead_in, self.heading) if each)]


def findings_in(reading: Reading) -> Iterator[Finding]:
    for block in _blocks(reading):
        label = f"block {block.entries[0][0].index}"
        for position, said in _said(block, reading):
            if said.predicate in reading.job.vocabulary.predicates:
                for finding in said.findings(reading):
                    listed = said.predicate not in ("definition", "formula", "target", "cadence", "owner")
                    yield replace(finding, claim=replace(finding.claim, position=position), group=label * listed)


def _blocks(reading: Reading) -> Iterator[_Block]:
    segments, heading, at = reading.job.segments, None, 0
    while at < len(segments):
        segment, start = segments[at], at
        at += 1
        before = reading.in_segment(start - 1)
        lead_in = before[-1] if before and segments[start - 1].kind in ("paragraph", "item", "message") else None
        if segment.kind == "heading":
            heading = reading.part(start, 0, len(segment.text))
        elif segment.kind == "header":
            while at < len(segments) and segments[at].kind == "row":
                at += 1
            # A column of row numbers is no part of what a table says.
            kept = [
                n for n in range(len(segment.cells)) if segment.cell(n).lower().strip(".") not in ("#", "no", "order")
            ]
            rows = [
                [reading.part(row, *segments[row].cell_span(n)) for n in kept if n < len(segments[row].cells)]
                for row in range(start + 1, at)
            ]
            if rows := [row for row in rows if len(row) == len(kept) and row and row[0].text]:
                yield _Block(heading, lead_in, [segment.cell(n) for n in kept], rows)
        elif segment.kind == "item" or (segment.kind == "paragraph" and _ENTRY.fullmatch(segment.text)):
            while (
                at < len(segments)
                and segments[at].kind == segment.kind
                and (segment.depth or _ENTRY.fullmatch(segments[at].text))
                and segments[at].depth >= segment.depth
            ):
                at += 1
            entries = [_entry(reading, index) for index in range(start, at) if segments[index].depth == segment.depth]
            yield _Block(heading, lead_in if lead_in and lead_in.text.endswith(":") else None, [], entries)


def _entry(reading: Reading, index: int) -> list[Sentence]:
    text = reading.job.segments[index].text
    match = _ENTRY.fullmatch(text)
    return [reading.part(index, *match.span(n)) for n in (1, 2)] if match else [reading.part(index, 0, len(text))]


def _said(block: _Block, reading: Reading) -> Iterator[tuple[int, Said]]:
    """Each with its place in the list, where order matters."""
    kind = next(filter(None, map(section_kind, block.labels)), "")
    mover = _mover(block, reading) if kind == "states" else None
    for position, (first, *rest) in enumerate(block.entries, 1):
        field = label_predicate(first.text) if rest and len(block.columns) in (0, 2) else ""
        if field:
            topic = name_of_label(block.heading, reading.gazetteer) if block.heading else None
            subject = replace(topic, sentence=first) if topic else None
            yield from ((0, said) for said in _field(field, subject, rest[0], reading))
            continue
        name = name_of_label(first, reading.gazetteer, exact=bool(rest or block.columns))
        if name and mover:
            yield (
                position,
                Said("states", [first], [replace(mover, sentence=first)], values=[first.original.strip("` ")]),
            )
        elif name and (rest == [] or not block.columns or any(each.text for each in rest)):
            yield from ((0, said) for said in _member(block, kind, name, reading))
        defines = kind == "definition" or (kind in ("states", "metric") and len(block.entries) > 1)
        fields = [label_predicate(column) for column in block.columns[1:]] or ["definition" * defines]
        for predicate, cell in zip(fields, rest, strict=False):
            is_tool = (
                name
                and predicate == "definition"
                and (kind in ("tool", "role") or label_predicate(block.columns[0] if block.columns else "") == "owner")
            )
            yield from ((0, said) for said in _field(predicate, None if is_tool else name, cell, reading))


def _member(block: _Block, kind: str, name: Name, reading: Reading) -> Iterator[Said]:
    """An entry as the end of its lead-in's sentence, or else as one of what the section lists."""
    if block.lead_in and block.lead_in.text.endswith(":"):
        completed = replace(name.sentence)
        completed.text = f"{_FOLLOWING.sub('', block.lead_in.text)} {name.title}."
        if found := [said for said in statements.said_in(completed, reading) if said.subjects and not said.values]:
            for said in found:
                if name.title in [each.title for each in (*said.subjects, *said.objects)]:
                    yield said
            return
    named = (
        re.sub(r"(?i)(?:'s)? (?:key )?(?:kpis?|metrics?|performance indicators)$", "", block.labels[0])
        if block.labels
        else ""
    )
    team = (
        name_of_label(name.sentence, reading.gazetteer, text=named)
        if kind == "metric" and named != block.labels[0]
        else None
    )
    team = team if team and team.looks_like("role") else reading.we(name.sentence)
    if not team or not reading.is_nameable(team):
        return
    if kind in ("metric", "tool") and (name.looks_like(kind) or (kind == "metric" and block.columns)):
        yield Said(
            "measured-by" if kind == "metric" else "consumes",
            [name.sentence],
            [team],
            [replace(name, kinds=(kind,))],
            basis="strong",
        )
    elif kind == "owner" and name.kinds and name.sentence.doc[0].tag_ not in ("VB", "VBP") and not block.columns:
        yield Said("owner", [name.sentence], [name], [team], basis="strong")


def _field(predicate: str, subject: Name | None, cell: Sentence, reading: Reading) -> Iterator[Said]:
    if not subject or subject.is_person or not cell.text or predicate not in reading.job.vocabulary.predicates:
        return
    said, rules = Said(predicate, [cell], [subject]), reading.job.vocabulary[predicate]
    if predicate in ("target", "cadence"):
        kind = "amount" if predicate == "target" else "every"
        opens = any(found == kind and start < 12 for found, start, _ in literals.spans(cell.text))
        said.values = [literals.corrected(kind, [cell.text])[0]] * opens
    elif rules.takes_value:
        first_sentence = re.split(r"(?<=[a-z]{2})\. ", cell.text)[0]
        said.values = [clause] if (clause := literals.operative(first_sentence)) else []
    elif (name := name_of_label(cell, reading.gazetteer)) and reading.is_nameable(name) and name.could_be(rules.object):
        said.objects = [replace(name, kinds=name.kinds if name.known else rules.object[:1])]
    if said.values or said.objects:
        yield said


def _mover(block: _Block, reading: Reading) -> Name | None:
    """What it is that has the stages."""
    place = block.entries[0][0]
    # A lone column under a heading about stages may list anything.
    if len(block.columns) == 1 and not re.search(_STAGE_WORD, block.columns[0], re.IGNORECASE):
        return None
    if len(block.entries) < 3 or (
        any(label_predicate(each) == "owner" for each in block.columns[1:2]) and len(block.columns) == 2
    ):
        return None
    lead_in, heading = ([each.text] if each else [] for each in (block.lead_in, block.heading))
    for label in (*lead_in, *block.columns[:1], *heading):
        moves = _MOVER.search(label) if re.search(_STAGE_WORD, label, re.IGNORECASE) or "through" in label else None
        before = re.fullmatch(rf"(?:the |our )?([\w /-]{{3,30}}) {_STAGE_WORD}:?", label, re.IGNORECASE)
        said = next(filter(None, moves.groups())) if moves else before[1] if before else ""
        if said and (name := name_of_label(place, reading.gazetteer, text=said.partition(" / ")[0])):
            return replace(name, kinds=name.kinds if name.known else ("artifact",))
    return None
