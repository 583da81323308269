"""Trains the span extractor, and calibrates it on organisations and series of meetings that it never saw."""

import random
from pathlib import Path

import numpy as np
import torch

from extraction.nlp.encoder import ROBERTA, Tokenizer
from training import calibration, fitting, labels
from training.examples import examples_of
from training.labels import Labelled
from training.network import Network
from training.texts import Text

LAYERS, FROZEN, EPOCHS, RATE = 9, 5, 4, 1e-3
# Plain one-line statements come last and more gently, among a share of all the rest. Real text has few of them.
PLAIN, PLAIN_EPOCHS, PLAIN_RATE, REHEARSED = "plain-", 2, 4e-4, 0.16
WINDOWS_MEASURED = 60


def train(texts: list[tuple[Labelled, Text]], target: Path) -> None:
    torch.manual_seed(0)
    folder = ROBERTA.folder()
    tokenize, examples = Tokenizer(folder).pieces, []
    for labelled, text in texts:
        if labelled.group not in labels.HELD_OUT:
            examples += examples_of(labelled, text, tokenize)
    print(f"{len(examples)} windows, of which {sum(not each.is_empty for each in examples)} state something")
    network = Network(folder / "model.safetensors", LAYERS, FROZEN)
    plain = [each for each in examples if each.labelled.group.startswith(PLAIN)]
    others = [each for each in examples if not each.labelled.group.startswith(PLAIN)]
    fitting.fit(network, others, EPOCHS, RATE)
    rehearsed = random.Random(0).sample(others, int(REHEARSED * len(others)))
    fitting.fit(network, plain + rehearsed, PLAIN_EPOCHS, PLAIN_RATE)
    network.measure([each.window.ids for each in random.Random(0).sample(others, WINDOWS_MEASURED)])
    np.savez_compressed(target, **network.weights())


def calibrate(texts: list[tuple[Labelled, Text]], target: Path) -> None:
    weights = dict(np.load(target))
    held_out = [(labelled, text) for labelled, text in texts if labelled.group in labels.HELD_OUT]
    np.savez_compressed(target, **weights | calibration.calibrate(weights, held_out))
