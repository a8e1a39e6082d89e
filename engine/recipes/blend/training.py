"""Fits the gate by likelihood, with Adam."""

import numpy as np

from foreword.arrays import Floats
from foreword.suggest.blend import Gate
from recipes.blend.samples import Samples

HIDDEN = 48
EPOCHS, BATCH, STEP, DECAY = 30, 512, 4e-3, 1e-5
TINY = 1e-12
# Lists hold only words, so telling words apart comes first. Phrases need the punctuation too.
PUNCTUATION_WEIGHT = 0.3


def fit(samples: Samples, seed: int = 0) -> Gate:
    chance = np.random.default_rng(seed)
    samples = _foreseeable(samples)
    mean, spread = samples.features.mean(axis=0), samples.features.std(axis=0) + 1e-3
    samples = samples._replace(features=(samples.features - mean) / spread)
    gate = _initial(samples, chance)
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
    """The model's own weight is always one."""
    return np.insert(gate.weights(samples.features), 0, 1, axis=1)


def _foreseeable(samples: Samples) -> Samples:
    known = samples.chances.max(axis=1) > 0
    return Samples(*(column[known] for column in samples))


def _initial(samples: Samples, chance: np.random.Generator) -> Gate:
    features, rows = samples.features.shape[1], samples.chances.shape[1] - 1
    return Gate(
        inputs=chance.standard_normal((features, HIDDEN), np.float32) / features**0.5,
        hidden_bias=np.zeros(HIDDEN, np.float32),
        outputs=np.zeros((HIDDEN, rows), np.float32),
        output_bias=np.full(rows, -4, np.float32),
    )


def _gradients(gate: Gate, batch: Samples) -> Gate:
    hidden = gate.hidden(batch.features)
    weights = _weights(gate, batch)

    def shares(of: Floats) -> Floats:
        parts = weights * of
        parts /= parts.sum(axis=1, keepdims=True) + TINY
        return parts

    found = shares(batch.chances)
    among_words = batch.is_word[:, np.newaxis] * (shares(batch.word_shares) - found)
    error = (among_words + PUNCTUATION_WEIGHT * (shares(batch.masses) - found)) / len(hidden)
    error = error[:, 1:]
    back = (error @ gate.outputs.T) * (1 - hidden**2)
    return Gate(batch.features.T @ back, back.sum(axis=0), hidden.T @ error, error.sum(axis=0))
