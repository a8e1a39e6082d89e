"""What a source says of the next word, and the distribution that all of them add up to."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from msgspec import Struct

from foreword.arrays import NO_IDS, Floats, Ids
from foreword.suggest.lexicon import Lexicon
from foreword.suggest.window import Window


class Component(NamedTuple):
    """Rows of weights for some words. A row over its total is one distribution in the mixture."""

    names: Sequence[str]
    """One for each row. The blend looks a row's mixing weight up by its name."""
    ids: Ids | None
    """Lexicon ids, which may repeat. None stands for 0, 1, 2 and so on."""
    rows: Floats
    totals: Sequence[float]


class SourceOutput(Struct, frozen=True):
    features: dict[str, float]
    """What tells how far the source is to be trusted here. One that is left out counts as 0."""
    components: list[Component]
    label: Callable[[int], str | None]
    """What the list shows as a word's source, or None if this source does not know the word."""
    favoured: Ids = NO_IDS
    """Words that must stand first."""
    background: bool = False
    """Its words are not to be offered, unless another source has them too."""
    capital_share: Callable[[int], float | None] | None = None
    """How likely a word is to take a capital here, if the source can tell."""
    forms: dict[int, str] = {}
    """How it writes the words that only it knows."""


class Distribution:
    """The next word's probabilities by lexicon id. It grows with the lexicon."""

    def __init__(
        self,
        lexicon: Lexicon,
        window: Window,
        outputs: Sequence[SourceOutput] = (),
        scores: Floats | None = None,
        prior: "Distribution | None" = None,
    ) -> None:
        self.lexicon, self.window = lexicon, window
        self.outputs = outputs
        """Of every source that has been asked so far."""
        self._scores = np.zeros(0, np.float32) if scores is None else scores
        self._prior = prior
        self._lift = self._scores[:0]

    @property
    def scores(self) -> Floats:
        """Do not modify them."""
        if missing := len(self.lexicon.words) - len(self._scores):
            self._scores = np.pad(self._scores, (0, missing))
        return self._scores

    @property
    def lift(self) -> Floats:
        """How much likelier each word is here than anywhere: whether it fits the grammar."""
        lexicon = self.lexicon
        if len(self._lift) != len(lexicon.words):
            lift = self._lift = self.scores * lexicon.rarities
            lift[lexicon.unlisted] = lift[len(lexicon.model.words) :] = lift[lexicon.unknown]
            lift[self.window.last(1)] = 0  # Hardly any word follows itself.
        return self._lift

    @property
    def favoured(self) -> Ids:
        return next((each.favoured for each in self.outputs if len(each.favoured)), NO_IDS)

    @property
    def is_foreign(self) -> bool:
        """Whether the text is clearly not in the model's language."""
        return any(output.background for output in self.outputs)

    def label(self, word: int) -> str:
        """The source of most of the word's probability."""
        prior = self._prior
        if prior is None or not prior.outputs:
            new = self.outputs
        elif self._scores.item(word) <= 2 * prior.scores.item(word):
            return prior.label(word)
        else:
            new = self.outputs[len(prior.outputs) :]
        for output in new:
            if label := output.label(word):
                return label
        return prior.label(word) if prior else ""

    def capital_share(self, word: int) -> float | None:
        judge = self.outputs[-1].capital_share
        return judge(word) if judge else None

    def form(self, word: int) -> str | None:
        return self.outputs[-1].forms.get(word)
