"""Counts a corpus by sorting. All that is known of an n-gram comes from the places of its first
word, so a large corpus can be counted one range of first words at a time."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from foreword.arrays import Flags, Ids
from foreword.model.corpus import REACH, Corpus, corpus_of, passage_of, strides
from foreword.model.counts import Counts, unigram_table
from foreword.model.tables import Table, Tally, joined, run_starts, split
from foreword.settings import MAX_ORDER
from foreword.text.tokens import START, is_word

COLLOCATE_DISTANCES = range(5, REACH + 1)
# A word that is this common goes with everything, so it says nothing about the subject.
_COMMON_SHARE = 1 / 500
_COMMON_USES = 100
_SORT_BITS = 63


def count_tokens(texts: Iterable[Sequence[str]], order: int = MAX_ORDER) -> Counts:
    """The unpruned counts of texts, each of them as `tokenize` gives it."""
    corpus = corpus_of(map(passage_of, texts))
    return count_part(corpus, range(len(corpus.places)), order, topical_words(corpus))


def topical_words(corpus: Corpus) -> Flags:
    """The words that can be collocates."""
    common = max(_COMMON_USES, _COMMON_SHARE * corpus.unigrams.sum())
    topical: Flags = corpus.unigrams < common
    return topical & np.fromiter(map(is_word, corpus.lexicon.words), np.bool_)


def count_part(corpus: Corpus, first_words: range, order: int, topical: Flags) -> Counts:
    """The n-grams, skip-grams and collocates that begin with one of those words."""
    start = corpus.lexicon.ids[START]
    places = _places(corpus.ids[:-REACH], first_words)
    pairs = _skips(corpus.ids, places, start), _collocates(corpus.ids, places, topical)
    unigrams = np.zeros((2, len(corpus.places)), np.int64)
    tables = _tables(corpus.ids, places, start, order, len(corpus.places))
    first = next(tables)
    unigrams[:, first.words] = first.counts.values, first.tallies[-1].values
    unigrams[:, start] = 0
    orders = [unigram_table(*map(Tally, unigrams)), *tables]
    return Counts(corpus.lexicon, orders, *pairs)


def _tables(ids: Ids, places: Ids, start: int, order: int, words: int) -> Iterator[Table]:
    """Each order's rows come from sorting (row of the order below, next word)."""
    # Every sort is stable, so each n-gram's places stay in order of the word before.
    before, members = _sorted(ids.take(places - 1).astype(np.int64), np.arange(len(places)))
    places, members = places.take(members), np.arange(len(places))
    opening = ids.take(places) == start
    rows: Ids = np.zeros(len(places), np.int64)
    bits = words.bit_length()
    for length in range(1, order + 1):
        following = ids[length - 1 :].take(places).take(members)
        keys: Ids = rows << bits | following
        if length > 1:
            going_on = np.flatnonzero(following != start)
            keys, members = keys.take(going_on), members.take(going_on)
        keys, members = _sorted(keys, members)
        starts = run_starts(keys)
        firsts = np.flatnonzero(starts)
        tallies = [Tally(np.diff(firsts, append=len(keys)))]
        if length < order:
            # What opens a sentence has no word before it, and keeps its plain count.
            fresh = starts | run_starts(before.take(members)) | opening.take(members)
            tallies.append(Tally(np.add.reduceat(fresh, firsts, dtype=np.int64)))
            rows = keys if length == 1 else np.cumsum(starts) - 1
        keys = keys.take(firsts)
        yield Table(keys >> bits, keys & ((1 << bits) - 1), *tallies)


def _sorted(keys: Ids, members: Ids) -> tuple[Ids, Ids]:
    """By key, then by member. Sorting both as one number is several times as fast as argsort."""
    bits = int(members.max(initial=0)).bit_length()
    if int(keys.max(initial=0)).bit_length() + bits > _SORT_BITS:
        order = np.lexsort((members, keys))
        return keys[order], members[order]
    packed = keys << bits
    packed |= members
    packed.sort()
    return packed >> bits, packed & ((1 << bits) - 1)


def _places(ids: Ids, words: range) -> Ids:
    found = [
        np.flatnonzero((ids[stride] >= words.start) & (ids[stride] < words.stop)) + stride.start
        for stride in strides(ids)
    ]
    return np.concatenate([np.zeros(0, np.int64), *found])


def _skips(ids: Ids, places: Ids, start: int) -> Table:
    word, between, after = (ids[distance:].take(places) for distance in range(3))
    return _pair_table(joined(word, after).compress((between != start) & (after != start)))


def _collocates(ids: Ids, places: Ids, topical: Flags) -> Table:
    places = places.compress(topical.take(ids.take(places)))
    words = ids.take(places)
    later = (ids[distance:].take(places) for distance in COLLOCATE_DISTANCES)
    pairs = [joined(words, other).compress(topical.take(other)) for other in later]
    return _pair_table(np.concatenate(pairs))


def _pair_table(keys: Ids) -> Table:
    pairs, counts = np.unique(keys, return_counts=True)
    return Table(*split(pairs), Tally(counts))
