"""Turns the network's next tokens into probabilities of words, and mixes them with the blend."""

from collections.abc import Sequence

import numpy as np

from foreword.arrays import Floats, Ids
from foreword.neural.installed import TOKENIZER, Installed
from foreword.neural.network import open_session
from foreword.neural.runner import Question, Runner
from foreword.neural.spellings import Spellings
from foreword.neural.vocabulary import Vocabulary
from foreword.neural.window import Window

WEIGHT = 0.7


class Mixer:
    def __init__(self, model: Installed, words: Sequence[str]) -> None:
        vocabulary = Vocabulary(model.folder / TOKENIZER)
        self.runner = Runner(Window(open_session(model.folder), model.architecture), vocabulary)
        self._spellings = [Spellings(vocabulary, words, gap) for gap in ("", " ")]
        for spellings in self._spellings:
            spellings.firsts(len(words))

    def anticipate(self, text: str) -> None:
        self.runner.submit(Question(text))

    def mix(
        self, text: str, blend: Floats, candidates: Ids | None, deadline: float
    ) -> Floats | None:
        tokens = self.runner.ask(Question(text), deadline)
        if tokens is None:
            return None
        neural = np.zeros_like(blend)
        for firsts in self._spellings[text.endswith(" ")].firsts(len(blend)):
            totals = np.bincount(firsts, blend, len(tokens)) + 1e-12
            neural += blend * (tokens / totals)[firsts]
        mixed: Floats = WEIGHT * blend.sum() / neural.sum() * neural + (1 - WEIGHT) * blend
        return mixed if candidates is None else mixed[candidates]

    def capital_share(self, text: str, word: int) -> float | None:
        tokens = self.runner.known(Question(text))
        if tokens is None:
            return None
        lower, capital = tokens[self._spellings[text.endswith(" ")].firsts(word + 1)[:, word]]
        return float(capital / (lower + capital))
