"""Counts of single words, which bring the texts' old word frequencies up to date."""

import numpy as np

from foreword.model.writing.counts import NgramCounts, unigram_table
from foreword.model.writing.lexicon import ModelLexicon
from foreword.model.writing.tables import CountColumn, sums
from foreword.text.tokens import key
from recipes.english.frequencies import Frequencies
from recipes.english.merging import evidence
from recipes.english.vocabulary import COMMON_TERMS, TERMS

# Fitted on held-out prose. The frequencies are flattened, since Kneser-Ney wants the number of
# contexts that a word has, not of its uses.
TOTAL_USES, FLATTENING = 2_000_000, 0.75
TERM_USES, COMMON_TERM_USES = 30, 120


def word_counts(frequencies: Frequencies, text: NgramCounts, lexicon: ModelLexicon) -> NgramCounts:
    """What `frequencies` lacks, such as contractions, is taken to be as common as in `text`."""
    informal = np.array([frequencies.probability(word) for word in lexicon.words])
    written = sums(lexicon.ids_of(text.lexicon.words), text.unigrams, len(informal))
    uses = np.where(informal > 0, informal, written / written.sum()) ** FLATTENING
    uses *= TOTAL_USES / uses.sum()
    uses[lexicon.ids_of(map(key, TERMS))] += TERM_USES
    uses[lexicon.ids_of(map(key, COMMON_TERMS))] += COMMON_TERM_USES
    return NgramCounts(lexicon, [unigram_table(CountColumn(uses), evidence(uses, np.zeros(1)))])
