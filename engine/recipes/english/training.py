"""Trains the network on what Kneser-Ney gets wrong.

N-grams predict their own text far too well. So each half of the text is predicted by a model made
without it, and the network learns the factors that best correct those predictions.
"""

import logging
from collections.abc import Sequence

import numpy as np

from foreword.arrays import Floats, Ids
from foreword.model.network import PADDING, REACH, CorrectionNetwork, Weights
from foreword.model.smoothing.kneser_ney import discounts
from foreword.model.writing.counts import NgramCounts
from foreword.model.writing.tables import joined_ranges, pair_keys, split_keys, sums
from foreword.text.tokens import START
from recipes.english.classes import word_classes

OWN_INPUTS, OWN_OUTPUTS, SHARED_CLASSES = 8000, 704, 320
OUTPUTS = OWN_OUTPUTS + SHARED_CLASSES
EMBEDDING, HIDDEN, NARROW = 36, 288, 64
BATCH = 1024
RATE = 0.004
DECAY = 0.05
# Part of what it learns holds only for these texts. Fitted on held-out prose.
STRENGTH = 0.75

log = logging.getLogger(__name__)


def untrained(counts: NgramCounts, random: np.random.Generator) -> CorrectionNetwork:
    start = counts.lexicon.ids[START]
    commonest = np.argsort(-counts.unigrams, kind="stable")
    commonest = np.append(start, commonest[commonest != start])
    ranks = np.argsort(commonest)
    shared = np.zeros(len(ranks), np.intp)
    shared[commonest[OWN_OUTPUTS:]] = word_classes(counts, commonest[OWN_OUTPUTS:], SHARED_CLASSES)

    def noise(rows: int, columns: int, spread: float) -> Floats:
        return random.standard_normal((rows, columns), np.float32) * spread

    # Words of a class start out alike.
    inputs = 1 + np.where(ranks < OWN_INPUTS, ranks, OWN_INPUTS + shared)
    embeddings = noise(1 + OWN_INPUTS + SHARED_CLASSES, EMBEDDING, 0.15)
    alike = commonest[OWN_OUTPUTS:OWN_INPUTS]
    embeddings[inputs[alike]] = embeddings[1 + OWN_INPUTS + shared[alike]]
    weights = Weights(
        embeddings,
        noise(REACH * EMBEDDING, HIDDEN, (2 / (REACH * EMBEDDING)) ** 0.5),
        np.zeros(HIDDEN, np.float32),
        noise(HIDDEN, NARROW, HIDDEN**-0.5),
        noise(NARROW, OUTPUTS, 0.01),
        np.zeros(OUTPUTS, np.float32),
    )
    return CorrectionNetwork(
        start, inputs, np.where(ranks < OWN_OUTPUTS, ranks, OWN_OUTPUTS + shared), weights
    )


class _Order:
    """One order of Kneser-Ney, with its followers' shares added up by class."""

    def __init__(self, counts: NgramCounts, index: int, classes: Ids) -> None:
        table = counts.orders[index]
        tally = table.columns[-1]
        assert tally.pruned is not None
        size = tally.pruned.shape[1]
        totals = np.maximum(sums(table.contexts, tally.values, size) + tally.pruned[0], 1)
        own = (
            tally.values - discounts(tally.original_counts_of_counts())[np.minimum(tally.values, 3)]
        )
        own = own / totals[table.contexts]
        keys, rows = np.unique(pair_keys(table.contexts, classes[table.words]), return_inverse=True)
        contexts, self.classes = split_keys(keys)
        self.shares = sums(rows, own, len(keys)).astype(np.float32)
        # One more context, with no followers, stands for those that are not there.
        self.bounds = np.searchsorted(contexts, np.arange(size + 2))
        self.left = (1 - sums(table.contexts, own, size + 1)).astype(np.float32)

    def mix_into(self, shorter: Floats, contexts: Ids) -> None:
        contexts = contexts % len(self.left)
        shorter *= self.left[contexts, None]
        starts = self.bounds[contexts]
        sizes = self.bounds[contexts + 1] - starts
        rows = joined_ranges(starts, sizes)
        places = np.repeat(np.arange(len(contexts)) * OUTPUTS, sizes) + self.classes[rows]
        np.add.at(shorter.ravel(), places, self.shares[rows])


class Lesson:
    """A text, and what a model that has not seen it predicts at each place."""

    def __init__(self, ids: Ids, counts: NgramCounts, network: CorrectionNetwork) -> None:
        self._network = network
        self._ids = np.append(np.full(REACH, network.start), ids)
        self.places = np.flatnonzero(self._ids != network.start)
        unigrams, bigrams, *self._longer = (
            _Order(counts, index, network.classes) for index in range(len(counts.orders))
        )
        size = len(network.classes)
        # The floor under the unigrams is even by class, not by word as the reader's is: a sliver.
        self._after_word = np.full((size, OUTPUTS), 1 / OUTPUTS, np.float32)
        unigrams.mix_into(self._after_word, np.zeros(size, int))
        bigrams.mix_into(self._after_word, np.arange(size))
        self._contexts = []
        rows = self._ids
        for table in counts.orders[1:-1]:
            # The row of the n-gram that ends at each place.
            rows = table.find(np.roll(rows, 1), self._ids)
            self._contexts.append(rows)

    def batch(self, places: Ids) -> tuple[Ids, Floats, Ids]:
        """The network's inputs, the n-grams' probabilities by class, and the classes that came."""
        history = self._ids[places[:, None] - np.arange(1, REACH + 1)]
        inputs = self._network.inputs[history]
        ended = np.logical_or.accumulate(history == self._network.start, axis=1)
        inputs[:, 1:][ended[:, :-1]] = PADDING
        expected = self._after_word[history[:, 0]]
        for order, contexts in zip(self._longer, self._contexts, strict=True):
            order.mix_into(expected, contexts[places - 1])
        return inputs, expected, self._network.classes[self._ids[places]]


def train(
    network: CorrectionNetwork,
    lessons: Sequence[Lesson],
    passes: float,
    random: np.random.Generator,
) -> CorrectionNetwork:
    """Adam, with a rate that falls to nothing."""
    weights = network.weights
    steps = int(passes * sum(len(lesson.places) for lesson in lessons)) // BATCH
    rounds = range(int(passes) + 2)
    queues = [np.concatenate([random.permutation(x.places) for _ in rounds]) for x in lessons]
    means, squares = ([np.zeros_like(array) for array in weights] for _ in range(2))
    gain = 0.0
    for step in range(steps):
        turn, number = divmod(step, len(lessons))
        places = queues[number][turn * BATCH : (turn + 1) * BATCH]
        gradients, batch_gain = _gradients(weights, *lessons[number].batch(places))
        rate = RATE * min((step + 1) / 200, 1 - step / steps) * (1 - 0.995 ** (step + 1)) ** 0.5
        for array, gradient, mean, square in zip(weights, gradients, means, squares, strict=True):
            # The small constants keep unused rows from decaying into slow, denormal numbers.
            mean += 0.1 * (gradient - mean + 1e-12)
            square += 0.005 * (gradient * gradient - square + 1e-6)
            array -= rate * (mean / np.sqrt(square) + DECAY * array)
        gain += 0.002 * (batch_gain - gain)
        if step % 1000 == 0:
            log.info("Step %d of %d: %.3f nats a token gained", step, steps, gain)
    weakened = STRENGTH * weights.output, STRENGTH * weights.output_bias
    return network._replace(weights=Weights(*weights[:-2], *weakened))


def _gradients(weights: Weights, inputs: Ids, expected: Floats, came: Ids) -> tuple[Weights, float]:
    """Of the batch's cross-entropy; and its mean gain over the n-grams alone."""
    embedded, hidden, narrow, errors = weights.layers(inputs)
    rows = np.arange(len(came))
    factors = errors[rows, came]
    errors *= expected
    totals = errors @ np.ones(OUTPUTS, np.float32)
    errors *= 1 / totals[:, None]
    errors[rows, came] -= 1
    at_narrow = errors @ weights.output.T
    at_hidden = at_narrow @ weights.narrowing.T
    at_hidden *= hidden > 0
    embeddings = np.zeros_like(weights.embeddings)
    places = inputs.reshape(-1, 1) * EMBEDDING + np.arange(EMBEDDING)
    np.add.at(embeddings.ravel(), places.ravel(), (at_hidden @ weights.hidden.T).ravel())
    gradients = Weights(
        embeddings,
        embedded.T @ at_hidden,
        at_hidden.sum(axis=0),
        hidden.T @ at_narrow,
        narrow.T @ errors,
        errors.sum(axis=0),
    )
    return gradients, float(np.log(factors / totals).mean())
