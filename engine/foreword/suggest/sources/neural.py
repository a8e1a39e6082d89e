"""The optional neural model as a source."""

from collections.abc import Mapping

import numpy as np

from foreword.errors import Notify
from foreword.suggest.distribution import Component, Distribution, SourceOutput
from foreword.suggest.lexicon import Lexicon
from foreword.suggest.mlp import fitted_mlp
from foreword.suggest.request import Request
from foreword.text.context import context_at
from foreword.text.document import Document
from foreword.text.tokens import fold

# The text's left edge moves in steps, so that the network's cache stays good between them.
TEXT_STEP = 2000
ODDS = 19
"""The network's weight against that of all other sources together."""


class NeuralSource:
    def __init__(self, lexicon: Lexicon, notify: Notify) -> None:
        from foreword.neural.network import NeuralSource

        self._lexicon = lexicon
        self._source = NeuralSource(lexicon.words, notify)

    def anticipate(self, document: Document, offset: int) -> None:
        if context := context_at(document, offset):
            self._source.anticipate(_text_before(document, context.place.start))

    def predict(self, request: Request, prior: Distribution) -> SourceOutput | None:
        text = _text_before(request.document, request.place.start) + request.supposed
        ids = self._lexicon.starting_with(fold(request.prefix)) if request.prefix else None
        words = self._source.mix(text, prior.scores, ids, request.deadline)
        if words is None:
            return None
        return SourceOutput(
            {},
            [Component(["neural.words"], None, words[np.newaxis], [1])],
            label=lambda _: "neural",
            capital_share=lambda word: self._source.capital_share(text, word),
        )

    def close(self) -> None:
        self._source.close()


def weigh(features: Mapping[str, float]) -> dict[str, float]:
    weights = fitted_mlp("blend")(features)
    return weights | {"neural.words": ODDS * sum(weights.values())}


def _text_before(document: Document, start: int) -> str:
    return document.slice(max(0, start // TEXT_STEP - 1) * TEXT_STEP, start)
