"""Linear interpolation of the orders, with fixed weights."""

from foreword.model.smoothing.method import Method, ScoreVector, SmoothedContext


class Interpolated(Method):
    """The longest context found gets `topWeight`. Each order below gets twice the next one's."""

    def combine(self, scores: ScoreVector, levels: list[SmoothedContext], tried: int) -> None:
        for lower, level in enumerate(levels, 1):
            # The lower orders have 1, 2, 4... parts, which add up to `parts - 1`.
            parts = 2**lower
            weight = self.settings.top_weight if lower == len(levels) else parts / (2 * parts - 1)
            scores.scale(1 - weight + weight * level.left)
            scores.add(level, weight)
