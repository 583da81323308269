"""The one decoder, for uploads, pasted text and the command line."""

import re
import unicodedata

import chardet

from extraction.readers.limits import MAX_LINE, MAX_LINES
from ontology.errors import Refusal

_CODE_PAGES = [*(f"windows-{number}" for number in range(1250, 1258)), "koi8_r", "cp932", "gb18030", "big5", "cp949"]
_DETECTED = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", *_CODE_PAGES]
# What a person can choose.
ENCODINGS = ["utf-8", "utf-16", *_CODE_PAGES, "mac_roman"]
# No database stores a NUL or half of a surrogate pair, and the rest would act on a terminal.
_UNPRINTABLE = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff]")
# Joiners stay where they do a job: in emoji, and in Arabic and Indic scripts.
_INVISIBLE = re.compile(
    "[\u00ad\u034f\u061c\u180e\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff\U000e0001]"
    "|(?<![\u0600-\u0dff\u2190-\u2bff\ufe0f\U0001f000-\U0001faff])[\u200c\u200d]"
)
# Tag characters mirror ASCII. Only a few of them after a black flag are an emoji.
_TAGS = re.compile("(\U0001f3f4[\U000e0061-\U000e007a]{2,6}\U000e007f)|[\U000e0020-\U000e007e]+")
_COLOURS = re.compile(r"\x1b\[[0-9;]{0,30}[A-Za-z]")
_BREAK = re.compile(r"\r\n|\r|\n")


def decode(data: bytes, encoding: str = "") -> tuple[str, tuple[str, ...]]:
    """The text, and what was assumed or lost on the way."""
    chosen = encoding or encoding_of(data)
    try:
        text = data.decode(chosen, errors="replace")
    except (LookupError, UnicodeError):
        raise Refusal(f"There is no encoding “{encoding}”. Try utf-8, utf-16 or windows-1252.") from None
    sample = _COLOURS.sub("", text[:4096])
    if len(_UNPRINTABLE.findall(sample.rstrip("\0"))) > max(2, len(sample) / 50):
        raise Refusal("The file holds no text that Factdesk can read. Export it as text, CSV or WebVTT.")
    warnings = []
    if not encoding and not chosen.startswith("utf"):
        warnings.append(f"The file names no encoding and is not UTF-8. It was read as {chosen}.")
    if lost := text.count("\ufffd"):
        warnings.append(f"{lost:,} damaged character{'s' if lost > 1 else ''} could not be read.")
    return printable(text.lstrip("\ufeff")), tuple(warnings)


def encoding_of(data: bytes) -> str:
    found = chardet.detect(data, max_bytes=len(data) or 1, include_encodings=_DETECTED)["encoding"]
    return "utf-8" if found in (None, "ascii") else str(found).lower()


def printable(text: str) -> str:
    """Invisible characters go, since they could split a name. Those that carry a message are spelled out."""
    text = _UNPRINTABLE.sub("", _COLOURS.sub("", text))
    if text.isascii():
        return text
    text = _TAGS.sub(
        lambda match: match[0] if match[1] else f" {''.join(chr(ord(each) & 127) for each in match[0])} ", text
    )
    return unicodedata.normalize("NFC", _INVISIBLE.sub("", text))


def tidy(text: str) -> str:
    return " ".join(printable(text).split())


def split_lines(text: str) -> list[str]:
    """Counts lines as an editor does. `str.splitlines` also breaks at characters that an editor does not."""
    if max(text.count("\n"), text.count("\r")) > MAX_LINES:
        raise Refusal(f"The file has more than {MAX_LINES:,} lines. Split it, and upload the parts.")
    lines = _BREAK.split(text)
    if (longest := max(map(len, lines))) > MAX_LINE:
        number = next(at for at, line in enumerate(lines, 1) if len(line) == longest)
        raise Refusal(f"Line {number} is longer than {MAX_LINE:,} characters, so this is not text that people wrote.")
    return lines
