"""Scores redaction and the noticing of instructions on a labelled file: python benchmarks/privacy.py FILE [-v]"""

import json
import re
import sys
from pathlib import Path

from extraction.nlp import sentences
from extraction.privacy import instructions
from extraction.privacy.redaction import redact
from extraction.segments import Document, Segment


def main(path: Path, *, verbose: bool) -> None:
    labelled = json.loads(path.read_text("utf-8"))
    results: dict[str, list[tuple[bool, str]]] = {"hidden": [], "kept": []}
    for each in labelled["texts"]:
        # Each on its own, so that no roster of speakers helps.
        after = redact(Document("text", "document", (Segment(each["text"], ""),))).document.segments[0].text
        rest = each["text"]
        for secret in each["hide"]:
            rest = rest.replace(secret, " ")
        results["hidden"] += [
            (not (_words(one) - _words(rest)) & _words(after), f"{one} | {after}") for one in each["hide"]
        ]
        results["kept"] += [(one in after, f"{one} | {after}") for one in each["keep"]]
    model = sentences.load()
    results["instructions noticed"] = [(instructions.instructs(text, model), text) for text in labelled["instructions"]]
    results["look-alikes passed"] = [(not instructions.instructs(text, model), text) for text in labelled["ordinary"]]
    for name, outcomes in results.items():
        print(f"{name}: {sum(right for right, _ in outcomes)}/{len(outcomes)}")
        if verbose:
            print("".join(f"  {what}\n" for right, what in outcomes if not right), end="")


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w{2,}", text))


if __name__ == "__main__":
    main(Path(sys.argv[1]), verbose="-v" in sys.argv)
