"""Counts n-grams by sorting. A large corpus can be counted one range of first words at a time."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

import numpy as np

from foreword.arrays import Flags, Ids, chunks_of, run_starts
from foreword.model.building.counting.corpus import REACH, Corpus, CorpusBuilder
from foreword.model.writing.counts import NgramCounts, unigram_table
from foreword.model.writing.tables import CountColumn, NgramTable, pair_keys, split_keys
from foreword.settings import MAX_ORDER
from foreword.text.tokens import START, is_word

COLLOCATE_DISTANCES = range(5, REACH + 1)
# A word that is this common goes with everything, so it says nothing about the subject.
_COMMON_SHARE = 1 / 500
_COMMON_USES = 100
_SORT_BITS = 63


def count_tokens(texts: Iterable[Sequence[str]], order: int = MAX_ORDER) -> NgramCounts:
    """The unpruned counts of texts, each of them as `tokenize` gives it."""
    builder = CorpusBuilder()
    for tokens in texts:
        builder.add(builder.numbers(tokens))
    corpus = builder.corpus()
    return count_part(corpus, range(len(corpus.frequencies)), order, topical_words(corpus))


def topical_words(corpus: Corpus) -> Flags:
    """The words that can be collocates."""
    common = max(_COMMON_USES, _COMMON_SHARE * corpus.unigrams.sum())
    topical: Flags = corpus.unigrams < common
    return topical & np.fromiter(map(is_word, corpus.lexicon.words), np.bool_)


def count_part(
    corpus: Corpus,
    first_words: range,
    order: int,
    topical: Flags,
    rare_order: int = MAX_ORDER,
) -> NgramCounts:
    """The n-grams, skip-grams and collocates that begin with one of those words.

    From order `lone_until` on, an n-gram that is seen once is not extended. If pruning will remove
    it anyway, that gives the same model much faster.
    """
    start, size = corpus.lexicon.ids[START], len(corpus.frequencies)
    before, *ahead = _windows(corpus.ids, first_words)
    pairs = _skips(ahead, start), _collocates(ahead, topical)
    del ahead[order:]
    tables = _tables(before, ahead, start, size.bit_length(), rare_order)
    first = next(tables)
    unigrams = np.zeros((2, size), np.int64)
    unigrams[:, first.words] = first.counts.values, first.columns[-1].values
    unigrams[:, start] = 0
    orders = [unigram_table(*map(CountColumn, unigrams)), *tables]
    return NgramCounts(corpus.lexicon, orders, *pairs)


def _windows(ids: Ids, words: range) -> list[Ids]:
    """Columns with a row for each use of those words: the ids from one before to REACH after."""
    # Ids are unsigned, so those below the range wrap round to lie above it.
    text = ids[:-REACH]
    found = [np.flatnonzero(text[chunk] - words.start < len(words)) for chunk in chunks_of(text)]
    bounds = np.cumsum([0, *map(len, found)]).tolist()
    before, *ahead = [np.empty(bounds[-1], ids.dtype) for _ in range(REACH + 2)]
    for chunk, positions, (start, stop) in zip(
        chunks_of(text), found, pairwise(bounds), strict=True
    ):
        positions += chunk.start
        ids.take(positions - 1, out=before[start:stop], mode="wrap")
        for offset, column in enumerate(ahead):
            ids[offset:].take(positions, out=column[start:stop], mode="wrap")
    return [before, *ahead]


def _tables(
    before: Ids, ahead: Sequence[Ids], start: int, bits: int, rare_order: int
) -> Iterator[NgramTable]:
    """Yields each order's table, made by sorting on (row in the order below, next word).

    The first sort is on (word, word before), and later sorts break ties by rank in that one. So an
    n-gram's uses stay grouped by the word before, and its continuation count is the groups' number.
    """
    keys, by_rank = _sorted(ahead[0].astype(np.int64) << bits | before, np.arange(len(before)))
    before, opening = before.take(by_rank), keys >> bits == start
    keys >>= bits
    positions: Ids = np.arange(len(before))
    in_sentence = np.ones(len(before), np.bool_)
    for length, following in enumerate([*ahead[1:], None], 1):
        starts = run_starts(keys)
        firsts = np.flatnonzero(starts)
        singletons = Counter({1: int(np.count_nonzero(in_sentence)) - len(keys)})
        columns = [CountColumn(np.diff(firsts, append=len(keys)), None, singletons)]
        if following is not None:
            # What opens a sentence has no word before it, and keeps its plain count.
            fresh = starts | run_starts(before.take(positions)) | opening.take(positions)
            columns.append(
                CountColumn(np.add.reduceat(fresh, firsts, dtype=np.int64), None, singletons)
            )
        distinct = keys.take(firsts)
        yield NgramTable(distinct >> bits, distinct & ((1 << bits) - 1), *columns)
        if following is None:
            return
        in_sentence &= following != start
        following = following.take(by_rank.take(positions))
        going_on = following != start
        if length >= rare_order:
            going_on &= ~(starts & np.append(starts[1:], True))
        rows = keys if length == 1 else np.cumsum(starts) - 1
        kept = np.flatnonzero(going_on)
        keys, positions = _sorted(
            rows.take(kept) << bits | following.take(kept), positions.take(kept)
        )


def _sorted(keys: Ids, positions: Ids) -> tuple[Ids, Ids]:
    """By key, then position. Sorting both as one number is several times as fast as argsort."""
    bits = int(positions.max(initial=0)).bit_length()
    if int(keys.max(initial=0)).bit_length() + bits > _SORT_BITS:
        order = np.lexsort((positions, keys))
        return keys[order], positions[order]
    packed = keys << bits
    packed |= positions
    packed.sort()
    return packed >> bits, packed & ((1 << bits) - 1)


def _skips(ahead: Sequence[Ids], start: int) -> NgramTable:
    word, between, after = ahead[:3]
    return _pair_table(pair_keys(word, after).compress((between != start) & (after != start)))


def _collocates(ahead: Sequence[Ids], topical: Flags) -> NgramTable:
    positions = np.flatnonzero(topical.take(ahead[0]))
    words = ahead[0].take(positions)
    later = (ahead[distance].take(positions) for distance in COLLOCATE_DISTANCES)
    pairs = [pair_keys(words, other).compress(topical.take(other)) for other in later]
    return _pair_table(np.concatenate(pairs))


def _pair_table(keys: Ids) -> NgramTable:
    pairs, counts = np.unique(keys, return_counts=True)
    return NgramTable(*split_keys(pairs), CountColumn(counts))
