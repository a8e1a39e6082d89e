"""Gathers the n-grams of count lists and ARPA files, in this program's tokens."""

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
        self._places = numbering()

    def add(self, words: Iterable[str], ids: "array[int]") -> None:
        ids.extend(map(self._places.__getitem__, words))

    def tokens(self) -> list[str]:
        return list(map(token_of, self._places))


def id_rows(ids: "array[int]", order: int) -> Ids:
    return np.frombuffer(ids, np.uint32).reshape(-1, order)


def token_of(word: str) -> str:
    """What the tokeniser would not take as one token is unknown."""
    if marker := _MARKERS.get(word.lower()):
        return marker
    tokens = [token for token in tokenize(word) if token != START]
    return tokens[0] if len(tokens) == 1 else UNKNOWN


def listed_counts(
    tokens: Sequence[str], lists: Sequence[NgramList], afford: Callable[[int], None] | None = None
) -> NgramCounts:
    counts = from_grams(list(map(key, tokens)), lists, afford)
    return replace(counts, lexicon=replace(counts.lexicon, forms=_forms(tokens, lists)))


def _forms(tokens: Sequence[str], lists: Sequence[NgramList]) -> FormCounts:
    """An n-gram's last word is the least likely to open a sentence, so its case tells the most."""
    if not any(token.islower() and token not in _MARKERS for token in tokens):
        return {}  # Speech recognisers write everything in capitals.
    opens = np.array([token in (START, ".", "!", "?") for token in tokens])
    uses = np.zeros(len(tokens))
    for ids, counts in lists:
        shown = counts * (~opens[ids[:, -2]] if ids.shape[1] > 1 else 0.01)
        uses += sums(ids[:, -1], shown, len(tokens))
    return forms_anywhere(map(spelling_of, tokens), uses)
