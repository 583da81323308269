"""Rebuilds the trained weights from a folder that holds the labelled texts. docs/model.md says how."""

import argparse
import random
import sys
from pathlib import Path

from extraction.extractors.local.learned.model import WEIGHTS
from extraction.nlp.downloads import cache_folder
from training import instructions, labels, spans, talk, texts
from training.personal import fitting

# Each saves its result, so a rebuild that was interrupted can go on from the next one.
STEPS = ("names", "fit", "finish", "calibrate", "instructions")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training", description=__doc__)
    parser.add_argument("corpus", type=Path, help="a folder with the texts, under any names")
    parser.add_argument("--steps", nargs="+", choices=STEPS, default=STEPS)
    parser.add_argument("--share", type=float, default=1, help="of the texts to train on, for a learning curve")
    parser.add_argument("--out", type=Path, default=WEIGHTS, help="where the extractor's weights go")
    options = parser.parse_args()

    files, corpus = texts.files_by_digest(options.corpus), list(labels.load())
    if missing := [each for each in corpus if each.sha256 not in files]:
        sys.exit(f"{options.corpus} lacks {len(missing)} of the {len(corpus)} texts. The first is {missing[0].origin}.")
    if "names" in options.steps:
        # First, since the others learn from redacted text.
        fitting.fit(files)
    if set(options.steps) == {"names"}:
        return
    draw, chosen = random.Random(0), []
    for labelled, data in [*((each, files[each.sha256].read_bytes()) for each in corpus), *talk.load()]:
        if labelled.group in labels.HELD_OUT or draw.random() < options.share:
            chosen.append((labelled, texts.read(data, cache_folder() / "training")))
    if "fit" in options.steps:
        spans.fit(chosen, options.out)
    if "finish" in options.steps:
        spans.finish(chosen, options.out)
    if "calibrate" in options.steps:
        spans.calibrate(chosen, options.out)
    if "instructions" in options.steps:
        instructions.train(chosen)


main()
