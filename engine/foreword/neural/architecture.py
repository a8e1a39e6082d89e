"""Reads a model's `config.json`, and refuses what the graph cannot compute."""

from pathlib import Path
from typing import Annotated

import msgspec

from foreword.errors import ForewordError

BLOCK = 64
"""Weights that share one scale when they are rounded to 8 bits."""

MAX_WEIGHTS = 1_000_000_000

Size = Annotated[int, msgspec.Meta(gt=0)]


class Rotary(msgspec.Struct, frozen=True):
    rope_theta: float | None = None
    rope_type: str = "default"


class Architecture(msgspec.Struct, frozen=True):
    """A Llama decoder, under the names that `config.json` uses."""

    hidden_size: Size
    intermediate_size: Size
    num_hidden_layers: Size
    num_attention_heads: Size
    num_key_value_heads: Size
    vocab_size: Size
    rms_norm_eps: float
    bos_token_id: int
    rope_theta: float = 10_000.0
    rope_parameters: Rotary = Rotary()

    @property
    def head_size(self) -> int:
        return self.hidden_size // self.num_attention_heads

    @property
    def rotary_base(self) -> float:
        return self.rope_parameters.rope_theta or self.rope_theta

    @property
    def weights(self) -> int:
        """Roughly how many there are."""
        layer = 3 * (self.hidden_size + self.intermediate_size)
        return self.hidden_size * (self.vocab_size + self.num_hidden_layers * layer)


REQUIRED = {
    "hidden_act": "silu",
    "tie_word_embeddings": True,
    "attention_bias": False,
    "mlp_bias": False,
    "rope_interleaved": False,
    "rope_scaling": None,
    "quantization_config": None,
}


def read_architecture(config: Path, name: str) -> Architecture:
    try:
        fields = msgspec.json.decode(config.read_text("utf-8-sig"), type=dict[str, object])
        if fields.get("model_type") != "llama":
            raise _unsupported(name, f"its architecture is {fields.get('model_type')}")
        architecture = msgspec.convert(fields, Architecture)
    except (OSError, ValueError) as error:
        raise ForewordError(f"Cannot read {config}: {error}") from error
    # The other fields of REQUIRED default to what is required.
    fields.setdefault("tie_word_embeddings", False)
    for field, value in REQUIRED.items():
        if fields.get(field, value) != value:
            raise _unsupported(name, f"its {field} is {fields[field]}")
    if architecture.rope_parameters.rope_type != "default":
        raise _unsupported(name, f"its rope_type is {architecture.rope_parameters.rope_type}")
    if architecture.weights > MAX_WEIGHTS:
        raise _unsupported(name, "it has over a billion weights, too many to keep up with typing")
    return architecture


def _unsupported(name: str, reason: str) -> ForewordError:
    return ForewordError(
        f"{name} is not supported: {reason}. "
        "Foreword runs small Llama models, such as HuggingFaceTB/SmolLM2-135M and -360M."
    )
