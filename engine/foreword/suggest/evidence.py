"""What a source hands to the blend."""

from math import log1p
from typing import NamedTuple

import numpy as np

from foreword.arrays import Floats, Ids


class Opinion(NamedTuple):
    """Some words, and one or more rows of weights for them. Each row, scaled, is a distribution.

    An id may repeat; its weights then add up. A slice stands for a run of ids.
    """

    ids: Ids | slice
    rows: Floats


class Evidence(NamedTuple):
    """A source always gives the same number of features and rows, in the same order."""

    features: list[float]
    """What tells how far the source is to be trusted at this place."""
    opinions: list[Opinion]


class Baseline(NamedTuple):
    """The model's view of a place, by lexicon id, against which the other sources are read."""

    probabilities: Floats
    lift: Floats
    """How much likelier a word is here than anywhere: whether it fits the grammar of the place."""


NO_IDS = np.empty(0, np.intp)
NO_WEIGHTS = np.empty(0, np.float32)


def weigh_followers(ids: Ids, weights: Floats, baseline: Baseline) -> tuple[list[float], Opinion]:
    """Four features and three rows for the words that have followed a context.

    The rows are the counts, one vote each (together these make any discount), and the counts of
    the words that fit here.
    """
    if not len(ids):
        return [0.0] * 4, Opinion(NO_IDS, np.empty((3, 0), np.float32))
    rows = np.empty((3, len(ids)), np.float32)
    rows[0], rows[1], rows[2] = weights, 1, weights * baseline.lift[ids]
    total = float(weights.sum())
    agreement = float(weights @ baseline.probabilities[ids]) / total
    return [1.0, log1p(total), log1p(len(ids)), log1p(1e4 * agreement)], Opinion(ids, rows)
