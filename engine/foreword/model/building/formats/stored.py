"""Reads a finished model back into counts, to reduce it or to mix it with more."""

from collections import Counter
from dataclasses import replace
from itertools import compress

import numpy as np

from foreword.arrays import Numbers
from foreword.model import records
from foreword.model.building.budget import GRAM_BYTES, MemoryBudget
from foreword.model.store import Model
from foreword.model.writing import encoding
from foreword.model.writing.counts import NgramCounts, unigram_table
from foreword.model.writing.lexicon import ANYWHERE, FormCounts, ModelLexicon, forms_anywhere
from foreword.model.writing.tables import CountColumn, NgramTable, counts_of_counts

_PAIR_USES = 2


def stored_counts(model: Model, order: int, budget: MemoryBudget) -> NgramCounts:
    unlisted = frozenset(compress(model.words, model.unlisted))
    lexicon = ModelLexicon(model.words, _forms(model), unlisted)
    unigrams = np.array([model.counts, model.continuations], np.float64)
    counts = NgramCounts(lexicon, [unigram_table(*map(CountColumn, unigrams))])
    skips, collocates = (
        _table(model, name, counts, 1, budget) for name in (records.SKIPS, records.COLLOCATES)
    )
    for length in range(2, min(order, model.order) + 1):
        table = _table(
            model, records.GRAMS[length], counts, 2 if length < model.order else 1, budget
        )
        statistics = model.statistics[length - 1]
        originals, columns = (statistics.counts, statistics.continuations), []
        for column, original in zip(table.columns, originals, strict=False):
            pruned = Counter(original) - counts_of_counts(column.values)
            columns.append(replace(column, pruned_counts_of_counts=pruned))
        table = NgramTable(table.contexts, table.words, *columns)
        counts = NgramCounts(lexicon, [*counts.orders, table])
    return replace(counts, skips=skips, collocates=collocates)


def _table(
    model: Model, database: str, shorter: NgramCounts, columns: int, budget: MemoryBudget
) -> NgramTable:
    keys, values = [], []
    for key, value in model.records(database):
        budget.spend(GRAM_BYTES * records.size_of(value, columns))
        keys.append(key)
        values.append(value)
    contexts = shorter.find(encoding.decode_keys(keys, len(shorter.orders)))
    owners, words, by_record = encoding.decode(values, columns)
    by_context = []
    for column in by_record:
        pruned: Numbers = np.zeros((4, len(shorter.orders[-1])), np.int64)
        pruned[:, contexts] = column.pruned
        by_context.append(CountColumn(column.values, pruned))
    return NgramTable(contexts[owners], words, *by_context)


def _forms(model: Model) -> FormCounts:
    """Form counts that reproduce the model's usual forms and shares of capitals."""
    forms = forms_anywhere(model.words, model.counts)
    for key, record in model.records(records.FORMS):
        *before, word = records.context_of(key)
        form, share = records.form_in(record)
        plain = model.words[word]
        previous = model.words[before[0]] if before else ANYWHERE
        uses = _PAIR_USES if before else max(float(model.counts[word]), 1)
        forms[previous, form if form != plain else plain.capitalize()] = uses * share
        forms[previous, plain] = uses * (1 - share)
    return forms
