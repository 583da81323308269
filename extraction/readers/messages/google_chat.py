"""Google Chat, from Takeout: one conversation's messages.json, or the zip with all of them."""

import re
from typing import Any

from extraction.readers import dates, omissions
from extraction.readers.archives import Archive
from extraction.readers.chats import Chat
from extraction.readers.decoding import decode
from extraction.readers.file import field, objects, parse_json, text_at
from extraction.readers.options import Options
from extraction.segments import Document
from ontology.errors import Refusal

_CONVERSATION = re.compile(r"(?:.*/)?(?:DM|Space)[^/]*/messages\.json")


def is_conversation(value: Any) -> bool:
    return any(text_at(message.get("creator"), "name") for message in objects(field(value, "messages"))[:20])


def is_takeout(archive: Archive) -> bool:
    return any(map(_CONVERSATION.fullmatch, archive.names))


def read(value: Any, options: Options) -> Document:
    chat = Chat("google-chat")
    _add(chat, value, "")
    return chat.document()


def read_takeout(archive: Archive, options: Options) -> Document:
    chat, names = Chat("google-chat"), sorted(filter(_CONVERSATION.fullmatch, archive.names))
    for number, name in enumerate(names, 1):
        try:
            value = parse_json(decode(archive.read(name))[0])
        except (ValueError, Refusal):
            chat.warnings.append(f"Chat {number} cannot be read, so it was skipped.")
        else:
            _add(chat, value, f"chat {number}, " if len(names) > 1 else "")
    return chat.document()


def _add(chat: Chat, value: Any, place: str) -> None:
    for number, message in enumerate(objects(field(value, "messages")), 1):
        chat.saw(dates.first_date([text_at(message, "created_date", "updated_date")]))
        chat.meet([text_at(field(message, "quoted_message_metadata", "creator"), "name")])
        chat.add(text_at(message.get("creator"), "name", "email"), _standing(message, chat), f"{place}msg {number}")


def _standing(message: dict[str, Any], chat: Chat) -> str:
    """Without what is struck out. Its places count UTF-16 units."""
    units = text_at(message, "text").encode("utf-16-le", "surrogatepass")
    notes = (
        note
        for note in objects(message.get("annotations"))
        if field(note, "format_metadata", "format_type") == "STRIKE"
    )
    places = ((text_at(note, "start_index") or "0", text_at(note, "length")) for note in notes)
    for start, length in sorted(
        ((int(a), int(b)) for a, b in places if re.fullmatch("[0-9]{2,12}", a + b) and b), reverse=True
    ):
        units = units[: 2 * start] + units[2 * (start + length) :]
        chat.omitted[omissions.STRUCK] += 1
    return units.decode("utf-16-le", "replace")
