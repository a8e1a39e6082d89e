"""The perplexity of the model alone on some text, under one smoothing method."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from foreword.evaluation.sample import Sample
from foreword.model.smoothing import estimate
from foreword.model.store import Model
from foreword.settings import Settings
from foreword.suggest.sources.model import HISTORY
from foreword.text.markup import prose_of
from foreword.text.tokens import START, UNKNOWN, is_word, key, tokenize

# A floor, so that a known word with probability 0 does not make perplexity infinite.
LEAST_PROBABILITY = 1e-12


class HeldOut(NamedTuple):
    """Held-out text, in one model's word ids."""

    events: list[tuple[list[int], int]]
    """Each token that the model knows, punctuation too, after its history."""
    coverage: float
    """The share of the words that the model knows."""


def held_out(model: Model, samples: Sequence[Sample]) -> HeldOut:
    unknown, start = model.id_of(UNKNOWN), model.id_of(START)
    assert unknown is not None
    events, known_words = [], []
    for sample in samples:
        ids: list[int] = []
        for token in tokenize(prose_of(sample.text, sample.markup)):
            word = model.id_of(key(token))
            if word is not None and word not in (unknown, start):
                events.append((ids[-HISTORY:], word))
            if is_word(token):
                known_words.append(word is not None)
            ids.append(unknown if word is None else word)
    return HeldOut(events, sum(known_words) / max(len(known_words), 1))


def perplexity(model: Model, text: HeldOut, settings: Settings) -> float:
    """Normalises each method's scores, so that all can be compared. NaN if there is no token."""
    log_loss = 0.0
    for history, word in text.events:
        scores = estimate(model, history, settings).probabilities
        log_loss -= math.log(max(float(scores[word] / scores.sum()), LEAST_PROBABILITY))
    return math.exp(log_loss / len(text.events)) if text.events else math.nan
