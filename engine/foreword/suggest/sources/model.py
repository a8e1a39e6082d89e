"""The n-gram model as a source."""

from math import log1p

import numpy as np

from foreword.arrays import Flags, total_of
from foreword.model.smoothing import Match, estimate
from foreword.settings import MAX_ORDER
from foreword.suggest.distribution import Component, Distribution, SourceOutput
from foreword.suggest.lexicon import RARE, Lexicon
from foreword.suggest.request import Request
from foreword.suggest.window import Window
from foreword.text.tokens import is_word

HISTORY = 7
FEW_TOKENS, MANY_TOKENS = 12, 150
# A model with so many words knows nine in ten of any text in its own language.
BROAD_VOCABULARY, FOREIGN_SHARE, TOKENS_TO_TELL = 20_000, 0.3, 30

LABELS = [f"{order}-gram" for order in range(MAX_ORDER + 1)]
MATCH_FEATURES = [
    [f"model.{label}.{name}" for name in ("found", "total", "distinct", "top_share")]
    for label in LABELS
]


class ModelSource:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon, self._model = lexicon, lexicon.model

    def predict(self, request: Request, prior: Distribution) -> SourceOutput:
        lexicon, window, size = self._lexicon, prior.window, len(self._model.words)
        history = [
            word if word < size else lexicon.unknown for word in window.last(HISTORY).tolist()
        ]
        probabilities, matches = estimate(self._model, history, request.settings)
        total = total_of(probabilities)  # Not every smoothing method sums to one.
        probabilities[lexicon.unlisted] = 0  # Other sources offer these, once the writer uses them.
        orders = np.ones(size, np.uint8)
        for match in matches:
            orders[match.ids] = match.order
        is_new = lexicon.is_new_word.take(window.last(MANY_TOKENS))
        features = _match_features(matches) | self._context_features(window, is_new)
        features["model.top"] = probabilities.item(probabilities.argmax()) / total
        # Without n-grams no context matches, which then says nothing about the language.
        features["model.unigrams_only"] = min(self._model.order, request.settings.order) == 1
        return SourceOutput(
            features,
            [Component(["model.n-grams"], None, probabilities[np.newaxis], [total])],
            label=lambda word: LABELS[orders.item(word)] if word < size else None,
            background=size >= BROAD_VOCABULARY and _is_foreign(is_new),
        )

    def _context_features(self, window: Window, is_new: Flags) -> dict[str, float]:
        """How much of the latest text the model knows, and what kind the last two tokens are."""
        lexicon = self._lexicon
        features: dict[str, float] = {
            name: np.count_nonzero(is_new[-span:]) / (len(is_new[-span:]) + 2)
            for name, span in (("model.unknown.near", FEW_TOKENS), ("model.unknown", MANY_TOKENS))
        }
        for back, name in (1, "model.last"), (2, "model.last_but_one"):
            word = window.ids.item(max(0, window.cursor - back))
            rarity = lexicon.rarities.item(word) if lexicon.in_model(word) else 2 / RARE
            features[f"{name}.is_start"] = word == lexicon.start
            features[f"{name}.is_word"] = is_word(lexicon.words[word])
            features[f"{name}.rarity"] = log1p(rarity)
        return features


def _is_foreign(is_new: Flags) -> bool:
    """Whether the latest text, up to its last few words, is clearly in another language."""
    return bool(
        np.count_nonzero(is_new) >= FOREIGN_SHARE * max(len(is_new), TOKENS_TO_TELL)
        and is_new[-FEW_TOKENS:].any()
    )


def _match_features(matches: list[Match]) -> dict[str, float]:
    features: dict[str, float] = {}
    for match in matches:
        if match.order > 1:
            values = 1.0, log1p(match.total), log1p(match.distinct), match.top_share
            features.update(zip(MATCH_FEATURES[match.order], values, strict=True))
    return features
