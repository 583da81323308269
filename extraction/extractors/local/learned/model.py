"""The encoder with its trained heads, and the measured chance that a pair which they spot is right."""

import math
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

import numpy as np

from extraction.extractors.local.learned.heads import OUTCOMES, PREDICATES, Heads
from extraction.extractors.local.learned.spans import FAINT, Pair, Spotted
from extraction.extractors.local.learned.windows import windows_of
from extraction.nlp.checkpoints import Checkpoint
from extraction.nlp.downloads import Waiting
from extraction.nlp.encoder import ROBERTA, Encoder, Floats
from extraction.segments import Segment
from ontology.storage.chunks import Progress, unreported

WEIGHTS = Path(__file__).with_name("weights.npz")
_loaded: list["Model"] = []


class Model:
    def __init__(self, weights: Mapping[str, Floats], waiting: Waiting = lambda what: None) -> None:
        self.encoder = Encoder(ROBERTA, Checkpoint, weights, waiting)
        self.weights = self.encoder.heads

    def spot(self, segments: Sequence[Segment], progress: Progress = unreported) -> Spotted:
        spotted = Spotted()
        for window in windows_of(segments, self.encoder.pieces):
            spotted.add(Heads(self.weights, window, self.encoder.encode(window.ids)), window, segments)
            progress(window.words[-1].segment, len(segments))
        self.weigh(spotted.pairs)
        return spotted

    def weigh(self, pairs: Iterable[Pair]) -> None:
        for pair in pairs:
            # There is none yet while the calibration itself is being made.
            if (curve := self.weights.get(calibration_of(pair))) is not None:
                pair.chance = 1 / (1 + math.exp(-float(np.dot(curve, signs(pair)))))


def load(waiting: Waiting = lambda what: None) -> Model:
    if not _loaded:
        with np.load(WEIGHTS) as weights:
            _loaded.append(Model(weights, waiting))
    return _loaded[0]


def calibration_of(pair: Pair) -> str:
    """Pages, talk and a meeting's outcomes mislead the heads in different ways, so each was measured by itself."""
    return f"calibration.{('outcome' if pair.predicate in OUTCOMES else 'talk') if pair.spoken else 'page'}"


def signs(pair: Pair) -> list[float]:
    """What a calibration weighs."""
    weaker, stronger = sorted(pair.support)
    ends = [each.whole for each in (pair.subject, pair.object) if each]
    numbers = [
        1.0,
        _odds(stronger),
        _odds(weaker) - _odds(0),
        math.log(min(ends)),
        pair.flags["minor"],
        _odds(pair.outcome),
    ]
    return [*numbers, *(float(pair.predicate == each) for each in PREDICATES)]


def _odds(chance: float) -> float:
    bounded = min(max(chance, FAINT / 2), 1 - FAINT / 2)
    return math.log(bounded / (1 - bounded))
