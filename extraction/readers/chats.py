"""What the chat readers share."""

import datetime
from collections.abc import Iterable
from dataclasses import dataclass, field

from extraction.readers.decoding import tidy
from extraction.segments import Document, Segment


@dataclass
class Chat:
    format: str
    segments: list[Segment] = field(default_factory=list)
    people: list[str] = field(default_factory=list)
    places: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    # That of its last message.
    date: datetime.date | None = None
    _left_out: int = 0

    def add(self, speaker: str, text: str, locator: str, lines: tuple[int, int] | None = None) -> None:
        if said := tidy(text):
            self.segments.append(Segment(said, tidy(locator), lines, tidy(speaker), "message"))
        else:
            self.leave_out(speaker)

    def leave_out(self, *people: str) -> None:
        """For a notice, a reaction or an attachment. Whom it names is still a person."""
        self._left_out += 1
        self.meet(people)

    def meet(self, people: Iterable[str]) -> None:
        self.people += filter(None, map(tidy, people))

    def saw(self, date: datetime.date | None) -> None:
        self.date = max(filter(None, (self.date, date)), default=None)

    def document(self) -> Document:
        count = self._left_out
        left_out = [f"Left out, as notices, reactions or attachments: {count:,} message{'s' * (count > 1)}."]
        return Document(
            self.format,
            "chat",
            tuple(self.segments),
            (*self.warnings, *(left_out if count else ())),
            people=tuple(dict.fromkeys(self.people)),
            places=tuple(self.places),
            date=self.date,
        )
