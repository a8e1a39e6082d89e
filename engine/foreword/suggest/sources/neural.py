"""Lets the optional neural source reweigh the blend."""

import time

from foreword.arrays import Floats, Ids
from foreword.errors import Notify
from foreword.suggest.estimator import Forecast
from foreword.suggest.lexicon import Lexicon
from foreword.text.context import context_at
from foreword.text.document import Document

# The text's left edge moves in steps, so that the network's cache stays good between them.
TEXT_STEP = 2000


class NeuralLink:
    def __init__(self, lexicon: Lexicon, notify: Notify) -> None:
        from foreword.neural.source import NeuralSource

        self._source = NeuralSource(lexicon.words, notify)
        self._text, self._deadline = "", 0.0

    def anticipate(self, document: Document, offset: int) -> None:
        if context := context_at(document, offset):
            self._source.anticipate(_text_before(document, context.place.start))

    def begin(self, document: Document, start: int, budget_ms: int) -> None:
        """Opens a request for the word at `start`. All of it shares one deadline."""
        self._text = _text_before(document, start)
        self._deadline = time.monotonic() + budget_ms / 1000

    def scores(self, forecast: Forecast, supposed: str, ids: Ids | None) -> Floats | None:
        """`supposed` is text that is taken to stand between the request's start and the word."""
        return self._source.mix(self._text + supposed, forecast.scores, ids, self._deadline)

    def capital_share(self, supposed: str, word: int) -> float | None:
        return self._source.capital_share(self._text + supposed, word)

    def close(self) -> None:
        self._source.close()


def _text_before(document: Document, start: int) -> str:
    return document.slice(max(0, start // TEXT_STEP - 1) * TEXT_STEP, start)
