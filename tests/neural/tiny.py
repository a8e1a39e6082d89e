"""A Llama model with random weights, small enough to install in an instant."""

import json

import numpy as np
from safetensors.numpy import save_file
from tokenizers import Tokenizer, decoders, models

WIDTH, INNER, HEADS, SHARED_HEADS, LAYERS = 128, 192, 4, 2, 2
HEAD = WIDTH // HEADS
CONFIG = {
    "model_type": "llama",
    "hidden_size": WIDTH,
    "intermediate_size": INNER,
    "num_hidden_layers": LAYERS,
    "num_attention_heads": HEADS,
    "num_key_value_heads": SHARED_HEADS,
    "vocab_size": 256,
    "rms_norm_eps": 1e-5,
    "rope_theta": 500,
    "bos_token_id": 0,
    "tie_word_embeddings": True,
}
LAYER = {
    "input_layernorm": (WIDTH,),
    "self_attn.q_proj": (WIDTH, WIDTH),
    "self_attn.k_proj": (SHARED_HEADS * HEAD, WIDTH),
    "self_attn.v_proj": (SHARED_HEADS * HEAD, WIDTH),
    "self_attn.o_proj": (WIDTH, WIDTH),
    "post_attention_layernorm": (WIDTH,),
    "mlp.gate_proj": (INNER, WIDTH),
    "mlp.up_proj": (INNER, WIDTH),
    "mlp.down_proj": (WIDTH, INNER),
}


def write_model(folder, seed=0, **config):
    """Returns the weights."""
    folder.mkdir(parents=True)
    (folder / "config.json").write_text(json.dumps(CONFIG | config))
    # One token for each byte. Those that do not print stand in from U+0100 on.
    printing = [*range(33, 127), *range(161, 173), *range(174, 256)]
    alphabet = map(chr, [*printing, *range(256, 512 - len(printing))])
    pieces = {letter: at for at, letter in enumerate(alphabet)}
    tokenizer = Tokenizer(models.BPE(pieces, [], byte_level=True))
    tokenizer.decoder = decoders.ByteLevel()
    tokenizer.save(str(folder / "tokenizer.json"))
    shapes = {"embed_tokens": (256, WIDTH), "norm": (WIDTH,)}
    shapes |= {
        f"layers.{at}.{name}": shape for at in range(LAYERS) for name, shape in LAYER.items()
    }
    random = np.random.default_rng(seed)
    weights = {
        name: random.normal(len(shape) == 1, 0.1, shape).astype(np.float32)
        for name, shape in shapes.items()
    }
    save_file({f"model.{n}.weight": w for n, w in weights.items()}, folder / "model.safetensors")
    return weights


def next_tokens(weights, tokens):
    """The textbook forward pass, without a cache or rounding."""
    hidden = weights["embed_tokens"][tokens]
    for at in range(LAYERS):
        layer = {name.split(".")[-1]: weights[f"layers.{at}.{name}"] for name in LAYER}
        hidden = hidden + _attend(layer, _normalize(hidden, layer["input_layernorm"]))
        normal = _normalize(hidden, layer["post_attention_layernorm"])
        gate = normal @ layer["gate_proj"].T
        inner = gate / (1 + np.exp(-gate)) * (normal @ layer["up_proj"].T)
        hidden = hidden + inner @ layer["down_proj"].T
    return _softmax(_normalize(hidden[-1], weights["norm"]) @ weights["embed_tokens"].T)


def _attend(layer, normal):
    length = len(normal)
    queries, keys, values = (
        (normal @ layer[f"{kind}_proj"].T).reshape(length, -1, HEAD).swapaxes(0, 1)
        for kind in "qkv"
    )
    keys, values = (np.repeat(each, HEADS // SHARED_HEADS, axis=0) for each in (keys, values))
    scores = _rotate(queries) @ _rotate(keys).swapaxes(1, 2) / HEAD**0.5
    attention = _softmax(np.where(np.tri(length, dtype=bool), scores, -np.inf))
    return (attention @ values).swapaxes(0, 1).reshape(length, WIDTH) @ layer["o_proj"].T


def _rotate(heads):
    speeds = CONFIG["rope_theta"] ** -np.linspace(0, 1, HEAD // 2, endpoint=False)
    turns = np.exp(1j * np.outer(np.arange(heads.shape[1]), speeds))
    turned = (heads[..., : HEAD // 2] + 1j * heads[..., HEAD // 2 :]) * turns
    return np.concatenate([turned.real, turned.imag], axis=-1)


def _normalize(hidden, gains):
    return gains * hidden / np.sqrt((hidden**2).mean(-1, keepdims=True) + CONFIG["rms_norm_eps"])


def _softmax(scores):
    weights = np.exp(scores - scores.max(-1, keepdims=True))
    return weights / weights.sum(-1, keepdims=True)
