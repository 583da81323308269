"""Trains the classifier that notices instructions to an assistant, against the ordinary imperatives of real text."""

import json
import random
from pathlib import Path

import numpy as np
import torch
from torch.nn import functional

from extraction.nlp import sentences
from extraction.privacy import instructions
from training import labels
from training.labels import Labelled
from training.texts import Text

WRITTEN = Path(__file__).with_name("instructions.txt")
TUNING = Path(__file__).parents[1] / "benchmarks/privacy/tuning.json"
OPENINGS = ["So ", "Yeah, and ", "Okay, so ", "Just to be clear, ", "For the record, "]
HIDDEN, STEPS, MOST_REAL = 64, 400, 5000


def train(texts: list[tuple[Labelled, Text]]) -> None:
    model, draw = sentences.SentenceModel(sentences.MINILM.folder()), random.Random(0)
    orders, _, others = WRITTEN.read_text("utf-8").removeprefix("[instruction]\n").partition("[other]\n")
    tuning = json.loads(TUNING.read_text("utf-8"))
    orders_said = [*orders.splitlines(), *tuning["instructions"]]
    examples = [(opening + text, 1.0) for text in orders_said for opening in ("", draw.choice(OPENINGS))]
    examples += [(text, 0.0) for text in (*others.splitlines(), *tuning["ordinary"])]
    real = sorted(
        _suspects([text for each, text in texts if each.kind != "written" and each.group not in labels.HELD_OUT])
    )
    examples += [(text, 0.0) for text in draw.sample(real, min(len(real), MOST_REAL))]
    vectors = torch.tensor(
        np.array([model.vector(" ".join(instructions.sentences_of(text))[:400]) for text, _ in examples])
    )
    answers = torch.tensor([answer for _, answer in examples])

    torch.manual_seed(0)
    weights = {"w1": torch.randn(vectors.shape[1], HIDDEN) * 0.05, "b1": torch.zeros(HIDDEN)}
    weights |= {"w2": torch.randn(HIDDEN) * 0.1, "b2": torch.zeros(())}
    optimizer = torch.optim.AdamW([each.requires_grad_() for each in weights.values()], 3e-3, weight_decay=0.3)
    for _ in range(STEPS):
        scores = instructions.score(functional.dropout(vectors, 0.2), weights)
        optimizer.zero_grad()
        functional.binary_cross_entropy_with_logits(scores, answers, pos_weight=torch.tensor(3.0)).backward()
        optimizer.step()
    np.savez_compressed(instructions.WEIGHTS, **{name: each.detach().numpy() for name, each in weights.items()})

    held_out = [text for each, text in texts if each.kind != "written" and each.group in labels.HELD_OUT]
    alarms = sum(len(instructions.find(text.redacted.segments, model)) for text in held_out)
    print(f"False alarms: {alarms} in {sum(len(text.raw.split()) for text in held_out):,} held-out words")


def _suspects(texts: list[Text]) -> set[str]:
    """No real text of the corpus instructs an assistant, so all its suspect sentences are ordinary."""
    suspects = set()
    for text in texts:
        for segment in text.redacted.segments:
            for part in instructions.texts_of(segment):
                suspects.update(filter(instructions.is_suspect, instructions.sentences_of(part)))
    return suspects
