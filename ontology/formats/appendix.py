"""The section that an export adds to a Markdown file, for what its front matter cannot hold."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import Any

from ontology.claims import CITING, Ref
from ontology.formats.cave import reading, syntax, writing
from ontology.formats.cave.verbs import Verbs
from ontology.formats.exported import Said
from ontology.formats.imported import Malformed, Stated
from ontology.sensitivity import Sensitivity

MOST_CITED = 10
_SECTION = re.compile(r"^<!-- factdesk (?:(?P<notes>\{.*\}) )?-->$(?s:.*?)^<!-- /factdesk -->$", re.MULTILINE)
_LINES = re.compile(r"^```cave\n(?s:(.*?))^```$", re.MULTILINE)


@dataclass(frozen=True)
class Appendix:
    # The fields that the export worked out from the audit trail, with their values. They are no facts.
    derived: dict[str, Any] = field(default_factory=dict)
    label: str | None = None
    lines: str = ""
    first_line: int = 1

    def stated(self, verbs: Verbs, refs: Mapping[str, Ref]) -> Iterator[Stated]:
        lines, errors = syntax.parse(self.lines, self.first_line)
        found = reading.claims_in(lines, verbs, errors)
        if errors:
            raise errors[0]
        for each in found:
            if unknown := [ref.id for ref in each.claim.refs if ref.id not in refs]:
                raise Malformed(each.line, f"no card in the folder or the module has the id “{unknown[0]}”")
            yield replace(each, claim=each.claim.naming(refs))


def split(text: str) -> tuple[str, Appendix]:
    """The file without its appendix, and that."""
    if not (section := _SECTION.search(text)):
        return text, Appendix()
    try:
        notes = json.loads(section["notes"] or "{}")
        appendix = Appendix(dict(notes.get("derived", {})), notes.get("sensitivity") and str(notes["sensitivity"]))
    except (ValueError, TypeError, RecursionError):
        raise Malformed(text.count("\n", 0, section.start()) + 1, "Factdesk's own comment has been damaged") from None
    if block := _LINES.search(text, section.start(), section.end()):
        appendix = replace(appendix, lines=block[1], first_line=text.count("\n", 0, block.start(1)) + 1)
    return text[: section.start()] + text[section.end() :].lstrip("\n"), appendix


def is_plain(each: Said, level: Sensitivity) -> bool:
    """Whether a field of a card at this level can say all that the fact says."""
    claim = each.claim
    tags = [tag for tag in claim.tags if not tag.startswith((CITING, "polarity:", "sensitivity:"))]
    more = claim.negated or claim.contexts or claim.qualifiers or claim.uncertainty or claim.important or claim.comment
    fits = each.level <= max(level, Sensitivity.INTERNAL) and "<!-- factdesk" not in claim.object_text
    # Front matter has no way to say that a fact is tentative.
    return fits and not (claim.is_tentative or more or tags)


def write(facts: Sequence[Said], others: Sequence[Said], derived: dict[str, Any], verbs: Verbs) -> str:
    """Takes all of a card's facts, its title first, and those that its front matter does not hold."""
    level = facts[0].level
    notes = {"derived": derived, "sensitivity": level.word if level > Sensitivity.INTERNAL else ""}
    parts = [f"**{level.word.capitalize()}.**"] if notes["sensitivity"] else []
    if citations := list(_citations(facts)):
        parts.append("\n>\n".join(f"> {each}" for each in citations))
    if others:
        parts.append("\n".join(["## More facts\n\n```cave", *writing.lines(others, verbs), "```"]))
    if not (parts or derived):
        return ""
    given = {name: value for name, value in notes.items() if value}
    comment = json.dumps(given, ensure_ascii=False).replace(">", "\\u003e") + " " if given else ""
    return "\n\n".join([f"<!-- factdesk {comment}-->", *parts, "<!-- /factdesk -->"])


def _citations(facts: Sequence[Said]) -> Iterator[str]:
    """Each place in a source, with the fields that rest on it."""
    fields: dict[str, list[str]] = defaultdict(list)
    for each in facts:
        for cite in (cite for cite in each.cites if cite.origin.kind):
            place = ", ".join(filter(None, [cite.origin.name, cite.origin.date.isoformat(), cite.locator]))
            fields[place] += [] if each.claim.predicate == "type" else [each.claim.predicate]
    for place, names in islice(fields.items(), MOST_CITED):
        yield _inert(f"Extracted from {place}: {', '.join(dict.fromkeys(names)) or 'type'}.")
    if len(fields) > MOST_CITED:
        yield f"The audit trail has {len(fields) - MOST_CITED} more."


def _inert(text: str) -> str:
    """A file's name must not become a link or a picture in whatever shows the Markdown."""
    return re.sub(r"([\\`*<>\[\]])", r"\\\1", " ".join(text.split()))
