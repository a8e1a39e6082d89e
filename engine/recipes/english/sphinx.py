"""Reads PocketSphinx's binary trigram model, whose own ARPA writers stop part-way.

The file is a reversed trie: its root is the predicted word, and each level goes one word back.
"""

from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

MAGIC = b"Trie Language Model"
LOG_BASE = 1.0001
QUANTISED_BITS = 16
UNIGRAM = np.dtype([("probability", "<f4"), ("backoff", "<f4"), ("first_child", "<u4")])


class Level(NamedTuple):
    grams: NDArray[np.int64]  # one row of word ids each, oldest first
    probabilities: NDArray[np.float64]
    backoffs: NDArray[np.float64]


def read_sphinx(path: Path) -> tuple[list[str], list[Level]]:
    """The model's words, and its unigrams, bigrams and trigrams."""
    data = path.read_bytes()
    if not data.startswith(MAGIC + b"\x03"):
        raise ValueError(f"{path} is not a PocketSphinx trigram model")
    size, bigram_room, trigram_room, _ = np.frombuffer(data, "<u4", 4, len(MAGIC) + 1).tolist()
    offset = len(MAGIC) + 17
    tables = np.frombuffer(data, "<f4", 3 << QUANTISED_BITS, offset).reshape(3, -1)
    offset += tables.nbytes
    unigrams = np.frombuffer(data, UNIGRAM, size + 1, offset)
    offset += unigrams.nbytes

    id_bits = size.bit_length()
    widths = [id_bits, QUANTISED_BITS, QUANTISED_BITS, trigram_room.bit_length()]
    (previous, backoff, bigram, first_child), offset = _fields(data, offset, bigram_room, widths)
    (two_back, trigram), offset = _fields(data, offset, trigram_room, [id_bits, QUANTISED_BITS])
    words = data[offset + 4 :].decode().split("\0")[:size]

    ids = np.arange(size)[:, None]
    bigrams = _extend(ids, unigrams["first_child"], previous)
    trigrams = _extend(bigrams, first_child[: len(bigrams) + 1], two_back)
    logarithms = [
        (ids, unigrams["probability"], unigrams["backoff"]),
        (bigrams, tables[0][bigram], tables[1][backoff]),
        (trigrams, tables[2][trigram], np.zeros(len(trigrams))),
    ]
    return words, [
        Level(grams, *(LOG_BASE ** column[: len(grams)].astype(float) for column in columns))
        for grams, *columns in logarithms
    ]


def _fields(
    data: bytes, offset: int, count: int, widths: list[int]
) -> tuple[list[NDArray[np.int64]], int]:
    """The columns of a block of bit-packed records, and the offset at which the block ends."""
    length = ((count + 1) * sum(widths) + 7) // 8 + 8
    eight_bytes_at = np.ndarray((length - 7,), "<i8", data, offset, strides=(1,))
    bits = np.arange(count + 1) * sum(widths)
    columns = []
    for width in widths:
        columns.append((eight_bytes_at[bits >> 3] >> (bits & 7)) & ((1 << width) - 1))
        bits += width
    return columns, offset + length


def _extend(
    parents: NDArray[np.int64], first_child: NDArray[np.int64], earlier: NDArray[np.int64]
) -> NDArray[np.int64]:
    endings = np.repeat(parents, np.diff(first_child), axis=0)
    return np.column_stack([earlier[: len(endings)], endings])
