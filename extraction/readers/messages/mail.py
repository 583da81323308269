"""One e-mail: its subject and its own text. Earlier messages that it quotes, and its signature, are left out."""

import codecs
import email
import email.policy
import re
from collections.abc import Iterator
from dataclasses import replace
from email.message import EmailMessage, MIMEPart
from email.utils import getaddresses, parsedate_to_datetime
from typing import cast

from extraction.readers.decoding import decode, encoding_of, split_lines, tidy
from extraction.readers.documents import prose, webpages
from extraction.readers.options import Options
from extraction.segments import Document, Segment, line_locator
from ontology.errors import Refusal

_HEADER = re.compile(rb"([\w-]{1,60}):.*(?:\n[ \t].*)*\n")
_ENVELOPE = re.compile(rb"From \S+ .*\n")
_HISTORY = re.compile(
    r"-{2,} ?(?:Original Message|Ursprüngliche Nachricht|Message d'origine) ?-{2,}|_{20,}$|(?:From|Von|"
    r"De) ?: .{1,200}(?:Sent|Gesendet|Envoyé) ?:",
    re.IGNORECASE,
)
_ATTRIBUTION = re.compile(r"(?:On|Am|Le|El|Op|Il) .{5,250}(?:wrote|schrieb|écrit|escribió|schreef|scritto).{0,100}:$")
_FORWARD = re.compile(r"\s*(?:fwd?|wg|tr):", re.IGNORECASE)


def is_mail(data: bytes) -> bool:
    start = _as_sent(data[:200_000]).lstrip().replace(b"\r\n", b"\n")
    at, names = envelope.end() if (envelope := _ENVELOPE.match(start)) else 0, set[bytes]()
    while header := _HEADER.match(start, at):
        at, names = header.end(), names | {header[1].lower()}
    return (
        b"from" in names
        and bool(names & {b"subject", b"date", b"message-id", b"mime-version"})
        and start[at : at + 1] in (b"\n", b"")
    )


def read(data: bytes, options: Options) -> Document:
    data = _as_sent(data)
    try:
        message = email.message_from_bytes(data.lstrip(), policy=email.policy.default)
        headers = {name: _header(message, name) for name in ("subject", "from", "to", "cc", "bcc", "reply-to", "date")}
        body = message.get_body(("plain", "html"))
        attachments = sum(1 for _ in message.iter_attachments())
    except (RecursionError, ValueError, IndexError, AttributeError, TypeError) as error:
        raise Refusal("The e-mail is damaged, or nested too deeply. Save it again.") from error
    if re.search(r"encrypted|pkcs7-mime", message.get_content_type()):
        raise Refusal("The e-mail is encrypted. Copy its text, and paste that.")
    warnings = [f"Attachments were not read ({attachments}). Upload them on their own."] if attachments else []
    people = {name: _people(headers[name]) for name in ("from", "to", "cc", "bcc", "reply-to")}
    segments = (
        list(_body(body, data, options, warnings, keep_history=bool(_FORWARD.match(headers["subject"]))))
        if body
        else []
    )
    sender = next(iter(people["from"]), "")
    subject = [Segment(headers["subject"], "subject", kind="heading", depth=1)] if headers["subject"] else []
    try:
        date = parsedate_to_datetime(headers["date"]).date()
    except (ValueError, OverflowError):
        date = None
    spoken = (*subject, *(replace(each, speaker=sender) for each in segments))
    return Document(
        "eml",
        "document",
        spoken,
        tuple(warnings),
        people=tuple(each for some in people.values() for each in some),
        date=date,
    )


def _as_sent(data: bytes) -> bytes:
    """An editor may have saved it again, in its own encoding and with its own line ends."""
    if (encoding := encoding_of(data)).startswith(("utf-16", "utf-32")):
        data = data.decode(encoding, errors="replace").encode()
    data = data.removeprefix(codecs.BOM_UTF8)
    return data if b"\n" in data else data.replace(b"\r", b"\n")


def _header(message: EmailMessage, name: str) -> str:
    return tidy(", ".join(map(str, message.get_all(name, []))))


def _people(header: str) -> list[str]:
    """Without a display name, an address such as ada.okoro@ still names someone."""
    names = []
    for name, address in getaddresses([header]):
        local = address.partition("@")[0]
        names.append(name or (re.sub(r"[._]", " ", local) if re.search(r"[._]", local) else f"Speaker ({address})"))
    return names if header else []


def _body(
    part: MIMEPart, data: bytes, options: Options, warnings: list[str], *, keep_history: bool
) -> Iterator[Segment]:
    payload = cast(bytes, part.get_payload(decode=True))
    try:
        charset = part.get_content_charset("").replace("us-ascii", "")
        text, assumed = decode(payload, options.encoding or charset)
    except Refusal:
        text, assumed = decode(payload)
    warnings += assumed
    lines = split_lines(text)
    if is_html := part.get_content_subtype() == "html":
        segments = list(webpages.read(lines, options).segments)
    else:
        segments = list(prose.paragraphs(_own_lines(lines, warnings, keep_history=keep_history)))
    history = (
        at
        for at, each in enumerate(segments)
        if _HISTORY.match(each.text) or (is_html and _ATTRIBUTION.match(each.text))
    )
    if not keep_history and (cut := next(history, 0)):
        warnings.append("The earlier messages that it quotes were left out.")
        segments = segments[:cut]
    # Lines are given only where the body stands in the file as it is.
    found = data.find(payload) if payload.strip() else -1
    before = data.count(b"\n", 0, max(found, 0))
    for number, each in enumerate(segments, 1):
        span = (each.lines[0] + before, each.lines[1] + before) if each.lines and found >= 0 else None
        yield replace(each, lines=span, locator=line_locator(span) if span else f"¶ {number}")


def _own_lines(lines: list[str], warnings: list[str], *, keep_history: bool) -> list[str]:
    """Blanks what is left out, so that the other lines keep their numbers."""
    if keep_history:
        return [re.sub(r"^(?:> ?)+", "", line) for line in lines]
    own = ["" if line.startswith(">") or _ATTRIBUTION.match(line.strip()) else line for line in lines]
    for at in range(len(own) - 1):
        if own[at + 1].strip().endswith("wrote:") and _ATTRIBUTION.match(f"{own[at]} {own[at + 1]}".strip()):
            own[at] = own[at + 1] = ""
    if own != lines:
        warnings.append("The lines that it quotes from earlier messages were left out.")
    signature = next((at for at, line in enumerate(own) if line.rstrip() == "--"), None)
    if signature is not None and sum(map(bool, own[signature:])) <= 12:
        warnings.append("The signature was left out.")
        return own[:signature]
    return own
