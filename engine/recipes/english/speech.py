"""PocketSphinx's model as counts. It knows far more English than the packaged texts do, but it
leans towards speech, and has no capitals or punctuation.

The constants were fitted on held-out prose.
"""

from dataclasses import replace
from pathlib import Path

import numpy as np

from foreword.arrays import Numbers
from foreword.model.building.formats.backoff import BackoffOrder, expected_counts
from foreword.model.building.formats.grams import END, from_grams
from foreword.model.writing.counts import NgramCounts
from foreword.model.writing.tables import CountColumn, pair_keys, sums
from foreword.text.tokens import START, is_word
from recipes.english.merging import evidence
from recipes.english.sphinx import Level, read_sphinx

MODEL = "pocketsphinx/model/en-us/en-us.lm.bin"
WRITTEN = {END: ".", "mr": "mr.", "mrs": "mrs.", "ms": "ms.", "dr": "dr.", "etc": "etc."}

TOKENS = 30_000_000
# How far each word's frequency moves from speech towards the texts: "yeah" falls, "which" rises.
PULL = 0.4
PULL_DOUBT = 20


class Speech:
    def __init__(self, package: Path, text: NgramCounts) -> None:
        self._words, levels = read_sphinx(package / MODEL)
        self._keys = [WRITTEN.get(word, word) for word in self._words]
        size = len(self._words)
        bigrams = pair_keys(*levels[1].grams.T)
        order = np.argsort(bigrams)
        self._levels = [levels[0], Level._make(column[order] for column in levels[1]), levels[2]]
        # For each order, the rows one order lower of its n-grams' first and last words.
        two_back, one_back, last = levels[2].grams.T
        self._contexts = [np.zeros(size, int), self._levels[1].grams[:, 0]]
        self._contexts.append(np.searchsorted(bigrams[order], pair_keys(two_back, one_back)))
        self._endings = [np.zeros(size, int), self._levels[1].grams[:, 1]]
        self._endings.append(np.searchsorted(bigrams[order], pair_keys(one_back, last)))
        self._lean(self._pulls(text))

    def _pulls(self, text: NgramCounts) -> Numbers:
        ids = text.lexicon.ids
        written = np.array([text.unigrams[ids[key]] if key in ids else 0 for key in self._keys])
        words = np.array(list(map(is_word, self._keys)))
        spoken = self._levels[0].probabilities
        spoken = spoken * written[words].sum() / spoken[words].sum()
        pulls = np.where(words, ((written + PULL_DOUBT) / (spoken + PULL_DOUBT)) ** PULL, 1)
        pulls[self._words.index(START)] = 1e-9
        return pulls

    def _lean(self, pulls: Numbers) -> None:
        """Multiplies each word's probability everywhere, and makes each context sum to one."""
        totals = [np.array([self._levels[0].probabilities @ pulls])]
        for index in (1, 2):
            own = self._own_shares(index) * pulls[self._levels[index].grams[:, -1]]
            backoffs = self._levels[index - 1].backoffs
            shorter = totals[-1][self._endings[index - 1]]
            totals.append(sums(self._contexts[index], own, len(backoffs)) + backoffs * shorter)
        for index, (grams, probabilities, backoffs) in enumerate(self._levels):
            pulled = probabilities * pulls[grams[:, -1]] / totals[index][self._contexts[index]]
            if index < 2:
                backoffs = backoffs * totals[index][self._endings[index]] / totals[index + 1]
            self._levels[index] = Level(grams, pulled, backoffs)

    def _own_shares(self, index: int, overlap: float = 1) -> Numbers:
        """Each n-gram's probability, less `overlap` of what backing off would have given it."""
        shorter = self._levels[index - 1]
        backed_off = shorter.backoffs[self._contexts[index]]
        backed_off = backed_off * shorter.probabilities[self._endings[index]]
        own: Numbers = self._levels[index].probabilities - overlap * backed_off
        return own

    def counts(self) -> NgramCounts:
        """Expected counts, with evidence (see `merging`) in place of continuation counts."""
        orders = [BackoffOrder(grams, np.log10(p), np.log10(b)) for grams, p, b in self._levels]
        expected = expected_counts(self._words, orders, TOKENS)
        counts = from_grams(self._keys, expected)
        tables = list(counts.orders)
        ids = counts.lexicon.ids_of(self._keys)
        rows = [np.zeros(1, int), *(counts.find(ids[level.grams]) for level in self._levels)]
        for index, (own, rest) in enumerate(self._evidence(expected[0].counts)):
            contexts = len(tables[index - 1]) if index else 1
            tally: CountColumn = evidence(
                sums(rows[index + 1] + 1, own, len(tables[index]) + 1)[1:],
                sums(rows[index] + 1, rest, contexts + 1)[1:],
            )
            tables[index] = replace(tables[index], continuations=tally)
        return replace(counts, orders=tables)

    def _evidence(self, uses: Numbers) -> list[tuple[Numbers, Numbers]]:
        """By order: each n-gram's own weight, and each context's weight for backing off.

        The model was pruned, so it knows less than its counts claim of common contexts, and more
        of rare ones: hence the powers. Overlaps below one keep n-grams that it calls unlikely.
        """
        unigrams, bigrams, _ = self._levels
        flattened = unigrams.probabilities**0.8
        flattened *= 0.03 * TOKENS / flattened.sum()

        pairs = uses[self._contexts[1]] * bigrams.probabilities
        explained = pairs[self._contexts[2]] * np.maximum(self._own_shares(2), 0)
        explained = np.minimum(sums(self._endings[2], explained, len(pairs)), 0.95 * pairs)
        own = np.maximum(uses[self._contexts[1]] * self._own_shares(1, 0.6) - explained, 0)
        rest = uses * unigrams.backoffs
        totals = sums(self._contexts[1], own, len(uses)) + rest
        trust = 0.5 * (np.maximum(totals, 1e-6) / 3000) ** -0.3

        trusted_pairs = 300 * (pairs / 300) ** 0.55
        triples = trusted_pairs[self._contexts[2]] * np.maximum(self._own_shares(2, 0.7), 0)
        return [
            (flattened, np.zeros(1)),
            (own * trust[self._contexts[1]], rest * trust),
            (triples, trusted_pairs * bigrams.backoffs),
        ]
