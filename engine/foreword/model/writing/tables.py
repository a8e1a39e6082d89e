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
class Tally:
    """A number for each row, and what smoothing needs to know of the rows that were pruned."""

    values: Numbers
    pruned: Numbers | None = None
    """Shape (4, contexts): the pruned rows' total, and how many had 1, 2, and 3 or more."""
    pruned_spectrum: Counter[int] = field(default_factory=Counter)
    """How many pruned rows had each count."""

    def spectrum(self) -> Counter[int]:
        """The counts of counts from before pruning."""
        return spectrum_of(self.values) + self.pruned_spectrum


@dataclass(frozen=True)
class Table:
    """Distinct rows, sorted by context and then by word.

    A context is a row of the table one order lower. The rows of unigrams are the words' ids.
    """

    contexts: Ids
    words: Ids
    counts: Tally
    continuations: Tally | None = None
    """How many different words came before each n-gram. None where that is not known."""

    def __len__(self) -> int:
        return len(self.words)

    @property
    def tallies(self) -> tuple[Tally, ...]:
        return (self.counts,) if self.continuations is None else (self.counts, self.continuations)

    def find(self, contexts: Ids, words: Ids) -> Ids:
        """The row of each (context, word), or -1."""
        keys, wanted = joined(self.contexts, self.words), joined(contexts, words)
        rows = np.searchsorted(keys, wanted)
        return np.where(np.append(keys, 1 << 62)[rows] == wanted, rows, -1)

    def pruned(self, kept: Flags, kept_contexts: Flags) -> "Table":
        """The kept rows, with whole counts, and with contexts numbered among those kept."""
        numbers = np.cumsum(kept_contexts) - 1
        size = int(np.count_nonzero(kept_contexts))
        rows, dropped = np.flatnonzero(kept), np.flatnonzero(~kept)
        lost = dropped.compress(kept_contexts.take(self.contexts.take(dropped)))
        lost_contexts = numbers.take(self.contexts.take(lost))

        def prune(tally: Tally) -> Tally:
            summary = summarise(lost_contexts, tally.values.take(lost), size)
            if tally.pruned is not None:
                summary += whole(tally.pruned[:, kept_contexts])
            spectrum = tally.pruned_spectrum + spectrum_of(tally.values.take(dropped))
            return Tally(whole(tally.values.take(rows)), summary, spectrum)

        return Table(numbers[self.contexts[rows]], self.words[rows], *map(prune, self.tallies))


def empty_table() -> Table:
    nothing = np.zeros(0, np.int64)
    return Table(nothing, nothing, Tally(nothing))


def joined(contexts: Ids, words: Ids) -> NDArray[np.int64]:
    """One number for each (context, word), which sorts as rows do."""
    keys = np.left_shift(contexts, WORD_BITS, dtype=np.int64)
    keys |= words
    return keys


def split(keys: Ids) -> tuple[Ids, Ids]:
    return keys >> WORD_BITS, keys & (MAX_WORDS - 1)


def spans(firsts: Ids, sizes: Ids) -> Ids:
    """The ranges with those first numbers and sizes, end to end."""
    numbers = np.repeat(firsts - np.cumsum(sizes) + sizes, sizes)
    numbers += np.arange(len(numbers))
    return numbers


def united(keys: Sequence[Ids]) -> tuple[Ids, list[Ids]]:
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


def whole(values: Numbers) -> Numbers:
    return (values + 0.5).astype(np.int64) if values.dtype.kind == "f" else values


def summarise(contexts: Ids, values: Numbers, size: int) -> Numbers:
    """For each context, its values' total, and how many are 1, 2, and 3 or more."""
    classes = np.minimum(whole(values), 3, dtype=np.int64) * size + contexts
    summary = np.bincount(classes, minlength=4 * size).reshape(4, size)
    summary[0] = whole(sums(contexts, values, size))
    return summary


def spectrum_of(values: Numbers) -> Counter[int]:
    """How often each whole count above zero occurs."""
    values = whole(values)
    histogram = np.bincount(np.minimum(values, _SMALL_COUNT, dtype=np.int64))[:_SMALL_COUNT]
    small = np.flatnonzero(histogram[1:]) + 1
    spectrum = Counter(dict(zip(small.tolist(), histogram[small].tolist(), strict=True)))
    spectrum.update(values[values >= _SMALL_COUNT].tolist())
    return spectrum
