"""Writes counts to a model's folder."""

import os
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import pairwise
from pathlib import Path

import lmdb
import msgspec
import numpy as np

from foreword.arrays import Ids, Numbers
from foreword.errors import ForewordError
from foreword.model import records
from foreword.model.folder import DATA, new_store
from foreword.model.writing import encoding
from foreword.model.writing.counts import NgramCounts
from foreword.model.writing.lexicon import ModelLexicon
from foreword.model.writing.tables import CountColumn, NgramTable, counts_of_counts, rounded
from foreword.text.tokens import fold, is_word

_BATCH_ROWS = 1 << 16
_SPARE_BYTES = 1 << 22


def write_model(folder: Path, parts: Iterable[NgramCounts]) -> None:
    """Replaces the folder's model, all at once, with pruned counts.

    One part may hold everything. Several share a lexicon, and hold rising ranges of first words.
    """
    with new_store(folder) as store:
        try:
            with lmdb.open(
                os.fsencode(store),
                map_size=_SPARE_BYTES,
                max_dbs=len(records.DATABASES),
                lock=False,
                create=False,  # LMDB's mkdir garbles any name but ASCII on Windows.
                sync=False,
                lib_version=0,
            ) as environment:
                _StoreWriter(environment).write(parts)
                environment.sync(True)
                size = _bytes_used(environment)
        except lmdb.Error as error:
            raise ForewordError(
                f"The model cannot be written to {folder}. Is the disk full? ({error})"
            ) from None
        os.truncate(store / DATA, size)  # On Windows the file is as large as the map was.


def _bytes_used(environment: lmdb.Environment) -> int:
    return (environment.info()["last_pgno"] + 1) * environment.stat()["psize"]


class _StoreWriter:
    def __init__(self, environment: lmdb.Environment) -> None:
        self._environment = environment
        self._databases = {name: environment.open_db(name.encode()) for name in records.DATABASES}
        self._statistics: dict[int, tuple[Counter[int], Counter[int]]] = {}

    def write(self, parts: Iterable[NgramCounts]) -> None:
        unigrams: Numbers = np.zeros(1)
        for part in parts:
            lexicon, columns = part.lexicon, _columns(part, 1)
            unigrams = unigrams + np.stack([columns[0].values, columns[-1].values])
            self._write_part(part)
        capital_shares = self._write_forms(lexicon)
        head = self._head(lexicon, rounded(unigrams), capital_shares)
        self._append(records.HEAD, [records.HEAD.encode()], [head])

    def _write_part(self, part: NgramCounts) -> None:
        for order, table in enumerate(part.orders[1:], 2):
            columns = _columns(part, order)
            self._write_table(records.GRAMS[order], table, columns, partial(part.grams, order - 1))
            counted = [column.original_counts_of_counts() for column in columns]
            plain, continued = self._statistics.setdefault(order, (Counter(), Counter()))
            plain.update(counted[0])
            continued.update(counted[-1])
        for name, table in (records.SKIPS, part.skips), (records.COLLOCATES, part.collocates):
            self._write_table(name, table, [table.counts], partial(part.grams, 1))

    def _write_table(
        self,
        name: str,
        table: NgramTable,
        columns: Sequence[CountColumn],
        words_of: Callable[[Ids], Ids],
    ) -> None:
        bounds = np.unique(np.searchsorted(table.contexts, table.contexts[::_BATCH_ROWS]))
        for start, end in pairwise([*bounds.tolist(), len(table)]):
            contexts, values = encoding.encode(table, slice(start, end), columns)
            self._append(name, encoding.encode_keys(words_of(contexts)), values)

    def _write_forms(self, lexicon: ModelLexicon) -> Numbers:
        """Returns each word's share of capitals."""
        forms, shares = {}, np.zeros(len(lexicon.words))
        for ids, form, share in lexicon.usual_forms():
            forms[records.key_of(ids)] = records.SHARE.pack(share) + form.encode()
            if len(ids) == 1:
                shares[ids[0]] = share
        keys = sorted(forms)
        self._append(records.FORMS, keys, [forms[ids] for ids in keys])
        return shares

    def _head(self, lexicon: ModelLexicon, unigrams: Numbers, capital_shares: Numbers) -> bytes:
        words = lexicon.words
        folds = enumerate(map(fold, words))
        by_order = [tuple(map(counts_of_counts, unigrams)), *self._statistics.values()]
        statistics = [records.Statistics(*(dict(sorted(c.items())) for c in o)) for o in by_order]
        head = records.Head(
            words="\n".join(words),
            folds={word: folded for word, folded in folds if folded != words[word]},
            counts=unigrams[0].astype("<f8").data,
            continuations=unigrams[1].astype("<f8").data,
            capital_shares=capital_shares.astype("<f8").data,
            is_word=bytes(map(is_word, words)),
            unlisted=bytes(map(lexicon.unlisted.__contains__, words)),
            statistics=statistics,
        )
        return msgspec.msgpack.encode(head)

    def _append(self, name: str, keys: Sequence[bytes], values: Sequence[bytes]) -> None:
        # The map grows with the data, because on Windows the file is as large as the map.
        needed = _bytes_used(self._environment) + 3 * sum(map(len, values)) + 64 * len(keys)
        self._environment.set_mapsize((needed // _SPARE_BYTES + 2) * _SPARE_BYTES)
        with self._environment.begin(self._databases[name], write=True) as transaction:
            given, added = transaction.cursor().putmulti(
                zip(keys, values, strict=True), append=True
            )
        if given != added:
            raise ValueError("The parts of a model must come in order of their first words.")


def _columns(part: NgramCounts, order: int) -> Sequence[CountColumn]:
    table = part.orders[order - 1]
    if order == len(part.orders):
        return [table.counts]
    return [table.counts, table.continuations or table.counts]
