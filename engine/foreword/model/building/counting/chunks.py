"""Works through a long array a stretch at a time, and so needs little more memory."""

from collections.abc import Iterator

import numpy as np

from foreword.arrays import Ids, Numbers

_STRIDE = 1 << 18


def strides(ids: Ids) -> Iterator[slice]:
    return (slice(start, start + _STRIDE) for start in range(0, len(ids), _STRIDE))


def histogram(ids: Ids, size: int) -> Numbers:
    uses = np.zeros(size, np.int64)
    for stride in strides(ids):
        np.add.at(uses, ids[stride], 1)
    return uses
