"""How the network would write each word of the lexicon."""

from collections.abc import Sequence

import numpy as np

from foreword.arrays import Ids
from foreword.neural.vocabulary import Vocabulary


class Spellings:
    """The first token of each word, in lower case and with a capital, after one kind of gap."""

    def __init__(self, vocabulary: Vocabulary, words: Sequence[str], gap: str) -> None:
        self._vocabulary = vocabulary
        self._words = words
        self._gap = gap
        self._firsts = np.empty((2, 0), np.intp)

    def firsts(self, size: int) -> Ids:
        if new := self._words[self._firsts.shape[1] : size]:
            encode = self._vocabulary.encode
            rows = [
                [encode(self._gap + case(word))[0] for word in new]
                for case in (str, str.capitalize)
            ]
            self._firsts = np.concatenate([self._firsts, rows], axis=1)
        return self._firsts[:, :size]
