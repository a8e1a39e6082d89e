"""Simple Good-Turing (Gale and Sampson, 1995)."""

from collections.abc import Mapping

import numpy as np

from foreword.arrays import Floats, Numbers
from foreword.model.records import FollowerCounts
from foreword.model.smoothing.interpolation import Interpolated
from foreword.model.store import Model

# Counts this large are hardly discounted, so all larger ones share one factor.
_LARGE_COUNT = 1 << 14
_CONFIDENCE = 1.96


class GoodTuring(Interpolated):
    """Interpolates Good-Turing's discounted counts. The discounts go to the lower orders."""

    def prepare(self, model: Model) -> None:
        self._kept = [kept_shares(order.counts) for order in model.statistics[: self.order]]

    def shares(self, order: int, followers: FollowerCounts) -> Floats:
        shares = super().shares(order, followers)
        shares *= self._kept[order - 1].take(followers.counts.astype(np.intp), mode="clip")
        return shares


def kept_shares(counts_of_counts: Mapping[int, int]) -> Floats:
    """r*/r for each count r, given the counts of counts. The last serves all larger counts.

    Nothing is discounted where the method does not apply, as in a very small text.
    """
    kept = np.ones(_LARGE_COUNT + 1, np.float32)
    if len(counts_of_counts) < 2:
        return kept
    counts, frequencies = np.array(sorted(counts_of_counts.items()), float).T
    slope = _slope(counts, frequencies)
    if slope >= -1:
        return kept
    turing = _turing_estimates(counts_of_counts, slope)

    def estimates(some: Numbers) -> Numbers:
        found = _smoothed(some, slope)
        found[: len(turing)] = turing
        return found

    # The estimates are scaled to leave exactly the singletons' share for what was never seen.
    scale = (counts @ frequencies - counts_of_counts.get(1, 0)) / (estimates(counts) @ frequencies)
    every_count = np.arange(1.0, _LARGE_COUNT + 1)
    kept[1:] = np.minimum(scale * estimates(every_count) / every_count, 1)
    return kept


def _slope(counts: Numbers, frequencies: Numbers) -> float:
    """The slope of log frequency on log count, with frequencies averaged over the gaps."""
    before = np.append(0, counts[:-1])
    after = np.append(counts[1:], 2 * counts[-1] - before[-1])
    x, y = np.log(counts), np.log(2 * frequencies / (after - before))
    x -= x.mean()
    return float(x @ y / (x @ x))


def _smoothed(counts: Numbers, slope: float) -> Numbers:
    return counts * (1 + 1 / counts) ** (slope + 1)


def _turing_estimates(counts_of_counts: Mapping[int, int], slope: float) -> list[float]:
    """Turing's own r* for r = 1, 2..., as long as it differs clearly from the smoothed one."""
    found: list[float] = []
    for count in range(1, _LARGE_COUNT):
        here, above = counts_of_counts.get(count, 0), counts_of_counts.get(count + 1, 0)
        if not here or not above:
            break
        estimate = (count + 1) * above / here
        deviation = (count + 1) / here * (above * (1 + above / here)) ** 0.5
        if abs(estimate - _smoothed(np.array(count), slope)) <= _CONFIDENCE * deviation:
            break
        found.append(estimate)
    return found
