"""Converts the words of count lists and ARPA files to Foreword's tokens and cased forms."""

from array import array
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

import numpy as np

from foreword.arrays import Ids
from foreword.model.building.formats.grams import END, NgramList, from_grams
from foreword.model.writing.counts import NgramCounts
from foreword.model.writing.lexicon import FormCounts, forms_anywhere
from foreword.model.writing.tables import sums
from foreword.numbering import numbering
from foreword.text.tokens import NUMBER, START, UNKNOWN, key, spelling_of, tokenize

_MARKERS = {marker: marker for marker in (START, END, NUMBER, UNKNOWN)} | {
    "_start_": START,
    "_end_": END,
    "n't": UNKNOWN,  # Corpora split it from its verb, and nobody types it alone.
}


class ListedWords:
    """Numbers the words of one or more files, as they are written there."""

    def __init__(self) -> None:
        self._numbers = numbering()

    def add(self, words: Iterable[str], ids: "array[int]") -> None:
        ids.extend(map(self._numbers.__getitem__, words))

    def tokens(self) -> list[str]:
        return list(map(token_of, self._numbers))


def id_rows(ids: "array[int]", order: int) -> Ids:
    return np.frombuffer(ids, np.uint32).reshape(-1, order)


def token_of(word: str) -> str:
    """The word as one token, or UNKNOWN if the tokeniser would split it."""
    if marker := _MARKERS.get(word.lower()):
        return marker
    tokens = [token for token in tokenize(word) if token != START]
    return tokens[0] if len(tokens) == 1 else UNKNOWN


def listed_counts(
    tokens: Sequence[str], lists: Sequence[NgramList], reserve: Callable[[int], None] | None = None
) -> NgramCounts:
    counts = from_grams(list(map(key, tokens)), lists, reserve)
    return replace(counts, lexicon=replace(counts.lexicon, forms=_forms(tokens, lists)))


def _forms(tokens: Sequence[str], lists: Sequence[NgramList]) -> FormCounts:
    """Counts the case of each n-gram's last word, which is the least likely to open a sentence."""
    if not any(token.islower() and token not in _MARKERS for token in tokens):
        return {}  # Speech recognisers write everything in capitals.
    opens = np.array([token in (START, ".", "!", "?") for token in tokens])
    uses = np.zeros(len(tokens))
    for ids, counts in lists:
        shown = counts * (~opens[ids[:, -2]] if ids.shape[1] > 1 else 0.01)
        uses += sums(ids[:, -1], shown, len(tokens))
    return forms_anywhere(map(spelling_of, tokens), uses)
