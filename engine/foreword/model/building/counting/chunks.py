"""Works through a long array a stretch at a time, and so needs little more memory."""

from collections.abc import Iterator

import numpy as np

from foreword.arrays import Ids, Numbers

_CHUNK_SIZE = 1 << 18


def chunk_slices(ids: Ids) -> Iterator[slice]:
    return (slice(start, start + _CHUNK_SIZE) for start in range(0, len(ids), _CHUNK_SIZE))


def histogram(ids: Ids, size: int) -> Numbers:
    uses = np.zeros(size, np.int64)
    for chunk in chunk_slices(ids):
        np.add.at(uses, ids[chunk], 1)
    return uses
