"""The tokens with which the network would begin each word of the lexicon."""

from collections.abc import Sequence

import numpy as np

from foreword.arrays import Ids
from foreword.neural.runtime.vocabulary import Vocabulary
from foreword.text.tokens import is_word

LOWER, CAPITAL, IRREGULAR = FORMS = range(3)


class Spellings:
    """For words after one kind of `gap`: a space, or none, as at a line's start or in brackets."""

    def __init__(self, vocabulary: Vocabulary, words: Sequence[str], gap: str) -> None:
        self._vocabulary = vocabulary
        self._words = words
        self._gap = gap
        self._tokens = np.empty((2, len(FORMS), 0), np.int32)
        self.tokens(len(words))

    def tokens(self, size: int) -> Ids:
        """The first and the second tokens, by form and word. The lexicon may have grown."""
        if new := self._words[self._tokens.shape[2] : size]:
            shape = np.dtype((np.int32, (len(FORMS), 2)))
            added = np.fromiter(map(self._beginnings, new), shape, len(new))
            self._tokens = np.concatenate([self._tokens, added.T], axis=2)
        return self._tokens[:, :, :size]

    def _beginnings(self, word: str) -> list[list[int]]:
        vocabulary, gap = self._vocabulary, self._gap
        if word.isalpha() or is_word(word):
            irregular = vocabulary.irregular_forms.get(word)
            forms = gap + word, gap + word.capitalize(), gap + irregular if irregular else ""
        else:
            # A mark is asked for after a space too, though most marks take the space's place.
            forms = word, gap + word, ""
        return [[*vocabulary.encode(form), vocabulary.none, vocabulary.none][:2] for form in forms]
