"""WhatsApp's exported chats, from Android and iOS, in any locale's way of writing the date."""

import re

from extraction.readers import dates
from extraction.readers.chats import Chat
from extraction.readers.file import UNSAID
from extraction.readers.options import Options
from extraction.segments import Document, line_locator

_DATE = r"(\d{1,4})[./-]\s?(\d{1,2})[./-]\s?(\d{1,4})\.?"
_HALF = r"(?:[ap]\.?\s?m\.?|vorm\.|nachm\.|上午|下午|午前|午後|오전|오후|in the \w+|at night)"
_TIME = rf"(?:{_HALF}\s?)?\d{{1,2}}[:.]\d\d(?:[:.]\d\d)?(?:\s?{_HALF})?"
_HEADER = re.compile(
    rf"\s*(?:\[?{_DATE},?\s(?:(?:um|à|at|klo|às)\s)?{_TIME}(?:\]|\s[-–]|(?<=:\d\d):(?=\s))|\[{_TIME},\s{_DATE}\])\s*",
    re.IGNORECASE,
)
_AUTHOR = re.compile(r"~?\s?([^:\"“]{1,60}):(?:\s|$)")
_NOISE = re.compile(
    r"<[^<>]{1,200}>|(?:.{0,200} )?(?:image|video|audio|sticker|gif|document|contact card) omitted|null"
    r"|\S{1,200} \(file attached\)|(?:this message was|you) deleted(?: this message)?\.?|missed (?:voice|"
    r"video) call.{0,40}"
    r"|messages (?:and calls|to this \w+) are (?:now secured with )?end-to-end encrypt.*"
    r"|.{1,60} (?:created (?:this )?group|changed (?:the subject|this group's|the group)|joined using this group's).*"
    r"|.{1,60} (?:added|removed) you|you(?:'re| are) (?:now|no longer) an admin|you were added"
    r"|your security code with .{1,60} changed.*|.{1,60} turned (?:on|off) disappearing messages.*",
    re.IGNORECASE,
)
_ATTACHED = re.compile(r"omitted|attached|deleted|missed|<", re.IGNORECASE)


def is_chat(lines: list[str]) -> bool:
    sample = [line for line in lines[:200] if line.strip()]
    headers = [(at, match) for at, line in enumerate(sample) if (match := _HEADER.match(line))]
    authored = any(_AUTHOR.match(match.string, match.end()) for _, match in headers)
    return authored and headers[0][0] < 5 and (headers[0][0] == 0 or len(headers) >= len(sample) / 4)


def read(lines: list[str], options: Options) -> Document:
    chat = Chat("whatsapp")
    headers = [(at, match) for at, line in enumerate(lines) if (match := _HEADER.match(line))]
    starts = [at for at, _ in headers]
    for number, line in enumerate(lines[: starts[0] if starts else len(lines)], 1):
        if line.strip():
            chat.add("", line.replace(UNSAID, ""), f"L{number}", (number, number))
    for (at, match), end in zip(headers, [*starts[1:], len(lines)], strict=False):
        body = "\n".join([lines[at][match.end() :], *lines[at + 1 : end]]).rstrip()
        author = _AUTHOR.match(body)
        text = body[author.end() :].replace("<This message was edited>", "").strip() if author else ""
        if not author or text.startswith(UNSAID) or _NOISE.fullmatch(text):
            # An iPhone gives a notice the name of the group, which is no person.
            chat.leave_out(*([author[1]] if author and _ATTACHED.search(text) else []))
        else:
            span = (at + 1, at + 1 + body.count("\n"))
            chat.add(author[1], text.replace(UNSAID, ""), line_locator(span), span)
    numbers = [(a, b, c) for _, match in headers for a, b, c in [map(int, filter(None, match.groups()))]]
    american = any(re.search(r"/.*[AP]M", match[0]) for _, match in headers[:20])
    chat.saw(dates.last_of(numbers, options.date_order, "mdy" if american else "dmy", chat.warnings))
    return chat.document()
