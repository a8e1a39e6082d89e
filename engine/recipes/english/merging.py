"""Adds the texts' counts to the other sources', and keeps the n-grams that change a prediction.

Plain counts are simply summed. What Kneser-Ney reads is summed as *evidence*: each n-gram's count
after its discount, and each context's weight for backing off. That way each source is discounted
as suits it. The sum is then turned back into whole counts that give the same probabilities.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import ceil

import numpy as np

from foreword.arrays import Flags, Ids, Numbers
from foreword.model.smoothing.kneser_ney import discounts
from foreword.model.writing.counts import NgramCounts, mix, prune
from foreword.model.writing.lexicon import ModelLexicon
from foreword.model.writing.tables import CountColumn, NgramTable, counts_of_counts, rounded, sums
from foreword.text.tokens import START

# By order, fitted on held-out prose. They are heavier than the texts' own, because a new writer
# is unlike all of them.
DISCOUNTS = [(0, 0, 0), (0.85, 1.3, 1.6), (1, 1.4, 1.8), (1, 1.25, 1.5), (1, 1.25, 1.5)]
# Added to each context's weight for backing off: long contexts come from a few texts only.
DOUBTS = [0, 0, 0, 6, 6]
# In nats, over all the counts.
LEAST_GAINS = [0, 0.3, 0.2, 0.35, 0.35]
LEAST_PAIR_USES = 4


def evidence(own: Numbers, backoff: Numbers) -> CountColumn:
    return CountColumn(own, np.stack([backoff, *[np.zeros_like(backoff)] * 3]))


def merge(text: NgramCounts, others: Sequence[NgramCounts], lexicon: ModelLexicon) -> NgramCounts:
    """A model ready to be written. `others` hold evidence in place of continuation counts."""
    discounted = [_discounted(text, index) for index in range(len(text.orders))]
    mixed = mix([(counts, 1) for counts in (replace(text, orders=discounted), *others)], lexicon)
    kept = _with_contexts(mixed, list(_useful(mixed)))
    orders = []
    for index, table in enumerate(mixed.orders):
        contexts = kept[index - 1] if index else np.ones(1, np.bool_)
        plain = replace(table, continuations=None).pruned(kept[index], contexts)
        spectrum = text.orders[index].columns[-1].original_counts_of_counts()
        restored = _restored(table, kept[index], contexts, spectrum)
        counts = replace(plain.counts, values=np.maximum(plain.counts.values, 1))
        orders.append(replace(plain, counts=counts, continuations=restored))
    for tally in orders[0].columns:
        tally.values[lexicon.ids[START]] = 0
    # At the highest order, Kneser-Ney reads the plain counts.
    orders[-1] = replace(orders[-1], counts=orders[-1].columns[-1], continuations=None)
    pairs = prune(replace(mixed, orders=mixed.orders[:1]), [], LEAST_PAIR_USES)
    return replace(pairs, orders=orders)


def _discounted(text: NgramCounts, index: int) -> NgramTable:
    table = text.orders[index]
    counts = table.columns[-1].values
    taken = np.array([0, *DISCOUNTS[index]])[np.minimum(counts, 3)]
    backoff = sums(table.contexts, taken, len(text.orders[index - 1]) if index else 1)
    return replace(table, continuations=evidence(counts - taken, backoff + DOUBTS[index]))


def _totals(table: NgramTable) -> tuple[Numbers, Numbers]:
    """Each context's whole weight, and the part of it that is for backing off."""
    tally = table.columns[-1]
    assert tally.pruned is not None
    backoff = tally.pruned[0] + 1e-9
    return sums(table.contexts, tally.values, len(backoff)) + backoff, backoff


def _useful(mixed: NgramCounts) -> Iterator[Flags]:
    """By order, the n-grams whose loss would cost some likelihood, as in Stolcke's pruning."""
    unigrams = mixed.orders[0].columns[-1].values + 0.1
    shorter = unigrams / unigrams.sum()
    yield np.ones(len(unigrams), np.bool_)
    endings: Ids = np.zeros(len(unigrams), np.int64)
    for index, table in enumerate(mixed.orders[1:], 1):
        endings = mixed.orders[index - 1].find(endings[table.contexts], table.words)
        totals, backoff = _totals(table)
        own, backed_off = table.columns[-1].values, backoff[table.contexts] * shorter[endings]
        yield own * np.log1p(own / backed_off) > LEAST_GAINS[index]
        shorter = (own + backed_off) / totals[table.contexts]


def _with_contexts(mixed: NgramCounts, kept: list[Flags]) -> list[Flags]:
    for index in range(len(kept) - 1, 0, -1):
        kept[index - 1][mixed.orders[index].contexts[kept[index]]] = True
    return kept


def _restored(
    table: NgramTable, kept: Flags, contexts: Flags, spectrum: Counter[int]
) -> CountColumn:
    """Whole counts that leave the evidence once Kneser-Ney has taken its discounts.

    Such counts have no counts of counts of their own. The texts' are stated for them, scaled up
    to cover them, so that the reader arrives at the discounts that are used here.
    """
    own, taken = table.columns[-1].values[kept], discounts(spectrum)
    values = rounded(own + np.interp(own, np.arange(4) - taken, taken))
    over = _totals(table)[0] - sums(table.contexts[kept], values, len(contexts))
    pruned = rounded(np.maximum(over[contexts], 0))
    present = counts_of_counts(values)
    scale = max(ceil(present[count] / spectrum[count]) for count in range(1, 5))
    stated = Counter({count: scale * spectrum[count] for count in range(1, 5)})
    return CountColumn(values, np.stack([pruned, pruned, 0 * pruned, 0 * pruned]), stated - present)
