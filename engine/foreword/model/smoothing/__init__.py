"""Turns a model's counts into the next word's probabilities, by the method that settings name."""

from collections.abc import Sequence
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from foreword.arrays import Floats
from foreword.model.smoothing.backoff import Katz, SimpleBackoff, StupidBackoff
from foreword.model.smoothing.good_turing import GoodTuring
from foreword.model.smoothing.interpolation import Interpolated
from foreword.model.smoothing.kneser_ney import KneserNey
from foreword.model.smoothing.method import Match, Method
from foreword.model.store import Model
from foreword.settings import Settings, Smoothing

__all__ = ["Estimate", "Match", "estimate"]

METHODS: dict[Smoothing, type[Method]] = {
    "kneser-ney": KneserNey,
    "katz": Katz,
    "stupid-backoff": StupidBackoff,
    "simple-backoff": SimpleBackoff,
    "good-turing": GoodTuring,
    "interpolated": Interpolated,
}

# Setting a method up takes a pass over the vocabulary, so each model keeps its latest.
_latest: WeakKeyDictionary[Model, Method] = WeakKeyDictionary()


class Estimate(NamedTuple):
    probabilities: Floats
    """A fresh vector by id. It sums to one, except for stupid-backoff and simple-backoff."""
    matches: list[Match]
    """The contexts that the model knows, shortest first."""


def estimate(model: Model, history: Sequence[int], settings: Settings) -> Estimate:
    """What follows `history`: the ids of the last seven tokens or fewer, oldest first."""
    method = _latest.get(model)
    if method is None or (method.settings is not settings and method.settings != settings):
        method = _latest[model] = METHODS[settings.smoothing](model, settings)
    probabilities, matches = method.predict(model, tuple(history))
    if settings.collocates:
        _mix_collocates(probabilities, model, history[-7:-4], settings.collocates)
    return Estimate(probabilities, matches)


def _mix_collocates(
    probabilities: Floats, model: Model, far_words: Sequence[int], weight: float
) -> None:
    """Gives the collocates of `far_words` a share `weight` of the total, less what was pruned."""
    found = [followers for word in far_words if (followers := model.collocates(word))]
    if not found:
        return
    total = float(probabilities.sum())
    shares = [f.counts * np.float32(weight / len(found) / f.summary.total) for f in found]
    probabilities *= max(0.0, 1 - sum(float(share.sum()) for share in shares))
    for followers, share in zip(found, shares, strict=True):
        probabilities[followers.ids] += share * total
