"""Runs the graph, and keeps the keys and values of the tokens that it has read."""

import math
import mmap
from pathlib import Path

import numpy as np
import onnxruntime

from foreword.arrays import Floats
from foreword.neural.architecture import Architecture
from foreword.neural.installed import GRAPH, WEIGHTS, cache_names

FATAL_ONLY = 4


def open_session(folder: Path) -> onnxruntime.InferenceSession:
    return onnxruntime.InferenceSession(str(folder / GRAPH), _options(), ["CPUExecutionProvider"])


def save_packed(plain: Path, folder: Path) -> None:
    """Saves the weights also as ONNX Runtime lays them out, so that it can map them from the file.

    All editors then share one copy. On another processor it lays them out again, in memory.
    """
    options = _options()
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    options.optimized_model_filepath = str(folder / GRAPH)
    for name, value in {
        "optimized_model_external_initializers_file_name": WEIGHTS,
        "optimized_model_external_initializers_min_size_in_bytes": "1024",
        "save_external_prepacked_constant_initializers": "1",
    }.items():
        options.add_session_config_entry(f"session.{name}", value)
    onnxruntime.InferenceSession(str(plain / GRAPH), options, ["CPUExecutionProvider"])


def _options() -> onnxruntime.SessionOptions:
    options = onnxruntime.SessionOptions()
    # With one thread there is no pool to spin between keys, and the editor keeps the other cores.
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.enable_mem_pattern = False
    options.log_severity_level = FATAL_ONLY
    return options


class Cache:
    """A run of tokens that the network has read. Only what differs from it is read again."""

    def __init__(
        self, session: onnxruntime.InferenceSession, shape: Architecture, capacity: int
    ) -> None:
        self.tokens: list[int] = []
        self._session = session
        self._logits = np.empty((1, 1, shape.vocab_size), np.float32)
        axes = shape.num_hidden_layers, 2, 1, shape.num_key_value_heads, capacity, shape.head_size
        # Mapped pages take memory only once they are written. numpy would ask for huge ones.
        pages = mmap.mmap(-1, 4 * math.prod(axes), access=mmap.ACCESS_COPY)
        self._buffers = np.frombuffer(pages, np.float32).reshape(axes)
        self._binding = session.io_binding()
        in_place = onnxruntime.OrtValue.ortvalue_from_numpy
        self._binding.bind_ortvalue_output("logits", in_place(self._logits))
        for layer, buffers in enumerate(self._buffers):
            for (past, present), buffer in zip(cache_names(layer), buffers, strict=True):
                value = in_place(buffer)
                self._binding.bind_ortvalue_input(past, value)
                self._binding.bind_ortvalue_output(present, value)

    def shared(self, tokens: list[int]) -> int:
        """How many of these tokens, from the first on, have been read."""
        pairs = zip(self.tokens, tokens, strict=False)
        differing = (index for index, (read, new) in enumerate(pairs) if read != new)
        return next(differing, min(len(self.tokens), len(tokens)))

    def read(self, tokens: list[int], options: onnxruntime.RunOptions | None = None) -> Floats:
        """The probability of each token after these. Another thread may break in by `options`."""
        kept = min(self.shared(tokens), len(tokens) - 1)
        self.tokens = tokens[:kept]
        self._binding.bind_cpu_input("tokens", np.array([tokens[kept:]], np.int64))
        self._binding.bind_cpu_input("length", np.array([len(tokens)], np.int32))
        self._session.run_with_iobinding(self._binding, options)
        self.tokens = tokens
        weights: Floats = np.exp(self._logits[0, 0] - self._logits.max())
        weights /= weights.sum()
        return weights
