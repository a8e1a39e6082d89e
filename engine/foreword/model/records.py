"""The layout of a store. Each context has one record, with the words that followed it:

    key    the context's ids, oldest first: three bytes each, big-endian, so that keys sort as ids
    value  the followers' ids in rising order: four bytes each
           for each column (counts, then continuations if the table has them):
               total, N1, N2 and N3+ from before pruning, then a count for each follower
           one byte: how wide those numbers are (1, 2, 4 or 8)

Values are little-endian. Most contexts are rare, and so their numbers take one byte each.
"""

import struct
from collections.abc import Sequence
from typing import NamedTuple

import msgspec
import numpy as np

from foreword.arrays import Ids
from foreword.settings import MAX_ORDER

_ID = np.dtype("<u4")
NUMBERS = {width: np.dtype(f"<u{width}") for width in (1, 2, 4, 8)}
_SUMMARY = {width: struct.Struct(f"<4{code}") for width, code in zip(NUMBERS, "BHIQ", strict=True)}
KEY_BYTES = 3

# The store's named databases.
HEAD, FORMS, SKIPS, COLLOCATES = "head", "forms", "skips", "collocates"
GRAMS = {order: f"{order}-grams" for order in range(2, MAX_ORDER + 1)}
DATABASES = (HEAD, FORMS, SKIPS, COLLOCATES, *GRAMS.values())

SHARE = struct.Struct("<f")
"""A record of FORMS is this share of capitalised uses, then the form. Its key is 1 or 2 words."""


class Statistics(msgspec.Struct, frozen=True):
    """One order's counts of counts before pruning: {count: how many n-grams had it}."""

    counts: dict[int, int]
    continuations: dict[int, int]


class Head(msgspec.Struct):
    """The one record of HEAD. Arrays are by id: numbers in doubles, flags in bytes."""

    words: str
    folds: dict[int, str]
    """Words without case and accents, by id, where that differs from the word."""
    counts: memoryview
    continuations: memoryview
    capital_shares: memoryview
    is_word: bytes
    unlisted: bytes
    statistics: list[Statistics]


class Summary(NamedTuple):
    """A context's followers before pruning: their total, and how many had each count."""

    total: int
    n1: int
    n2: int
    n3: int
    """Three or more."""


class FollowerCounts(NamedTuple):
    """Read-only arrays. Counts are unsigned and as narrow as a byte: do arithmetic in floats."""

    ids: Ids
    counts: Ids
    summary: Summary
    continuations: Ids
    continuation_summary: Summary
    """The highest order, skip-grams and collocates have no continuations: these repeat counts."""


def key_of(context: Sequence[int]) -> bytes:
    number = 0
    for word in context:
        number = number << 8 * KEY_BYTES | int(word)
    return number.to_bytes(KEY_BYTES * len(context))


def context_of(key: bytes) -> list[int]:
    return [int.from_bytes(key[at : at + KEY_BYTES]) for at in range(0, len(key), KEY_BYTES)]


def size_of(record: bytes, columns: int) -> int:
    """The number of followers."""
    return (len(record) - 1 - 4 * record[-1] * columns) // (4 + record[-1] * columns)


def followers_in(record: bytes, columns: int) -> FollowerCounts:
    width = record[-1]
    number, summary = NUMBERS[width], _SUMMARY[width]
    size = size_of(record, columns)
    at = 4 * size
    counts = continuations = np.frombuffer(record, number, size, at + 4 * width)
    plain = continued = Summary._make(summary.unpack_from(record, at))
    if columns == 2:
        at += (4 + size) * width
        continuations = np.frombuffer(record, number, size, at + 4 * width)
        continued = Summary._make(summary.unpack_from(record, at))
    return FollowerCounts(np.frombuffer(record, _ID, size), counts, plain, continuations, continued)


def form_in(record: bytes) -> tuple[str, float]:
    return record[SHARE.size :].decode(errors="replace"), SHARE.unpack_from(record)[0]
