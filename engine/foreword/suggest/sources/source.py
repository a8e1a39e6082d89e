"""What every source is, and the pieces that several of them use."""

from collections.abc import Sequence
from math import log1p
from typing import Protocol

import numpy as np

from foreword.arrays import Floats, Ids
from foreword.suggest.distribution import Component, Distribution, SourceOutput
from foreword.suggest.request import Request


class Source(Protocol):
    """To add one, list it in `estimator.py` and fit the blend again."""

    def predict(self, request: Request, prior: Distribution) -> SourceOutput | None:
        """`prior` is the blend of the earlier stages. None means that it has nothing to say."""


def component_of(ids: Ids, rows: dict[str, Floats]) -> Component:
    stacked = np.array(list(rows.values()))
    return Component(list(rows), ids, stacked, stacked.sum(axis=1).tolist())


class Followers:
    """Describes the words that have followed one kind of context, under names that start alike."""

    def __init__(self, name: str) -> None:
        self.name = name
        self._features = _names(name, "found", "total", "distinct", "agreement")
        # Between them, the counts and one vote for each word make any discount. The third row
        # favours the followers that fit the grammar of the place.
        self._rows = _names(name, "counts", "votes", "fitting")

    def describe(
        self, ids: Ids, weights: Floats, prior: Distribution
    ) -> tuple[dict[str, float], Component]:
        rows = np.empty((3, len(ids)), np.float32)
        rows[0], rows[1], rows[2] = weights, 1, weights * np.sqrt(prior.lift.take(ids))
        total = float(np.dot(rows[0], rows[1]))
        agreement = float(np.dot(rows[0], prior.scores.take(ids))) / total
        values = 1.0, log1p(total), log1p(len(ids)), log1p(1e4 * agreement)
        features = dict(zip(self._features, values, strict=True))
        return features, Component(self._rows, ids, rows, rows.sum(axis=1).tolist())


def _names(start: str, *ends: str) -> Sequence[str]:
    return [f"{start}.{end}" for end in ends]
