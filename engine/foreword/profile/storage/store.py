"""Reads the store: an LMDB file that never changes, so that it needs none of LMDB's locks.

It holds the snapshots, and their sum as one packed record for each context.
"""

import struct
import threading
from bisect import bisect_left, bisect_right
from functools import cached_property
from pathlib import Path
from weakref import WeakValueDictionary, finalize

import lmdb
import msgspec
import numpy as np

from foreword.atomic import Fingerprint, is_intact
from foreword.profile.counts import Snapshot, TrigramCounts
from foreword.profile.forgotten import Forgotten, Tombstone
from foreword.profile.rows import AMOUNTS, ID_BITS, ROW, TRIGRAM, Rows, joined
from foreword.profile.storage.folder import STORE, DamageError
from foreword.profile.storage.watcher import Stamp, stamp_of

FOLLOWER = np.dtype([("word", "<u4"), *AMOUNTS])
SURFACE = np.dtype([("previous", "I"), ("token", "I"), ("uses", "I")])
ANY_WORD = (1 << ID_BITS) - 1

# A record's key is its kind, then its word ids, as one big-endian number.
AFTER_ONE, AFTER_TWO, SURFACES = (kind << 56 for kind in (1, 2, 3))
HEADER, UNIGRAMS, ROWS, SNAPSHOTS = b"header", b"unigrams", b"rows", b"snapshots"

READ_FAULTS = (lmdb.Error, IndexError, TypeError, ValueError)
"""What reading a damaged record may raise."""

_KEY = struct.Struct(">Q").pack


class Header(msgspec.Struct):
    words: list[str] = []
    """The keys, by word id."""
    tokens: bytes = b""
    """The keys and the forms as written, a line each, in the order of the snapshots' ids."""
    entries: int = 0
    words_learned: int = 0
    keys_saved: int = 0
    merged: frozenset[str] = frozenset()
    """The names of the files that are counted here, though they may still be there."""
    tombstones: list[Tombstone] = msgspec.field(name="marks", default_factory=list)
    """The tombstones that have been applied to the counts."""
    sync_folders: list[bytes] = []
    devices: dict[str, tuple[int, int]] = {}
    """Only in format 1, which has one snapshot for each device: its number and keys saved."""

    def __post_init__(self) -> None:
        self.keys_saved += sum(saved for _, saved in self.devices.values())


class Store:
    """With no environment, the empty store."""

    def __init__(self, environment: lmdb.Environment | None = None) -> None:
        self._lmdb = environment
        self.stamp: Stamp = None
        self.header = Header()
        if environment:
            with environment.begin(buffers=True) as transaction:
                self.header = msgspec.msgpack.decode(transaction.get(HEADER) or b"", type=Header)
        self.ids = dict(zip(self.header.words, range(len(self.header.words)), strict=True))
        # Most tokens are never asked for, and would take megabytes as strings.
        line_ends = np.flatnonzero(np.frombuffer(self.header.tokens, np.uint8) == ord("\n"))
        self._token_starts = np.append(0, line_ends + 1)
        self.unigrams: Rows = np.frombuffer(self._get(UNIGRAMS), FOLLOWER)

    def followers(self, context: tuple[str, ...]) -> Rows | None:
        """The words after one or two keys, in the order of their ids."""
        last = self.ids.get(context[-1])
        first = self.ids.get(context[0]) if len(context) == 2 else 0
        if last is None or first is None:
            return None
        kind = AFTER_TWO if len(context) == 2 else AFTER_ONE
        record = self._get(_KEY(kind | first << ID_BITS | last))
        return np.frombuffer(record, FOLLOWER) if record else None

    def surfaces(self, word: str, previous: str | None) -> dict[str, int]:
        """The ways in which a word was written, with their uses."""
        before = ANY_WORD if previous is None else self.ids.get(previous)
        if before is None or word not in self.ids or self._lmdb is None:
            return {}
        # Asked for each suggestion, and the record of a common word is long: nothing is copied.
        with self._lmdb.begin(buffers=True) as transaction:
            record = transaction.get(_KEY(SURFACES | self.ids[word])) or b""
            cells = memoryview(record).cast("I")
            previous_words = cells[::3]
            rows = range(bisect_left(previous_words, before), bisect_right(previous_words, before))
            return {self._token(cells[3 * row + 1]): cells[3 * row + 2] for row in rows}

    def snapshots(self) -> list[Snapshot]:
        if record := self._get(SNAPSHOTS):
            return msgspec.msgpack.decode(record, type=list[Snapshot])
        return [
            Snapshot(device, device, number, saved, self._get(f"sentences/{device}".encode()))
            for device, (number, saved) in self.header.devices.items()
        ]

    @cached_property
    def numbers(self) -> dict[str, int]:
        return {snapshot.id: snapshot.number for snapshot in self.snapshots()}

    def counts(self) -> TrigramCounts:
        """All that the store holds, in memory."""
        counts = TrigramCounts(self.header.tokens.decode().split("\n")[:-1], self.snapshots())
        counts.forgotten = Forgotten(self.header.tombstones)
        older = (self._format_1_rows(*entry) for entry in enumerate(self.header.devices))
        counts.rows = joined([np.frombuffer(self._get(ROWS), ROW), *older])
        return counts

    def _format_1_rows(self, position: int, device: str) -> Rows:
        stored = np.frombuffer(self._get(f"rows/{device}".encode()), TRIGRAM)
        rows = np.empty(len(stored), ROW)
        rows[[name for name, _ in TRIGRAM]], rows["snapshot"] = stored, position
        return rows

    def _token(self, token: int) -> str:
        start, end = self._token_starts.item(token), self._token_starts.item(token + 1)
        return self.header.tokens[start : end - 1].decode()

    def _get(self, key: bytes) -> bytes:
        if self._lmdb is None:
            return b""
        with self._lmdb.begin() as transaction:
            return transaction.get(key) or b""


# LMDB lets a process have a file open only once, so threads share stores.
_stores: WeakValueDictionary[Path, Store] = WeakValueDictionary()
_environments: dict[Path, lmdb.Environment] = {}
_opening = threading.RLock()


def open_store(path: Path) -> Store:
    """Checks the whole file against the size and checksum in its name."""
    name = STORE.fullmatch(path.name)
    path, stamp = path.resolve(), stamp_of(path)
    if not (name and is_intact(path, Fingerprint(int(name["size"]), int(name["checksum"], 16)))):
        raise DamageError(path)
    with _opening:
        store = _stores.get(path) or _open(path, int(name["size"]))
    store.stamp = stamp
    return store


def already_open(path: Path) -> Store | None:
    """The store, if this process has it open and its file has not changed since."""
    store = _stores.get(path.resolve())
    return store if store and store.stamp == stamp_of(path) else None


def _open(path: Path, size: int) -> Store:
    if dying := _environments.get(path):  # Its store is freed, but the finalizer has not run.
        _close(path, dying)
    environment = _environments[path] = lmdb.open(
        bytes(path), size, subdir=False, create=False, readonly=True, lock=False, readahead=False
    )
    try:
        store = _stores[path] = Store(environment)
    except Exception:
        _close(path, environment)
        raise
    # At exit, the writer's last commit may still need it.
    finalize(store, _close, path, environment).atexit = False
    return store


def _close(path: Path, environment: lmdb.Environment) -> None:
    with _opening:
        if _environments.get(path) is environment:
            _environments.pop(path).close()
