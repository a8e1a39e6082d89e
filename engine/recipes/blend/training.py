"""Fits the blend's network by likelihood, with Adam."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from foreword.arrays import Floats, Numbers
from foreword.suggest.mlp import MLP, Layers
from recipes.blend.samples import Table

BATCH, STEP = 512, 4e-3
FIRST_WEIGHT = 0.02
TINY = 1e-12
# Lists hold only words, so telling words apart comes first. Phrases need the punctuation too.
PUNCTUATION_WEIGHT = 0.3


class Training(NamedTuple):
    units: int
    epochs: int
    decay: float


class Samples(NamedTuple):
    """Observations as arrays. The first column is the model's, whose weight is always one."""

    features: Floats
    chances: Floats
    word_shares: Floats
    masses: Floats
    is_word: Floats

    def rows(self, chosen: Numbers) -> "Samples":
        return Samples(*(column[chosen] for column in self))


def fit(situations: Sequence[Sequence[Table]], training: Training) -> tuple[MLP, float]:
    """The network, and its perplexity on the words that some source knew."""
    tables = [Table.joined(field) for field in zip(*situations, strict=True)]
    samples = Samples(*(table.values for table in tables))
    samples = samples.rows(samples.chances.max(axis=1) > 0)
    mean, spread = samples.features.mean(axis=0), samples.features.std(axis=0) + 1e-3
    layers = _train(samples._replace(features=(samples.features - mean) / spread), training)
    # The scaling of the features is folded into the first layer.
    inputs = layers.inputs / spread[:, np.newaxis]
    layers = layers._replace(inputs=inputs, hidden_bias=layers.hidden_bias - mean @ inputs)
    weights = layers.weights(samples.features)
    chances = (weights * samples.chances).sum(axis=1) / (weights * samples.word_shares).sum(axis=1)
    perplexity = np.exp(-np.log(chances[samples.is_word[:, 0] > 0]).mean())
    return MLP(tables[0].names, tables[1].names, layers), float(perplexity)


def _train(samples: Samples, training: Training) -> Layers:
    chance, (units, epochs, decay) = np.random.default_rng(0), training
    features, rows = samples.features.shape[1], samples.chances.shape[1]
    layers = Layers(
        inputs=chance.standard_normal((features, units), np.float32) / features**0.5,
        hidden_bias=np.zeros(units, np.float32),
        outputs=np.zeros((units, rows), np.float32),
        output_bias=np.log([1] + [FIRST_WEIGHT] * (rows - 1), dtype=np.float32),
    )
    momenta, squares = ([np.zeros_like(layer) for layer in layers] for _ in range(2))
    steps = epochs * len(samples.features) // BATCH
    for step in range(1, steps + 1):
        batch = samples.rows(chance.integers(len(samples.features), size=BATCH))
        rate = STEP * (1 - step / steps) * np.sqrt(1 - 0.999**step) / (1 - 0.9**step)
        for layer, gradient, momentum, square in zip(
            layers, _gradients(layers, batch), momenta, squares, strict=True
        ):
            gradient += decay * layer * (layer.ndim == 2)  # Biases are free.
            momentum += 0.1 * (gradient - momentum)
            square += 0.001 * (gradient**2 - square)
            layer -= rate * momentum / (np.sqrt(square) + 1e-8)
    return layers


def _gradients(layers: Layers, batch: Samples) -> Layers:
    hidden, weights = layers.hidden(batch.features), layers.weights(batch.features)

    def shares(of: Floats) -> Floats:
        parts = weights * of
        parts /= parts.sum(axis=1, keepdims=True) + TINY
        return parts

    found = shares(batch.chances)
    among_words = batch.is_word * (shares(batch.word_shares) - found)
    error = (among_words + PUNCTUATION_WEIGHT * (shares(batch.masses) - found)) / BATCH
    error[:, 0] = 0
    back = (error @ layers.outputs.T) * (1 - hidden**2)
    return Layers(batch.features.T @ back, back.sum(axis=0), hidden.T @ error, error.sum(axis=0))
