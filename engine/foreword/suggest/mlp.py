"""The small network that turns the sources' features into mixing weights."""

from collections.abc import Mapping
from functools import cache
from itertools import repeat
from pathlib import Path
from typing import NamedTuple

import msgspec
import numpy as np

from foreword.arrays import Floats


class Layers(NamedTuple):
    """One hidden layer, and positive outputs."""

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


class MLP(msgspec.Struct, frozen=True):
    feature_names: list[str]
    row_names: list[str]
    layers: Layers

    def __call__(self, features: Mapping[str, float]) -> dict[str, float]:
        values = np.fromiter(map(features.get, self.feature_names, repeat(0)), np.float32)
        return dict(zip(self.row_names, self.layers.weights(values).tolist(), strict=True))


def mlp_file(name: str) -> Path:
    return Path(__file__).parents[1] / "data" / f"{name}.json"


@cache
def fitted_mlp(name: str) -> MLP:
    """As `python -m recipes.blend` wrote it."""
    file = msgspec.json.decode(mlp_file(name).read_bytes())
    layers = Layers(*(np.array(file[layer], np.float32) for layer in Layers._fields))
    return MLP(file["features"], file["rows"], layers)
