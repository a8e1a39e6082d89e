"""Everything that a profile knows, as one numbered snapshot for each device.

Only a device adds to its own snapshot, and each addition raises the number. So two profiles
merge by keeping the higher number for each device, and no use is ever counted twice.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import compress

import numpy as np
from numpy.typing import NDArray

from foreword.arrays import run_starts
from foreword.profile import recency
from foreword.profile.journal import Batch
from foreword.profile.rows import (
    ROW,
    TOKEN_COLUMNS,
    Rows,
    Vocabulary,
    contexts_of,
    joined,
    packed,
    renumbered,
    summed,
)
from foreword.profile.sentences import HASH_BYTES, MOST_SENTENCES
from foreword.text.casing import CASELESS, shows_case, split_surface
from foreword.text.tokens import START, UNKNOWN, key


@dataclass
class Snapshot:
    number: int = 0
    keys_saved: int = 0
    sentences: bytes = b""
    rows: Rows = field(default_factory=lambda: np.empty(0, ROW))


class Counts:
    def __init__(self, tokens: Iterable[str] = ()) -> None:
        self.tokens = Vocabulary((token, number) for number, token in enumerate(tokens))
        self.devices: defaultdict[str, Snapshot] = defaultdict(Snapshot)

    def __len__(self) -> int:
        return sum(len(snapshot.rows) for snapshot in self.devices.values())

    def numbers(self) -> dict[str, int]:
        return {device: snapshot.number for device, snapshot in self.devices.items()}

    def all_rows(self) -> Rows:
        return joined([snapshot.rows for snapshot in self.devices.values()])

    def words(self) -> tuple[Vocabulary, NDArray[np.uint32]]:
        """The keys, and for each token the id of its key."""
        words = Vocabulary()
        return words, words.ids_of(key(split_surface(token)[0]) for token in self.tokens)

    def rows_of_text(self, tokens: Sequence[str]) -> Rows:
        """One use of each of the `occurrences`, which would take three times as long to list."""
        distinct = Vocabulary()
        at = distinct.ids_of(tokens)
        keys = self.tokens.ids_of(map(key, distinct))[at]
        start, unknown = self.tokens.ids_of([START, UNKNOWN])
        caseless = ~np.array(shows_case(tokens), bool)
        rows = np.zeros(len(tokens), ROW)
        rows["one_back"] = np.roll(keys, 1)
        rows["two_back"] = np.where(rows["one_back"] == start, start, np.roll(keys, 2))
        rows["surface"] = self.tokens.ids_of(distinct)[at]
        marked = (CASELESS + tokens[index] for index in np.flatnonzero(caseless).tolist())
        rows["surface"][caseless] = self.tokens.ids_of(marked)
        rows["uses"] = 1
        return rows.compress((keys != start) & (keys != unknown))

    def add_batches(self, batches: Sequence[Batch]) -> None:
        for device in dict.fromkeys(batch.device for batch in batches):
            own = [batch for batch in batches if batch.device == device]
            changes = [change for batch in own for change in batch.changes]
            ids = self.tokens.ids_of(token for occurrence, _ in changes for token in occurrence)
            rows = np.zeros(len(changes), ROW)
            rows["two_back"], rows["one_back"], rows["surface"] = ids.reshape(-1, 3).T
            rows["uses"] = [change for _, change in changes]
            hashes = b"".join(batch.sentences for batch in own)
            saved = sum(batch.keys_saved for batch in own)
            # Numbered by batches, a copied folder's journal gives the same snapshot on both sides.
            self.add(device, Snapshot(len(own), saved, hashes, rows))

    def add(self, device: str, more: Snapshot) -> None:
        """Adds signed uses, given in the order of writing, and ages all that came before."""
        self._age(self.devices.values(), more.rows)
        _weigh(more.rows)
        own = self.devices[device]
        own.number += more.number
        own.keys_saved += more.keys_saved
        own.sentences = (own.sentences + more.sentences)[-MOST_SENTENCES * HASH_BYTES :]
        own.rows = _tidied(joined([own.rows, more.rows]))
        for snapshot in self.devices.values():
            _bound(snapshot.rows)

    def merge(self, other: "Counts") -> None:
        """Takes the snapshots that are newer than ours."""
        ours = self.numbers()
        newer = {d: s for d, s in other.devices.items() if s.number > ours.get(d, 0)}
        if not newer:
            return
        ids = self.tokens.ids_of(other.tokens)
        newer = {d: replace(s, rows=_tidied(renumbered(s.rows, ids))) for d, s in newer.items()}
        outdated = joined([self.devices.pop(device).rows for device in newer if device in ours])
        outdated["uses"] *= -1
        growth = joined([outdated, *(snapshot.rows for snapshot in newer.values())])
        growth = summed(growth, contexts_of(growth))
        self._age(self.devices.values(), growth[growth["uses"] > 0])
        self.devices.update(newer)

    def erase(self, unwanted: Callable[[str], bool]) -> None:
        """Drops these tokens' uses. The words after one stay, with UNKNOWN as context."""
        erased = np.fromiter(map(unwanted, self.tokens), bool)
        if erased.any():
            ids = np.where(erased, self.tokens[UNKNOWN], np.arange(len(erased)))
            ids = np.append(ids, self.tokens[UNKNOWN])
            for snapshot in self.devices.values():
                rows = snapshot.rows[~erased[snapshot.rows["surface"]]]
                snapshot.rows = _tidied(renumbered(rows, ids))
        self._drop_unused_tokens()

    def prune(self, most: int) -> None:
        """Keeps the heaviest rows: weight grows with uses and fades with age."""
        if len(self) <= most:
            return
        weights = np.concatenate([snapshot.rows["weight"] for snapshot in self.devices.values()])
        kept = np.zeros(len(weights), bool)
        kept[np.argpartition(weights, -most)[-most:]] = True
        for snapshot in self.devices.values():
            own, kept = np.split(kept, [len(snapshot.rows)])
            snapshot.rows = snapshot.rows[own]
        self._drop_unused_tokens()

    def _drop_unused_tokens(self) -> None:
        used = np.zeros(len(self.tokens), bool)
        for snapshot in self.devices.values():
            for name in TOKEN_COLUMNS:
                used[snapshot.rows[name]] = True
        if not used.all():
            self.tokens = Counts(compress(self.tokens, used)).tokens
            for snapshot in self.devices.values():
                snapshot.rows = renumbered(snapshot.rows, used.cumsum() - 1)

    @staticmethod
    def _age(snapshots: Iterable[Snapshot], later: Rows) -> None:
        aged = [snapshot.rows for snapshot in snapshots if len(snapshot.rows)]
        if not (aged and len(later)):
            return
        tokens = float(later["uses"].sum(dtype=np.int64).clip(0, recency.MOST_AGEING_AT_ONCE))
        totals = summed(later, contexts_of(later))
        contexts = contexts_of(totals)
        for rows in aged:
            own = contexts_of(rows)
            at = contexts.searchsorted(own).clip(max=len(contexts) - 1)
            shared = np.flatnonzero(contexts[at] == own)
            rows["votes"][shared] *= recency.vote_left(totals["uses"][at[shared]])
            rows["weight"] *= recency.weight_left(tokens)


def _weigh(rows: Rows) -> None:
    """Gives each use the weight and votes that are left of it after the later ones."""
    uses = rows["uses"].astype(np.int64)
    later_tokens = (uses.sum() - uses.cumsum()).clip(min=0)
    squeeze = recency.MOST_AGEING_AT_ONCE / later_tokens.max(initial=recency.MOST_AGEING_AT_ONCE)
    rows["weight"] = uses * recency.weight_left(later_tokens * squeeze)

    contexts = contexts_of(rows)
    order = np.argsort(contexts, kind="stable")
    borders = np.append(np.flatnonzero(run_starts(contexts[order])), len(rows))
    so_far = uses[order].cumsum()
    later_uses = so_far[borders[1:] - 1].repeat(np.diff(borders)) - so_far
    rows["votes"][order] = recency.votes_for(uses[order]) * recency.vote_left(later_uses)


def _tidied(rows: Rows) -> Rows:
    """One row for each trigram that has uses left."""
    rows = summed(rows, packed(*(rows[name] for name in TOKEN_COLUMNS)))
    rows = rows[rows["uses"] > 0]
    _bound(rows)
    return rows


def _bound(rows: Rows) -> None:
    """Taking back an old use subtracts as much as a fresh one would, which can overshoot."""
    rows["weight"] = rows["weight"].clip(recency.LEAST_WEIGHT, rows["uses"])
    rows["votes"] = rows["votes"].clip(0, np.minimum(rows["uses"], recency.MOST_VOTES))
