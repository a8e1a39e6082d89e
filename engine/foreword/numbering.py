"""Ids for strings."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import count, repeat

import numpy as np

from foreword.arrays import Ids


def numbering(*first: str) -> dict[str, int]:
    """A dict that gives each new string the next number when it is first looked up."""
    numbers = count()
    return defaultdict(numbers.__next__, zip(first, numbers, strict=False))


def numbered_on(words: Sequence[str], others: Mapping[str, int]) -> tuple[Ids, Ids]:
    """The index in `words` of each of `others`, as if the missing ones were appended.

    `others` are numbered from 0, and the second array holds the numbers of the missing ones.
    """
    found = np.fromiter(map(others.get, words, repeat(len(others))), np.intp, len(words))
    places = np.full(len(others) + 1, -1)  # The last slot takes the words not in `others`.
    places[found] = np.arange(len(words))
    missing = np.flatnonzero(places[:-1] < 0)
    places[missing] = len(words) + np.arange(len(missing))
    return places[:-1], missing
