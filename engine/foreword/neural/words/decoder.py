"""Asks the network about a place, and turns its tokens into words.

One step gives the first token. Its probability is shared among the words that begin with it, as
the other sources suggest. Where that leaves doubt, `search` asks what follows the token.
"""

from collections.abc import Sequence

import numpy as np

from foreword.arrays import Floats, Ids
from foreword.neural.installed import TOKENIZER, Installed
from foreword.neural.runtime.cache import open_session
from foreword.neural.runtime.runner import Runner
from foreword.neural.runtime.vocabulary import Tokens, Vocabulary
from foreword.neural.runtime.window import TokenWindow
from foreword.neural.words import IrregularForms
from foreword.neural.words.search import Search, Words
from foreword.neural.words.spellings import FORMS, Spellings

FLATTENING = 0.7
"""The other sources are too sure which word a token begins, so their scores take this power."""
UNLISTED = 1e-7**FLATTENING
"""What a short token keeps for words that the lexicon lacks, so that no fragment gets it all."""
LONGEST_FRAGMENT = 4


class Decoder:
    def __init__(self, model: Installed, words: Sequence[str], forms: IrregularForms) -> None:
        vocabulary = Vocabulary(model.folder / TOKENIZER, model.architecture.vocab_size)
        self._vocabulary = vocabulary
        self._window = TokenWindow(open_session(model.folder), model.architecture)
        self.runner = Runner(self._window, vocabulary)
        self._spellings = {gap: Spellings(vocabulary, words, forms, gap) for gap in ("", " ")}
        is_short = [len(piece.strip()) <= LONGEST_FRAGMENT for piece in vocabulary.pieces]
        self._unlisted = np.where([*is_short, True], UNLISTED, 1e-30)
        self._encoded: tuple[str, Tokens] | None = None
        self._shared: tuple[Floats, Floats, Words] | None = None

    def prepare(self, words: int) -> None:
        """Spells so many of the lexicon's words now, so that no request has to."""
        for spellings in self._spellings.values():
            spellings.tokens(words)

    def anticipate(self, text: str, prefix: str) -> None:
        self.runner.anticipate(self._tokens(text), _gap(text) + prefix)

    def first_step(self, text: str, prior: Floats, deadline: float) -> Words | None:
        """The word after `text`. `prior` scores the lexicon. None if there is no answer in time."""
        followers = self.runner.ask(self._tokens(text), deadline)
        if followers is None:
            return None
        if not (self._shared and self._shared[0] is followers and self._shared[1] is prior):
            firsts = self._spellings[_gap(text)].tokens(len(prior))[0]
            weights = (prior**FLATTENING).repeat(len(FORMS))
            totals = np.bincount(firsts, weights, len(self._unlisted)) + self._unlisted
            per_weight = (np.append(followers, 0) / totals).astype(np.float32)
            self._shared = followers, prior, Words(weights * per_weight.take(firsts), {}, followers)
        return self._shared[2]

    def search(
        self, text: str, first_step: Words, prefix: str, matching: Ids, deadline: float
    ) -> Words:
        """Follows the tokens that may begin with `prefix`. `matching` are the words that do."""
        tokens, gap = self._tokens(text), _gap(text)
        spellings = self._spellings[gap].tokens(len(first_step.by_spelling) // len(FORMS))
        search = Search(self._vocabulary, spellings, first_step, gap + prefix, matching)
        return search.run(lambda path: self.runner.ask(tokens + path, deadline))

    def _tokens(self, text: str) -> Tokens:
        if self._encoded is None or self._encoded[0] != text:
            self._encoded = text, tuple(self._window.visible(self._vocabulary.before_word(text)))
        return self._encoded[1]


def _gap(text: str) -> str:
    return " " if text.endswith(" ") else ""
