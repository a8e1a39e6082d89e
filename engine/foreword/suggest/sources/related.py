"""Words that go with the subject: "dinner" nearby makes "dinners", "meal" and "lunch" likelier."""

from math import log1p

import numpy as np

from foreword.arrays import Ids
from foreword.model.bundled import related_words
from foreword.model.store import Model
from foreword.suggest.distribution import NO_FOLLOWERS, Baseline, Evidence, opinion_of
from foreword.suggest.window import Window

LOOK_BACK, HALF_LIFE = 500, 120
NOTHING = Evidence([0.0, 0.0], [NO_FOLLOWERS])


class RelatedSource:
    def __init__(self, model: Model) -> None:
        self._table: Ids | None = related_words(model)
        if self._table is not None:
            ages, ranks = np.arange(LOOK_BACK)[::-1, np.newaxis], np.arange(self._table.shape[1])
            self._weights = (0.5 ** (ages / HALF_LIFE) / (ranks + 1.5)).astype(np.float32)

    def consult(self, window: Window, baseline: Baseline) -> Evidence:
        if self._table is None:
            return NOTHING
        words = window.last(LOOK_BACK)
        rows = self._table.take(words, axis=0, mode="clip")
        topical = ((words < len(self._table)) & (rows[:, 0] > 0)).nonzero()[0]
        ids = rows.take(topical, axis=0).ravel().astype(np.intp)
        weights = self._weights[-len(words) :].take(topical, axis=0).ravel()
        fitting = weights * baseline.lift.take(ids)
        opinion = opinion_of(ids, fitting, weights * baseline.probabilities.take(ids))
        return Evidence([log1p(opinion.totals[0]), log1p(1e4 * opinion.totals[1])], [opinion])
