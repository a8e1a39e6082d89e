"""A weighted sum of the sources' opinions. A small network sets the weights for each place."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import msgspec
import numpy as np

from foreword.arrays import Floats
from foreword.suggest.evidence import Evidence, Opinion

WEIGHTS_FILE = Path(__file__).parents[1] / "data" / "blend.json"


class Gate(NamedTuple):
    """One hidden layer, from the sources' features to a weight for each row of their opinions."""

    inputs: Floats
    hidden_bias: Floats
    outputs: Floats
    output_bias: Floats

    def hidden(self, features: Floats) -> Floats:
        hidden: Floats = np.tanh(features @ self.inputs + self.hidden_bias)
        return hidden

    def weights(self, features: Floats) -> Floats:
        weights: Floats = np.exp(self.hidden(features) @ self.outputs + self.output_bias)
        return weights


@cache
def fitted_gate() -> Gate:
    layers = msgspec.json.decode(WEIGHTS_FILE.read_bytes())
    return Gate(**{name: np.array(values, np.float32) for name, values in layers.items()})


def pool(evidence: Sequence[Evidence]) -> Evidence:
    features = [feature for source in evidence for feature in source.features]
    return Evidence(features, [opinion for source in evidence for opinion in source.opinions])


def row_scales(opinion: Opinion) -> Floats:
    """What makes each row sum to one. An empty row stays empty."""
    scales: Floats = 1 / (opinion.rows.sum(axis=1) + np.float32(1e-20))
    return scales


def blend(evidence: Evidence) -> tuple[Floats, Floats]:
    """Scores by lexicon id, in proportion to the probabilities; and each row's weight.

    The first opinion is the model's, which covers the lexicon.
    """
    weights = fitted_gate().weights(np.array(evidence.features, np.float32))
    first, *others = evidence.opinions
    scores = first.rows[0] * weights[0]
    at = 1
    for opinion in others:
        if opinion.rows.size:
            shares = weights[at : at + len(opinion.rows)] * row_scales(opinion)
            np.add.at(scores, opinion.ids, shares @ opinion.rows)
        at += len(opinion.rows)
    return scores, weights
