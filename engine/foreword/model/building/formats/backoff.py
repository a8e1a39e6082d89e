"""Counts for a back-off model: those that a long text drawn from it would be expected to have."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from foreword.arrays import Ids, Numbers
from foreword.model.building.formats.grams import END, NgramList, nest
from foreword.model.writing.tables import sums
from foreword.text.tokens import START

IMAGINED_TOKENS = 40_000_000
_MOST_STEPS = 200
_TOLERANCE = 1e-7


class BackoffOrder(NamedTuple):
    ids: Ids
    """Shape (n-grams, order): indexes into the model's list of words, the oldest word first."""
    log_probabilities: Numbers
    log_backoffs: Numbers
    """Both to base 10. Only the unigrams' back-offs are read."""


def expected_counts(
    words: Sequence[str], orders: Sequence[BackoffOrder], tokens: float = IMAGINED_TOKENS
) -> list[NgramList]:
    """c(w) from the bigrams' stationary distribution, then c(h, w) = c(h) P(w | h)."""
    listed = [
        NgramList(order.ids, 10.0 ** order.log_probabilities.astype(float)) for order in orders
    ]
    tables, rows = nest(listed, len(words))
    shares = tables[0].counts.values.copy()
    if START in words:
        shares[words.index(START)] = 0
    shares /= shares.sum() or 1
    if len(orders) > 1:
        backoffs = np.ones(len(words))
        backoffs[rows[0]] = 10.0 ** orders[0].log_backoffs.astype(float)
        shares = _stationary(words, shares, backoffs, listed[1])
    counts = [shares * tokens]
    for table in tables[1:]:
        counts.append(counts[-1][table.contexts] * table.counts.values)
    # A row that is listed twice counts once.
    once = [np.unique(row, return_index=True) for row in rows]
    return [
        NgramList(order.ids[first], values[row])
        for order, values, (row, first) in zip(orders, counts, once, strict=True)
    ]


def _stationary(
    words: Sequence[str], unigrams: Numbers, backoffs: Numbers, bigrams: NgramList
) -> Numbers:
    """Each word's share of an endless text, by power iteration. A sentence's end starts another."""
    before, after = np.ascontiguousarray(bigrams.ids.T, np.int64)
    beyond_backoff = bigrams.counts - backoffs[before] * unigrams[after]
    start, end = (words.index(word) if word in words else None for word in (START, END))
    shares = unigrams
    for _ in range(_MOST_STEPS):
        contexts = shares.copy()
        if start is not None and end is not None:
            contexts[start], contexts[end] = shares[end], 0
        step = sums(after, contexts[before] * beyond_backoff, len(words))
        step = np.maximum(step + np.sum(contexts * backoffs) * unigrams, 0)
        # Keeping part of the old shares stops a periodic chain from oscillating.
        shares, previous = 0.2 * shares + 0.8 * step / (step.sum() or 1), shares
        if np.abs(shares - previous).sum() < _TOLERANCE:
            break
    if start is not None:
        shares[start] = 0 if end is None else shares[end]
    return shares
