"""Measures, on held-out text, the chance that a spotted pair is right, and prints the figures behind the thresholds."""

from collections import defaultdict

import numpy as np

from extraction.extractors.local.learned import model
from extraction.extractors.local.learned.heads import PREDICATES
from training import judging
from training.judging import Judged
from training.labels import Labelled
from training.texts import Text

THRESHOLDS = (0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.85)
# How firmly a predicate is held to the others' curve, since some have few labels.
SHRINKING = 8.0


def calibrate(weights: dict[str, np.ndarray], held_out: list[tuple[Labelled, Text]]) -> dict[str, np.ndarray]:
    """Through the 8-bit graph, as users run it."""
    spotter, groups = model.Model(weights), defaultdict[str, list[Judged]](list)
    for labelled, text in held_out:
        for each in judging.judge(labelled, text, spotter.spot(text.redacted.segments).pairs):
            groups[model.calibration_of(each.pair)].append(each)
    # Invented pages are easier than real ones, and would flatter the curve.
    curves = {
        name: _fitted([each for each in judged if each.pair.spoken or each.labelled.kind != "written"])
        for name, judged in groups.items()
    }
    spotter.weights |= curves
    for kind in ("page", "written", "meeting"):
        judged = [each for group in groups.values() for each in group if each.labelled.kind == kind]
        spotter.weigh(each.pair for each in judged)
        facts = [fact for labelled, _ in held_out if labelled.kind == kind for fact in labelled.facts]
        for least in THRESHOLDS:
            print(
                f"{kind}, from {least}:",
                judging.figures(judged, sum("minor" not in each.flags for each in facts), least),
            )
    return curves


def _fitted(judged: list[Judged]) -> np.ndarray:
    """A logistic regression, by Newton's method."""
    signs = np.array([model.signs(each.pair) for each in judged])
    right = np.array([each.is_right for each in judged])
    penalty = np.diag([1.0] * (signs.shape[1] - len(PREDICATES)) + [SHRINKING] * len(PREDICATES))
    weights = np.zeros(signs.shape[1])
    for _ in range(25):
        chances = 1 / (1 + np.exp(-signs @ weights))
        curvature = (signs.T * chances * (1 - chances)) @ signs + penalty
        weights -= np.linalg.solve(curvature, signs.T @ (chances - right) + penalty @ weights)
    return weights.astype(np.float32)
