"""The small networks that turn features into weights."""

from functools import cache
from pathlib import Path
from typing import Literal, NamedTuple, TypeAlias

import msgspec
import numpy as np

from foreword.arrays import Floats

GateName: TypeAlias = Literal["blend", "shortlist"]


class Gate(NamedTuple):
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


def gate_file(name: GateName) -> Path:
    return Path(__file__).parents[1] / "data" / f"{name}.json"


@cache
def fitted_gate(name: GateName) -> Gate:
    layers = msgspec.json.decode(gate_file(name).read_bytes())
    return Gate(**{layer: np.array(values, np.float32) for layer, values in layers.items()})
