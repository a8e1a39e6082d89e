"""Tables of trigrams as numpy arrays, and the few operations that a compaction needs."""

from typing import Annotated, Any, TypeAlias

import numpy as np
from msgspec import Meta
from numpy.typing import NDArray

from foreword.arrays import run_starts
from foreword.errors import ForewordError
from foreword.text.tokens import Occurrence

ID_BITS = 21
MOST_TOKENS = MOST_SNAPSHOTS = 2_000_000
MOST_ROWS = 10_000_000
MOST_USES = 1_000_000_000

TOKEN_COLUMNS = ("two_back", "one_back", "surface")
AMOUNTS = [("uses", "<i4"), ("weight", "<f4"), ("votes", "<f4")]
TRIGRAM = [*((name, "<u4") for name in TOKEN_COLUMNS), *AMOUNTS]
ROW = np.dtype([*TRIGRAM, ("snapshot", "<u4")])

Rows: TypeAlias = NDArray[np.void]
Keys: TypeAlias = NDArray[np.uint64]
CountChange: TypeAlias = tuple[Occurrence, Annotated[int, Meta(ge=-MOST_USES, le=MOST_USES)]]


class TokenIds(dict[str, int]):
    """Numbers each token when it is first looked up."""

    def __missing__(self, token: str) -> int:
        if len(self) >= MOST_TOKENS:
            raise ForewordError(f"A profile holds at most {MOST_TOKENS:,} different words.")
        self[token] = number = len(self)
        return number

    def ids_of(self, tokens: Any) -> NDArray[np.uint32]:
        return np.fromiter(map(self.__getitem__, tokens), np.uint32)


def packed(*columns: NDArray[Any]) -> Keys:
    """Up to three ids as one number that sorts as they do."""
    keys = columns[0].astype(np.uint64)
    for column in columns[1:]:
        keys <<= np.uint64(ID_BITS)
        keys |= column
    return keys


def contexts_of(rows: Rows) -> Keys:
    return packed(rows["two_back"], rows["one_back"])


def trigrams_of(rows: Rows) -> Keys:
    return packed(*(rows[name] for name in TOKEN_COLUMNS))


def summed(rows: Rows, keys: Keys) -> Rows:
    """One row for each key, in their order, with the amounts added up."""
    order = np.argsort(keys)
    starts = np.flatnonzero(run_starts(keys[order]))
    sums = rows.take(order[starts])
    for name, _ in AMOUNTS:
        total = np.add.reduceat(rows[name][order], starts, dtype=np.float64)
        sums[name] = total.clip(-MOST_USES, MOST_USES)
    return sums


def renumbered(rows: Rows, ids: NDArray[Any]) -> Rows:
    rows = rows.copy()
    for name in TOKEN_COLUMNS:
        rows[name] = ids[rows[name]]
    return rows


def joined(tables: list[Rows]) -> Rows:
    """Concatenates the tables as bytes: numpy copies records field by field, which is slower."""
    return np.concatenate([table.view(np.uint8) for table in (np.empty(0, ROW), *tables)]).view(ROW)
