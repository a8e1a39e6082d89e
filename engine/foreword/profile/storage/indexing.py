"""Writes counts as a new store."""

import os
from collections.abc import Iterator
from itertools import chain, islice, pairwise
from pathlib import Path

import lmdb
import msgspec
import numpy as np
from numpy.typing import NDArray

from foreword.arrays import histogram, run_starts
from foreword.atomic import Fingerprint, draft_of, publish
from foreword.profile.counts import TrigramCounts
from foreword.profile.rows import AMOUNTS, Keys, Rows, packed, summed
from foreword.profile.storage import store
from foreword.profile.storage.folder import FORMAT
from foreword.profile.storage.store import FOLLOWER, SURFACE, Header
from foreword.text.tokens import is_word

Record = tuple[bytes, bytes | memoryview]

# Generous: the file is cut to what was used.
_MAP_BYTES_PER_ENTRY = 400
_MAP_BYTES_BESIDES = 8 << 20
# These bound the memory that writing takes: LMDB holds a transaction's pages until its end.
_ROWS_A_PART, _RECORDS_A_TRANSACTION = 250_000, 100_000


def write_store(folder: Path, number: int, counts: TrigramCounts, notes: Header) -> str:
    """Returns its name. `notes` gives what the header holds besides the counts."""
    words, word_of = counts.words()
    rows = counts.rows
    unigrams = _unigrams(rows, word_of, len(words))
    header = msgspec.structs.replace(
        notes,
        words=list(words),
        tokens="".join(f"{token}\n" for token in counts.tokens).encode(),
        keys_saved=sum(snapshot.keys_saved for snapshot in counts.snapshots.values()),
        tombstones=counts.forgotten.tombstones,
        entries=len(rows),
        words_learned=int(unigrams["uses"].sum(where=np.fromiter(map(is_word, words), bool))),
    )
    named: dict[bytes, bytes | memoryview] = {
        store.HEADER: msgspec.msgpack.encode(header),
        store.UNIGRAMS: unigrams.tobytes(),
        store.SNAPSHOTS: msgspec.msgpack.encode(list(counts.snapshots.values())),
        store.ROWS: rows.view(np.uint8).data,
    }
    room = _MAP_BYTES_BESIDES + _MAP_BYTES_PER_ENTRY * len(rows) + sum(map(len, named.values()))
    stem = f"store-v{FORMAT}-{number:08}"
    with draft_of(folder / stem) as draft:
        _fill(draft, chain(_context_records(rows, word_of), sorted(named.items())), room)
        size, checksum = Fingerprint.of(draft)
        name = f"{stem}-{size}-{checksum:08x}.mdb"
        publish(draft, folder / name)
    return name


def _fill(path: Path, records: Iterator[Record], room: int) -> None:
    with lmdb.open(
        bytes(path),
        room,
        subdir=False,
        create=False,
        lock=False,
        sync=False,
        mode=0o600,
        lib_version=0,
    ) as environment:
        for first in records:
            with environment.begin(write=True) as transaction:
                some = chain([first], islice(records, _RECORDS_A_TRANSACTION))
                given, added = transaction.cursor().putmulti(some, append=True)
                assert given == added, "LMDB skips records that are out of order"
        size = (environment.info()["last_pgno"] + 1) * environment.stat()["psize"]
    os.truncate(path, size)  # Windows grows the file to the whole map.


def _unigrams(rows: Rows, word_of: NDArray[np.uint32], words: int) -> Rows:
    unigrams = np.zeros(words, FOLLOWER)
    unigrams["word"] = np.arange(words)
    word = word_of[rows["surface"]]
    for name in ("uses", "weight"):
        unigrams[name] = np.bincount(word, rows[name], words).clip(max=np.iinfo(np.int32).max)
    return unigrams


def _context_records(rows: Rows, word_of: NDArray[np.uint32]) -> Iterator[Record]:
    """In the order of their keys."""
    for part in _parts(rows, word_of, "one_back"):
        yield from _followers(store.AFTER_ONE, part, word_of, ("one_back",))
    for part in _parts(rows, word_of, "two_back"):
        yield from _followers(store.AFTER_TWO, part, word_of, ("two_back", "one_back"))
    for part in _parts(rows, word_of, "surface"):
        pairs = summed(part, packed(word_of[part["one_back"]], part["surface"]))
        yield from _surfaces(pairs, word_of)


def _parts(rows: Rows, word_of: NDArray[np.uint32], column: str) -> Iterator[Rows]:
    """The rows, divided by ranges of the word in one column, lowest first."""
    words = word_of[rows[column]]
    part_of_word = histogram(words, len(word_of)).cumsum() // _ROWS_A_PART
    parts = part_of_word.astype(np.uint8)[words]
    del words
    return (rows.compress(parts == part) for part in np.unique(parts))


def _followers(
    kind: int, rows: Rows, word_of: NDArray[np.uint32], context: tuple[str, ...]
) -> Iterator[Record]:
    rows = summed(rows, packed(*(word_of[rows[name]] for name in (*context, "surface"))))
    followers = np.empty(len(rows), FOLLOWER)
    followers["word"] = word_of[rows["surface"]]
    for name, _ in AMOUNTS:
        followers[name] = rows[name]
    yield from _records(kind, packed(*(word_of[rows[name]] for name in context)), followers)


def _surfaces(pairs: Rows, word_of: NDArray[np.uint32]) -> Iterator[Record]:
    """For each word, its forms after each previous word, and last after any."""
    totals = summed(pairs, packed(pairs["surface"]))
    surfaces = np.empty(len(pairs) + len(totals), SURFACE)
    surfaces["previous"] = store.ANY_WORD
    surfaces["previous"][: len(pairs)] = word_of[pairs["one_back"]]
    surfaces["token"] = np.append(pairs["surface"], totals["surface"])
    surfaces["uses"] = np.append(pairs["uses"], totals["uses"])
    surfaces = surfaces.take(np.argsort(packed(word_of[surfaces["token"]], surfaces["previous"])))
    yield from _records(store.SURFACES, packed(word_of[surfaces["token"]]), surfaces)


def _records(kind: int, keys: Keys, table: Rows) -> Iterator[Record]:
    """One record for each run of equal keys."""
    starts = np.flatnonzero(run_starts(keys))
    names = (keys[starts] | np.uint64(kind)).astype(">u8").view("V8").tolist()
    data = table.tobytes()
    borders = (np.append(starts, len(table)) * table.itemsize).tolist()
    return zip(names, (data[start:end] for start, end in pairwise(borders)), strict=True)
