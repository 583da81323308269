"""Cuts a source into windows for the encoder: a few lines, with the headings, lead-in or turns around them."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from extraction.segments import Segment

Tokenize = Callable[[str], Sequence[int]]
# Every window opens with two words that are not in the source, so that a pointer can say "nothing" or "the author".
NOTHING, WE = 0, 1
# In tokens. The encoder takes 512.
BODY, LONGEST_LINE, BEFORE, AFTER, LONGEST_CONTEXT = 272, 120, 44, 24, 32
MOST_PIECES = 8
_OPENING, _CLOSING = 0, 2
_WORD = re.compile(r"(\s*)(\[[A-Z]+(?:_\d+)?\]|['’](?:s|t|re|ve|m|ll|d)\b|[^\W\d_]+|\d+|\S)")
_PERSON = re.compile(r"\[PERSON_(\d+)\]")
# The encoder was pretrained on names, not on tokens. These are one piece each.
_NAMES = ("Alex", "Sam", "Chris", "Maria", "David", "Anna", "Tom", "Sarah", "Ben", "Laura", "Paul", "Emma")
_PLAIN = str.maketrans({"’": "'", "‘": "'", "“": '"', "”": '"', "…": "..."})
_STAGES = ("start", "early", "middle", "middle", "middle", "middle", "later", "later", "late", "end")
_TITLE = re.compile(r"title:\s*[\"']?", re.IGNORECASE)


class Word(NamedTuple):
    """Its place in a segment's redacted text. Markup that only the encoder sees has the segment -1."""

    segment: int
    start: int
    end: int
    pieces: Sequence[int]


@dataclass(frozen=True)
class Line:
    """A segment, or some sentences of a long one."""

    segment: int
    words: list[Word]

    @property
    def size(self) -> int:
        return sum(len(word.pieces) for word in self.words)

    def head(self, size: int) -> "Line":
        return Line(self.segment, _fitting(self.words, size))

    def tail(self, size: int) -> "Line":
        return Line(self.segment, _fitting(self.words[::-1], size)[::-1])


@dataclass
class Window:
    ids: list[int] = field(default_factory=list)
    # What can be pointed at. For each word: its first and last token, and the number of its line.
    words: list[Word] = field(default_factory=list)
    tokens: list[tuple[int, int]] = field(default_factory=list)
    lines: list[int] = field(default_factory=list)
    # The words that this window answers for. The rest is context, which another window answers for.
    body: range = range(0)

    def add(self, line: Line) -> None:
        number = self.lines[-1] + 1
        for word in line.words:
            if word.segment >= 0:
                self.words.append(word)
                self.tokens.append((len(self.ids), len(self.ids) + len(word.pieces) - 1))
                self.lines.append(number)
            self.ids += word.pieces


def windows_of(segments: Sequence[Segment], tokenize: Tokenize) -> Iterator[Window]:
    layout = _Layout(segments, tokenize)
    lines, first = layout.lines, 0
    while first < len(lines):
        last, size = first, 0
        while last < len(lines) and size + lines[last].size <= BODY:
            if size > BODY / 2 and segments[lines[last].segment].kind == "heading":
                break
            size += lines[last].size
            last += 1
        yield layout.window(first, last)
        first = last


def title_of(segments: Sequence[Segment]) -> tuple[int, int] | None:
    """The segment that holds a page's title, and where the title starts in it."""
    for index, segment in enumerate(segments[:40]):
        if segment.kind == "code" and (match := _TITLE.match(segment.text)):
            return index, match.end()
        if segment.kind != "code":
            return (index, 0) if segment.kind == "heading" else None
    return None


class _Layout:
    def __init__(self, segments: Sequence[Segment], tokenize: Tokenize) -> None:
        self.segments, self.tokenize = segments, tokenize
        self.lines: list[Line] = []
        # For each segment, the lines that introduce it: headings, then a lead-in, parent items or a table's header.
        self.above: dict[int, list[Line]] = {}
        title = title_of(segments)
        self.title = [Line(title[0], self._markup("\n#") + self._words(title[0], title[1]))] if title else []
        headings: list[Line] = []
        leading: list[Line] = []
        header: Segment | None = None
        for index, segment in enumerate(segments):
            # Code and front matter state no facts.
            if segment.kind == "code" or not segment.text.strip():
                continue
            header = segment if segment.kind == "header" else header
            lines = list(self._lines(index, header))
            if segment.kind == "heading":
                headings = [each for each in headings if segments[each.segment].depth < segment.depth]
            leading = [each for each in leading if _introduces(segments[each.segment], segment)]
            self.above[index] = [*headings[-3:], *leading[-3:]]
            if segment.kind == "heading":
                headings.append(lines[0].head(LONGEST_CONTEXT))
            elif segment.kind == "paragraph":
                leading.append(lines[-1].tail(LONGEST_CONTEXT))
            elif segment.kind in ("item", "header"):
                leading.append(lines[0].head(LONGEST_CONTEXT))
            self.lines += lines

    def window(self, first: int, last: int) -> Window:
        opening = self.lines[first].segment
        spoken = self.segments[opening].kind in ("speech", "message")
        # What is said at the end of a meeting is likelier to be its outcome.
        about = f" meeting, {_STAGES[len(_STAGES) * (first + last) // (2 * len(self.lines))]}" if spoken else " page"
        window = Window(
            ids=[_OPENING, *self.tokenize(" we"), *self.tokenize(about)],
            words=[Word(-1, 0, 0, ()), Word(-1, 0, 0, ())],
            tokens=[(0, 0), (1, 1)],
            lines=[0, 0],
        )
        before = self._neighbours(self.lines[max(0, first - 8) : first][::-1], BEFORE, Line.tail)[::-1]
        shown = {opening, *(line.segment for line in before)}
        above = {line.segment: line for line in (*self.title, *self.above[opening]) if line.segment not in shown}
        # Deep nesting may bring more context than there is room for. The title and the nearest stay.
        context = list(above.values())
        while sum(line.size for line in context) > 4 * LONGEST_CONTEXT:
            del context[1]
        for line in (*context, *before):
            window.add(line.head(2 * LONGEST_CONTEXT))
        start = len(window.words)
        for line in self.lines[first:last]:
            window.add(line)
        window.body = range(start, len(window.words))
        for line in self._neighbours(self.lines[last : last + 4], AFTER, Line.head) if spoken else ():
            window.add(line)
        window.ids.append(_CLOSING)
        return window

    def _neighbours(self, lines: list[Line], room: int, cut: Callable[[Line, int], Line]) -> list[Line]:
        kept = []
        for line in lines:
            if room > 4:
                kept.append(cut(line, room))
            room -= line.size
        return kept

    def _lines(self, index: int, header: Segment | None) -> Iterator[Line]:
        segment = self.segments[index]
        if segment.speaker:
            mark = f"\n{_spelled(segment.speaker)[:20]}:"
        elif segment.kind == "heading":
            mark = "\n" + "#" * min(segment.depth or 1, 4)
        else:
            mark = "\n" + "-" * min(segment.depth, 4)
        opening = self._markup(mark)
        words = self._cells(index, header) if segment.cells else self._words(index)
        start = 0
        while start < len(words):
            some = _fitting(words[start : start + LONGEST_LINE], LONGEST_LINE)
            if start + len(some) < len(words):
                stops = [at for at in range(10, len(some) - 1) if _ends_a_sentence(segment.text, some[at])]
                some = some[: stops[-1] + 1] if stops else some
            yield Line(index, [*opening, *some])
            start += len(some)

    def _cells(self, index: int, header: Segment | None) -> list[Word]:
        """Each cell of a row comes after its column's heading, so that the encoder need not count columns."""
        segment, words = self.segments[index], []
        for column in range(len(segment.cells)):
            if not segment.cell(column).strip():
                continue
            heading = header.cell(column) if header and segment.kind == "row" else ""
            label = " ".join(heading.split()[:4])[:30]
            words += self._markup(f" | {label}:" if label else " |")
            words += self._words(index, *segment.cell_span(column))
        return words

    def _words(self, index: int, start: int = 0, end: int | None = None) -> list[Word]:
        text, words = self.segments[index].text, list[Word]()
        for match in _WORD.finditer(text, start, len(text.rstrip()) if end is None else end):
            space = " " if match[1] or not words else ""
            words.append(Word(index, *match.span(2), self.tokenize(space + _spelled(match[2]))[:MOST_PIECES]))
        return words

    def _markup(self, text: str) -> list[Word]:
        return [Word(-1, 0, 0, self.tokenize(text)[: 2 * MOST_PIECES])]


def _introduces(earlier: Segment, later: Segment) -> bool:
    if later.kind == "item":
        return earlier.kind == "paragraph" or (earlier.kind == "item" and earlier.depth < later.depth)
    return earlier.kind in {"header": ("paragraph",), "row": ("paragraph", "header")}.get(later.kind, ())


def _ends_a_sentence(text: str, word: Word) -> bool:
    return text[word.start : word.end + 1] in (". ", "? ", "! ")


def _spelled(word: str) -> str:
    person = _PERSON.fullmatch(word)
    return _NAMES[int(person[1]) % len(_NAMES)] if person else word[:60].translate(_PLAIN)


def _fitting(words: list[Word], room: int) -> list[Word]:
    for count, word in enumerate(words):
        room -= len(word.pieces)
        if room < 0:
            return words[:count]
    return words
