"""One look at a mailbox, by IMAP. It changes nothing there: no message is marked as read or moved."""

import email
import email.policy
import imaplib
import ipaddress
import re
import socket
import ssl
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from email.message import EmailMessage
from email.utils import parseaddr
from typing import Any

from extraction import readers
from extraction.feeds import arrivals
from extraction.models import Arrival, Feed
from extraction.readers import collection, limits
from extraction.sources.originals import NotStored
from ontology.access import secrets
from ontology.errors import Refusal
from ontology.jobs.leases import Lease

TIMEOUT_SECONDS, MOST_IN_A_LOOK, TLS_PORT = 60, 50, 993
# Beside an attachment, a shorter message is only a covering note.
FEWEST_WORDS = 30
_UNLISTED, _FORGED = "Its sender is not listed.", "The mail server could not confirm its sender."


def password_name(feed: Feed) -> str:
    return f"mailbox:{feed.pk}"


def look(feed: Feed, lease: Lease) -> bool:
    """Returns whether anything is left for the next look."""
    with _opened(feed) as (mailbox, validity):
        # A server that has numbered its messages afresh is read again, and their own ids tell which are known.
        last = feed.place.get("last", 0) if feed.place.get("validity") == validity else 0
        numbers = sorted(
            uid for uid in map(int, _said(mailbox.uid("SEARCH", f"UID {last + 1}:*"))[0].split()) if uid > last
        )
        for uid in numbers[:MOST_IN_A_LOOK]:
            _take(feed, mailbox, uid)
            lease.update(place={"validity": validity, "last": uid})
    return len(numbers) > MOST_IN_A_LOOK


def _take(feed: Feed, mailbox: imaplib.IMAP4, uid: int) -> None:
    fetched = _said(mailbox.uid("FETCH", str(uid), "(RFC822.SIZE BODY.PEEK[HEADER])"))
    if not isinstance(fetched[0], tuple):
        # Someone has just deleted it.
        return
    size, head = re.search(rb"RFC822\.SIZE (\d+)", fetched[0][0] + fetched[-1]), email.message_from_bytes(fetched[0][1])
    key = arrivals.key_of(feed, str(head["Message-ID"] or fetched[0][1]))
    if feed.arrivals.filter(key=key).exists():
        return
    row = Arrival(feed=feed, key=key, state=Arrival.State.TAKEN)
    try:
        _require_a_listed_sender(head, feed.settings["senders"])
        limits.check_size(int(size[1]) if size else 1)
        data = _said(mailbox.uid("FETCH", str(uid), "(BODY.PEEK[])"))[0][1]
        for name, content in _readable_files_in(data):
            try:
                row.source = arrivals.take(feed, name, content)
            except NotStored:
                raise
            except Refusal as refusal:
                row.state, row.error = Arrival.State.REFUSED, arrivals.failure(name, refusal)
    except NotStored:
        raise
    except Refusal as refusal:
        # Nothing of a stranger's message is kept, not even its subject.
        row.state, row.error = Arrival.State.REFUSED, f"Message {uid} of the mailbox: {refusal}"
    row.save()


def _require_a_listed_sender(head: email.message.Message, senders: list[str]) -> None:
    froms = head.get_all("From") or [""]
    address = parseaddr(str(froms[0]))[1].lower()
    if len(froms) > 1 or "@" not in address or {address, f"@{address.rpartition('@')[2]}"}.isdisjoint(senders):
        raise Refusal(_UNLISTED)
    # The first is the receiving server's own.
    if re.search(r"\bdmarc=fail", str(head["Authentication-Results"] or ""), re.IGNORECASE):
        raise Refusal(_FORGED)


def _readable_files_in(data: bytes) -> list[tuple[str, bytes]]:
    try:
        return list(_files_in(data))
    except (LookupError, ValueError, AttributeError, TypeError) as error:
        # The standard parser raises these for a malformed header. One such message must not hold up the rest.
        raise Refusal("It is malformed, and cannot be read.") from error


def _files_in(data: bytes) -> Iterator[tuple[str, bytes]]:
    message, attached = email.message_from_bytes(data, policy=email.policy.default), []
    for part in message.walk():
        name = part.get_filename() or ""
        if part.get_content_type() == "message/rfc822":
            inner: EmailMessage = part.get_content()
            attached.append((f"{inner['Subject'] or 'Forwarded'}.eml", inner.as_bytes()))
        elif name.lower().endswith((*collection.ENDINGS, ".json", ".zip")) and isinstance(
            content := part.get_payload(decode=True), bytes
        ):
            attached.append((name, content))
    words = 0
    with suppress(Refusal):
        words = sum(len(segment.text.split()) for segment in readers.read(data).segments)
    if not attached or words >= FEWEST_WORDS:
        yield f"{str(message['Subject'] or 'A message')[:150]}.eml", data
    yield from attached


@contextmanager
def _opened(feed: Feed) -> Iterator[tuple[imaplib.IMAP4, str]]:
    given = feed.settings
    if not (password := secrets.recall(password_name(feed))):
        raise Refusal("The mailbox has no password, as after a restore. A site admin can enter it again.")
    try:
        with _connected(given["host"], given["port"]) as mailbox:
            try:
                if password.isascii():
                    mailbox.login(given["user"], password)
                else:
                    mailbox.authenticate("PLAIN", lambda _: f"\0{given['user']}\0{password}".encode())
            except imaplib.IMAP4.error as error:
                raise Refusal("The mail server refused the user or the password. Some want an app password.") from error
            if mailbox.select(f'"{given["folder"]}"', readonly=True)[0] != "OK":
                raise Refusal(f"The mailbox has no folder “{given['folder']}”.")
            yield mailbox, str(mailbox.response("UIDVALIDITY")[1][0])
    except ssl.SSLError as error:
        raise Refusal(
            "The mail server's certificate or encryption could not be trusted. Check the host and port."
        ) from error
    except (ConnectionError, TimeoutError, socket.gaierror, imaplib.IMAP4.error) as error:
        raise Refusal(
            "The mail server did not answer as it should. Check the host and port. It is tried again."
        ) from error


def _connected(host: str, port: int) -> imaplib.IMAP4:
    """The password never crosses a network in the clear."""
    if port == TLS_PORT:
        return imaplib.IMAP4_SSL(host, port, ssl_context=ssl.create_default_context(), timeout=TIMEOUT_SECONDS)
    mailbox = imaplib.IMAP4(host, port, TIMEOUT_SECONDS)
    if not ipaddress.ip_address(mailbox.socket().getpeername()[0]).is_loopback:
        mailbox.starttls(ssl.create_default_context())
    return mailbox


def _said(reply: tuple[str, list[Any]]) -> list[Any]:
    if reply[0] != "OK":
        raise imaplib.IMAP4.error
    return reply[1]
