"""The labels and how they reach the heads. Fitting needs PyTorch, which the tests do without."""

import json

import numpy as np

from extraction.extractors.local.learned.heads import Ask, Part, role
from extraction.extractors.local.learned.windows import WE
from training import labels, talk, texts
from training.examples import examples_of

PAGE = b"""# Payroll

Ring +1 202 555 0147 first. The [**pay run**](https://example.com/run) is owned by Treasury.

Tools:

- Xero
"""


def test_the_kept_labels_hold_offsets_and_no_words_of_their_texts():
    def strings(value):
        if isinstance(value, dict | list):
            return {text for each in (value.values() if isinstance(value, dict) else value) for text in strings(each)}
        return {value} if isinstance(value, str) else set()

    rows = [json.loads(line) for path in labels.FOLDER.glob("*.jsonl") for line in path.read_text().splitlines()]
    assert len(rows) > 800
    assert all(len(row["sha256"]) == 64 and row["origin"] for row in rows)
    assert len(strings([row["facts"] for row in rows])) < 40


def test_every_held_out_group_exists():
    groups = {each.group for each in labels.load()} | {each.group for each, _ in talk.load()}
    assert groups > labels.HELD_OUT


def test_a_label_is_found_through_markup_and_redaction(tmp_path):
    notation = labels.Notation(PAGE.decode())
    facts = [
        notation.fact((3, 3), "owner | pay run | Treasury"),
        notation.fact((7, 7), "consumes | we // Payroll | Xero"),
    ]
    labelled, text = labels.Labelled("page", "test", "page", {}, "", facts), texts.read(PAGE, tmp_path)
    (example,) = examples_of(labelled, text, lambda word: [0])

    def spelled(at):
        word = example.window.words[at]
        return text.redacted.segments[word.segment].text[word.start : word.end]

    starts = {spelled(at): (at, own_role) for at, own_role in np.argwhere(example.starts == 1).tolist()}
    assert {word: own_role for word, (_, own_role) in starts.items()} == {
        "pay": role("owner", Part.SUBJECT),
        "Treasury": role("owner", Part.OBJECT),
        "Xero": role("consumes", Part.OBJECT),
    }
    assert list(map(spelled, example.pointers[Ask.END][starts["pay"]])) == ["run"]
    assert example.pointers[Ask.PARTNER][starts["Xero"]] == {WE}
    assert list(map(spelled, example.pointers[Ask.TEAM][starts["Xero"]])) == ["Payroll"]
    assert notation.fact((3, 3), "owner | pay run | Legal") is None
