"""The passages to learn from: written ones with their slots filled, and real ones with their people labelled."""

import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from extraction import readers
from extraction.privacy.detectors import contacts
from training.labels import HELD_OUT
from training.personal.fillers import Fillers

FOLDER = Path(__file__).parent
PERSON, ADDRESS, FIRM, PHONE, UNSURE = "person", "address", "firm", "phone", "unsure"
# How often each file's lines are filled for one epoch.
FILLINGS = {"work.txt": 3, "everyday.txt": 3, "lookalikes.txt": 2, "languages.txt": 2, "alone.txt": 60}
FILLINGS |= {"people.txt": 4, "numbers.txt": 2}
# Of the real passages that hold nothing which was ever taken for a name.
PLAIN_SHARE = 0.2
_SLOT = re.compile(r"\{([a-z]+)(\d?)\}|\[\[(.+?)\]\]")
_OF_A_PERSON = ("name", "first", "last", "handle")
_KINDS = dict.fromkeys(("address", "street", "road", "postcode"), ADDRESS) | {"company": FIRM, "phone": PHONE}
# The organisations that wrote the pages. On another's pages, its own name is one that the model has never seen.
_AUTHORS = re.compile(r"GitLab|Sourcegraph|Kubernetes|18F|TTS")


@dataclass
class Passage:
    text: str = ""
    # Each with its kind. The other words are not personal.
    spans: list[tuple[int, int, str]] = field(default_factory=list)
    # It holds something that looks like a name, and is none.
    is_tricky: bool = False

    def add(self, text: str, kind: str = "") -> None:
        self.spans += [(len(self.text), len(self.text) + len(text), kind)] if kind else []
        self.text += text


@dataclass(frozen=True)
class Labelled:
    """A real text. Each label is the offsets of one place where the words stand, and holds wherever they do."""

    name: str
    group: str
    sha256: str
    # By kind. `other` is for what a recogniser took for personal, and is not.
    labels: dict[str, list[list[int]]]

    @property
    def is_held_out(self) -> bool:
        """Whole organisations, and a quarter of the others' texts."""
        return self.group in HELD_OUT or self.sha256[0] in "0123"

    def passages(self, data: bytes) -> Iterator[Passage]:
        raw = data.decode()
        kinds = {" ".join(raw[a:b].split()): kind for kind, spans in self.labels.items() for a, b in spans}
        words = "|".join(map(re.escape, sorted(kinds, key=len, reverse=True))) or "(?!)"
        for segment in readers.read(data).segments:
            found = [
                (*match.span(), kinds[match[0]]) for match in re.finditer(rf"(?<!\w)(?:{words})(?!\w)", segment.text)
            ]
            spans = [span for span in found if span[2] != "other"]
            yield Passage(segment.text, spans, is_tricky=len(spans) < len(found))


def labelled() -> list[Labelled]:
    return [Labelled(**json.loads(line)) for line in (FOLDER / "people.jsonl").read_text().splitlines()]


def real(files: Mapping[str, Path]) -> list[Passage]:
    texts = (text for text in labelled() if not text.is_held_out)
    found = (passage for text in texts for passage in text.passages(files[text.sha256].read_bytes()))
    # Phone numbers are not labelled there.
    return [passage for passage in found if not any(contacts.phones(passage.text))]


def epoch(real_ones: list[Passage], fillers: Fillers) -> list[Passage]:
    drawn = []
    for name, times in FILLINGS.items():
        drawn += [_filled(line, fillers) for line in (FOLDER / name).read_text().splitlines() * times]
    for passage in real_ones:
        is_tricky = passage.is_tricky or (len(passage.text) < 60 and _AUTHORS.search(passage.text))
        if passage.spans or fillers.draw.random() < (0.5 if is_tricky else PLAIN_SHARE):
            drawn.append(_with_other_people(passage, fillers))
    return [_as_typed(passage, fillers.draw.random()) for passage in drawn]


def _filled(line: str, fillers: Fillers) -> Passage:
    people, passage, at = {number: fillers.person() for number in ("", "2", "3")}, Passage(), 0
    # Whoever writes all in lower case does so with names too, though a phone may mend them.
    is_lower = line.islower() and bool(_SLOT.sub("", line).strip(" ()-|;,")) and fillers.draw.random() < 0.5
    for match in _SLOT.finditer(line):
        passage.add(line[at : match.start()])
        slot, at = match[1], match.end()
        if not slot or slot in _OF_A_PERSON:
            value, kind = match[3] or people.get(match[2], people[""])[slot], PERSON
        else:
            value, kind = fillers.value(slot), _KINDS.get(slot, "")
        passage.add(value.lower() if is_lower else value, kind)
    passage.add(line[at:])
    return passage


def _with_other_people(passage: Passage, fillers: Fillers) -> Passage:
    """So that it learns where a name stands, and not the few who work there."""
    changed, at, firm = Passage(), 0, fillers.coined()

    def add_plain(text: str) -> None:
        changed.add(_AUTHORS.sub(lambda _: firm, text) if fillers.draw.random() < 0.7 else text)

    for start, end, kind in passage.spans:
        add_plain(passage.text[at:start])
        said, at = passage.text[start:end], end
        if kind == PERSON and said.istitle() and fillers.draw.random() < 0.5:
            said = fillers.person()["name" if " " in said else "first"]
        changed.add(said, kind)
    add_plain(passage.text[at:])
    return changed


def _as_typed(passage: Passage, share: float) -> Passage:
    text = passage.text.lower() if share < 0.08 else passage.text.upper() if share < 0.095 else passage.text
    return Passage(text, passage.spans) if len(text) == len(passage.text) else passage
