"""The invented meetings, chats and notes in written/, whose labels stand under the lines that state them."""

from collections.abc import Iterator
from pathlib import Path

from extraction.extractors.local.learned.heads import OUTCOMES
from training.labels import Labelled, Notation
from training.texts import digest

FOLDER = Path(__file__).with_name("written")


def load() -> Iterator[tuple[Labelled, bytes]]:
    for path in sorted(FOLDER.glob("*.txt")):
        for block in f"\n{path.read_text('utf-8')}".split("\n=== ")[1:]:
            heading, *rest = block.rstrip().split("\n")
            lines, notes = list[str](), []
            for line in rest:
                if line.startswith("> "):
                    notes.append((len(lines), line[2:].strip()))
                else:
                    lines.append(line)
            text = "\n".join(lines) + "\n"
            labelled = Labelled(heading.partition(" |")[0], path.stem, "written", {}, digest(text.encode()))
            labelled.outcomes = {kind: [] for kind in OUTCOMES}
            notation = Notation(text)
            for number, note in notes:
                if fact := notation.fact((number, number), note):
                    labelled.facts.append(fact)
                if (kind := note.partition("|")[0].strip().removeprefix("vague-")) in OUTCOMES:
                    labelled.outcomes[kind].append([number])
            yield labelled, text.encode()
