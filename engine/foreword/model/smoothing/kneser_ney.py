"""Interpolated modified Kneser-Ney (Chen and Goodman, 1998), as KenLM's lmplz estimates it."""

from collections.abc import Mapping

import numpy as np

from foreword.arrays import Floats
from foreword.model.records import FollowerCounts
from foreword.model.smoothing.method import Match, Method, ScoreVector, SmoothedContext
from foreword.model.store import Model
from foreword.settings import MAX_ORDER

# Used, as in lmplz, when a text is too small to estimate discounts from.
FALLBACK_DISCOUNTS = (0.5, 1.0, 1.5)


def discounts(counts_of_counts: Mapping[int, int]) -> Floats:
    """What is taken from a count of 0, 1, 2, and 3 or more, given the counts of counts."""
    n = [counts_of_counts.get(count, 0) for count in range(5)]
    if all(n[1:]):
        y = n[1] / (n[1] + 2 * n[2])
        found = [count - (count + 1) * y * n[count + 1] / n[count] for count in (1, 2, 3)]
        if min(found) > 0:
            return np.array([0, *found], np.float32)
    return np.array([0, *FALLBACK_DISCOUNTS], np.float32)


class KneserNey(Method):
    """Below the highest order in use, it counts the distinct words before an n-gram."""

    def prepare(self, model: Model) -> None:
        *lower, highest = model.statistics[: self.order]
        by_order = [*(statistics.continuations for statistics in lower), highest.counts]
        self._discounts = dict(enumerate(map(discounts, by_order), 1))

    def predict(self, model: Model, history: tuple[int, ...]) -> tuple[Floats, list[Match]]:
        probabilities, matches = super().predict(model, history)
        if model.network and self.order == MAX_ORDER:
            model.network.correct(probabilities, history)
        return probabilities, matches

    def shares(self, order: int, followers: FollowerCounts) -> Floats:
        if order == self.order:
            counts, total = followers.counts, followers.summary.total
        else:
            counts, total = followers.continuations, followers.continuation_summary.total
        shares = counts.astype(np.float32)
        shares -= self._discounts[order].take(counts.astype(np.intp), mode="clip")
        shares /= max(total, 1)
        return shares

    def combine(self, scores: ScoreVector, levels: list[SmoothedContext], tried: int) -> None:
        for level in levels:
            scores.scale(level.left)
            scores.add(level)
