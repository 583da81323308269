"""Parses CAVE text into lines. What they mean in a vocabulary is `reading`'s job."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from ontology.formats.cave import terms, verbs
from ontology.formats.imported import Malformed

_PERCENT = re.compile(r"([0-9]+(?:\.[0-9]+)?)%")
SIGMA = re.compile(r"\((?=[0.]*[1-9])[0-9]+(?:\.[0-9]+)?σ\)")
_COMPARISONS = (">", "<", ">=", "<=", "=", "!=")


@dataclass(slots=True)
class Line:
    """One claim. Its terms are as written, quotes included."""

    number: int
    subject: str
    verb: str
    negated: bool = False
    attribute: str = ""
    payload: str = ""
    contexts: list[str] = field(default_factory=list)
    tags: list[str] = field(default_factory=list)
    confidence: float = 1.0
    uncertainty: str = ""
    important: bool = False
    comment: str = ""
    # Each one's verb, and the rest of its line.
    qualifiers: list[tuple[str, str]] = field(default_factory=list)
    # How many lines it takes, with its qualifiers.
    length: int = 1


def parse(text: str, first_line: int = 1) -> tuple[list[Line], list[Malformed]]:
    return parse_numbered(enumerate(text.split("\n"), first_line))


def parse_numbered(numbered: Iterable[tuple[int, str]]) -> tuple[list[Line], list[Malformed]]:
    lines: list[Line] = []
    errors = []
    # What an indented line may attach to: its depth, its claim, and the subject that a continuation takes.
    above: list[tuple[int, Line, str]] = []
    for number, raw in numbered:
        tokens, comment = terms.split(raw)
        if not tokens:
            continue
        depth = len(raw) - len(raw.lstrip(" \t"))
        while above and above[-1][0] >= depth:
            above.pop()
        try:
            if tokens[0] in terms.QUALIFIERS or _is_continuation(tokens):
                if not above:
                    raise Malformed(number, f"a line that starts with {tokens[0]} must be indented under a claim")
                _, parent, subject = above[-1]
                if tokens[0] in terms.QUALIFIERS:
                    above.append((depth, parent, condition_subject(tokens[1:], number)))
                    parent.qualifiers.append((tokens[0], raw.strip().removeprefix(tokens[0]).strip()))
                    parent.length = number - parent.number + 1
                    continue
                tokens.insert(0, subject)
            lines.append(claim_line(tokens, comment, number))
            above.append((depth, lines[-1], tokens[0]))
        except Malformed as error:
            errors.append(error)
    return lines, errors


def claim_line(tokens: list[str], comment: str, number: int) -> Line:
    if any(each[0] in '"`' and not terms.is_literal(each) for each in tokens):
        raise Malformed(number, "a quote is not closed")
    if len(tokens) < 2 or terms.is_metadata(tokens[0]) or not verbs.SPELLING.fullmatch(tokens[1]):
        raise Malformed(number, "a claim is a subject, a VERB in capitals and an object. Quote a name with spaces")
    line = Line(number, tokens[0], tokens[1], negated=tokens[2:3] == ["NOT"], comment=comment)
    payload, metadata = _at_metadata(tokens[2 + line.negated :])
    _read_payload(line, payload)
    _read_metadata(line, metadata)
    return line


def condition_subject(tokens: list[str], number: int) -> str:
    """Checks what follows a qualifier's verb: a claim, a comparison or a name."""
    tokens = tokens[tokens[:1] == ["NOT"] :]
    if not tokens or terms.is_metadata(tokens[0]):
        raise Malformed(number, "the qualifier has no condition")
    if len(tokens) > 1 and terms.is_verb(tokens[1]):
        return claim_line(tokens, "", number).subject
    if len(tokens) > 1 and tokens[1] in _COMPARISONS:
        return claim_line([tokens[0], "HAS", "value:", *tokens[2:]], "", number).subject
    if len(tokens) > 1 and not terms.is_metadata(tokens[1]):
        raise Malformed(number, "a condition is a claim, a comparison or one name. Quote it if it has spaces")
    return claim_line([tokens[0], "EXISTS", *tokens[1:]], "", number).subject


def is_delta(text: str) -> bool:
    """Whether it may follow `+/-`: an amount above zero."""
    return terms.is_number(text) and "->" not in text and bool(re.match(r"~?[0.]*[1-9]", text))


def _is_continuation(tokens: list[str]) -> bool:
    """A name in capitals looks like a verb. Then the verbs that everyone knows decide."""
    if not terms.is_verb(tokens[0]):
        return False
    if len(tokens) < 3 or terms.is_metadata(tokens[2]):
        return tokens[1:2] != ["EXISTS"]
    if tokens[1] == "NOT" or not terms.is_verb(tokens[1]):
        return True
    return tokens[0] in verbs.STANDARD and tokens[1] not in verbs.STANDARD


def _at_metadata(tokens: list[str]) -> tuple[list[str], list[str]]:
    at = next((index for index, token in enumerate(tokens) if terms.is_metadata(token)), len(tokens))
    return tokens[:at], tokens[at:]


def _read_payload(line: Line, tokens: list[str]) -> None:
    if tokens and not terms.is_literal(tokens[0]):
        name, colon, glued = tokens[0].partition(":")
        if tokens[0].endswith(":") and name:
            line.attribute, tokens = tokens[0][:-1], tokens[1:]
        elif colon and name:
            line.attribute, tokens = name, [glued, *tokens[1:]]
        elif line.verb == "HAS" and terms.is_reading(" ".join(tokens[1:])):
            # The older form, without the colon.
            line.attribute, tokens = tokens[0], tokens[1:]
    if not tokens and (line.attribute or line.verb != "EXISTS"):
        raise Malformed(line.number, f"nothing follows {f'{line.attribute}:' if line.attribute else line.verb}")
    if len(tokens) > 1 and any(map(terms.is_literal, tokens)):
        raise Malformed(line.number, "the object mixes words and quotes. Quote all of it")
    line.payload = " ".join(tokens)


def _read_metadata(line: Line, tokens: list[str]) -> None:
    single: dict[str, str] = {}

    def once(name: str, text: str) -> None:
        if name in single:
            raise Malformed(line.number, f"the {name} is given twice")
        single[name] = text

    while tokens:
        token, *tokens = tokens
        if token == "@":
            percent = _PERCENT.fullmatch(tokens.pop(0)) if tokens else None
            if not percent or float(percent[1]) > 100:
                raise Malformed(line.number, "“@ ” must be followed by a confidence from 0% to 100%")
            once("confidence", percent[1])
            line.confidence = round(float(percent[1]) / 100, 6)
        elif token[0] in "@#" and len(token) > 1:
            (line.contexts if token[0] == "@" else line.tags).append(token[1:])
        elif token.startswith("+/-"):
            amount, tokens = _at_metadata(tokens)
            once("uncertainty", " ".join([token[3:], *amount]).strip())
            if not is_delta(single["uncertainty"]):
                raise Malformed(line.number, "+/- must be followed by an amount above zero")
        elif SIGMA.fullmatch(token):
            once("σ level", token)
        elif token == "!":
            line.important = True
        else:
            raise Malformed(line.number, "after the object come only +/-, (Nσ), @context, #tag, @ N%, ! and ; comment")
    if single:
        line.uncertainty = f"{single.get('uncertainty', '')} {single.get('σ level', '')}".strip()
