"""Turns the probabilities of tokens into those of words.

A token's probability is shared among the words that begin with it, as the n-gram blend suggests.
Where that leaves doubt, the network can be asked what follows the token.
"""

import numpy as np

from foreword.arrays import Floats, Ids
from foreword.neural.runtime.vocabulary import Vocabulary
from foreword.neural.words.spellings import CAPITAL, LOWER

FLATTENING = 0.7
"""The blend is too sure which word a token begins, so its scores are raised to this power."""
SURE = 0.9
"""A token that is a word in itself, with this share, needs no second step."""
WORTH_A_STEP = 0.1
"""Nor does a token with less than this share of the candidates' probability."""
SECOND_STEP_TRUST = 0.9
"""The rest keeps up words that are cut otherwise than we suppose, such as "McAllister"."""
TINY = 1e-30


class Sharing:
    """The probabilities of the `words` at one place. The private arrays are by form and word."""

    def __init__(
        self, vocabulary: Vocabulary, spellings: Ids, blend: Floats, tokens: Floats
    ) -> None:
        self._vocabulary = vocabulary
        self.blend, self.tokens = blend, tokens
        self._firsts, self._seconds = spellings
        weights = np.broadcast_to(blend**FLATTENING, self._firsts.shape)
        self._shares = _shares(self._firsts.ravel(), weights.ravel()).reshape(weights.shape)
        self._forms = np.append(tokens, np.float32(0)).take(self._firsts) * self._shares
        self.words: Floats = self._forms.sum(axis=0)

    def capital_share(self, word: int) -> float | None:
        lower, capital = self._forms.item(LOWER, word), self._forms.item(CAPITAL, word)
        return capital / (lower + capital) if lower + capital else None

    def doubtful_token(self, candidates: Ids) -> int | None:
        """The first token after which a second step would tell the most about these words."""
        forms = self._forms[:, candidates]
        whole = self._seconds[:, candidates] == self._vocabulary.none
        doubt = np.where(whole & (self._shares[:, candidates] > SURE), 0, forms)
        by_token = np.bincount(self._firsts[:, candidates].ravel(), doubt.ravel(), minlength=1)
        return int(by_token.argmax()) if by_token.max() > WORTH_A_STEP * forms.sum() else None

    def refined(self, first: int, followers: Floats) -> Floats:
        """`words`, given also the probabilities of the tokens that follow `first`."""
        group = np.flatnonzero(self._firsts == first)
        seconds, before = self._seconds.take(group), self._shares.take(group)
        word_ends = followers[~self._vocabulary.continues_word].sum()
        after = np.append(followers, word_ends)[seconds] * _shares(seconds, before)
        words = self.words.copy()
        change = SECOND_STEP_TRUST * self.tokens[first] * (after - before)
        np.add.at(words, group % len(words), change)
        return words


def _shares(tokens: Ids, weights: Floats) -> Floats:
    """Each weight's share of all those that have the same token."""
    totals = np.bincount(tokens, weights).astype(np.float32) + TINY
    shares: Floats = weights / totals.take(tokens)
    return shares
