"""A small network that corrects Kneser-Ney by the last seven tokens.

N-grams know nothing of a phrase that they have not seen. The network knows which words are alike,
so "one photograph of the purple walrus" raises "is" over "are". It gives one factor for each class
of words; the commonest words are classes of their own.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from foreword.arrays import Floats, Ids, total_of

REACH = 7
PADDING = 0
"""The input for positions before the sentence's start."""


class Weights(NamedTuple):
    embeddings: Floats
    hidden: Floats
    hidden_bias: Floats
    narrowing: Floats
    output: Floats
    output_bias: Floats

    def layers(self, inputs: Ids) -> tuple[Floats, Floats, Floats, Floats]:
        """Each layer's output, for one row of inputs or many. The last has a factor per class."""
        embedded = self.embeddings.take(inputs, axis=0).reshape(*inputs.shape[:-1], -1)
        hidden = embedded @ self.hidden
        hidden += self.hidden_bias
        np.maximum(hidden, 0, out=hidden)
        narrow = hidden @ self.narrowing
        factors = narrow @ self.output
        factors += self.output_bias
        return embedded, hidden, narrow, np.exp(factors, out=factors)


class CorrectionNetwork(NamedTuple):
    start: int
    inputs: Ids
    """Each word's row of embeddings."""
    classes: Ids
    """Each word's class, which is its index among the factors."""
    weights: Weights

    def correct(self, probabilities: Floats, history: Sequence[int]) -> None:
        """Changes the vector in place. It sums to one afterwards."""
        inputs = np.full(REACH, PADDING)
        for back, word in zip(range(REACH), reversed(history), strict=False):
            inputs[back] = self.inputs[word]
            if word == self.start:
                break
        probabilities *= self.weights.layers(inputs)[-1].take(self.classes, mode="wrap")
        probabilities *= 1 / total_of(probabilities)


def write_network(network: CorrectionNetwork, path: Path) -> None:
    """Saves it as an .npz archive, with 16-bit numbers."""
    inputs, classes = network.inputs.astype(np.uint16), network.classes.astype(np.uint16)
    weights = {name: array.astype(np.float16) for name, array in network.weights._asdict().items()}
    with path.open("wb") as file:
        np.savez(file, start=network.start, inputs=inputs, classes=classes, **weights)


def read_network(path: Path) -> CorrectionNetwork:
    with np.load(path) as file:
        weights = Weights(*(file[name].astype(np.float32) for name in Weights._fields))
        classes = file["classes"].astype(np.intp)
        return CorrectionNetwork(int(file["start"]), file["inputs"], classes, weights)
