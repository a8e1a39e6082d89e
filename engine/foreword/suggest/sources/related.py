"""Words that go with the subject: "dinner" nearby makes "dinners", "meal" and "lunch" likelier."""

from math import log1p

import numpy as np

from foreword.arrays import Ids
from foreword.model.bundled import related_words
from foreword.suggest.distribution import Distribution, SourceOutput
from foreword.suggest.lexicon import Lexicon
from foreword.suggest.request import Request
from foreword.suggest.sources.source import component_of

LOOK_BACK, HALF_LIFE = 500, 120


class RelatedSource:
    def __init__(self, lexicon: Lexicon) -> None:
        self._table: Ids | None = related_words(lexicon.model)
        if self._table is not None:
            ages, ranks = np.arange(LOOK_BACK)[::-1, np.newaxis], np.arange(self._table.shape[1])
            self._weights = (0.5 ** (ages / HALF_LIFE) / (ranks + 1.5)).astype(np.float32)

    def predict(self, request: Request, prior: Distribution) -> SourceOutput | None:
        if self._table is None or prior.outputs[0].background:
            return None
        words = prior.window.last(LOOK_BACK)
        rows = self._table.take(words, axis=0, mode="clip")
        topical = ((words < len(self._table)) & (rows[:, 0] > 0)).nonzero()[0]
        ids = rows.take(topical, axis=0).ravel().astype(np.intp)
        weights = self._weights[-len(words) :].take(topical, axis=0).ravel()
        fitting, likely = weights * prior.lift.take(ids), weights * prior.scores.take(ids)
        component = component_of(ids, {"related.fitting": fitting, "related.likely": likely})
        fit, agreement = component.totals
        features = {"related.fit": log1p(fit), "related.agreement": log1p(1e4 * agreement)}
        return SourceOutput(features, [component], label=lambda _: "document")
