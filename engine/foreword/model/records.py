"""The bytes of a store's records. There is one for each context, with all of its followers.

    key    the context's ids, oldest first: three bytes each, big-endian, so that keys sort as ids
    value  the followers' ids in rising order: four bytes each
           for each tally (counts, then continuations if the table has them):
               total, N1, N2 and N3+ from before pruning, then a number for each follower
           one byte: how wide those numbers are (1, 2, 4 or 8)

Values are little-endian. Most contexts are rare, and so their numbers take one byte each.
"""

import struct
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from foreword.arrays import Ids
from foreword.model.tables import Numbers, Table, Tally, run_starts, spans, summarise, whole

_ID = np.dtype("<u4")
_NUMBER = {width: np.dtype(f"<u{width}") for width in (1, 2, 4, 8)}
_SUMMARY = {width: struct.Struct(f"<4{code}") for width, code in zip(_NUMBER, "BHIQ", strict=True)}
_KEY_BYTES = 3


class Summary(NamedTuple):
    """A context's followers before pruning: their total, and how many had each count."""

    total: int
    n1: int
    n2: int
    n3: int
    """Three or more."""


class Followers(NamedTuple):
    """Read-only arrays. Counts are unsigned and as narrow as a byte: do arithmetic in floats."""

    ids: Ids
    counts: Ids
    summary: Summary
    continuations: Ids
    continuation_summary: Summary
    """The highest order, skip-grams and collocates give their plain counts for these two."""


def key_of(context: Sequence[int]) -> bytes:
    number = 0
    for word in context:
        number = number << 8 * _KEY_BYTES | int(word)
    return number.to_bytes(_KEY_BYTES * len(context))


def context_of(key: bytes) -> list[int]:
    return [int.from_bytes(key[at : at + _KEY_BYTES]) for at in range(0, len(key), _KEY_BYTES)]


def size_of(record: bytes, tallies: int) -> int:
    """The number of followers."""
    return (len(record) - 1 - 4 * record[-1] * tallies) // (4 + record[-1] * tallies)


def followers_in(record: bytes, tallies: int) -> Followers:
    width = record[-1]
    number, summary = _NUMBER[width], _SUMMARY[width]
    size = size_of(record, tallies)
    at = 4 * size
    counts = continuations = np.frombuffer(record, number, size, at + 4 * width)
    plain = continued = Summary._make(summary.unpack_from(record, at))
    if tallies == 2:
        at += (4 + size) * width
        continuations = np.frombuffer(record, number, size, at + 4 * width)
        continued = Summary._make(summary.unpack_from(record, at))
    return Followers(np.frombuffer(record, _ID, size), counts, plain, continuations, continued)


class _Layout:
    """Where every field lies when records stand end to end in one buffer."""

    def __init__(self, sizes: Ids, widths: Ids, tallies: int) -> None:
        self.sizes, self.widths = sizes, widths
        self.bounds = np.append(0, np.cumsum(4 * sizes + tallies * (4 + sizes) * widths + 1))
        self.owners = np.repeat(np.arange(len(sizes)), sizes)
        self._ranks = spans(np.zeros_like(sizes), sizes)
        self.ids = self.bounds[self.owners] + 4 * self._ranks

    def fields(self, tally: int) -> Iterator[tuple[int, Ids, Ids, Ids, Ids]]:
        """For each width: records, their summaries' offsets, rows, and their numbers' offsets."""
        starts = self.bounds[:-1] + 4 * self.sizes + tally * (4 + self.sizes) * self.widths
        for width in _NUMBER:
            chosen = self.widths == width
            records, rows = np.flatnonzero(chosen), np.flatnonzero(chosen[self.owners])
            summaries = starts[records] + width * np.arange(4)[:, None]
            numbers = starts[self.owners[rows]] + width * (4 + self._ranks[rows])
            yield width, records, summaries, rows, numbers


def _at_every_byte(buffer: bytes | bytearray, width: int) -> Numbers:
    """A view whose element i is the number that starts at byte i."""
    return np.ndarray(max(len(buffer) - width + 1, 0), _NUMBER[width], buffer, strides=(1,))


def encode_keys(contexts: Ids) -> list[bytes]:
    octets = contexts.astype(">u4").view(np.uint8).reshape(*contexts.shape, 4)
    packed = np.ascontiguousarray(octets[:, :, -_KEY_BYTES:]).ravel()
    keys: list[bytes] = packed.view(f"V{_KEY_BYTES * contexts.shape[1]}").tolist()
    return keys


def decode_keys(keys: Sequence[bytes], length: int) -> Ids:
    octets = np.frombuffer(b"".join(keys), np.uint8).reshape(-1, length, _KEY_BYTES)
    return octets @ 256 ** np.arange(_KEY_BYTES)[::-1]


def encode(table: Table, rows: slice, tallies: Sequence[Tally]) -> tuple[Ids, list[bytes]]:
    """The contexts that those rows make up, and their records."""
    starts = np.flatnonzero(run_starts(table.contexts[rows]))
    contexts, words = table.contexts[rows][starts], table.words[rows]
    sizes = np.diff(starts, append=len(words))
    owners = np.repeat(np.arange(len(sizes)), sizes)
    values = [whole(tally.values[rows]) for tally in tallies]
    summaries = [summarise(owners, some, len(sizes)) for some in values]
    for summary, tally in zip(summaries, tallies, strict=True):
        if tally.pruned is not None:
            summary += whole(tally.pruned[:, contexts])
    largest = np.max([summary.max(axis=0) for summary in summaries], axis=0)
    widths = 1 << np.searchsorted([1 << 8, 1 << 16, 1 << 32], largest, side="right")
    layout = _Layout(sizes, widths, len(tallies))
    buffer = bytearray(layout.bounds[-1])
    _at_every_byte(buffer, 4)[layout.ids] = words
    _at_every_byte(buffer, 1)[layout.bounds[1:] - 1] = widths
    for index, (summary, some) in enumerate(zip(summaries, values, strict=True)):
        for width, records, summary_places, chosen, places in layout.fields(index):
            _at_every_byte(buffer, width)[summary_places] = summary[:, records]
            _at_every_byte(buffer, width)[places] = some[chosen]
    data = bytes(buffer)
    return contexts, [data[start:end] for start, end in pairwise(layout.bounds.tolist())]


def decode(records: Sequence[bytes], tallies: int) -> tuple[Ids, Ids, list[Tally]]:
    """For each follower its record and its id; and the tallies, with `pruned` by record."""
    data = b"".join(records)
    lengths = np.fromiter(map(len, records), np.int64, len(records))
    widths = _at_every_byte(data, 1)[np.cumsum(lengths) - 1].astype(np.int64)
    sizes = (lengths - 1 - 4 * widths * tallies) // (4 + widths * tallies)
    layout = _Layout(sizes, widths, tallies)
    found = []
    for index in range(tallies):
        summary, values = (
            np.zeros((4, len(sizes)), np.int64),
            np.zeros(len(layout.owners), np.int64),
        )
        for width, chosen, summary_places, rows, places in layout.fields(index):
            summary[:, chosen] = _at_every_byte(data, width)[summary_places]
            values[rows] = _at_every_byte(data, width)[places]
        found.append(Tally(values, summary - summarise(layout.owners, values, len(sizes))))
    return layout.owners, _at_every_byte(data, 4)[layout.ids], found
