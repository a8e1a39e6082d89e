"""A model's counts in memory, and how they are split, pruned and mixed."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from foreword.arrays import Ids, Numbers
from foreword.model.writing.lexicon import ModelLexicon, mix_lexicons
from foreword.model.writing.tables import (
    CountColumn,
    NgramTable,
    empty_table,
    merge_keys,
    pair_keys,
    rounded,
    split_keys,
    sums,
)


@dataclass(frozen=True)
class NgramCounts:
    lexicon: ModelLexicon
    orders: Sequence[NgramTable]
    """Unigrams first, with a row for every word. No n-gram holds START but at its beginning."""
    skips: NgramTable = field(default_factory=empty_table)
    """A word, and the word two places on."""
    collocates: NgramTable = field(default_factory=empty_table)
    """A word, and the words five to seven places on."""

    @property
    def unigrams(self) -> Numbers:
        return self.orders[0].counts.values

    def grams(self, order: int, rows: Ids) -> Ids:
        """The words' ids for those rows of that order, as an array of shape (rows, order)."""
        columns = []
        for table in reversed(self.orders[:order]):
            columns.append(table.words[rows])
            rows = table.contexts[rows]
        return np.stack(columns[::-1], axis=1)

    def find(self, grams: Ids) -> Ids:
        """The row of each n-gram in the table of its order, or -1."""
        rows: Ids = grams[:, 0].astype(np.int64)
        for table, words in zip(self.orders[1:], grams.T[1:], strict=False):
            rows = table.find(rows, words)
        return rows


def unigram_table(*columns: CountColumn) -> NgramTable:
    size = len(columns[0].values)
    return NgramTable(np.zeros(size, np.int64), np.arange(size), *columns)


def part_of(counts: NgramCounts, first_words: range) -> NgramCounts:
    """The n-grams that begin with those words. Pruned counts of counts go to the first part."""

    def cut(table: NgramTable, contexts: range, shift: int = 0) -> tuple[NgramTable, range]:
        start, stop = np.searchsorted(table.contexts, [contexts.start, contexts.stop]).tolist()
        columns = [
            CountColumn(
                column.values[start:stop],
                None if column.pruned is None else column.pruned[:, shift:][:, : len(orders[-1])],
                Counter() if first_words.start else column.pruned_counts_of_counts,
            )
            for column in table.columns
        ]
        part = NgramTable(table.contexts[start:stop] - shift, table.words[start:stop], *columns)
        return part, range(start, stop)

    chosen = np.isin(counts.orders[0].words, first_words)
    orders = [unigram_table(*(CountColumn(t.values * chosen) for t in counts.orders[0].columns))]
    skips, collocates = cut(counts.skips, first_words)[0], cut(counts.collocates, first_words)[0]
    rows, shift = first_words, 0  # Unigrams keep all their rows.
    for table in counts.orders[1:]:
        part, rows = cut(table, rows, shift)
        orders.append(part)
        shift = rows.start
    return NgramCounts(counts.lexicon, orders, skips, collocates)


def prune(counts: NgramCounts, minimums: Sequence[float], pair_minimum: float = 2) -> NgramCounts:
    """Rounds the counts, and drops rare n-grams and those whose context was dropped.

    `minimums` starts with bigrams, and its last one also serves every higher order.
    """
    every_word = np.ones(len(counts.lexicon.words), np.bool_)
    orders = [counts.orders[0].pruned(every_word, np.ones(1, np.bool_))]
    kept = every_word
    for index, table in enumerate(counts.orders[1:]):
        minimum = minimums[min(index, len(minimums) - 1)]
        kept_contexts = kept
        kept = (rounded(table.counts.values) >= minimum) & kept_contexts.take(table.contexts)
        orders.append(table.pruned(kept, kept_contexts))
    pairs = (
        table.pruned(rounded(table.counts.values) >= pair_minimum, every_word)
        for table in (counts.skips, counts.collocates)
    )
    return NgramCounts(counts.lexicon, orders, *pairs)


class _WeightedTable(NamedTuple):
    """One source's table, with the new numbers of its contexts and words."""

    table: NgramTable
    weight: float
    contexts: Ids
    words: Ids


def mix(
    sources: Sequence[tuple[NgramCounts, float]], lexicon: ModelLexicon | None = None
) -> NgramCounts:
    """The weighted sum of the sources. Given a lexicon, the words not in it become UNKNOWN.

    Continuation counts are summed too, which overcounts preceding words that sources share.
    """
    lexicon = lexicon or mix_lexicons([(counts.lexicon, weight) for counts, weight in sources])
    size = len(lexicon.words)
    ids = [lexicon.ids_of(counts.lexicon.words) for counts, _ in sources]

    weights = [weight for _, weight in sources]

    def weighted(tables: Sequence[NgramTable], contexts: Sequence[Ids]) -> list[_WeightedTable]:
        return list(map(_WeightedTable, tables, weights, contexts, ids))

    unigrams = weighted([counts.orders[0] for counts, _ in sources], [np.zeros(1, int)] * len(ids))
    orders = [unigram_table(*_add_columns(unigrams, ids, size, 1))]
    rows = ids
    for index in range(1, max(len(counts.orders) for counts, _ in sources)):
        tables = [c.orders[index] if index < len(c.orders) else empty_table() for c, _ in sources]
        table, rows = _add_tables(weighted(tables, rows), len(orders[-1]))
        orders.append(table)
    skips, _ = _add_tables(weighted([counts.skips for counts, _ in sources], ids), size)
    collocates, _ = _add_tables(weighted([counts.collocates for counts, _ in sources], ids), size)
    return NgramCounts(lexicon, orders, skips, collocates)


def _add_tables(tables: Sequence[_WeightedTable], contexts: int) -> tuple[NgramTable, list[Ids]]:
    keys, rows = merge_keys(
        [pair_keys(s.contexts[s.table.contexts], s.words[s.table.words]) for s in tables]
    )
    return NgramTable(*split_keys(keys), *_add_columns(tables, rows, len(keys), contexts)), rows


def _add_columns(
    tables: Sequence[_WeightedTable], rows: Sequence[Ids], size: int, contexts: int
) -> list[CountColumn]:
    columns = []
    for index in range(max(len(source.table.columns) for source in tables)):
        values, pruned, pruned_counts = np.zeros(size), None, Counter[int]()
        for source, new_rows in zip(tables, rows, strict=True):
            # A source's highest order has no continuations: its counts stand in for them.
            column = source.table.columns[-index]
            values += source.weight * sums(new_rows, column.values, size)
            pruned_counts += column.pruned_counts_of_counts
            if column.pruned is not None:
                lost = np.stack([sums(source.contexts, row, contexts) for row in column.pruned])
                # The weight scales the pruned total, but never raises the numbers of followers.
                lost *= [[source.weight], *[[min(source.weight, 1)]] * 3]
                pruned = lost if pruned is None else pruned + lost
        columns.append(CountColumn(values, pruned, pruned_counts))
    return columns
