"""What the chat readers share."""

import datetime
import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from extraction.readers import limits, omissions
from extraction.readers.decoding import tidy
from extraction.segments import Document, Segment

# Between one tilde in Slack, WhatsApp and Google Chat, and two in Discord. "~5 to ~10" is not struck.
_STRUCK = re.compile(r"~~[^~\n]{1,2000}~~|(?<![\w~/])~(?=[^\s~])[^~\n]{1,2000}(?<=\S)~(?![\w~/])")


@dataclass
class Chat:
    format: str
    segments: list[Segment] = field(default_factory=list)
    people: list[str] = field(default_factory=list)
    places: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    # That of its last message.
    date: datetime.date | None = None
    omitted: omissions.Omissions = field(default_factory=omissions.Omissions)

    def add(self, speaker: str, text: str, locator: str, lines: tuple[int, int] | None = None) -> None:
        text, struck = _STRUCK.subn("", text)
        self.omitted[omissions.STRUCK] += struck
        if said := tidy(text):
            limits.check_records(len(self.segments) + 1)
            self.segments.append(Segment(said, tidy(locator), lines, tidy(speaker), "message"))
        elif struck:
            self.meet([speaker])
        else:
            self.leave_out(speaker)

    def leave_out(self, *people: str) -> None:
        """For a notice, a reaction or an attachment. Whom it names is still a person."""
        self.omitted[omissions.NOTICES] += 1
        self.meet(people)

    def meet(self, people: Iterable[str]) -> None:
        self.people += filter(None, map(tidy, people))

    def saw(self, date: datetime.date | None) -> None:
        self.date = max(filter(None, (self.date, date)), default=None)

    def document(self) -> Document:
        return Document(
            self.format,
            "chat",
            tuple(self.segments),
            (*self.warnings, *self.omitted.warnings()),
            people=tuple(dict.fromkeys(self.people)),
            places=tuple(self.places),
            date=self.date,
        )
