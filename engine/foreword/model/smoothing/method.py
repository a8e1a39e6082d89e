"""The lookup and the recursion that every smoothing method shares.

A method says what share each follower of a context gets, and how that context is then put
together with the shorter ones. The recursion starts from unigrams and lengthens the context.
"""

from abc import ABC, abstractmethod
from typing import NamedTuple

import numpy as np
from cachetools import LRUCache

from foreword.arrays import Floats, Ids
from foreword.model.records import FollowerCounts, Summary
from foreword.model.store import Model
from foreword.settings import Settings
from foreword.text.tokens import START

# Only contexts with many followers are cached: they are the slowest, and the most frequent.
_MIN_CACHED_SIZE = 24
_CACHE_BYTES = 3 << 20
_BYTES_PER_LEVEL = 700


class Match(NamedTuple):
    """A context that the model knows."""

    order: int
    total: float
    distinct: int
    top_share: float
    ids: Ids


class SmoothedContext(NamedTuple):
    """One level of the recursion."""

    match: Match
    shares: Floats
    """Each follower's probability from this context alone."""
    left: float
    """The probability left for shorter contexts: the discounts, and the pruned followers."""


def _bytes_of(level: SmoothedContext) -> int:
    return level.match.ids.nbytes + level.shares.nbytes + _BYTES_PER_LEVEL


class ScoreVector:
    """A score for each word id. Scaling is deferred to the end, so that it takes constant time."""

    def __init__(self, start: Floats) -> None:
        self._values = start.copy()
        self._factor = 1.0

    def mass(self, ids: Ids) -> float:
        return float(self._values.take(ids).sum(dtype=np.float64)) * self._factor

    def scale(self, factor: float) -> None:
        self._factor *= factor

    def add(self, level: SmoothedContext, weight: float = 1.0) -> None:
        np.add.at(self._values, level.match.ids, level.shares * (weight / self._factor))

    def replace(self, level: SmoothedContext, weight: float = 1.0) -> None:
        self._values[level.match.ids] = level.shares * (weight / self._factor)

    def finished(self) -> Floats:
        self._values *= self._factor
        return self._values


class Method(ABC):
    """One method, set up for one model. It holds no reference that would keep the model open."""

    def __init__(self, model: Model, settings: Settings) -> None:
        self.settings = settings
        self.order = min(settings.order, model.order)
        self._start = model.id_of(START)
        self._cache = LRUCache[tuple[int, ...], SmoothedContext](_CACHE_BYTES, _bytes_of)
        self.prepare(model)
        self._unigrams = self._unigram_probabilities(model)

    def prepare(self, model: Model) -> None:  # noqa: B027
        """Reads what the method needs of the model's statistics."""

    def shares(self, order: int, followers: FollowerCounts) -> Floats:
        """Each follower's own share, in a new array. This default is the relative frequency."""
        shares = followers.counts.astype(np.float32)
        shares /= max(followers.summary.total, 1)
        return shares

    @abstractmethod
    def combine(self, scores: ScoreVector, levels: list[SmoothedContext], tried: int) -> None:
        """Updates the unigram scores with each known context. `tried` were looked up."""

    def predict(self, model: Model, history: tuple[int, ...]) -> tuple[Floats, list[Match]]:
        context = history[max(0, len(history) - self.order + 1) :]
        while self._start in context[1:]:
            context = context[1:]
        scores, levels = ScoreVector(self._unigrams), self.find(model, context)
        self.combine(scores, levels, len(context))
        return scores.finished(), [level.match for level in levels]

    def find(self, model: Model, context: tuple[int, ...]) -> list[SmoothedContext]:
        """Each suffix of the context that the model knows, shortest first."""
        levels = []
        for length in range(1, len(context) + 1):
            suffix = context[-length:]
            level = self._cache.get(suffix)
            if level is None and (followers := model.followers(suffix)):
                level = self.level(length + 1, followers)
                if len(followers.ids) >= _MIN_CACHED_SIZE and _bytes_of(level) <= _CACHE_BYTES:
                    self._cache[suffix] = level
            if level:
                levels.append(level)
        return levels

    def level(self, order: int, followers: FollowerCounts) -> SmoothedContext:
        total, ids = max(followers.summary.total, 1), followers.ids
        top = int(followers.counts[followers.counts.argmax()])
        shares = self.shares(order, followers)
        left = max(1 - float(np.add.reduce(shares, dtype=np.float64)), 1e-7)
        return SmoothedContext(
            Match(order, total, len(ids), top / total, ids.astype(np.intp)), shares, left
        )

    def _unigram_probabilities(self, model: Model) -> Floats:
        """Smooths unigrams as followers of the empty context, and spreads the rest evenly."""
        counts, continuations = (c.astype(np.int64) for c in (model.counts, model.continuations))
        everything = FollowerCounts(
            np.arange(len(counts)),
            counts,
            Summary(int(counts.sum()), 0, 0, 0),
            continuations,
            Summary(int(continuations.sum()), 0, 0, 0),
        )
        _, shares, left = self.level(1, everything)
        shares += left / (len(shares) - 1)
        shares[self._start] = 0
        return shares
