"""Turns plain lists of n-grams, from count lists or back-off models, into `NgramCounts`."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from foreword.arrays import Ids, Numbers
from foreword.model.writing.counts import NgramCounts, unigram_table
from foreword.model.writing.lexicon import ModelLexicon, sorted_words
from foreword.model.writing.tables import (
    CountColumn,
    NgramTable,
    merge_keys,
    pair_keys,
    rounded,
    split_keys,
    sums,
)
from foreword.text.tokens import START

END = "</s>"
"""Other tools' end of a sentence. It has a probability, but is never offered."""


class NgramList(NamedTuple):
    """N-grams of one order, unsorted, perhaps with repeats."""

    ids: Ids
    """Shape (n-grams, order): indexes into a list of words, the oldest word first."""
    counts: Numbers


def from_grams(
    keys: Sequence[str], lists: Sequence[NgramList], reserve: Callable[[int], None] | None = None
) -> NgramCounts:
    """Adds up the lists, and derives any order that has no list from the one above.

    If a context's count exceeds its followers' total, the rest is taken for pruned singletons.
    `reserve` is called with the number of n-grams, before most of their memory is allocated.
    """
    lexicon = ModelLexicon(sorted_words(keys), unlisted=frozenset({END}))
    ids, start = lexicon.ids_of(keys), lexicon.ids[START]
    by_order = _by_order([NgramList(ids[grams.ids], grams.counts) for grams in lists], start)
    orders = nest(by_order, len(lexicon.words))[0]
    if reserve:
        reserve(sum(map(len, orders)))
    unigrams = orders[0].counts.values
    for table in orders[1:]:
        # A word that only longer n-grams list gets its count from them.
        unigrams += (unigrams == 0) * sums(table.words, table.counts.values, len(unigrams))
    for index in range(len(orders) - 1, 0, -1):
        orders[index - 1 : index + 1] = _reconciled(orders[index - 1], orders[index])
    orders[0].counts.values[start] = 0
    return with_continuations(NgramCounts(lexicon, orders))


def _by_order(lists: Sequence[NgramList], start: int) -> list[NgramList]:
    by_order: list[NgramList] = []
    for order in range(max(grams.ids.shape[1] for grams in lists), 0, -1):
        same = [grams for grams in lists if grams.ids.shape[1] == order]
        same = same or [NgramList(by_order[0].ids[:, 1:], by_order[0].counts)]
        ids, counts = (np.concatenate(column) for column in zip(*same, strict=True))
        within_sentence = (ids[:, 1:] != start).all(axis=1)
        by_order.insert(0, NgramList(ids[within_sentence], counts[within_sentence]))
    return by_order


def nest(by_order: Sequence[NgramList], words: int) -> tuple[list[NgramTable], list[Ids]]:
    """Tables of the n-grams and their contexts, and the row that each given n-gram went to."""
    rows = [grams.ids[:, 0] for grams in by_order]
    tables = [unigram_table(CountColumn(sums(rows[0], by_order[0].counts, words)))]
    for index in range(1, len(by_order)):
        longer = zip(rows[index:], by_order[index:], strict=True)
        listed = [pair_keys(row, grams.ids[:, index]) for row, grams in longer]
        keys, rows[index:] = merge_keys(listed)
        counts = sums(rows[index], by_order[index].counts, len(keys))
        tables.append(NgramTable(*split_keys(keys), CountColumn(counts)))
    return tables, rows


def _reconciled(shorter: NgramTable, longer: NgramTable) -> tuple[NgramTable, NgramTable]:
    followed = sums(longer.contexts, longer.counts.values, len(shorter))
    counts = np.maximum(shorter.counts.values, followed)
    over = rounded(counts - followed)
    pruned = np.stack([over, over, np.zeros_like(over), np.zeros_like(over)])
    column = CountColumn(longer.counts.values, pruned, Counter({1: int(over.sum())}))
    return replace(shorter, counts=CountColumn(counts)), replace(longer, counts=column)


def with_continuations(counts: NgramCounts) -> NgramCounts:
    """Derives each order's continuation counts from the order above.

    Each use that the order above does not list counts as coming after a different word. So an
    n-gram that opens a sentence keeps its plain count, as Kneser-Ney asks.
    """
    orders = list(counts.orders)
    suffixes: Ids = np.zeros(len(orders[0]), np.int64)
    for index, longer in enumerate(orders[1:]):
        table = orders[index]
        suffixes = table.find(suffixes[longer.contexts], longer.words)
        found = suffixes >= 0
        rows, uses = suffixes[found], longer.counts.values[found]
        repeats = sums(rows, np.maximum(uses - 1, 0), len(table))
        values = np.maximum(table.counts.values - repeats, np.minimum(table.counts.values, 1))
        values = np.maximum(values, sums(rows, np.minimum(uses, 1), len(table)))
        orders[index] = replace(table, continuations=replace(table.counts, values=values))
    return replace(counts, orders=orders)
