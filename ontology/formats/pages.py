"""Writes Markdown files with front matter, in the plain YAML that the peers' own small parsers read."""

import hashlib
import json
import re
from collections.abc import Iterator, Mapping
from typing import Any

import yaml

from ontology.claims import Value
from ontology.formats.front_matter import typed

_PLAIN = re.compile(r"\w(?:[\w ./()+%'-]*[\w.)%+])?")
_DATE = re.compile(r"\d{4}-\d\d-\d\d")
_RESERVED_NAME = re.compile(r"(?i)(?:con|prn|aux|nul|com\d|lpt\d)(?:\..*)?")
_RESOLVER = yaml.resolver.Resolver()
WIDEST_INLINE_ITEM = 80


def page(fields: Mapping[str, Any], *parts: str) -> str:
    return "\n\n".join(filter(None, ["\n".join(["---", *_mapping(fields, ""), "---"]), *parts])) + "\n"


def heading(title: str) -> str:
    """A closing # keeps one that ends the title from being taken for it."""
    return f"# {' '.join(title.split())}{' #' * title.endswith('#')}"


def field_of(value: Value) -> Any:
    if value.kind == "json":
        try:
            return json.loads(value.text)
        except (ValueError, RecursionError):
            return value.text
    return typed(value.text) if value.kind in ("number", "boolean") else value.text


def path_for(name: str, taken: set[str]) -> str:
    """A path that stays inside its folder, and is safe and unique on every system. It is added to `taken`."""
    parts = [re.sub(r"[^\w. -]+", "-", part).strip(". ")[:60] for part in name.split("/")[:6]]
    path = "/".join(f"_{part}" if not part or _RESERVED_NAME.fullmatch(part) else part for part in parts)
    if path != name or path.casefold() in taken:
        path += "-" + hashlib.sha256(name.encode()).hexdigest()[:8]
    taken.add(path.casefold())
    return f"{path}.md"


def _mapping(fields: Mapping[str, Any], indent: str) -> Iterator[str]:
    for name, value in fields.items():
        key = name if re.fullmatch(r"\w[\w./-]*", name) else _quoted(name)
        if isinstance(value, dict) and value:
            yield f"{indent}{key}:"
            yield from _mapping(value, indent + "  ")
        elif isinstance(value, list) and not all(map(_fits_inline, value)):
            yield f"{indent}{key}:"
            for item in value:
                first, *rest = _mapping(item, indent + "    ") if isinstance(item, dict) and item else [_scalar(item)]
                yield from (f"{indent}  - {first.lstrip()}", *rest)
        else:
            yield f"{indent}{key}: {_scalar(value)}"


def _fits_inline(item: Any) -> bool:
    return isinstance(item, str) and len(item) <= WIDEST_INLINE_ITEM and not set(item) & set(",[] ")


def _scalar(value: Any) -> str:
    if isinstance(value, list) and all(map(_fits_inline, value)):
        return f"[{', '.join(map(_scalar, value))}]"
    if not isinstance(value, str):
        return json.dumps(value, ensure_ascii=False)
    stays_text = _RESOLVER.resolve(yaml.ScalarNode, value, (True, False)).endswith(":str")  # type: ignore[no-untyped-call]
    return value if _DATE.fullmatch(value) or (stays_text and _PLAIN.fullmatch(value)) else _quoted(value)


def _quoted(text: str) -> str:
    """Without escapes where that can be done, since one peer does not read them."""
    if set(text) & set('"\\') and "'" not in text and text.isprintable():
        return f"'{text}'"
    return "".join(each if each.isprintable() else ascii(each)[1:-1] for each in json.dumps(text, ensure_ascii=False))
