"""Reads a model: counts in a read-only LMDB store, with the words held in memory."""

import os
import struct
import threading
from bisect import bisect_left
from collections.abc import Iterator
from pathlib import Path
from typing import ClassVar
from weakref import WeakValueDictionary, finalize

import lmdb
import msgspec
import numpy as np

from foreword.arrays import Flags, Floats
from foreword.errors import ForewordError
from foreword.model import records
from foreword.model.folder import checked_store, damaged
from foreword.model.network import CorrectionNetwork
from foreword.model.records import FollowerCounts, Head, key_of
from foreword.text.tokens import fold


class Model:
    # LMDB forbids opening one file twice in a process.
    _open: ClassVar[WeakValueDictionary[tuple[int, int], "Model"]] = WeakValueDictionary()
    _opening = threading.Lock()

    @classmethod
    def open(cls, folder: Path) -> "Model":
        """The folder's current model: the same object until a build replaces it."""
        with cls._opening:
            try:
                return cls._current(folder)
            except ForewordError:
                # A build may have swapped the store between our reading its name and opening it.
                return cls._current(folder)

    @classmethod
    def _current(cls, folder: Path) -> "Model":
        data = checked_store(folder)
        try:
            status = data.stat()
            identity = status.st_dev, status.st_ino
            model = cls._open[identity] = cls._open.get(identity) or cls(folder, data)
        except (OSError, lmdb.Error, msgspec.DecodeError, ValueError) as error:
            raise damaged(folder, f"it cannot be opened ({error})") from None
        return model

    def __init__(self, folder: Path, data: Path) -> None:
        self.folder = folder
        self.network: CorrectionNetwork | None = None
        """Corrects Kneser-Ney's estimates, if the model comes with one."""
        self._file = os.open(data, os.O_RDONLY)
        finalize(self, os.close, self._file)
        self._size = os.fstat(self._file).st_size
        store = lmdb.open(
            os.fsencode(data.parent),
            map_size=self._size,
            max_dbs=len(records.DATABASES),
            readonly=True,
            create=False,
            lock=False,
            readahead=False,
        )
        self._databases = {
            name: store.open_db(name.encode(), create=False) for name in records.DATABASES
        }
        self._reader = store.begin()
        with store.begin(self._databases[records.HEAD], buffers=True) as transaction:
            record = transaction.get(records.HEAD.encode()) or b""
            self._read_head(msgspec.msgpack.decode(record, type=Head))

    def _read_head(self, head: Head) -> None:
        self.statistics = head.statistics
        """By order, unigrams first."""
        self.order = len(head.statistics)
        self.words = head.words.split("\n")
        """Keys by id, sorted by (fold, key)."""
        self.folds = self.words.copy()
        for word, folded in head.folds.items():
            self.folds[word] = folded
        self.counts = _floats(head.counts)
        self.size = float(self.counts.sum())
        """The number of tokens in its text."""
        self.continuations = _floats(head.continuations)
        self.capital_shares = _floats(head.capital_shares)
        """Each word's share of capitalised uses mid-sentence, whatever the word before."""
        self.is_word: Flags = np.frombuffer(head.is_word, np.bool_)
        self.unlisted: Flags = np.frombuffer(head.unlisted, np.bool_)

    def id_of(self, key: str) -> int | None:
        folded = fold(key)
        word = bisect_left(self.folds, folded)
        while word < len(self.folds) and self.folds[word] == folded:
            if self.words[word] == key:
                return word
            word += 1
        return None

    def form(self, word: int, previous: int | None) -> tuple[str, float]:
        """How the word is usually written mid-sentence, and the share of uses with a capital."""
        record = None if previous is None else self._get(records.FORMS, key_of((previous, word)))
        record = record or self._get(records.FORMS, key_of((word,)))
        return records.form_in(record) if record else (self.words[word], 0.0)

    def followers(self, context: tuple[int, ...]) -> FollowerCounts | None:
        """What came after those words, which are given oldest first."""
        order = len(context) + 1
        if order > self.order:
            return None
        return self._followers(records.GRAMS[order], context, 2 if order < self.order else 1)

    def skip_followers(self, two_back: int) -> FollowerCounts | None:
        return self._followers(records.SKIPS, (two_back,), 1)

    def collocates(self, word: int) -> FollowerCounts | None:
        """The words five to seven places after this one. Very common words have none."""
        return self._followers(records.COLLOCATES, (word,), 1)

    def records(self, database: str) -> Iterator[tuple[bytes, bytes]]:
        """Every key and value of one named database, in order."""
        return iter(self._reader.cursor(self._databases[database]))

    def _followers(
        self, database: str, context: tuple[int, ...], columns: int
    ) -> FollowerCounts | None:
        record = self._get(database, key_of(context))
        if record is None:
            return None
        try:
            return records.followers_in(record, columns)
        except (LookupError, ValueError, struct.error):
            raise damaged(self.folder, "a record is not valid") from None

    def _get(self, database: str, key: bytes) -> bytes | None:
        # Copying over an open model truncates it, and reading past the end would be fatal.
        if os.lseek(self._file, 0, os.SEEK_END) != self._size:
            raise damaged(self.folder, "it was overwritten while in use")
        try:
            return self._reader.get(key, None, self._databases[database])
        except lmdb.Error:
            raise damaged(self.folder, "a page is not valid") from None


def _floats(doubles: memoryview) -> Floats:
    return np.frombuffer(doubles, "<f8").astype(np.float32)
