"""Splits a Markdown file into YAML front matter, title and body. Every scalar stays text, and knows its line."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import yaml

from ontology.claims import Value
from ontology.formats import appendix
from ontology.formats.appendix import Appendix
from ontology.formats.imported import Malformed
from ontology.values import value_of

_OPENING, _CLOSING = re.compile(r"\s*---[ \t]*\n"), re.compile(r"^(?:---|\.\.\.)[ \t]*$", re.MULTILINE)
_HEADING = re.compile(r"^#{1,6}[ \t]+(.*?)(?:[ \t]+#+)?[ \t]*$", re.MULTILINE)
_NUMBER = re.compile(r"-?(?:0|[1-9][0-9]{0,14})(?:\.[0-9]+)?")
# A value that the peers' small parsers take as plain text, and YAML does not.
_LOOSE = re.compile(r"""(?m)^(\s*(?:- )?[\w-]+: +)([%@`].*?|[^\s"'\[{|>].*?:(?: .*?)?)[ \t]*$""")
DEEPEST = 20


@dataclass(frozen=True, slots=True)
class Node:
    value: "str | list[Node] | dict[str, Node]"
    line: int
    quoted: bool = False

    def as_value(self) -> Value:
        if not isinstance(self.value, str) or not self.value.strip():
            return Value(json.dumps(self.plain(), ensure_ascii=False), "json")
        text = self.value.strip()
        return Value(text) if self.quoted and typed(text) is not text else value_of(text)

    def plain(self) -> Any:
        if isinstance(self.value, dict):
            return {key: node.plain() for key, node in self.value.items()}
        if isinstance(self.value, list):
            return [node.plain() for node in self.value]
        return self.value if self.quoted else typed(self.value)

    def fields(self, name: str) -> dict[str, "Node"]:
        if self.value and not isinstance(self.value, dict) and self.value != "unknown":
            raise Malformed(self.line, f"“{name}” must hold names with values")
        return self.value if isinstance(self.value, dict) else {}

    def items(self) -> list["Node"]:
        """A single value counts as a list of one."""
        return self.value if isinstance(self.value, list) else [self]

    def text(self, name: str) -> str:
        if not isinstance(self.value, str):
            raise Malformed(self.line, f"“{name}” must be plain text")
        return self.value.strip()


@dataclass(frozen=True)
class Page:
    fields: dict[str, Node]
    title: Node | None
    body: Node
    # With its heading.
    whole_body: str
    appendix: Appendix
    # Of YAML comments, which are no facts.
    comment_lines: list[int]

    @property
    def label(self) -> str | None:
        """Its sensitivity, if it gives one."""
        return self.fields["sensitivity"].text("sensitivity") if "sensitivity" in self.fields else self.appendix.label

    def warnings(self, path: str) -> list[str]:
        return [f"{path}, line {line}: an export will not have this YAML comment." for line in self.comment_lines[:1]]


def typed(text: str) -> str | bool | int | float:
    """A number or a truth value, if it would be written again in exactly this way. So 010 and "no" stay text."""
    if text in ("true", "false") or _NUMBER.fullmatch(text):
        value: bool | int | float = json.loads(text)
        return value if json.dumps(value) == text else text
    return text


def parse(text: str) -> Page | None:
    """None for a file with no front matter."""
    if not (opening := _OPENING.match(text)):
        return None
    text, added = appendix.split(text)

    def line_at(offset: int) -> int:
        return text.count("\n", 0, offset) + 1

    if not (closing := _CLOSING.search(text, opening.end())):
        raise Malformed(1, "the front matter is not closed by ---")
    front, first_line = text[opening.end() : closing.start()], line_at(opening.end())
    try:
        root = _load(front, first_line)
    except Malformed:
        front = _LOOSE.sub(lambda match: match[1] + json.dumps(match[2], ensure_ascii=False), front)
        root = _load(front, first_line)
    heading = _HEADING.search(text, closing.end())
    rest = text[closing.end() : heading.start()] + text[heading.end() :] if heading else text[closing.end() :]
    body = Node(rest.strip(), line_at(heading.end() if heading else closing.end()))
    title = heading and Node(heading[1], line_at(heading.start()))
    comments = [first_line + line for line in _comment_lines(front)]
    return Page(root.fields("the front matter"), title, body, text[closing.end() :].strip(), added, comments)


def _comment_lines(text: str) -> Iterator[int]:
    """A comment is a # that stands between two tokens."""
    for before, after in pairwise(yaml.scan(text, yaml.BaseLoader)) if "#" in text else ():
        if (at := text.find("#", before.end_mark.index, after.start_mark.index)) >= 0:
            yield text.count("\n", 0, at)


def _load(text: str, first_line: int) -> Node:
    try:
        depth = 0
        for event in yaml.parse(text, yaml.CBaseLoader if yaml.__with_libyaml__ else yaml.BaseLoader):
            depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
            # Aliases can make a small file expand without bound.
            if isinstance(event, yaml.AliasEvent) or depth > DEEPEST:
                raise Malformed(
                    first_line + getattr(event.start_mark, "line", 0), "YAML aliases and deep nesting are not read"
                )
        root = yaml.compose(text, yaml.CBaseLoader if yaml.__with_libyaml__ else yaml.BaseLoader)
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        raise Malformed(first_line + (mark.line if mark else 0), "the front matter is not valid YAML") from error
    return _node(root, first_line) if root else Node("", first_line)


def _node(node: yaml.Node, first_line: int) -> Node:
    line = first_line + node.start_mark.line
    if isinstance(node, yaml.SequenceNode):
        return Node([_node(each, first_line) for each in node.value], line)
    if not isinstance(node, yaml.MappingNode):
        return Node(node.value, line, quoted=bool(getattr(node, "style", None)))
    fields = {}
    for key, value in node.value:
        name = _node(key, first_line)
        if name.text("a key") in fields:
            raise Malformed(name.line, f"“{name.value}” is given twice")
        fields[name.text("a key")] = _node(value, first_line)
    return Node(fields, line)
