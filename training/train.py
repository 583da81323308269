"""Trains the classifiers on the model-written files beside it: python training/train.py [name] [sentence] [relation]

It needs `pip install ".[train]"`, and takes about five minutes.
"""

import itertools
import json
import random
import re
import sys
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from sklearn.neural_network import MLPClassifier

from extraction import classifiers
from extraction.classifiers.embeddings import Vectors, encoder
from extraction.extractors.local import pairs
from extraction.extractors.local.gazetteer import Gazetteer
from extraction.extractors.local.phrases import Phrases
from extraction.extractors.local.sentences import Sentence
from extraction.segments import Segment

FOLDER = Path(__file__).parent
FILLS = 10
THINGS = "process metric tool artifact"
ENDS = {
    "owner": (THINGS, "role"),
    "source-of-truth": ("metric artifact metric state", "tool"),
    "measured-by": ("role role process", "metric"),
    "supplies-to": ("role", "role"),
    "produces": ("role", "artifact"),
    "consumes": ("role", "tool artifact"),
    "part-of": ("role", "role"),
    "governed-by": ("role process process", "decision"),
    **dict.fromkeys(["raises", "lowers", "influences"], ("metric metric process artifact", "metric")),
    "target": ("metric", "amount"),
    "cadence": ("process artifact", "every"),
}
VALUES = {
    "amount": [
        "95%",
        "four hours",
        "two days",
        "3x",
        "$500",
        "eighty percent",
        "30 minutes",
        "4.5",
        "ten working days",
    ],
    "every": ["every Tuesday", "monthly", "weekly", "twice a year", "every other week", "daily", "once a quarter"],
}
OPENINGS = ["", "", "", "So ", "Yeah, and ", "Okay, so ", "Just to be clear, ", "No, ", "I think ", "For the record, "]
Example = tuple[Vectors, str]
chance = random.Random(1)


def sections(name: str) -> dict[str, list[str]]:
    parts = re.split(r"(?m)^\[([\w-]+)\]\n", (FOLDER / name).read_text("utf-8"))
    return {label: text.strip().splitlines() for label, text in zip(parts[1::2], parts[2::2], strict=True)}


NAMES, RELATIONS, SENTENCES = map(sections, ["names.txt", "relations.txt", "sentences.txt"])


def names() -> Iterator[Example]:
    return ((classifiers.text_features(each), label) for label, some in NAMES.items() for each in some)


def sentences() -> Iterator[Example]:
    labelled = [
        (re.sub(r"[\[\]{}]", "", each) if label != "instruction" else each, label)
        for label, some in SENTENCES.items()
        for each in some
    ]
    tuning = json.loads((FOLDER.parent / "benchmarks/privacy/tuning.json").read_text("utf-8"))
    labelled += [(each, "instruction") for each in tuning["instructions"]] + [
        (each, "other") for each in tuning["ordinary"]
    ]
    for text, label in labelled:
        yield from ((classifiers.text_features(opening + text), label) for opening in {"", *chance.sample(OPENINGS, 2)})
    for label, templates in RELATIONS.items():
        yield from ((classifiers.text_features(filled(each, label)[0]), "other") for each in templates)


def relations() -> Iterator[Example]:
    for label, templates in RELATIONS.items():
        for template, round_ in itertools.product(templates, range(FILLS // (2 if label == "none" else 1))):
            # Now and then the wording is right but the things are not business things.
            everyday = label != "none" and round_ == 0
            text, spans = filled(template, label, everyday=everyday)
            yield from examples(text, spans, "none" if everyday else label)
    for text in SENTENCES["other"] + SENTENCES["decision"] + SENTENCES["definition"]:
        yield from examples(re.sub(r"[\[\]{}]", "", text), {}, "none")


def filled(template: str, label: str, *, everyday: bool = False) -> tuple[str, dict[str, tuple[int, int]]]:
    kinds = dict(zip("sox", (*ENDS.get(label, ("", "")), "artifact"), strict=True))
    text, spans, odd = chance.choice(OPENINGS), {}, chance.choice("so") if everyday else ""
    for at, part in enumerate(re.split(r"\{(\w+)\}", template)):
        if at % 2 == 0:
            text += part[:1].lower() + part[1:] if text and not at else part
            continue
        kind = chance.choice(kinds.get(part, part).split())
        word = chance.choice(VALUES.get(kind) or NAMES["other" if part == odd else kind])
        if (
            kind not in VALUES
            and word.islower()
            and chance.random() < 0.4
            and not re.search(r"(?i)\b(?:the|an?|our|'s) $", text)
        ):
            text += "the "
        spans[part] = len(text), len(text) + len(word)
        text += word
    if chance.random() < 0.3:
        more = chance.choice(SENTENCES["other"])
        text = f"{text.rstrip('.')}, {chance.choice(['so', 'and', 'but'])} {more[0].lower()}{more[1:]}"
    return text[0].upper() + text[1:], spans


def examples(text: str, spans: dict[str, tuple[int, int]], label: str) -> Iterator[Example]:
    """The pairs are those that the extractor itself would find in the sentence."""
    sentence = Sentence(0, 0, Segment(text, ""), 0, len(text))
    sentence.text = text
    phrases, model = Phrases(sentence, Gazetteer([])), encoder()
    assert model is not None
    vectors = model.encode([token.text for token in sentence.doc])

    def slot(span: tuple[int, int]) -> str:
        tokens = sentence.doc[slice(*span)]
        return next(
            (name for name, (start, end) in spans.items() if start < tokens.end_char and tokens.start_char < end), ""
        )

    for first, second in pairs.candidates(phrases):
        direction = {"so": ">", "os": "<"}.get(slot(first) + slot(second))
        if direction and label != "none":
            yield classifiers.pair_features(vectors, first, second), label + direction
        elif label == "none" or chance.random() < 0.5:
            yield classifiers.pair_features(vectors, first, second), "none"


def trained(head: str, examples: Iterator[Example], hidden: int) -> dict[str, np.ndarray]:
    features, labels = zip(*examples, strict=True)
    print(f"{head}: {len(labels):,} examples")
    model = MLPClassifier([hidden], alpha=0.05, max_iter=14 if head == "relation" else 60, random_state=1)
    model.fit(np.array(features), labels)
    numbers = dict(zip(["w1", "w2", "b1", "b2"], [*model.coefs_, *model.intercepts_], strict=True))
    return {f"{head}.classes": model.classes_} | {
        f"{head}.{key}": each.astype(np.float16) for key, each in numbers.items()
    }


if __name__ == "__main__":
    heads = {"name": (names, 64), "sentence": (sentences, 64), "relation": (relations, 192)}
    weights = dict(np.load(classifiers.WEIGHTS)) if classifiers.WEIGHTS.exists() else {}
    for head in sys.argv[1:] or heads:
        weights |= trained(head, heads[head][0](), heads[head][1])
    np.savez_compressed(classifiers.WEIGHTS, **weights)
