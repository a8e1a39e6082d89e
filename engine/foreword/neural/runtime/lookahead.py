"""Guesses how the text goes on, so that the time between keys can answer the next questions."""

from collections.abc import Callable

import numpy as np

from foreword.arrays import Floats
from foreword.neural.runtime.vocabulary import UNSEEN, Tokens, Vocabulary

MOST_TOKENS = 14
WORTH_READING = 0.25
"""The least probability of a guess."""


def next_guess(
    vocabulary: Vocabulary, answer: Callable[[Tokens], Floats | None], tokens: Tokens, typed: str
) -> Tokens | None:
    """Follows the likeliest tokens that agree with `typed`, up to the first without an answer."""
    probability = 1.0
    for _ in range(MOST_TOKENS):
        followers = answer(tokens)
        if followers is None:
            return tokens
        if typed:
            covering, partial = vocabulary.beginning(typed)
            agreeing = np.append(covering, partial)
            chances = np.append(followers.take(covering), UNSEEN * followers.take(partial))
            if not chances.any():
                return None
            token = agreeing.item(chances.argmax())
            probability *= chances.max() / chances.sum()
        else:
            token = int(followers.argmax())
            probability *= followers.item(token)
        piece = vocabulary.pieces[token]
        if probability < WORTH_READING or piece.strip() in ("", ".", "?", "!"):
            return None
        tokens, typed = (*tokens, token), typed[len(piece) :]
    return None
