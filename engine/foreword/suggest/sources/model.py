"""The n-gram model as a source."""

from math import log1p

import numpy as np

from foreword.arrays import Flags, Floats, Ids, total_of
from foreword.model.smoothing import Estimate, estimate
from foreword.settings import MAX_ORDER, Settings
from foreword.suggest.distribution import Baseline, Evidence
from foreword.suggest.lexicon import Lexicon
from foreword.suggest.window import Window
from foreword.text.tokens import is_word

HISTORY = 7
FIT_SPANS = (12, 150)
# Keeps a rare word that the model happens to have seen here from getting a huge lift.
RARE = 2e-5
# A model with so many words knows nine in ten of any text in its own language.
BROAD_VOCABULARY, FOREIGN_SHARE, TOKENS_TO_TELL = 20_000, 0.3, 30


class ModelSource:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        model = self._model = lexicon.model
        self._rarity = 1 / (lexicon.frequencies[: len(model.words)] + np.float32(RARE))
        self._unlisted = np.flatnonzero(model.unlisted)

    def consult(self, window: Window, settings: Settings) -> tuple[Evidence, Baseline, Ids]:
        """The evidence, the baseline, and for each word the longest n-gram that holds it."""
        lexicon, size = self._lexicon, len(self._model.words)
        history = [
            word if word < size else lexicon.unknown for word in window.last(HISTORY).tolist()
        ]
        found = estimate(self._model, history, settings)
        baseline = self._baseline(found.probabilities)
        baseline.lift[window.last(1)] = 0  # Hardly any word follows itself.
        orders = np.ones(len(lexicon), np.uint8)
        for match in found.matches:
            orders[match.ids] = match.order
        features = [*_match_features(found), *self._fit_features(window)]
        # Without n-grams no context matches, which then says nothing about the language.
        features += (
            baseline.probabilities.item(baseline.probabilities.argmax()),
            min(self._model.order, settings.order) == 1,
        )
        return Evidence(features, []), baseline, orders

    def is_foreign(self, window: Window) -> bool:
        """Whether the latest text, up to its last few words, is clearly in another language."""
        strange = self._strange(window)
        return bool(
            len(self._model.words) >= BROAD_VOCABULARY
            and np.count_nonzero(strange) >= FOREIGN_SHARE * max(len(strange), TOKENS_TO_TELL)
            and strange[-min(FIT_SPANS) :].any()
        )

    def _strange(self, window: Window) -> Flags:
        return self._lexicon.is_new_word.take(window.last(max(FIT_SPANS)))

    def _baseline(self, scores: Floats) -> Baseline:
        size = len(scores)
        probabilities, lift = np.empty((2, len(self._lexicon)), np.float32)
        # Not every smoothing method sums to one.
        np.multiply(scores, 1 / total_of(scores), out=probabilities[:size])
        np.multiply(probabilities[:size], self._rarity, out=lift[:size])
        probabilities[size:], lift[size:] = 0, lift[self._lexicon.unknown]
        # The other sources can still offer these, once the writer uses them.
        probabilities[self._unlisted] = 0
        return Baseline(probabilities, lift)

    def _fit_features(self, window: Window) -> list[float]:
        """How much of the latest text the model knows: it fades out in another language."""
        strange = self._strange(window)
        features: list[float] = [
            np.count_nonzero(strange[-span:]) / (len(strange[-span:]) + 2) for span in FIT_SPANS
        ]
        for back in (1, 2):
            word = int(window.ids[max(0, window.cursor - back)])
            known = self._lexicon.in_model(word)
            features += [
                word == self._lexicon.start,
                is_word(self._lexicon.words[word]),
                log1p(self._rarity[word] if known else 2 / RARE),
            ]
        return features


def _match_features(found: Estimate) -> list[float]:
    features = [0.0] * 4 * (MAX_ORDER - 1)
    for match in found.matches:
        if match.order > 1:
            at = 4 * (match.order - 2)
            features[at : at + 4] = 1.0, log1p(match.total), log1p(match.distinct), match.top_share
    return features
