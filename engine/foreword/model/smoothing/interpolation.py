"""Methods that mix the orders with fixed weights."""

import numpy as np

from foreword.arrays import Floats
from foreword.model.smoothing.good_turing import kept_shares
from foreword.model.smoothing.method import Method, Scores, SmoothedContext
from foreword.model.store import FollowerCounts, Model


class Interpolated(Method):
    """The longest context found gets `topWeight`. Each order below gets twice the next one's."""

    def combine(self, scores: Scores, levels: list[SmoothedContext], tried: int) -> None:
        for lower, level in enumerate(levels, 1):
            # Against the orders below it, whose parts 1, 2, 4... add up to one less than its own.
            parts = 2**lower
            weight = self.settings.top_weight if lower == len(levels) else parts / (2 * parts - 1)
            scores.scale(1 - weight + weight * level.left)
            scores.add(level, weight)


class GoodTuring(Interpolated):
    """The same mix of Simple Good-Turing's counts. What they hold back goes to the lower orders."""

    def prepare(self, model: Model) -> None:
        self._kept = [kept_shares(order.counts) for order in model.statistics[: self.order]]

    def shares(self, order: int, followers: FollowerCounts) -> Floats:
        shares = super().shares(order, followers)
        shares *= self._kept[order - 1].take(followers.counts.astype(np.intp), mode="clip")
        return shares
