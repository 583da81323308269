"""Slack's workspace export: users.json, and a folder for each channel with a file for each day."""

import datetime
import html
import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from extraction.readers.archives import Archive
from extraction.readers.chats import Chat
from extraction.readers.decoding import decode, tidy
from extraction.readers.file import field, objects, parse_json, text_at
from extraction.readers.options import Options
from extraction.segments import Document
from ontology.errors import Refusal

_DAY = re.compile(r"(?:.*/)?([^/]+)/(\d{4}-\d\d-\d\d)\.json")
_ANGLED = re.compile(r"<([^<>|]{1,2000})(?:\|([^<>]{0,2000}))?>")
_NOTICE = re.compile(r"(?:channel|group)_\w+|bot_(?:add|remove)|(?:un)?pinned_item|tombstone|joiner_notification\w*")
_Message = dict[str, Any]


def is_export(archive: Archive) -> bool:
    return any(_DAY.fullmatch(name) for name in archive.names)


def is_day(value: Any) -> bool:
    return any(each.get("type") == "message" and "ts" in each for each in objects(value)[:5])


def read(archive: Archive, options: Options) -> Document:
    chat, names = Chat("slack"), dict[str, str]()
    for name in archive.names:
        if re.search(r"(?:^|/)(?:org_)?users\.json$", name):
            _meet(chat, names, _load(archive, name, "The list of users", chat))
    channels: dict[str, list[_Message]] = defaultdict(list)
    for name in sorted(archive.names):
        if day := _DAY.fullmatch(name):
            channel = _channel_name(day[1], list(channels))
            channels[day[1]] += _load(archive, name, f"{day[2]} of #{channel}", chat)
    for folder, messages in channels.items():
        channel = _channel_name(folder, list(channels))
        chat.places.append(channel)
        _add(chat, messages, names, f"#{channel} ")
    return chat.document()


def read_day(value: Any, options: Options) -> Document:
    chat = Chat("slack")
    _add(chat, objects(value), {}, "")
    return chat.document()


def _channel_name(folder: str, folders: list[str]) -> str:
    """A group message's folder is named after its members."""
    if not folder.startswith("mpdm-"):
        return tidy(folder)
    return f"group-message-{[*folders, folder].index(folder) + 1}"


def _load(archive: Archive, name: str, what: str, chat: Chat) -> list[_Message]:
    try:
        return objects(parse_json(decode(archive.read(name))[0]))
    except (ValueError, Refusal):
        chat.warnings.append(f"{what} cannot be read, so it was skipped.")
        return []


def _meet(chat: Chat, names: dict[str, str], users: list[_Message]) -> None:
    for user in users:
        profile = user.get("profile")
        real = text_at(user, "real_name") or text_at(profile, "real_name", "display_name") or text_at(user, "name")
        names.setdefault(text_at(user, "id"), real)
        handles = {text_at(user, "name"), text_at(user, "display_name"), text_at(profile, "display_name")} - {"", real}
        if real and not user.get("is_bot"):
            chat.meet([real, *(f"{real} ({handle.lower()})" for handle in sorted(handles))])


def _add(chat: Chat, messages: list[_Message], names: dict[str, str], place: str) -> None:
    # A user who is not listed may be described in their own messages.
    described = [each for each in messages if isinstance(each.get("user_profile"), dict)]
    unlisted = {text_at(each, "user"): each["user_profile"] for each in described if text_at(each, "user") not in names}
    _meet(chat, names, [profile | {"id": key} for key, profile in unlisted.items()])
    # A thread's replies follow its first message.
    for message in sorted(
        messages, key=lambda each: (_moment(text_at(each, "thread_ts", "ts")), _moment(text_at(each, "ts")))
    ):
        if _NOTICE.fullmatch(text_at(message, "subtype")):
            chat.leave_out()
            continue
        stamp, user = text_at(message, "ts"), text_at(message, "user")
        speaker = names.get(user) or user or text_at(message, "username")
        for author, text in _texts(message, speaker, names, chat):
            chat.add(author, html.unescape(_ANGLED.sub(lambda match: _unangled(match, names), text)), place + stamp)
        if seconds := _moment(stamp):
            chat.saw(datetime.datetime.fromtimestamp(seconds, datetime.UTC).date())


def _texts(message: _Message, speaker: str, names: dict[str, str], chat: Chat) -> list[tuple[str, str]]:
    """Its own words, and those of each message that it forwards, with who wrote them."""
    own = text_at(message, "text") or text_at(field(message, "message"), "text")
    for struck in _struck_in(message.get("blocks")):
        # Inside a word, only the blocks tell that tildes strike.
        own = own.replace(f"~{struck}~", f"~~{struck}~~")
    texts = [(speaker, own)] if own else []
    for attached in objects(message.get("attachments")):
        if attached.get("is_share") or attached.get("is_msg_unfurl"):
            author = names.get(text_at(attached, "author_id")) or text_at(attached, "author_name", "author_subname")
            texts.append((author, text_at(attached, "text")))
        elif text_at(attached, "from_url", "original_url", "service_name"):
            # A link's preview is nobody's words.
            chat.leave_out()
        else:
            # Apps and workflows post this way.
            texts.append((speaker, " ".join(text_at(attached, part) for part in ("pretext", "title", "text"))))
    chat.meet([speaker] if texts and not own else [])
    return texts or [(speaker, "")]


def _struck_in(elements: Any, depth: int = 0) -> Iterator[str]:
    for element in objects(elements) if depth < 8 else ():
        yield from [text_at(element, "text")] if field(element, "style", "strike") else ()
        yield from _struck_in(element.get("elements"), depth + 1)


def _moment(stamp: str) -> float:
    return float(stamp) if re.fullmatch(r"[0-9]{1,10}(?:\.[0-9]{1,9})?", stamp) else 0


def _unangled(match: re.Match[str], names: dict[str, str]) -> str:
    target, label = match[1], match[2]
    if target.startswith("@"):
        return names.get(target[1:]) or f"@{label or target[1:]}"
    if target.startswith("#"):
        return f"#{label or target[1:]}"
    return label or target.removeprefix("!").removeprefix("mailto:").removeprefix("tel:")
