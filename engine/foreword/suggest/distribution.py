"""What a source hands to the blend."""

from collections.abc import Sequence
from math import log1p
from typing import NamedTuple

import numpy as np

from foreword.arrays import Floats, Ids
from foreword.suggest.window import Window


class Opinion(NamedTuple):
    """Some words, and rows of weights for them. A row over its total is a distribution.

    An id may repeat; its weights then add up.
    """

    ids: Ids
    rows: Floats
    totals: Sequence[float]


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


class Survey(NamedTuple):
    """What the sources say of a place."""

    window: Window
    baseline: Baseline
    evidence: Evidence
    orders: Ids
    """By lexicon id, the longest of the model's n-grams that holds the word."""
    favoured: Ids
    """The words that the writer's profile gives priority."""
    foreign: bool
    """Whether the text is clearly not in the model's language."""


NO_IDS = np.empty(0, np.intp)
NO_WEIGHTS = np.empty(0, np.float32)
NO_FOLLOWERS = Opinion(NO_IDS, np.empty((2, 0), np.float32), (0, 0))


def weigh_followers(ids: Ids, weights: Floats, baseline: Baseline) -> tuple[list[float], Opinion]:
    """Four features and two rows for the words that have followed a context.

    The rows are the counts, and one vote for each word. Between them they make any discount.
    """
    if not len(ids):
        return [0.0] * 4, NO_FOLLOWERS
    rows = np.empty((2, len(ids)), np.float32)
    rows[0], rows[1] = weights, 1
    total = float(np.dot(rows[0], rows[1]))
    agreement = float(np.dot(rows[0], baseline.probabilities.take(ids))) / total
    features = [1.0, log1p(total), log1p(len(ids)), log1p(1e4 * agreement)]
    return features, Opinion(ids, rows, (total, len(ids)))


def opinion_of(ids: Ids, *rows: Floats) -> Opinion:
    stacked = np.array(rows)
    return Opinion(ids, stacked, stacked.sum(axis=1).tolist())
