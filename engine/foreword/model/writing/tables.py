"""One level of a trie of counts, as flat arrays: a row for each (context, word)."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from foreword.arrays import Flags, Ids, Numbers, run_starts

WORD_BITS = 24
MAX_WORDS = 1 << WORD_BITS
_SMALL_COUNT = 1 << 16


@dataclass(frozen=True)
class CountColumn:
    """A count for each row, and what smoothing needs to know of the rows that were pruned."""

    values: Numbers
    pruned: Numbers | None = None
    """Shape (4, contexts): the pruned rows' total, and how many had 1, 2, and 3 or more."""
    pruned_counts_of_counts: Counter[int] = field(default_factory=Counter)
    """How many pruned rows had each count."""

    def original_counts_of_counts(self) -> Counter[int]:
        """The counts of counts from before pruning."""
        return counts_of_counts(self.values) + self.pruned_counts_of_counts


@dataclass(frozen=True)
class NgramTable:
    """Distinct rows, sorted by context and then by word.

    A context is a row of the table one order lower. The rows of unigrams are the words' ids.
    """

    contexts: Ids
    words: Ids
    counts: CountColumn
    continuations: CountColumn | None = None
    """How many different words came before each n-gram. None where that is not known."""

    def __len__(self) -> int:
        return len(self.words)

    @property
    def columns(self) -> tuple[CountColumn, ...]:
        return (self.counts,) if self.continuations is None else (self.counts, self.continuations)

    def find(self, contexts: Ids, words: Ids) -> Ids:
        """The row of each (context, word), or -1."""
        keys, wanted = pair_keys(self.contexts, self.words), pair_keys(contexts, words)
        rows = np.searchsorted(keys, wanted)
        return np.where(np.append(keys, 1 << 62)[rows] == wanted, rows, -1)

    def pruned(self, kept: Flags, kept_contexts: Flags) -> "NgramTable":
        """The kept rows, with rounded counts and renumbered contexts."""
        numbers = np.cumsum(kept_contexts) - 1
        size = int(np.count_nonzero(kept_contexts))
        rows, dropped = np.flatnonzero(kept), np.flatnonzero(~kept)
        lost = dropped.compress(kept_contexts.take(self.contexts.take(dropped)))
        lost_contexts = numbers.take(self.contexts.take(lost))

        def prune(column: CountColumn) -> CountColumn:
            summary = summarise(lost_contexts, column.values.take(lost), size)
            if column.pruned is not None:
                summary += rounded(column.pruned[:, kept_contexts])
            dropped_counts = counts_of_counts(column.values.take(dropped))
            dropped_counts += column.pruned_counts_of_counts
            return CountColumn(rounded(column.values.take(rows)), summary, dropped_counts)

        return NgramTable(numbers[self.contexts[rows]], self.words[rows], *map(prune, self.columns))


def empty_table() -> NgramTable:
    nothing = np.zeros(0, np.int64)
    return NgramTable(nothing, nothing, CountColumn(nothing))


def pair_keys(contexts: Ids, words: Ids) -> NDArray[np.int64]:
    """One number for each (context, word), which sorts in the order of the rows."""
    keys = np.left_shift(contexts, WORD_BITS, dtype=np.int64)
    keys |= words
    return keys


def split_keys(keys: Ids) -> tuple[Ids, Ids]:
    return keys >> WORD_BITS, keys & (MAX_WORDS - 1)


def joined_ranges(firsts: Ids, sizes: Ids) -> Ids:
    """Concatenates `range(first, first + size)` for each first and size."""
    numbers = np.repeat(firsts - np.cumsum(sizes) + sizes, sizes)
    numbers += np.arange(len(numbers))
    return numbers


def merge_keys(keys: Sequence[Ids]) -> tuple[Ids, list[Ids]]:
    """The distinct keys of several arrays in order, and where each array's keys are among them."""
    together = np.concatenate(keys)
    order = np.argsort(together, kind="stable")  # Merges sorted runs in linear time.
    together = together[order]
    starts = run_starts(together)
    rows = np.empty_like(order)
    rows[order] = np.cumsum(starts) - 1
    return together[starts], np.split(rows, np.cumsum([len(some) for some in keys[:-1]], dtype=int))


def sums(groups: Ids, values: Numbers, size: int) -> Numbers:
    return np.bincount(groups, values, size).astype(np.float64, copy=False)


def rounded(values: Numbers) -> Numbers:
    return (values + 0.5).astype(np.int64) if values.dtype.kind == "f" else values


def summarise(contexts: Ids, values: Numbers, size: int) -> Numbers:
    """For each context, its values' total, and how many are 1, 2, and 3 or more."""
    classes = np.minimum(rounded(values), 3, dtype=np.int64) * size + contexts
    summary = np.bincount(classes, minlength=4 * size).reshape(4, size)
    summary[0] = rounded(sums(contexts, values, size))
    return summary


def counts_of_counts(values: Numbers) -> Counter[int]:
    """How often each whole count above zero occurs."""
    values = rounded(values)
    histogram = np.bincount(np.minimum(values, _SMALL_COUNT, dtype=np.int64))[:_SMALL_COUNT]
    small = np.flatnonzero(histogram[1:]) + 1
    found = Counter(dict(zip(small.tolist(), histogram[small].tolist(), strict=True)))
    found.update(values[values >= _SMALL_COUNT].tolist())
    return found
