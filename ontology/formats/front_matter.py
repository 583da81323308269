"""Splits a Markdown file into YAML front matter, title and body. Every scalar stays text, and knows its line."""

import re
from dataclasses import dataclass
from typing import Any

import yaml

_OPENING, _CLOSING = re.compile(r"\s*---[ \t]*\n"), re.compile(r"^(?:---|\.\.\.)[ \t]*$", re.MULTILINE)
_HEADING = re.compile(r"^#{1,6}[ \t]+(.*?)(?:[ \t]+#+)?[ \t]*$", re.MULTILINE)
DEEPEST = 20


class Malformed(Exception):
    def __init__(self, line: int, problem: str) -> None:
        super().__init__(problem)
        self.line = line


@dataclass(frozen=True, slots=True)
class Node:
    value: "str | list[Node] | dict[str, Node]"
    line: int

    def plain(self) -> Any:
        if isinstance(self.value, dict):
            return {key: node.plain() for key, node in self.value.items()}
        return [node.plain() for node in self.value] if isinstance(self.value, list) else self.value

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


def parse(text: str) -> Page | None:
    """None for a file with no front matter."""
    if not (opening := _OPENING.match(text)):
        return None

    def line_at(offset: int) -> int:
        return text.count("\n", 0, offset) + 1

    if not (closing := _CLOSING.search(text, opening.end())):
        raise Malformed(1, "the front matter is not closed by ---")
    fields = _load(text[opening.end() : closing.start()], line_at(opening.end())).fields("the front matter")
    heading = _HEADING.search(text, closing.end())
    rest = text[closing.end() : heading.start()] + text[heading.end() :] if heading else text[closing.end() :]
    body = Node(rest.strip(), line_at(heading.end() if heading else closing.end()))
    return Page(fields, heading and Node(heading[1], line_at(heading.start())), body)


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
        return Node(node.value, line)
    fields = {}
    for key, value in node.value:
        name = _node(key, first_line)
        if name.text("a key") in fields:
            raise Malformed(name.line, f"“{name.value}” is given twice")
        fields[name.text("a key")] = _node(value, first_line)
    return Node(fields, line)
