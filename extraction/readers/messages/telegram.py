"""Telegram Desktop's result.json, of one chat or of a whole account."""

from typing import Any

from extraction.readers import dates, omissions
from extraction.readers.chats import Chat
from extraction.readers.file import field, objects, text_at
from extraction.readers.options import Options
from extraction.segments import Document


def is_export(value: Any) -> bool:
    messages = [message for chat in _chats(value) for message in objects(chat.get("messages"))[:20]]
    is_empty_chat = field(value, "messages") == [] and "type" in value
    return is_empty_chat or any("text" in each and ({"from", "from_id", "actor"} & each.keys()) for each in messages)


def read(value: Any, options: Options) -> Document:
    result, chats = Chat("telegram"), _chats(value)
    for number, chat in enumerate(chats, 1):
        if chat.get("type") == "personal_chat":
            result.meet([text_at(chat, "name")])
        for place, message in enumerate(objects(chat.get("messages")), 1):
            _add(
                result, message, f"{f'chat {number}, ' if len(chats) > 1 else ''}msg {text_at(message, 'id') or place}"
            )
    return result.document()


def _chats(value: Any) -> list[dict[str, Any]]:
    return objects(field(value, "chats", "list")) + objects(field(value, "left_chats", "list")) or objects([value])


def _add(chat: Chat, message: dict[str, Any], locator: str) -> None:
    parts = text if isinstance(text := message.get("text"), list) else [text]
    members = members if isinstance(members := message.get("members"), list) else []
    chat.meet(each for each in members if isinstance(each, str))
    chat.meet(text_at(message, name) for name in ("forwarded_from", "saved_from"))
    chat.meet(text_at(part, "text") for part in objects(parts) if part.get("type") == "mention_name")
    if message.get("type") == "service":
        chat.leave_out(text_at(message, "actor"))
        return
    chat.saw(dates.first_date([text_at(message, "date")]))
    standing = [part for part in parts if field(part, "type") != "strikethrough"]
    chat.omitted[omissions.STRUCK] += len(parts) - len(standing)
    said = "".join(part if isinstance(part, str) else str(field(part, "text") or "") for part in standing)
    chat.add(text_at(message, "from", "from_id"), said, locator)
