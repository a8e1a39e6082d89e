"""Type aliases and small helpers for numpy arrays."""

from collections.abc import Iterator
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.float32]
Ids: TypeAlias = NDArray[np.integer[Any]]
Flags: TypeAlias = NDArray[np.bool_]
Numbers: TypeAlias = NDArray[Any]
"""Counts. Weighting or importing makes them fractional, and pruning rounds them."""

NO_IDS: Ids = np.empty(0, np.intp)
_CHUNK_SIZE = 1 << 18


def total_of(values: Floats) -> float:
    """The sum. `einsum` is several times as fast as `add` on long arrays, but slower on short."""
    return float(np.einsum("i->", values) if len(values) > 10_000 else np.add.reduce(values))


def run_starts(ordered: Ids) -> Flags:
    """True where a value differs from the one before it."""
    starts = np.ones(len(ordered), np.bool_)
    np.not_equal(ordered[1:], ordered[:-1], out=starts[1:])
    return starts


def chunks_of(ids: Ids) -> Iterator[slice]:
    """Slices that cover a long array. Working on one at a time keeps temporary arrays small."""
    return (slice(start, start + _CHUNK_SIZE) for start in range(0, len(ids), _CHUNK_SIZE))


def histogram(ids: Ids, size: int) -> Numbers:
    """Like `np.bincount`, without its 64-bit copy of the input."""
    uses = np.zeros(size, np.int64)
    for chunk in chunks_of(ids):
        np.add.at(uses, ids[chunk], 1)
    return uses
