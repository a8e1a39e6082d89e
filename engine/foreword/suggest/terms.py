"""Words that come from a list and not from any context: the writer's own, and the project's."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from foreword.suggest.lexicon import prefix_range
from foreword.text.tokens import fold

OWN, PROJECT = "words", "project"
MOST_MATCHES = 6


class Term(NamedTuple):
    form: str
    chance: float
    """The probability that it is the next word, whatever the context."""
    source: str


class TermList:
    """Sorted by spelling, so that a lookup costs about the same however long the list is."""

    def __init__(self, chances: Mapping[str, float], source: str) -> None:
        entries = sorted((fold(form), form) for form in chances)
        self._folds = [folded for folded, _ in entries]
        self._forms = [form for _, form in entries]
        self._chances = np.array([chances[form] for form in self._forms])
        self._source = source

    def starting_with(self, folded: str) -> Iterator[Term]:
        """The likeliest few."""
        low, high = prefix_range(self._folds, folded)
        best: Sequence[int] = range(low, high)
        if len(best) > MOST_MATCHES:
            order = np.argpartition(-self._chances[low:high], MOST_MATCHES)
            best = (low + order[:MOST_MATCHES]).tolist()
        return (Term(self._forms[at], self._chances.item(at), self._source) for at in best)
