"""A mapping's template: CAVE lines in which `?field` stands for a cell."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property, lru_cache
from typing import Any

from extraction.privacy import screen
from extraction.readers.file import Number
from ontology.claims import Claim
from ontology.formats.cave import reading, syntax, terms
from ontology.formats.cave.verbs import Verbs
from ontology.formats.imported import Malformed

LONGEST = 100_000
_ATOM = re.compile(r"[A-Za-z0-9][A-Za-z0-9._/+-]*")
# `?"Deal Stage"` is one variable, though it would be two tokens.
_TOKEN = re.compile(r'\?"[^"]+"|`[^`]*`|"[^"]*"|[^ \t]+')
_STAND_INS = {"@": "50%", "+/-": "1"}
# The id of a claim's subject, the claim, whose own subject may be a stand-in, and its line in the template.
Said = tuple[str, Claim, int]
_key_of = lru_cache(maxsize=64)(terms.key_of)


@dataclass(frozen=True)
class Line:
    number: int
    text: str
    indent: str
    tokens: tuple[str, ...]
    comment: str
    # By the place of their token.
    variables: dict[int, str]

    @cached_property
    def pattern(self) -> str:
        """For `%`, with a place for each variable."""
        tokens = ["%s" if at in self.variables else token.replace("%", "%%") for at, token in enumerate(self.tokens)]
        written = f"{self.indent}{' '.join(tokens)}{self.comment.replace('%', '%%')}"
        return written if self.variables else self.text.replace("%", "%%")


class Template:
    """`errors` must be empty before it is filled. Its declarations are added to `verbs`."""

    def __init__(self, text: str, verbs: Verbs) -> None:
        self.verbs = verbs
        self.prelude: list[Line] = []
        self.lines: list[Line] = []
        for block in _blocks(text[:LONGEST]):
            (self.lines if any(line.variables for line in block) else self.prelude).extend(block)
        # Each variable, and the first line that uses it.
        self.variables: dict[str, int] = {}
        for line in self.lines:
            self.variables |= {name: line.number for name in line.variables.values() if name not in self.variables}
        self.errors = [Malformed(1, f"a template has at most {LONGEST:,} characters")] if len(text) > LONGEST else []
        self.errors += unstorable(text)
        self._check()
        self._alone = {block[0].number for block in _blocks(text[:LONGEST]) if self._reads_alike_for_all(block)}
        self._about_anything = lru_cache(maxsize=8192)(self._read_without_subject)

    def fill(self, values: Mapping[str, Any]) -> list[tuple[int, str]]:
        """One record's lines, with their numbers in the template. A line that lacks a value goes with its children."""
        filled, dropped = [], None
        for line in self.lines:
            if dropped is not None and len(line.indent) > dropped:
                continue
            dropped, written = None, []
            for at, name in line.variables.items():
                try:
                    written.append(formatted(values[name], is_subject=not at))
                except ValueError as error:
                    raise Malformed(line.number, f"?{name} {error}") from None
                if not written[-1]:
                    dropped = len(line.indent)
                    break
            if dropped is None:
                filled.append((line.number, line.pattern % tuple(written)))
        return filled

    def claims(self, filled: Sequence[tuple[int, str]]) -> list[Said]:
        """Most lines differ from an earlier record's only in their subject, and need no parsing."""
        found, others = [], []
        for number, text in filled:
            if number in self._alone and (subject := _TOKEN.match(text)):
                _, key, claim, line = self._about_anything(number, text[subject.end() :])
                found.append((_key_of(subject[0]), key, claim, line))
            else:
                others.append((number, text))
        if others:
            found = sorted([*found, *self._read_or_raise(others)], key=lambda keyed: keyed[3].number)
        return [(subject, claim, line.number) for subject, _, claim, line in reading.latest(found)]

    def _reads_alike_for_all(self, block: list[Line]) -> bool:
        """Whether it is one line, whose subject is a cell that has no bearing on the rest."""
        if self.errors or len(block) > 1 or (line := block[0]).indent or 0 not in line.variables:
            return False
        _, backwards = self.verbs.primary(line.tokens[1])
        return not backwards and reading.OURS not in line.text

    def _read_without_subject(self, number: int, rest: str) -> reading.Keyed:
        return self._read_or_raise([(number, f"x{rest}")])[0]

    def _read_or_raise(self, filled: Sequence[tuple[int, str]]) -> list[reading.Keyed]:
        errors: list[Malformed] = []
        found = self._read(filled, errors)
        if errors:
            raise errors[0]
        return found

    def _read(self, filled: Sequence[tuple[int, str]], errors: list[Malformed]) -> list[reading.Keyed]:
        lines, malformed = syntax.parse_numbered(filled)
        errors += malformed
        for line in lines:
            if not line.confidence:
                errors.append(Malformed(line.number, "a mapping cannot retract with @ 0%"))
        return reading.keyed(lines, self.verbs, errors)

    def _check(self) -> None:
        for line in (*self.prelude, *self.lines):
            if any(line.tokens[at].endswith(":") for at in line.variables):
                self.errors.append(Malformed(line.number, "a variable cannot name an attribute"))
        self._read([(line.number, line.text) for line in self.prelude], self.errors)
        tried = [
            (line.number, line.pattern % tuple(_STAND_INS.get(line.tokens[at - 1], "x") for at in line.variables))
            for line in self.lines
        ]
        self._read(tried, self.errors)
        if not self.errors and not self.lines and not self.prelude:
            self.errors.append(Malformed(1, "the template is empty. Write a line such as: ?id IS deal"))
        self.errors = sorted({each.line: each for each in reversed(self.errors)}.values(), key=lambda each: each.line)


def unstorable(text: str) -> Iterator[Malformed]:
    """Comments count too, since a template is stored as it was written."""
    for number, line in _numbered(text[:LONGEST]):
        if found := screen.forbidden([reading.as_meant(line)]) or screen.unstorable([line]):
            yield Malformed(number, f"it holds {found}, which may not be stored")


def text_of(value: Any) -> str:
    """A cell as it is meant, before any quoting. Empty if it has no value."""
    if type(value) is str:
        return (re.sub(r"[\r\n]+", " ", value) if "\n" in value or "\r" in value else value).strip()
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, Number | int | float):
        number = Decimal(str(value))
        if not number.is_finite() or abs(number.adjusted()) > 400:
            raise ValueError("is not a finite number")
        plain = f"{number:f}"
        return "0" if not number else plain.rstrip("0").removesuffix(".") if "." in plain else plain
    if value is None:
        return ""
    raise ValueError("is binary data" if isinstance(value, bytes) else "is a list or an object. Name one of its parts")


def formatted(value: Any, *, is_subject: bool) -> str:
    """Exactly as it is, or exactly quoted."""
    return _as_term(value, is_subject) if type(value) is str else text_of(value)


@lru_cache(maxsize=8192)
def _as_term(value: str, is_subject: bool) -> str:
    text = text_of(value)
    if not text or (_ATOM.fullmatch(text) and not terms.is_verb(text)) or (not is_subject and terms.is_reading(text)):
        return text
    if '"' in text and "`" in text:
        raise ValueError('holds both " and `, so it cannot be quoted')
    return terms.quoted(text)


def _numbered(text: str) -> Iterator[tuple[int, str]]:
    return enumerate(re.split(r"\r\n?|\n", text), 1)


def _blocks(text: str) -> Iterator[list[Line]]:
    block: list[Line] = []
    for number, raw in _numbered(text):
        head, comment = terms.without_comment(raw)
        if not (tokens := tuple(_TOKEN.findall(head))):
            continue
        indent = raw[: len(raw) - len(raw.lstrip(" \t"))]
        if block and not indent:
            yield block
            block = []
        variables = {at: terms.content(each[1:]) for at, each in enumerate(tokens) if each[0] == "?" and each[1:]}
        block.append(Line(number, raw, indent, tokens, f" ; {comment}" if comment else "", variables))
    yield block
