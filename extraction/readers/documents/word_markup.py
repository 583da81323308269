"""The XML inside a Word file, whether it is transitional, strict or has macros, as it stands with changes accepted."""

import re
from collections.abc import Iterator
from typing import Any

from lxml import etree

from extraction.readers import limits, omissions
from extraction.readers.archives import Archive
from extraction.readers.decoding import printable
from extraction.readers.omissions import Omissions
from ontology.errors import Refusal

_TRANSITIONAL = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
_STRICT = "http://purl.oclc.org/ooxml/wordprocessingml/main"
W = f"{{{_TRANSITIONAL}}}"
_BREAKS = {f"{W}br": "\n", f"{W}cr": "\n", f"{W}p": "\n", f"{W}tab": "  ", f"{W}noBreakHyphen": "-"}
_OFF = ("0", "false", "off")


class Markup:
    def __init__(self, archive: Archive) -> None:
        self.archive, self.omitted = archive, Omissions()
        listed = self._parsed("word/styles.xml").iter(f"{W}style") if "word/styles.xml" in archive.names else ()
        self._styles = {style.get(f"{W}styleId"): style for style in listed}

    def parts(self, kind: str) -> Iterator[Any]:
        """Such as `document` or `header`, without what is deleted or struck out."""
        for name in sorted(self.archive.names):
            if re.fullmatch(rf"word/{kind}\d*\.xml", name):
                root = self._parsed(name)
                self._accept_changes(root)
                self._remove_struck(root)
                yield root

    def style_of(self, paragraph: Any) -> str:
        style = self._styles.get(value(paragraph, "pPr/pStyle"))
        return "" if style is None else (value(style, "name") or "").lower()

    def _parsed(self, name: str) -> Any:
        data = self.archive.read(name).replace(_STRICT.encode(), _TRANSITIONAL.encode())
        # The parser holds the whole part at once.
        limits.check_records(data.count(b"</w:p>"))
        try:
            return etree.fromstring(data, etree.XMLParser(resolve_entities=False, no_network=True))
        except etree.LxmlError as error:
            raise Refusal("The Word file is damaged. Save it again.") from error

    def _accept_changes(self, root: Any) -> None:
        # Text boxes are stored twice, the second time for old readers. Old formats are kept beside the new ones.
        etree.strip_elements(root, "{*}Fallback", f"{W}moveFrom", f"{W}rPrChange", f"{W}pPrChange")
        self.omitted[omissions.DELETED] += sum(map(_has_words, root.iter(f"{W}del")))
        for row in root.findall(f".//{W}trPr/{W}del/../.."):
            row.clear()
        etree.strip_elements(root, f"{W}del")

    def _remove_struck(self, root: Any) -> None:
        for paragraph in root.iter(f"{W}p"):
            was_struck, own_style = False, self._lineage(value(paragraph, "pPr/pStyle"))
            for run in inside(paragraph, "r"):
                is_struck = self._strikes([run, *self._lineage(value(run, "rPr/rStyle")), *own_style])
                if is_struck:
                    self.omitted[omissions.STRUCK] += not was_struck and _has_words(run)
                    for text in run.iter(f"{W}t"):
                        text.text = ""
                was_struck = is_struck

    def _lineage(self, name: str | None) -> list[Any]:
        """A style, and those that it is based on."""
        found: list[Any] = []
        while name and name in self._styles and len(found) < 10:
            found.append(self._styles[name])
            name = value(found[-1], "basedOn")
        return found

    def _strikes(self, sources: list[Any]) -> bool:
        """The first of them that says either way decides."""
        for source in sources:
            marks = (value(source, f"rPr/{name}") for name in ("strike", "dstrike"))
            if said := [mark for mark in marks if mark is not None]:
                return any(mark not in _OFF for mark in said)
        return False


def value(element: Any, path: str) -> str | None:
    """Of a property such as `pPr/pStyle`: empty if it is there without one, and None if it is not there."""
    found = element.find(W + path.replace("/", f"/{W}"))
    return None if found is None else str(found.get(f"{W}val", ""))


def inside(element: Any, *tags: str) -> Iterator[Any]:
    """The nearest descendants with these tags, through content controls and tracked insertions."""
    wanted = {W + tag for tag in tags}
    for child in element:
        yield from [child] if child.tag in wanted else inside(child, *tags)


def text_of(element: Any) -> str:
    parts = (_BREAKS.get(part.tag) or part.text or "" for part in element.iter(f"{W}t", *_BREAKS))
    return printable("".join(parts)).strip()


def _has_words(element: Any) -> bool:
    return any(map(str.strip, element.itertext()))
