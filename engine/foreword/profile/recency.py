"""How old uses give way to new ones. Age is counted in writing, never in days.

A use's *weight* halves over a long stretch of later writing. Its *recent* vote fades much
faster, but only with later uses after the same two words: that lets a new habit overtake.
Both are sums over uses, so taking a use back undoes it.
"""

from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from foreword.arrays import Floats

HALF_LIFE_TOKENS = 200_000
# Learning much old writing at once must not outweigh what was typed yesterday.
MOST_AGEING_AT_ONCE = HALF_LIFE_TOKENS // 4
LEAST_WEIGHT = 0.001

VOTE_KEPT = 0.75
MOST_VOTES = 1 / (1 - VOTE_KEPT)
MOST_RIVALS = 12
"""Votes count only in a context with at most this many different words after it."""

Amount = TypeVar("Amount", float, NDArray[Any])


def weight_left(later_tokens: Amount) -> Amount:
    left: Amount = 0.5 ** (later_tokens / HALF_LIFE_TOKENS)
    return left


def vote_left(later_uses: Amount) -> Amount:
    """Negative uses are ones taken back, which restore the votes that they had faded."""
    if isinstance(later_uses, np.ndarray):
        return np.asarray(VOTE_KEPT ** later_uses.clip(-30, 100))
    return float(VOTE_KEPT ** max(later_uses, -30))


def votes_for(uses: Amount) -> Amount:
    """The votes of so many uses in a row."""
    votes: Amount = (1 - vote_left(uses)) * MOST_VOTES
    return votes


def favour_recent(weights: Floats, votes: Floats) -> Floats:
    """Shares out a context's weight again, by its last few uses.

    The long-run shares are the prior. It is stronger where many words follow, since a few uses
    then say little: between two sign-offs, the new one leads after three uses in a row.
    """
    prior = len(weights) ** 2 / 8
    shared: Floats = (votes * weights.sum() + prior * weights) / (votes.sum() + prior)
    return shared
