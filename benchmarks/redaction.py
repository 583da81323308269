"""Scores redaction on text that the name model was not trained on.

python -m benchmarks.redaction            on templates that are filled at random
python -m benchmarks.redaction CORPUS     on the held-out real texts, which the folder holds under any names
"""

import json
import random
import re
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from extraction import readers
from extraction.privacy.redaction import redact
from training import labels, texts
from training.personal import passages

FILLINGS = 4
GROUPS = dict.fromkeys(("name", "first", "last"), "names hidden") | {"company": "companies kept", "city": "cities kept"}
GROUPS |= dict.fromkeys(("address", "street"), "addresses hidden")
GROUPS |= dict.fromkeys(("email", "phone", "card", "iban", "ssn", "ip"), "identifiers hidden")
# What is counted, whether it came out right, and the words.
Outcome = tuple[str, bool, str]


def on_templates() -> Iterator[Outcome]:
    """A value is hidden when none of its words of three letters or more is left, and kept when all are."""
    given, draw = (
        json.loads(Path(__file__).with_name("privacy").joinpath("templates.json").read_text()),
        random.Random(0),
    )
    for template in given["templates"] * FILLINGS:
        parts = re.split(r"\{(\w+)\}", template)
        slots = parts[1::2]
        values = [draw.choice(given["values"][slot]) for slot in slots]
        is_lower = "".join(parts[::2]).islower() and not template.startswith("{")
        parts[1::2] = values = [value.lower() if is_lower else value for value in values]
        document = readers.read("".join(parts).encode(), readers.Options(format="text"))
        after = " ".join(segment.text for segment in redact(document).document.segments)
        plain, left = _words(" ".join(parts[::2])), _words(after)
        for slot, value in zip(slots, values, strict=True):
            if own := _words(value) - plain:
                yield GROUPS[slot], own <= left if "kept" in GROUPS[slot] else not own & left, f"{value} | {after}"
        yield from (("other words kept", word in left, f"{word} | {after}") for word in plain)


def on_real_texts(corpus: Path) -> Iterator[Outcome]:
    """A hidden name or address that no label covers counts as wrong."""
    files = texts.files_by_digest(corpus)
    for text in (text for text in passages.labelled() if text.is_held_out):
        data = files[text.sha256].read_bytes()
        document = redact(readers.read(data)).document
        kind = "meetings" if document.kind == "transcript" else "pages"
        where = f"{kind} of {'other' if text.group in labels.HELD_OUT else 'the same'} organisations"
        for passage, segment in zip(text.passages(data), document.segments, strict=True):
            for mask in (mask for mask in segment.masks if mask.token.startswith(("[PERSON", "[ADDRESS"))):
                is_right = any(start < mask.end and mask.start < end for start, end, _ in passage.spans)
                yield f"{where}: hidden rightly", is_right, passage.text[mask.start : mask.end]
            for start, end, _ in (span for span in passage.spans if span[2] == passages.PERSON):
                hidden = "".join(
                    passage.text[max(start, mask.start) : min(end, mask.end)] + " " for mask in segment.masks
                )
                yield (
                    f"{where}: names hidden",
                    _words(passage.text[start:end]) <= _words(hidden),
                    passage.text[start:end],
                )


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w{3,}", text))


def main() -> None:
    folders = [Path(argument) for argument in sys.argv[1:] if argument != "-v"]
    outcomes = list(on_real_texts(folders[0]) if folders else on_templates())
    for group, count in sorted(Counter(group for group, _, _ in outcomes).items()):
        wrong = Counter(words for own, is_right, words in outcomes if own == group and not is_right)
        print(f"{group}: {count - wrong.total():,} of {count:,}, {1 - wrong.total() / count:.3f}")
        if "-v" in sys.argv:
            print("".join(f"  {times} × {words}\n" for words, times in wrong.most_common()), end="")


if __name__ == "__main__":
    main()
