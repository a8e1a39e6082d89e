"""Pruned counts as one small file, for shipping a model: a zip of LZMA-compressed arrays."""

import io
import zipfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import msgspec
import numpy as np

from foreword.arrays import Numbers, run_starts
from foreword.model.writing.counts import NgramCounts
from foreword.model.writing.lexicon import ModelLexicon
from foreword.model.writing.tables import CountColumn, NgramTable, rounded

_INDEX = "index.json"


class _PackedIndex(msgspec.Struct):
    words: list[str]
    forms: list[tuple[str, str, float]]
    unlisted: list[str]
    pruned: list[list[dict[int, int]]] = msgspec.field(name="pruned_spectra")
    """Pruned counts of counts, by table (the orders, skip-grams, collocates) and by column."""


def pack(counts: NgramCounts, path: Path) -> None:
    """The same counts always give the same bytes."""
    tables = [*counts.orders, counts.skips, counts.collocates]
    lexicon = counts.lexicon
    index = _PackedIndex(
        lexicon.words,
        sorted((*place, round(uses, 2)) for place, uses in lexicon.needed_forms().items()),
        sorted(lexicon.unlisted.intersection(lexicon.words)),
        [[dict(sorted(c.pruned_counts_of_counts.items())) for c in t.columns] for t in tables],
    )
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr(zipfile.ZipInfo(_INDEX), msgspec.json.encode(index), zipfile.ZIP_LZMA)
        for number, table in enumerate(tables):
            contexts = _context_count(tables, number, len(counts.orders))
            for name, values in _arrays(table, contexts):
                member = zipfile.ZipInfo(f"{number}/{name}.npy")
                archive.writestr(member, _planes(values), zipfile.ZIP_LZMA)


def unpack(path: Path) -> NgramCounts:
    with zipfile.ZipFile(path) as archive:
        index = msgspec.json.decode(archive.read(_INDEX), type=_PackedIndex)
        tables = [_table(archive, number, pruned) for number, pruned in enumerate(index.pruned)]
    forms = {(previous, form): uses for previous, form, uses in index.forms}
    lexicon = ModelLexicon(index.words, forms, frozenset(index.unlisted))
    return NgramCounts(lexicon, tables[:-2], *tables[-2:])


def _context_count(tables: list[NgramTable], number: int, order: int) -> int:
    return 1 if number == 0 else len(tables[number - 1 if number < order else 0])


def _arrays(table: NgramTable, contexts: int) -> Iterator[tuple[str, Numbers]]:
    """The table as named arrays. Differences are stored where they are smaller than the values."""
    sizes = np.bincount(table.contexts, minlength=contexts)
    starts = run_starts(table.contexts)
    yield "sizes", sizes
    yield "first-words", table.words[starts]
    yield "steps", np.diff(table.words, prepend=0)[~starts]
    for number, column in enumerate(table.columns):
        yield f"values-{number}", rounded(column.values)
        pruned = np.zeros((4, contexts)) if column.pruned is None else column.pruned
        total, n1, n2, n3 = rounded(pruned[:, sizes > 0])
        over = total - n1 - 2 * n2 - 3 * n3
        # Rounding can make `over` negative, so it is zigzag-encoded.
        yield f"pruned-{number}", np.concatenate([over << 1 ^ over >> 63, n1, n2, n3])


def _table(archive: zipfile.ZipFile, number: int, dropped: list[dict[int, int]]) -> NgramTable:
    def read(name: str) -> Numbers:
        return _from_planes(archive.read(f"{number}/{name}.npy"))

    sizes = read("sizes")
    contexts = np.repeat(np.arange(len(sizes)), sizes)
    starts = run_starts(contexts)
    words = np.zeros(len(contexts), np.int64)
    words[~starts] = read("steps")
    np.cumsum(words, out=words)
    words += np.repeat(read("first-words") - words[starts], sizes[sizes > 0])
    columns = []
    for index, counts_of_counts in enumerate(dropped):
        over, n1, n2, n3 = read(f"pruned-{index}").reshape(4, -1)
        pruned = np.zeros((4, len(sizes)), np.int64)
        pruned[:, sizes > 0] = (over >> 1 ^ -(over & 1)) + n1 + 2 * n2 + 3 * n3, n1, n2, n3
        columns.append(CountColumn(read(f"values-{index}"), pruned, Counter(counts_of_counts)))
    return NgramTable(contexts, words, *columns)


def _planes(values: Numbers) -> bytes:
    """All the lowest bytes, then all the next ones: they compress better that way."""
    width = max(1, (int(values.max(initial=0)).bit_length() + 7) // 8)
    file = io.BytesIO()
    np.save(file, values.astype("<u8").view(np.uint8).reshape(-1, 8).T[:width].copy())
    return file.getvalue()


def _from_planes(data: bytes) -> Numbers:
    planes = np.load(io.BytesIO(data))
    octets = np.zeros((planes.shape[1], 8), np.uint8)
    for index, plane in enumerate(planes):
        octets[:, index] = plane
    return octets.view("<i8").ravel()
