"""Back-off methods: a word's score comes from the longest context that it was seen after."""

import numpy as np

from foreword.arrays import Floats
from foreword.model.records import FollowerCounts
from foreword.model.smoothing.method import Method, ScoreVector, SmoothedContext
from foreword.model.store import Model
from foreword.text.tokens import START, UNKNOWN

# Less probability than this is rounding error.
_EPSILON = 1e-5


class Katz(Method):
    """Takes a fixed discount from each count, and gives all of it to the words not seen there."""

    def shares(self, order: int, followers: FollowerCounts) -> Floats:
        shares = super().shares(order, followers)
        if order > 1:
            shares -= self.settings.discount / max(followers.summary.total, 1)
            np.maximum(shares, 0, out=shares)
        return shares

    def combine(self, scores: ScoreVector, levels: list[SmoothedContext], tried: int) -> None:
        for level in levels:
            unseen = 1 - scores.mass(level.match.ids)
            if unseen > _EPSILON:
                scores.scale(level.left / unseen)
                scores.replace(level)
            else:
                # Every word was seen here, so the discounts have nowhere else to go.
                scores.scale(level.left)
                scores.add(level)


class StupidBackoff(Method):
    """Relative frequency, times a fixed factor for each word of context given up (Brants, 2007)."""

    def combine(self, scores: ScoreVector, levels: list[SmoothedContext], tried: int) -> None:
        factor = max(self.settings.backoff_factor, _EPSILON)
        scores.scale(factor**tried)
        for level in levels:
            scores.replace(level, factor ** (tried + 1 - level.match.order))


class SimpleBackoff(Method):
    """The longest context's followers come first. Shorter contexts only fill up the list."""

    def find(self, model: Model, context: tuple[int, ...]) -> list[SmoothedContext]:
        levels = super().find(model, context)
        if len(context) < 2 or model.words[context[-2]] in (START, UNKNOWN):
            return levels
        # The bigrams of UNKNOWN say nothing about this particular word, so they are not a match.
        unknown = model.words[context[-1]] == UNKNOWN
        matched = any(level.match.order > 2 or not unknown for level in levels)
        if not matched and (followers := model.skip_followers(context[-2])):
            levels.append(self.level(3, followers))
        return levels

    def combine(self, scores: ScoreVector, levels: list[SmoothedContext], tried: int) -> None:
        for level in levels:
            scores.scale(max(float(level.shares.min()) / 2, 1e-8))
            scores.replace(level)
