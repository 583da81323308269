"""A Discord channel, as DiscordChatExporter saves it in plain text or JSON."""

import re
from typing import Any

from extraction.readers import dates
from extraction.readers.chats import Chat
from extraction.readers.file import field, objects, text_at
from extraction.readers.options import Options
from extraction.segments import Document, line_locator

# The date is written in the exporter's locale.
_HEADER = re.compile(r"\[(?P<when>[^\[\]]{6,30}?\d[:.]\d\d[^\[\]]{0,10})\] (?P<name>\S.{0,79}?)(?: \(pinned\))?\s*")
_NUMBERS = re.compile(r"(\d{1,4})[./-] ?(\d{1,2})[./-] ?(\d{1,4})")
_RULE = re.compile(r"={20,}\s*")
_PART = re.compile(r"\{(?:Attachments|Embed|Stickers|Reactions|Components|Forwarded Message)\}\s*")
_NOTICE = re.compile(
    r"Pinned a message\.|Joined the server\.|Started a (?:thread|call.*)\.|Changed the channel (?:name.*|icon\.)"
    r"|Left the group\.|(?:Added|Removed) .{1,80} (?:to|from) the group\.|(?:Added|Removed) a recipient\."
)
# The others are notices. Newer kinds are given as numbers, and 20 is the answer to a command.
_SPOKEN = {"", "Default", "Reply", "0", "19", "20"}


def is_text(lines: list[str]) -> bool:
    sample = [line for line in lines[:40] if line.strip()]
    has_banner = any(line.startswith("Guild: ") for line in sample[:4]) and any(map(_RULE.fullmatch, sample[:3]))
    # A part cut from an export: a dated header stands alone on its line, with no colon after the name.
    headers = [match for line in sample if (match := _HEADER.fullmatch(line)) and _NUMBERS.match(match["when"])]
    is_excerpt = len(headers) > 1 and headers[0].string == sample[0] and not any(":" in h["name"] for h in headers)
    return has_banner or is_excerpt


def read_text(lines: list[str], options: Options) -> Document:
    chat = Chat("discord")
    headers = [
        (at, match)
        for at, line in enumerate(lines)
        if (match := _HEADER.fullmatch(line)) and not (at and lines[at - 1].strip(" ="))
    ]
    for (at, header), end in zip(headers, [*(at for at, _ in headers[1:]), len(lines)], strict=False):
        name = re.sub(r"#\d{4}$", "", header["name"])
        for part, numbers in _parts(lines, at + 1, end):
            text = "\n".join(lines[number - 1] for number in numbers).strip()
            if part in ("", "{Forwarded Message}") and text and not _NOTICE.fullmatch(text):
                span = (numbers[0] if part else at + 1, numbers[-1])
                chat.add("" if part else name, text, line_locator(span), span)
            elif text:
                chat.leave_out(name)
    found = filter(None, (_NUMBERS.match(header["when"]) for _, header in headers))
    numbers_of_days = [(int(day[1]), int(day[2]), int(day[3])) for day in found]
    american = any(re.search(r"/.*[AP]M", header["when"]) for _, header in headers[:20])
    chat.saw(dates.last_of(numbers_of_days, options.date_order, "mdy" if american else "dmy", chat.warnings))
    chat.saw(dates.first_date([re.sub(r"-(\d\d) ", r"-20\1 ", header["when"]) for _, header in headers[-1:]]))
    return chat.document()


def _parts(lines: list[str], start: int, end: int) -> list[tuple[str, list[int]]]:
    """A message's own words and then each thing attached, with the numbers of their lines."""
    parts: list[tuple[str, list[int]]] = [("", [])]
    for number, line in enumerate(lines[start:end], start + 1):
        if _RULE.fullmatch(line) and "".join(lines[number : number + 1]).startswith("Exported "):
            break
        if _PART.fullmatch(line):
            parts.append((line.strip(), []))
        elif line.strip() and not (parts[-1][0] and line.startswith("Originally sent: ")):
            parts[-1][1].append(number)
    return parts


def is_export(value: Any) -> bool:
    messages = objects(field(value, "messages"))[:5]
    is_empty_channel = field(value, "messages") == [] and "guild" in value
    return is_empty_channel or any(
        "content" in message and text_at(message.get("author"), "name") for message in messages
    )


def read(value: Any, options: Options) -> Document:
    chat = Chat("discord")
    for place, message in enumerate(objects(field(value, "messages")), 1):
        locator, author = f"msg {text_at(message, 'id') or place}", _meet(chat, message.get("author"))
        for mentioned in objects(message.get("mentions")):
            _meet(chat, mentioned)
        if text_at(message, "type") not in _SPOKEN:
            chat.leave_out()
            continue
        chat.saw(dates.first_date([text_at(message, "timestamp")[:10]]))
        own, forwarded = text_at(message, "content"), text_at(message.get("forwardedMessage"), "content")
        if own or not forwarded:
            chat.add(author, own, locator)
        if forwarded:
            chat.add("", forwarded, locator)
    return chat.document()


def _meet(chat: Chat, user: Any) -> str:
    """Returns their display name. A mention may give their user name instead."""
    shown, handle = text_at(user, "nickname", "name"), text_at(user, "name")
    if shown and not field(user, "isBot"):
        chat.meet([shown if shown == handle else f"{shown} ({handle.lower()})"])
    return shown
