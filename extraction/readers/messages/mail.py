"""One e-mail, and a web page that is packed like one, as Confluence's "Export to Word" is."""

import codecs
import email
import email.policy
import re
from dataclasses import replace
from email.message import EmailMessage, MIMEPart
from email.utils import getaddresses, parsedate_to_datetime
from typing import cast

from extraction.readers.decoding import decode, encoding_of, split_lines, tidy
from extraction.readers.documents import webpages
from extraction.readers.messages import replies
from extraction.readers.omissions import Omissions
from extraction.readers.options import Options
from extraction.segments import Document, Segment, line_locator
from ontology.errors import Refusal

_HEADER = re.compile(rb"([\w-]{1,60}):.*(?:\n[ \t].*)*\n")
_ENVELOPE = re.compile(rb"From \S+ .*\n")
_READ = ("subject", "from", "to", "cc", "bcc", "reply-to", "date", "in-reply-to")
_REPLY = re.compile(r"\s*(?:\[[^\]]{1,30}\]\s*)?(?:re|aw|sv|res|odp|antw|r) ?:", re.IGNORECASE)
_FORWARD = re.compile(r"\s*(?:\[[^\]]{1,30}\]\s*)?(?:fwd?|wg|tr|rv|enc):", re.IGNORECASE)


def is_mail(data: bytes) -> bool:
    names = _headers_of(data).keys()
    return b"from" in names and bool(names & {b"subject", b"date", b"message-id", b"mime-version"})


def is_packed_page(data: bytes) -> bool:
    headers = _headers_of(data)
    # A browser names itself as the sender.
    is_sent = b"@" in headers.get(b"from", b"") or b"to" in headers
    return b"multipart/related" in headers.get(b"content-type", b"").lower() and not is_sent


def read(data: bytes, options: Options) -> Document:
    data = _as_sent(data)
    headers, bodies, attachments = _opened(data)
    omitted, is_forward = Omissions(), bool(_FORWARD.match(headers["subject"]))
    warnings = [f"Attachments were not read ({attachments}). Upload them on their own."] if attachments else []
    people = {name: _people(headers[name]) for name in ("from", "to", "cc", "bcc", "reply-to")}
    is_reply = bool(headers["in-reply-to"] or _REPLY.match(headers["subject"]))
    found: list[Segment] = []
    for body in bodies:
        lines = _lines_of(body, options, warnings)
        if body.get_content_subtype() == "html":
            segments = replies.of_html("\n".join(lines), omitted, warnings, is_forward=is_forward)
        else:
            segments = replies.of_text(lines, omitted, is_forward=is_forward, is_reply=is_reply)
        found += _placed(segments, body, data, len(found))
    own = replies.with_sender(found, next(iter(people["from"]), ""), omitted, warnings, is_forward=is_forward)
    subject = [Segment(headers["subject"], "subject", kind="heading", depth=1)] if headers["subject"] else []
    try:
        date = parsedate_to_datetime(headers["date"]).date()
    except (ValueError, OverflowError):
        date = None
    named = tuple(each for some in people.values() for each in some)
    return Document("eml", "document", (*subject, *own), (*warnings, *omitted.warnings()), people=named, date=date)


def read_packed_page(data: bytes, options: Options) -> Document:
    data, warnings = _as_sent(data), list[str]()
    if not (bodies := _opened(data)[1]):
        raise Refusal("The file is packed as a web page, and holds none. Export it again.")
    page = webpages.read(_lines_of(bodies[0], options, warnings), options)
    segments = tuple(_placed(list(page.segments), bodies[0], data, 0))
    return replace(page, format="mhtml", segments=segments, warnings=(*warnings, *page.warnings))


def _headers_of(data: bytes) -> dict[bytes, bytes]:
    """Empty unless the file opens with a block of them."""
    start = _as_sent(data[:200_000]).lstrip().replace(b"\r\n", b"\n")
    at, headers = envelope.end() if (envelope := _ENVELOPE.match(start)) else 0, {}
    while header := _HEADER.match(start, at):
        at, headers[header[1].lower()] = header.end(), header[0]
    return headers if start[at : at + 1] in (b"\n", b"") else {}


def _opened(data: bytes) -> tuple[dict[str, str], list[MIMEPart], int]:
    """Its headers, the parts that hold its text, and how many attachments it has."""
    try:
        message = email.message_from_bytes(data.lstrip(), policy=email.policy.default)
        headers = {name: _header(message, name) for name in _READ}
        body, rich = message.get_body(("plain", "html")), message.get_body(("html",))
        if rich is not None and replies.ONLY_IN_HTML.search(cast(bytes, rich.get_payload(decode=True))):
            body = rich
        others = list(message.iter_attachments())
        # Apple Mail cuts the text in two around a picture.
        more = [part for part in others if part.get_content_type() == "text/plain" and _is_inline(part)]
    except (RecursionError, ValueError, IndexError, AttributeError, TypeError) as error:
        raise Refusal("The e-mail is damaged, or nested too deeply. Save it again.") from error
    if re.search(r"encrypted|pkcs7-mime", message.get_content_type()):
        raise Refusal("The e-mail is encrypted. Copy its text, and paste that.")
    return headers, [part for part in (body, *more) if part is not None], len(others) - len(more)


def _is_inline(part: MIMEPart) -> bool:
    return not part.is_attachment() and not part.get_filename()


def _as_sent(data: bytes) -> bytes:
    """An editor may have saved it again, in its own encoding and with its own line ends."""
    if (encoding := encoding_of(data)).startswith(("utf-16", "utf-32")):
        data = data.decode(encoding, errors="replace").encode()
    data = data.removeprefix(codecs.BOM_UTF8)
    if re.search(rb"(?i)encoding: *quoted-printable", data):
        # Spaces after a soft line break are padding, which the library does not know.
        data = re.sub(rb"=[ \t]+(?=[\r\n])", b"=", data)
    return data if b"\n" in data else data.replace(b"\r", b"\n")


def _header(message: EmailMessage, name: str) -> str:
    return tidy(", ".join(map(str, message.get_all(name, []))))


def _people(header: str) -> list[str]:
    """Without a display name, an address such as ada.okoro@ still names someone."""
    names = []
    for name, address in getaddresses([header]):
        local, _, domain = address.lower().partition("@")
        words = re.findall(r"\w+", name.lower())
        # "Fernhollow <hello@fernhollow.example>" is probably the firm, which redaction then weighs.
        name += " mailbox" if words and all(word in domain and word[:2] not in local for word in words) else ""
        names.append(name or (re.sub(r"[._]", " ", local) if re.search(r"[._]", local) else f"Speaker ({address})"))
    return names if header else []


def _lines_of(part: MIMEPart, options: Options, warnings: list[str]) -> list[str]:
    payload = cast(bytes, part.get_payload(decode=True))
    try:
        text, assumed = decode(payload, options.encoding or part.get_content_charset("").replace("us-ascii", ""))
    except Refusal:
        text, assumed = decode(payload)
    warnings += assumed
    return split_lines(text)


def _placed(segments: list[Segment], part: MIMEPart, data: bytes, before: int) -> list[Segment]:
    """Lines are given only where the part stands in the file as it is. `before` counts the segments above it."""
    payload = cast(bytes, part.get_payload(decode=True))
    found = data.find(payload) if payload.strip() else -1
    above, placed = data.count(b"\n", 0, max(found, 0)), []
    for number, segment in enumerate(segments, before + 1):
        span = (segment.lines[0] + above, segment.lines[1] + above) if segment.lines and found >= 0 else None
        placed.append(replace(segment, lines=span, locator=line_locator(span) if span else f"¶ {number}"))
    return placed
