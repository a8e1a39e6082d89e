"""The tokens with which the network would write each word of the lexicon."""

from collections.abc import Sequence

import numpy as np

from foreword.arrays import Ids
from foreword.neural.runtime.vocabulary import Vocabulary
from foreword.neural.words import IrregularForms
from foreword.text.tokens import is_word

LOWER, CAPITAL, IRREGULAR = FORMS = range(3)
NEARLY_ALWAYS = 0.85
DEPTH = 4
"""Words that are longer than so many tokens are told apart by the other sources."""


class Spellings:
    """For words after one kind of `gap`: a space, or none, as at a line's start or in brackets."""

    def __init__(
        self, vocabulary: Vocabulary, words: Sequence[str], forms: IrregularForms, gap: str
    ) -> None:
        self._vocabulary, self._words, self._forms, self._gap = vocabulary, words, forms, gap
        self._tokens = np.empty((DEPTH, 0), np.int32)

    def tokens(self, size: int) -> Ids:
        """A row for each position. Column `3 * word + form` is one spelling of a word."""
        if new := self._words[self._tokens.shape[1] // len(FORMS) : size]:
            shape = np.dtype((np.int32, (len(FORMS), DEPTH)))
            added = np.fromiter(map(self._spellings, new), shape, len(new)).reshape(-1, DEPTH)
            self._tokens = np.concatenate([self._tokens, added.T], axis=1)
        return self._tokens[:, : len(FORMS) * size]

    def _spellings(self, word: str) -> list[list[int]]:
        vocabulary, gap = self._vocabulary, self._gap
        if is_word(word):
            irregular, share = self._forms.get(word, ("", 0))
            # "OS" gets no share of " Os", a token that begins other words, such as "Osaka".
            regular = ("", "") if share > NEARLY_ALWAYS else (gap + word, gap + word.capitalize())
            forms = *regular, irregular and gap + irregular
        else:
            # A mark is asked for after a space too, though most marks take the space's place.
            forms = word, gap + word, ""
        return [[*vocabulary.encode(form), *[vocabulary.none] * DEPTH][:DEPTH] for form in forms]
