"""The one decoder, for uploads, pasted text and the command line."""

import codecs
import re
import unicodedata

import charset_normalizer

from extraction.readers.limits import MAX_LINE
from ontology.errors import Refusal

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_LEGACY = ["cp1252", "cp1250", "cp1251", "cp1253", "cp1254", "cp1255", "cp1256", "cp1257", "koi8_r", "mac_roman"]
_LEGACY += ["cp932", "gb18030", "big5", "cp949"]
ENCODINGS = ["utf-8", "utf-16", *(re.sub(r"^cp(125\d)$", r"windows-\1", name) for name in _LEGACY)]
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
    chosen = encoding or marked_encoding(data)
    assumed = "" if chosen else _guess(data)
    try:
        text = data.decode(chosen or assumed, errors="replace")
    except (LookupError, UnicodeError):
        raise Refusal(f"There is no encoding “{encoding}”. Try utf-8, utf-16 or windows-1252.") from None
    sample = _COLOURS.sub("", text[:4096])
    if len(_UNPRINTABLE.findall(sample.rstrip("\0"))) > max(2, len(sample) / 50):
        raise Refusal("The file holds no text that Factdesk can read. Export it as text, CSV or WebVTT.")
    warnings = []
    if assumed not in ("", "utf-8"):
        warnings.append(f"The file names no encoding and is not UTF-8. It was read as {assumed}.")
    if lost := text.count("\ufffd"):
        warnings.append(f"{lost:,} damaged character{'s' if lost > 1 else ''} could not be read.")
    return printable(text.lstrip("\ufeff")), tuple(warnings)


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
    lines = _BREAK.split(text)
    if (longest := max(map(len, lines))) > MAX_LINE:
        number = next(at for at, line in enumerate(lines, 1) if len(line) == longest)
        raise Refusal(f"Line {number} is longer than {MAX_LINE:,} characters, so this is not text that people wrote.")
    return lines


def marked_encoding(data: bytes) -> str:
    if marked := next((name for mark, name in _MARKS if data.startswith(mark)), ""):
        return marked
    # UTF-16 without its mark: spaces, digits and line ends put a zero in every other byte.
    even, odd = data[0:4096:2].count(0), data[1:4096:2].count(0)
    if max(even, odd) > len(data[:4096]) / 20 and min(even, odd) <= max(even, odd) / 10:
        return "utf-16-le" if odd > even else "utf-16-be"
    return ""


def _guess(data: bytes) -> str:
    as_utf8 = data.decode("utf-8", errors="ignore")
    bad = len(data) - len(as_utf8.encode())
    good = len(as_utf8) - len(as_utf8.encode("ascii", errors="ignore"))
    if not bad or good > 3 * bad:
        return "utf-8"
    # Detectors waver on a few accents, and most such files come from Western Windows.
    lines = b"\n".join(re.findall(rb"[^\r\n\x80-\xff]{0,80}[\x80-\xff][^\r\n]{0,200}", data[:2_000_000])[:500])
    if not re.search(rb"[\x80-\xff]{3}|[\x81\x8d\x8f\x90\x9d]|[a-z][\x8c\x9f\xa5\xaf\xb3\xb9\xbf][a-z]", lines):
        return "windows-1252"
    best = charset_normalizer.from_bytes(lines, cp_isolation=_LEGACY).best()
    return re.sub(r"^cp(125\d)$", r"windows-\1", best.encoding if best else "cp1252")
