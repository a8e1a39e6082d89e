"""Counts, mixes and prunes one range of first words at a time, so that memory stays bounded."""

import os
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor

import numpy as np

from foreword.model.building.budget import PRUNED_TOKEN_BYTES, UNPRUNED_TOKEN_BYTES, MemoryBudget
from foreword.model.building.counting.corpus import Corpus
from foreword.model.building.counting.ngrams import count_part, topical_words
from foreword.model.writing.counts import NgramCounts, mix, part_of, prune
from foreword.settings import MAX_ORDER

# Small parts sort within the processor's cache, but each costs one more pass over the corpus.
_AIMED_PARTS = 20
_SMALLEST_PART, _LARGEST_PART = 1 << 18, 1 << 20
_MOST_THREADS = 3  # The thread that writes the parts could not keep up with more.


class PartCounter:
    def __init__(
        self,
        corpora: Sequence[tuple[Corpus, float]],
        lists: NgramCounts | None,
        order: int,
        minimums: Sequence[int],
    ) -> None:
        """The weighted corpora and the lists share one lexicon. `minimums` starts with bigrams."""
        self._corpora = [(corpus, weight, topical_words(corpus)) for corpus, weight in corpora]
        self._lists, self._order, self._minimums = lists, order, minimums
        # Singletons can be dropped early only if no other source could add to their counts.
        unmixed = len(corpora) == 1 and not lists
        pruned = (order for order, least in enumerate(minimums, 2) if least > 1 and unmixed)
        self._rare_order = next(pruned, MAX_ORDER)
        self._lexicon = lists.lexicon if lists else corpora[0][0].lexicon
        frequencies = sum(
            (c.frequencies for c, _ in corpora), np.zeros(len(self._lexicon.words), np.int64)
        )
        self._before = np.append(0, np.cumsum(frequencies))
        """How many of the texts' tokens have a lower id than each word."""

    def counted(
        self, budget: MemoryBudget, report: Callable[[float, float | None], None]
    ) -> Iterator[NgramCounts]:
        """The parts in order. Threads help here, because numpy releases the GIL."""
        total, threads = int(self._before[-1]), min(os.cpu_count() or 1, _MOST_THREADS)
        token_bytes = PRUNED_TOKEN_BYTES if self._rare_order == 2 else UNPRUNED_TOKEN_BYTES
        room = budget.room(token_bytes, least=int(np.diff(self._before).max()))
        # Use only half of the room: each thread's allocator keeps the memory that it frees.
        size = min(max(total // _AIMED_PARTS, _SMALLEST_PART), _LARGEST_PART, room // 6)
        pending: deque[tuple[int, Future[NgramCounts]]] = deque()

        def oldest() -> NgramCounts:
            done, future = pending.popleft()
            report(done, total or None)
            return future.result()

        with ThreadPoolExecutor(threads) as pool:
            for words in self._ranges(size):
                start, stop = self._before[[words.start, words.stop]].tolist()
                while pending and (len(pending) > threads or stop - pending[0][0] > room // 2):
                    yield oldest()
                pending.append((start, pool.submit(self._part, words)))
            while pending:
                yield oldest()

    def _ranges(self, size: int) -> Iterator[range]:
        """Ranges of words with at most `size` tokens, unless one word alone has more."""
        start = 0
        while start < len(self._lexicon.words):
            stop = int(np.searchsorted(self._before, self._before[start] + size, "right")) - 1
            yield (words := range(start, max(stop, start + 1)))
            start = words.stop

    def _part(self, words: range) -> NgramCounts:
        sources = [
            (count_part(corpus, words, self._order, topical, self._rare_order), weight)
            for corpus, weight, topical in self._corpora
        ]
        if self._lists:
            sources.append((part_of(self._lists, words), 1))
        counts = sources[0][0] if len(sources) == 1 else mix(sources, self._lexicon)
        return prune(counts, self._minimums, pair_minimum=self._minimums[0])
