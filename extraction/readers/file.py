"""One upload, seen as bytes, an archive, JSON or lines. A view that does not apply is None."""

import json
import re
from functools import cached_property
from typing import Any

from extraction.readers import limits
from extraction.readers.archives import Archive
from extraction.readers.decoding import decode, split_lines
from extraction.readers.options import Options
from ontology.errors import Refusal

_OFFICE = b"\xd0\xcf\x11\xe0"
_UNREADABLE = {
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*|RIFF....WEBP|....ftyphei": (
        "It is a picture, and Factdesk does not recognise text in pictures."
    ),
    rb"ID3[\x02-\x04]|OggS\0|fLaC|RIFF....WAVE|\0...ftyp|\x1aE\xdf\xa3": "It is a recording. Upload its transcript.",
    rb"\x1f\x8b|7z\xbc\xaf|Rar!\x1a|BZh\d1AY|\xfd7zXZ": "Only zip archives are opened. Unpack it first.",
    rb"\{\\rtf": "It is rich text. Save it as .docx or as plain text.",
    rb"(?:\xef\xbb\xbf)?<\?xml[^>]*>\s*<\?mso-application": "It is in Office 2003's XML. Save it as .docx or .xlsx.",
    _OFFICE: "It is in an old Office or Outlook format. Save it as .docx, .xlsx, .eml or PDF.",
}
_LAST_COMMA = re.compile(r"""("(?:[^"\\]++|\\.)*+"?)|,(?=\s*[}\]])""")
_BRACKET = re.compile(r"""(?:[^"\[\]{}]++|"(?:[^"\\]++|\\.)*+"?)*+([\[\]{}]|\Z)""", re.DOTALL)
# In `marked_lines`, before what an app wrote in a person's name.
UNSAID = "\ue000"
_OPENS_JSON = re.compile(r'\s*(?:\{\s*["}]|\[\s*(?:[{\]]|\[\s*[\[{"\d]|"[^"\n]*"\s*,))')


class Number(str):
    """A number in JSON, as it was written."""

    __slots__ = ()


_DECODER = json.JSONDecoder(parse_int=Number, parse_float=Number, parse_constant=Number, strict=False)


class File:
    def __init__(self, data: bytes, options: Options) -> None:
        self.data, self.options = data, options
        if data.startswith(_OFFICE) and "EncryptedPackage".encode("utf-16-le") in data:
            raise Refusal("The file is encrypted. Save a copy without its password, and upload that.")

    @cached_property
    def archive(self) -> Archive | None:
        return Archive(self.data) if self.data.startswith((b"PK\x03\x04", b"PK\x05\x06")) else None

    @cached_property
    def lines(self) -> list[str] | None:
        return None if self.archive else split_lines(self._decoded[0])

    @cached_property
    def ended_lines(self) -> list[str] | None:
        """With their line ends, which inside a quoted cell are part of its value."""
        return self.lines and re.findall(r"[^\r\n]*(?:\r\n|\r|\n|\Z)", self._decoded[0])

    @cached_property
    def marked_lines(self) -> list[str] | None:
        """WhatsApp for iPhone tells its notices from messages, in every language, only by an invisible mark."""
        marked = re.sub(":(?: |\u00a0)\u200e".encode(), f": {UNSAID}".encode(), self.data)
        return self.lines if marked == self.data else File(marked, self.options).lines

    @cached_property
    def json(self) -> Any:
        if self.archive or not _OPENS_JSON.match(text := _unwrapped(self._decoded[0])):
            return None
        try:
            return parse_json(text)
        except json.JSONDecodeError as error:
            # JSON Lines, perhaps with a bad first record.
            if (
                len(re.findall(r"(?m)^\{.*\}\s*$", text[:100_000])) > (error.msg != "Extra data")
                or error.msg == "Extra data"
            ):
                return None
            cut = error.pos >= len(text.rstrip()) or error.msg.startswith("Unterminated")
            problem = "ends too soon, so the file is truncated" if cut else f"is broken at line {error.lineno}"
            raise Refusal(f"The JSON {problem}. Export it again.") from error

    @property
    def assumed(self) -> tuple[str, ...]:
        return self._decoded[1]

    @property
    def is_an_office_file(self) -> bool:
        names = self.archive.names if self.archive else []
        return any(name.startswith(("ppt/", "Index/")) or name == "content.xml" for name in names)

    @property
    def chats(self) -> list[str]:
        """The chat among the attachments of a WhatsApp export. Several make a folder of chats."""
        texts = [name for name in (self.archive.names if self.archive else []) if name.lower().endswith(".txt")]
        chats = [name for name in texts if re.search(r"^_chat|/_chat|whatsapp", name, re.IGNORECASE)]
        return chats if len(chats) == 1 else []

    def only_member(self) -> bytes:
        names = self.archive.names if self.archive else []
        if self.is_an_office_file:
            raise Refusal("Factdesk cannot read this kind of office file. Save it as PDF, .docx or .xlsx.")
        if not self.archive or len(chosen := names if len(names) == 1 else self.chats) != 1:
            raise Refusal(f"The archive holds {len(names):,} files, and is no chat export. Unpack it, and use one.")
        return self.archive.read(chosen[0])

    @cached_property
    def _decoded(self) -> tuple[str, tuple[str, ...]]:
        for start, why in _UNREADABLE.items():
            if re.match(start, self.data, re.DOTALL):
                raise Refusal(f"The file cannot be read. {why}")
        return decode(self.data, self.options.encoding)


def _unwrapped(text: str) -> str:
    """Without the code fence or comment lines that JSON gains when it is pasted about. Lines keep their numbers."""
    return re.sub(r"(?m)^[ \t]*(?:```\w*|//.*|#.*)[ \t]*\r?$", "", text) if re.match(r"\s*(?:```|//|#)", text) else text


def parse_json(text: str) -> Any:
    """Numbers stay as written, since a 20-digit id does not survive a float."""
    if text.count("{") > limits.MAX_RECORDS:
        _check_lists(text)
    try:
        try:
            return _DECODER.decode(text)
        except json.JSONDecodeError:
            return _DECODER.decode(_LAST_COMMA.sub(lambda match: match[1] or "", text))
    except RecursionError:
        raise Refusal("The JSON is nested too deeply.") from None


def _check_lists(text: str) -> None:
    """Counts the records of each list, since parsing too many would take gigabytes."""
    counts = [0]
    for bracket in _BRACKET.finditer(text):
        if bracket[1] in ("[", "{"):
            counts[-1] += 1
            limits.check_records(counts[-1])
            counts.append(0)
        elif len(counts) > 1:
            counts.pop()


def field(value: Any, *path: str) -> Any:
    """None unless the whole path is there. Exports leave fields out, or null, without notice."""
    for name in path:
        value = value.get(name) if isinstance(value, dict) else None
    return value


def text_at(value: Any, *names: str) -> str:
    """The first of these fields that holds text."""
    return next((found for name in names if isinstance(found := field(value, name), str) and found.strip()), "")


def objects(value: Any) -> list[dict[str, Any]]:
    return [each for each in value if isinstance(each, dict)] if isinstance(value, list) else []
