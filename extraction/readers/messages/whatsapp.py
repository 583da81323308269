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
_AUTHOR = re.compile(r"~?\s?([^:\"“„«]{1,60}):(?:\s|$)")
_OMITTED = re.compile(r"(?:^|(?<=\s))(?:image|video|audio|sticker|gif|contact card) omitted$", re.IGNORECASE)
# What stands in the place of someone's own message.
_PLACEHOLDER = re.compile(
    r"<[^<>]{1,200}>|.{0,200}document omitted|null|\S{1,200} \(file attached\)"
    r"|(?:this message was deleted|you deleted this message|diese nachricht wurde gelöscht|se eliminó este mensaje"
    r"|ce message a été supprimé|mensagem apagada|questo messaggio è stato eliminato)\.?"
    r"|missed (?:voice|video) call(?:[,.]? tap to call back)?",
    re.IGNORECASE,
)
_ENCRYPTED = re.compile(
    r"messages (?:and calls|to this \w+) are (?:now secured with )?end-to-end encrypt", re.IGNORECASE
)
# These are notices only under the group's name, for a file that has lost its invisible marks.
_OF_THE_GROUP = re.compile(
    r".{1,60} (?:created (?:this )?group|changed (?:the subject|this group's|the group)|joined using this group's).*"
    r"|.{1,60} (?:added|removed) you|you(?:'re| are) (?:now|no longer) an admin|you were added"
    r"|your security code with .{1,60} changed.*|.{1,60} turned (?:on|off) disappearing messages.*",
    re.IGNORECASE,
)


def is_chat(lines: list[str]) -> bool:
    sample = [line for line in lines[:200] if line.strip()]
    headers = [(at, match) for at, line in enumerate(sample) if (match := _HEADER.match(line))]
    messages = sum(bool(_AUTHOR.match(match.string, match.end())) for _, match in headers)
    # A dated log has a colon now and then. A new group may open with many notices.
    authored = messages > 0 and (messages >= len(headers) / 3 or bool(re.search("(?i)encrypt|whatsapp", sample[0])))
    return authored and headers[0][0] < 5 and (headers[0][0] == 0 or len(headers) >= len(sample) / 4)


def read(lines: list[str], options: Options) -> Document:
    chat = Chat("whatsapp")
    headers = [(at, match) for at, line in enumerate(lines) if (match := _HEADER.match(line))]
    starts, group = [at for at, _ in headers], ""
    for number, line in enumerate(lines[: starts[0] if starts else len(lines)], 1):
        if line.strip():
            chat.add("", line.replace(UNSAID, ""), f"L{number}", (number, number))
    for (at, match), end in zip(headers, [*starts[1:], len(lines)], strict=False):
        body = "\n".join([lines[at][match.end() :], *lines[at + 1 : end]]).rstrip()
        author = _AUTHOR.match(body)
        text = body[author.end() :].replace("<This message was edited>", "").strip() if author else ""
        said = text.replace(UNSAID, "").replace("\u00a0", " ")
        group = author[1] if author and _ENCRYPTED.match(said) else group
        if author and (_PLACEHOLDER.fullmatch(said) or _OMITTED.fullmatch(said)):
            chat.leave_out(author[1])
        elif not author or _is_notice(text, is_the_groups=author[1] == group):
            # An iPhone gives a notice the name of the group, which is no person.
            chat.leave_out()
        else:
            span = (at + 1, at + 1 + body.count("\n"))
            chat.add(author[1], _OMITTED.sub("", said), line_locator(span), span)
    numbers = [(a, b, c) for _, match in headers for a, b, c in [map(int, filter(None, match.groups()))]]
    american = any(re.search(r"/.*[AP]M", match[0]) for _, match in headers[:20])
    chat.saw(dates.last_of(numbers, options.date_order, "mdy" if american else "dmy", chat.warnings))
    return chat.document()


def _is_notice(text: str, *, is_the_groups: bool) -> bool:
    # A mention may open with the mark too.
    is_marked = text.startswith(UNSAID) and not text.startswith(f"{UNSAID}@")
    return is_marked or (is_the_groups and bool(_ENCRYPTED.match(text) or _OF_THE_GROUP.fullmatch(text)))
