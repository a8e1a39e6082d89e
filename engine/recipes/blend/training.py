"""Fits a gate by likelihood, with Adam."""

import numpy as np

from foreword.arrays import Floats
from foreword.suggest.mlp import Gate
from recipes.blend.samples import Samples

EPOCHS, BATCH, STEP, DECAY = 30, 512, 4e-3, 1e-5
TINY = 1e-12
# Lists hold only words, so telling words apart comes first. Phrases need the punctuation too.
PUNCTUATION_WEIGHT = 0.3


def fit(samples: Samples, units: int, first_weight: float) -> Gate:
    """A gate of so many hidden units, whose weights all start at `first_weight`."""
    chance = np.random.default_rng(0)
    samples = _foreseeable(samples)
    table = _table(samples.features)
    mean, spread = table.mean(axis=0), table.std(axis=0) + 1e-3
    samples = samples._replace(features=(samples.features - mean) / spread)
    gate = _initial(samples, units, first_weight, chance)
    momenta, squares = ([np.zeros_like(layer) for layer in gate] for _ in range(2))
    steps = EPOCHS * len(samples.features) // BATCH
    for step in range(1, steps + 1):
        rows = chance.integers(len(samples.features), size=BATCH)
        gradients = _gradients(gate, Samples(*(column[rows] for column in samples)))
        rate = STEP * (1 - step / steps) * np.sqrt(1 - 0.999**step) / (1 - 0.9**step)
        for layer, gradient, momentum, square in zip(
            gate, gradients, momenta, squares, strict=True
        ):
            gradient += DECAY * layer
            momentum += 0.1 * (gradient - momentum)
            square += 0.001 * (gradient**2 - square)
            layer -= rate * momentum / (np.sqrt(square) + 1e-8)
    # The scaling of the features is folded into the first layer.
    inputs = gate.inputs / spread[:, np.newaxis]
    return gate._replace(inputs=inputs, hidden_bias=gate.hidden_bias - mean @ inputs)


def word_perplexity(gate: Gate, samples: Samples) -> float:
    """Over the words that some source knew."""
    samples = _foreseeable(samples)
    weights = _weights(gate, samples)
    chances = (weights * samples.chances).sum(axis=1) / (weights * samples.word_shares).sum(axis=1)
    return float(np.exp(-np.log(chances[samples.is_word > 0]).mean()))


def _weights(gate: Gate, samples: Samples) -> Floats:
    """The first column's weight is always one."""
    weights = gate.weights(_table(samples.features)).reshape(len(samples.features), -1)
    return np.insert(weights, 0, 1, axis=1)


def _table(features: Floats) -> Floats:
    """One row for each time that the gate runs."""
    return features.reshape(-1, features.shape[-1])


def _foreseeable(samples: Samples) -> Samples:
    known = samples.chances.max(axis=1) > 0
    return Samples(*(column[known] for column in samples))


def _initial(samples: Samples, units: int, weight: float, chance: np.random.Generator) -> Gate:
    features = samples.features.shape[-1]
    rows = samples.chances[:, 1:].size // len(_table(samples.features))
    return Gate(
        inputs=chance.standard_normal((features, units), np.float32) / features**0.5,
        hidden_bias=np.zeros(units, np.float32),
        outputs=np.zeros((units, rows), np.float32),
        output_bias=np.full(rows, np.log(weight), np.float32),
    )


def _gradients(gate: Gate, batch: Samples) -> Gate:
    features = _table(batch.features)
    hidden = gate.hidden(features)
    weights = _weights(gate, batch)

    def shares(of: Floats) -> Floats:
        parts = weights * of
        parts /= parts.sum(axis=1, keepdims=True) + TINY
        return parts

    found = shares(batch.chances)
    among_words = batch.is_word[:, np.newaxis] * (shares(batch.word_shares) - found)
    error = (among_words + PUNCTUATION_WEIGHT * (shares(batch.masses) - found)) / BATCH
    error = error[:, 1:].reshape(len(hidden), -1)
    back = (error @ gate.outputs.T) * (1 - hidden**2)
    return Gate(features.T @ back, back.sum(axis=0), hidden.T @ error, error.sum(axis=0))
