"""Turns whole tables into the keys and values that `records` describes, and back."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np

from foreword.arrays import Ids, Numbers, run_starts
from foreword.model.records import KEY_BYTES, NUMBERS
from foreword.model.writing.tables import CountColumn, NgramTable, joined_ranges, rounded, summarise


class _RecordOffsets:
    """Where every field lies when records stand end to end in one buffer."""

    def __init__(self, sizes: Ids, widths: Ids, columns: int) -> None:
        self.sizes, self.widths = sizes, widths
        self.bounds = np.append(0, np.cumsum(4 * sizes + columns * (4 + sizes) * widths + 1))
        self.owners = np.repeat(np.arange(len(sizes)), sizes)  # Each follower's record.
        self._ranks = joined_ranges(np.zeros_like(sizes), sizes)
        self.ids = self.bounds[self.owners] + 4 * self._ranks

    def fields(self, column: int) -> Iterator[tuple[int, Ids, Ids, Ids, Ids]]:
        """Yields (width, records of that width, their summaries' offsets, rows, rows' offsets)."""
        starts = self.bounds[:-1] + 4 * self.sizes + column * (4 + self.sizes) * self.widths
        for width in NUMBERS:
            chosen = self.widths == width
            records, rows = np.flatnonzero(chosen), np.flatnonzero(chosen[self.owners])
            summaries = starts[records] + width * np.arange(4)[:, None]
            numbers = starts[self.owners[rows]] + width * (4 + self._ranks[rows])
            yield width, records, summaries, rows, numbers


def _at_every_byte(buffer: bytes | bytearray, width: int) -> Numbers:
    """A view whose element i is the number that starts at byte i."""
    return np.ndarray(max(len(buffer) - width + 1, 0), NUMBERS[width], buffer, strides=(1,))


def encode_keys(contexts: Ids) -> list[bytes]:
    octets = contexts.astype(">u4").view(np.uint8).reshape(*contexts.shape, 4)
    packed = np.ascontiguousarray(octets[:, :, -KEY_BYTES:]).ravel()
    keys: list[bytes] = packed.view(f"V{KEY_BYTES * contexts.shape[1]}").tolist()
    return keys


def decode_keys(keys: Sequence[bytes], length: int) -> Ids:
    octets = np.frombuffer(b"".join(keys), np.uint8).reshape(-1, length, KEY_BYTES)
    return octets @ 256 ** np.arange(KEY_BYTES)[::-1]


def encode(
    table: NgramTable, rows: slice, columns: Sequence[CountColumn]
) -> tuple[Ids, list[bytes]]:
    """The contexts that those rows make up, and their records."""
    starts = np.flatnonzero(run_starts(table.contexts[rows]))
    contexts, words = table.contexts[rows][starts], table.words[rows]
    sizes = np.diff(starts, append=len(words))
    owners = np.repeat(np.arange(len(sizes)), sizes)
    values = [rounded(column.values[rows]) for column in columns]
    summaries = [summarise(owners, some, len(sizes)) for some in values]
    for summary, column in zip(summaries, columns, strict=True):
        if column.pruned is not None:
            summary += rounded(column.pruned[:, contexts])
    largest = np.max([summary.max(axis=0) for summary in summaries], axis=0)
    widths = 1 << np.searchsorted([1 << 8, 1 << 16, 1 << 32], largest, side="right")
    layout = _RecordOffsets(sizes, widths, len(columns))
    buffer = bytearray(layout.bounds[-1])
    _at_every_byte(buffer, 4)[layout.ids] = words
    _at_every_byte(buffer, 1)[layout.bounds[1:] - 1] = widths
    for index, (summary, some) in enumerate(zip(summaries, values, strict=True)):
        for width, records, summary_places, chosen, places in layout.fields(index):
            _at_every_byte(buffer, width)[summary_places] = summary[:, records]
            _at_every_byte(buffer, width)[places] = some[chosen]
    data = bytes(buffer)
    return contexts, [data[start:end] for start, end in pairwise(layout.bounds.tolist())]


def decode(records: Sequence[bytes], columns: int) -> tuple[Ids, Ids, list[CountColumn]]:
    """Returns each follower's record number, its id, and columns whose `pruned` is by record."""
    data = b"".join(records)
    lengths = np.fromiter(map(len, records), np.int64, len(records))
    widths = _at_every_byte(data, 1)[np.cumsum(lengths) - 1].astype(np.int64)
    sizes = (lengths - 1 - 4 * widths * columns) // (4 + widths * columns)
    layout = _RecordOffsets(sizes, widths, columns)
    found = []
    for index in range(columns):
        summary = np.zeros((4, len(sizes)), np.int64)
        values = np.zeros(len(layout.owners), np.int64)
        for width, chosen, summary_places, rows, places in layout.fields(index):
            summary[:, chosen] = _at_every_byte(data, width)[summary_places]
            values[rows] = _at_every_byte(data, width)[places]
        found.append(CountColumn(values, summary - summarise(layout.owners, values, len(sizes))))
    return layout.owners, _at_every_byte(data, 4)[layout.ids], found
