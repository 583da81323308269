"""The chat that Zoom saves beside a recording, or on a participant's machine."""

import re

from extraction.readers import dates
from extraction.readers.chats import Chat
from extraction.readers.options import Options
from extraction.segments import Document

_HEADER = re.compile(
    r"(?:\d{4}-\d\d-\d\d )?(?P<time>\d\d?:\d\d:\d\d)(?:\s+From\s+(?P<sender>[^:\t]{1,100}?)"
    r"(?:\s+to\s+(?P<recipient>[^:\t]{1,120}?))?\s?:|\t\s?(?P<name>[^\t]{1,100}?):(?=\t|$))\s*",
    re.IGNORECASE,
)
# Zoom words these in the sender's language, so they are known by their shape.
_REPLY = re.compile(r"[^\"“„«\n]{3,40}[\"“„«].{0,60}[\"”“»][^\n\"]{0,20}\n\s*\n", re.DOTALL)
_REACTION = re.compile(
    r"[^\"“„«\n]{3,40}[\"“„«].{0,60}[\"”“»] [^\W\d]{1,6} [^\w\x00-\x7f]{1,12}(?: \w+)?|Removed a .{1,12} "
    r"reaction from .*",
    re.DOTALL,
)


def is_chat(lines: list[str]) -> bool:
    return any(_HEADER.match(line) for line in [line for line in lines[:20] if line.strip()][:2])


def read(lines: list[str], options: Options) -> Document:
    chat = Chat("zoom-chat", date=dates.first_date([line[:10] for line in lines[:3]]))
    headers = [(at, match) for at, line in enumerate(lines) if (match := _HEADER.match(line))]
    if any(line.strip() for line in lines[: headers[0][0] if headers else len(lines)]):
        chat.warnings.append("The text before the first message was skipped.")
    for (at, match), end in zip(headers, [*(at for at, _ in headers[1:]), len(lines)], strict=False):
        speaker, body = match["sender"] or match["name"], "\n".join([lines[at][match.end() :], *lines[at + 1 : end]])
        chat.meet([(match["recipient"] or "").partition("(")[0]])
        text = body.strip()
        if _REACTION.fullmatch(text):
            chat.leave_out(speaker)
            continue
        reply = _REPLY.match(text)
        chat.add(
            speaker,
            text[reply.end() if reply else 0 :],
            match["time"].zfill(8),
            (at + 1, at + 1 + body.rstrip().count("\n")),
        )
    return chat.document()
