"""The numpy array types that cross module borders, and what several layers do with them."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.float32]
Ids: TypeAlias = NDArray[np.integer[Any]]
Flags: TypeAlias = NDArray[np.bool_]
Numbers: TypeAlias = NDArray[Any]
"""Counts. They are fractional after weighing or an import, and whole again after pruning."""

NO_IDS: Ids = np.empty(0, np.intp)


def total_of(values: Floats) -> float:
    """`einsum` is slower to start than `add`, and then several times as fast."""
    return float(np.einsum("i->", values) if len(values) > 10_000 else np.add.reduce(values))


def run_starts(ordered: Ids) -> Flags:
    """True where a value differs from the one before it."""
    starts = np.ones(len(ordered), np.bool_)
    np.not_equal(ordered[1:], ordered[:-1], out=starts[1:])
    return starts
