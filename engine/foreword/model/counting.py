"""Counts a corpus by sorting. All that is known of an n-gram comes from the places of its first
word, so a large corpus can be counted one range of first words at a time."""

from collections.abc import Iterable, Sequence

import numpy as np

from foreword.arrays import Flags, Ids
from foreword.model.corpus import REACH, Corpus, corpus_of, passage_of, strides
from foreword.model.counts import Counts, unigram_table
from foreword.model.tables import Numbers, Table, Tally, joined, run_starts, split
from foreword.settings import MAX_ORDER
from foreword.text.tokens import START, is_word

COLLOCATE_DISTANCES = range(5, REACH + 1)
# A word that is this common goes with everything, so it says nothing about the subject.
_COMMON_SHARE = 1 / 500
_COMMON_USES = 100


def count_tokens(texts: Iterable[Sequence[str]], order: int = MAX_ORDER) -> Counts:
    """The unpruned counts of texts, each of them as `tokenize` gives it."""
    corpus = corpus_of(map(passage_of, texts))
    return count_part(corpus, range(len(corpus.unigrams)), order, topical_words(corpus))


def topical_words(corpus: Corpus) -> Flags:
    """The words that can be collocates."""
    common = max(_COMMON_USES, _COMMON_SHARE * corpus.unigrams.sum())
    return np.array(list(map(is_word, corpus.lexicon.words))) & (corpus.unigrams < common)


def count_part(corpus: Corpus, first_words: range, order: int, topical: Flags) -> Counts:
    """The n-grams, skip-grams and collocates that begin with one of those words."""
    ids, size, start = corpus.ids, len(corpus.unigrams), corpus.lexicon.ids[START]
    places = _places(ids[:-REACH], first_words)
    rows: Ids = ids[places]
    skips, collocates = _skips(ids, places, start), _collocates(ids, places, topical)
    counts = np.zeros(size, np.int64)
    counts[first_words] = corpus.unigrams[first_words]
    orders = []
    for length in range(1, order + 1):
        if length > 1:
            following = ids[places + (length - 1)]
            going_on = following != start
            keys, places = _sorted(rows[going_on], following[going_on], places[going_on], size)
            starts = run_starts(keys)
            rows = np.cumsum(starts) - 1
            counts = np.bincount(rows)
        tallies = [Tally(counts)]
        if length < order:
            opening = ids[places] == start
            tallies.append(Tally(_continuations(rows, ids[places - 1], opening, counts)))
        orders.append(
            Table(*np.divmod(keys[starts], size), *tallies)
            if length > 1
            else unigram_table(*tallies)
        )
    return Counts(corpus.lexicon, orders, skips, collocates)


def _places(ids: Ids, words: range) -> Ids:
    found = [
        np.flatnonzero((ids[stride] >= words.start) & (ids[stride] < words.stop)) + stride.start
        for stride in strides(ids)
    ]
    return np.concatenate([np.zeros(0, np.int64), *found])


def _sorted(rows: Ids, words: Ids, places: Ids, size: int) -> tuple[Ids, Ids]:
    keys = rows.astype(np.int64) * size + words
    order = np.argsort(keys)
    return keys[order], places[order]


def _continuations(rows: Ids, before: Ids, opening: Flags, counts: Numbers) -> Numbers:
    """The distinct words before each row. What opens a sentence has none, and keeps its count."""
    pairs = joined(rows, before)
    pairs.sort()
    distinct = np.bincount(split(pairs[run_starts(pairs)])[0], minlength=len(counts))
    distinct[rows[opening]] = counts[rows[opening]]
    return distinct


def _skips(ids: Ids, places: Ids, start: int) -> Table:
    after = ids[places + 2]
    within_sentence = (ids[places + 1] != start) & (after != start)
    return _pair_table(joined(ids[places], after)[within_sentence])


def _collocates(ids: Ids, places: Ids, topical: Flags) -> Table:
    places = places[topical[ids[places]]]
    words = ids[places]
    later = (ids[places + distance] for distance in COLLOCATE_DISTANCES)
    return _pair_table(np.concatenate([joined(words, other)[topical[other]] for other in later]))


def _pair_table(keys: Ids) -> Table:
    pairs, counts = np.unique(keys, return_counts=True)
    return Table(*split(pairs), Tally(counts))
