"""Trains the span extractor, and calibrates it on organisations and series of meetings that it never saw."""

import random
from pathlib import Path

import numpy as np
import torch

from extraction.nlp.checkpoints import Checkpoint
from extraction.nlp.encoder import ROBERTA, Tokenizer
from training import calibration, fitting, labels
from training.examples import Example, examples_of
from training.labels import Labelled
from training.network import Network, span_heads
from training.texts import Text

LAYERS, FROZEN = 9, 5
# Real text has few plain one-line statements. Written ones come last, several times over, among a share of the rest.
PLAIN, PLAIN_REPEATS, REHEARSED = "plain-", 2, 0.6
WINDOWS_MEASURED = 60


def fit(texts: list[tuple[Labelled, Text]], target: Path) -> None:
    network, examples = _untrained(), _examples(texts)
    others = [example for example in examples if not example.labelled.group.startswith(PLAIN)]
    fitting.fit(network, others, epochs=2, rates=(1e-3, 5e-4))
    np.savez_compressed(target, **network.weights())


def finish(texts: list[tuple[Labelled, Text]], target: Path) -> None:
    network, examples = _untrained(), _examples(texts)
    network.restore(np.load(target))
    plain = [example for example in examples if example.labelled.group.startswith(PLAIN)]
    others = [example for example in examples if not example.labelled.group.startswith(PLAIN)]
    rehearsed = random.Random(0).sample(others, int(REHEARSED * len(others)))
    fitting.fit(network, rehearsed + plain * PLAIN_REPEATS, epochs=1, rates=(5e-4, 0))
    network.measure([example.window.ids for example in random.Random(0).sample(others, WINDOWS_MEASURED)])
    np.savez_compressed(target, **network.weights())


def calibrate(texts: list[tuple[Labelled, Text]], target: Path) -> None:
    weights = dict(np.load(target))
    held_out = [(labelled, text) for labelled, text in texts if labelled.group in labels.HELD_OUT]
    np.savez_compressed(target, **weights | calibration.calibrate(weights, held_out))


def _untrained() -> Network:
    torch.manual_seed(0)
    return Network(Checkpoint(ROBERTA.folder()), span_heads(), LAYERS, FROZEN)


def _examples(texts: list[tuple[Labelled, Text]]) -> list[Example]:
    tokenize, examples = Tokenizer(ROBERTA.folder()).pieces, list[Example]()
    for labelled, text in texts:
        if labelled.group not in labels.HELD_OUT:
            examples += examples_of(labelled, text, tokenize)
    print(f"{len(examples)} windows, of which {sum(not example.is_empty for example in examples)} state something")
    return examples
