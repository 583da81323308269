"""Labels, kept as offsets into texts that the project does not hold, and the notation in which they are written."""

import json
import re
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field
from pathlib import Path

from extraction.extractors.local.learned.heads import PREDICATES, TYPES

FOLDER = Path(__file__).with_name("labels")
# Never trained on. Models and thresholds are chosen on these.
HELD_OUT = {
    *("artsy", "meltano"),
    *("ami-es2008", "ami-is1002", "ami-ts3003", "ami-ts3010"),
    *("ethereum-fcr", "ethereum-p2pnetworking", "ethereum-rpcstandards"),
    *("office-5", "public-5", "weekly-5", "industry-5"),
}
Span = tuple[int, int]
_FLAGS = {"opt": "minor", "neg": "negated", "hedged": "hedged", "up": "up", "down": "down", "formula": "formula"}
_TYPES = dict(zip("rbtampsdw", TYPES, strict=True))
_MARKUP = re.compile(r"(?<=\])\([^()\s]*(?:\([^()\s]*\)[^()\s]*)*\)|</?[a-zA-Z][^<>]*>|&\w+;")
_WORD = re.compile(r"[^\W\d_]+|\d+|[$€£%<>≤≥]")


@dataclass
class End:
    # Each acceptable name, the best first, as offsets into the file.
    names: list[Span] = field(default_factory=list)
    # It is the author or the speaker. The names then say who that is.
    we: bool = False
    type: str = ""


@dataclass
class Fact:
    predicate: str
    lines: Span
    subject: End
    object: End
    detail: End
    flags: list[str]


@dataclass
class Labelled:
    name: str
    # An organisation or a series of meetings, which is held out whole or not at all.
    group: str
    # `page`, `passage` of a meeting, whole `meeting`, or `written` for this project.
    kind: str
    origin: dict[str, object]
    sha256: str
    facts: list[Fact] = field(default_factory=list)
    # For each kind of outcome that was looked for, the lines of each one.
    outcomes: dict[str, list[list[int]]] = field(default_factory=dict)


def load() -> Iterator[Labelled]:
    for path in sorted(FOLDER.glob("*.jsonl")):
        for line in path.read_text().splitlines():
            row = json.loads(line)
            facts = []
            for fact in row.pop("facts"):
                ends = [End(**fact.get(name, {})) for name in ("subject", "object", "detail")]
                facts.append(Fact(fact["predicate"], fact["lines"], *ends, fact.get("flags", [])))
            yield Labelled(**row, facts=facts)


def dump(labelled: Labelled) -> str:
    row = asdict(labelled, dict_factory=lambda pairs: {key: value for key, value in pairs if value})
    return json.dumps({"facts": [], **row}, separators=(",", ":"))


def words(text: str) -> list[tuple[str, int, int]]:
    """Each word and its offsets, apart from case, punctuation, links' addresses and tags."""
    bare = _MARKUP.sub(lambda match: " " * len(match[0]), text)
    return [(match[0].lower(), *match.span()) for match in _WORD.finditer(bare)]


def find(name: str, among: list[tuple[str, int, int]]) -> list[Span]:
    wanted = [word for word, _, _ in words(name)]
    starts = [at for at, each in enumerate(among) if wanted and each[0] == wanted[0]]
    matching = [at for at in starts if [each[0] for each in among[at : at + len(wanted)]] == wanted]
    return [(among[at][1], among[at + len(wanted) - 1][2]) for at in matching]


class Notation:
    """Turns `predicate | subject | object | flags | types | detail`, whose names quote a text, into offsets."""

    def __init__(self, text: str) -> None:
        self.words = words(text)
        self.line_starts = [0, *(match.end() for match in re.finditer("\n", text))]

    def fact(self, lines: Span, notation: str) -> Fact | None:
        """None if the text does not hold its words."""
        predicate, subject, target, flags, types, detail, *_ = [each.strip() for each in notation.split("|")] + [""] * 5
        if predicate not in PREDICATES or not 0 < lines[0] <= lines[1] <= len(self.line_starts):
            return None
        if predicate in ("decision", "definition", "task"):
            # What follows a clause is key words.
            target = target.partition(" // ")[0]
        ends = [
            self._end(said, lines, _TYPES.get(letter, ""))
            for said, letter in zip((subject, target), types + "--", strict=False)
        ]
        needed = ends[1:] if predicate in ("decision", "task") else ends
        if not all(end.names or end.we for end in needed):
            return None
        marked = [_FLAGS[flag] for flag in re.findall(r"\w+", flags) if flag in _FLAGS]
        return Fact(predicate, lines, *ends, self._end(detail, lines, ""), marked)

    def _end(self, said: str, lines: Span, card_type: str) -> End:
        end, near = End(type=card_type), self.line_starts[lines[0] - 1]
        for place, name in enumerate(said.split("//")):
            if name.strip().lower() in ("we", "i"):
                end.we = end.we or place == 0
            elif found := find(name, self.words):
                end.names.append(min(found, key=lambda span: abs(span[0] - near)))
        return end
