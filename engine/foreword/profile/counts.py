"""Everything that a profile knows, as numbered snapshots.

A snapshot holds what one process has learned: one run of an editor's server, or of `learn`. Only
that process adds to it, and each addition raises its number. So two profiles merge by keeping the
higher number of each snapshot, and no use is lost or counted twice. A folder can be copied or
restored, but a process cannot, which is why snapshots belong to processes and not to folders.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import compress, count

import msgspec
import numpy as np
from numpy.typing import NDArray

from foreword.arrays import Flags, Ids, Numbers, chunks_of, run_starts
from foreword.errors import ForewordError
from foreword.profile import recency
from foreword.profile.forgotten import Forgotten
from foreword.profile.rows import (
    AMOUNTS,
    MOST_ROWS,
    MOST_SNAPSHOTS,
    MOST_USES,
    ROW,
    TOKEN_COLUMNS,
    CountChange,
    Keys,
    Rows,
    TokenIds,
    contexts_of,
    joined,
    packed,
    renumbered,
    summed,
    trigrams_of,
)
from foreword.profile.sentences import HASH_BYTES, MOST_SENTENCES
from foreword.text.tokens import START, UNKNOWN, fold, is_word, key
from foreword.text.tokens.casing import CASELESS, shows_case, split_surface


class Snapshot(msgspec.Struct, array_like=True):
    id: str
    device: str
    """The profile folder in which it was written. Its sentences are salted with this name."""
    number: int = 0
    keys_saved: int = 0
    sentences: bytes = b""


class TrigramCounts:
    def __init__(self, tokens: Iterable[str] = (), snapshots: Iterable[Snapshot] = ()) -> None:
        self.tokens = TokenIds(zip(tokens, count()))
        self.snapshots = {snapshot.id: snapshot for snapshot in snapshots}
        self.rows: Rows = np.empty(0, ROW)
        """One for each trigram of each snapshot. A row names its snapshot by position."""
        self.forgotten = Forgotten()
        """The tombstones whose words have been erased from the rows."""

    def numbers(self) -> dict[str, int]:
        return {snapshot.id: snapshot.number for snapshot in self.snapshots.values()}

    def distinct_trigrams(self) -> int:
        return int(np.count_nonzero(run_starts(np.sort(trigrams_of(self.rows)))))

    def words(self) -> tuple[TokenIds, NDArray[np.uint32]]:
        """The keys, and for each token the id of its key."""
        words = TokenIds()
        return words, words.ids_of(key(split_surface(token)[0]) for token in self.tokens)

    def commonest(self, order: int, prefix: str = "") -> list[tuple[str, int]]:
        """The n-grams in which a word starts with `prefix`, in lower case, with their uses."""
        words, word_of = self.words()
        keys = np.array(list(words), object)
        listed = np.array([is_word(word) for word in words], bool)
        wanted = np.array([fold(word).startswith(fold(prefix)) for word in words], bool)
        names = TOKEN_COLUMNS[-order:]
        rows = renumbered(self.rows, word_of)
        rows = summed(rows, packed(*(rows[name] for name in names)))
        ids = np.array([rows[name] for name in names])
        kept = listed[ids].all(axis=0) & wanted[ids].any(axis=0)
        phrases = map(" ".join, keys[ids[:, kept]].T.tolist())
        found = zip(phrases, rows["uses"][kept].tolist(), strict=True)
        return sorted(found, key=lambda entry: (-entry[1], entry[0]))

    def rows_of_text(self, tokens: Sequence[str]) -> Rows:
        """A row for each of `occurrences(tokens)`, made three times as fast with numpy."""
        distinct = TokenIds()
        at = distinct.ids_of(tokens)
        keys = self.tokens.ids_of(map(key, distinct))[at]
        start, unknown = self.tokens.ids_of([START, UNKNOWN])
        caseless = ~np.array(shows_case(tokens), bool)
        rows = np.zeros(len(tokens), ROW)
        rows["one_back"] = np.roll(keys, 1)
        rows["two_back"] = np.where(rows["one_back"] == start, start, np.roll(keys, 2))
        rows["surface"] = self.tokens.ids_of(distinct)[at]
        prefixed = (CASELESS + tokens[index] for index in np.flatnonzero(caseless).tolist())
        rows["surface"][caseless] = self.tokens.ids_of(prefixed)
        rows["uses"] = 1
        return rows.compress((keys != start) & (keys != unknown))

    def rows_of_changes(self, changes: Sequence[CountChange]) -> Rows:
        ids = self.tokens.ids_of(token for occurrence, _ in changes for token in occurrence)
        rows = np.zeros(len(changes), ROW)
        rows["two_back"], rows["one_back"], rows["surface"] = ids.reshape(-1, 3).T
        rows["uses"] = [change for _, change in changes]
        return rows

    def add(
        self,
        additions: Sequence[tuple[Snapshot, Rows]],
        most_ageing: int = recency.MOST_AGEING_AT_ONCE,
    ) -> None:
        """Adds signed uses to snapshots, in the order of writing, and ages all that came before."""
        if not additions:
            return
        for more, _ in additions:
            own = self.snapshots.setdefault(more.id, Snapshot(more.id, more.device))
            own.number += more.number
            own.keys_saved += more.keys_saved
            own.sentences += more.sentences
        positions = self._positions(more.id for more, _ in additions)
        new = joined([rows for _, rows in additions])
        new["snapshot"] = positions.repeat([len(rows) for _, rows in additions])
        _age(self.rows, new, most_ageing)
        _weigh(new, most_ageing)
        new = _summed_by_snapshot(new)
        each = (
            new.compress(new["snapshot"] == position) for position in np.unique(positions).tolist()
        )
        self.rows = joined([self.rows, *(_add_in_place(self.rows, rows) for rows in each)])
        negative = self.rows[self.rows["uses"] < 0]
        if not (is_used := self.rows["uses"] > 0).all():
            self.rows = self.rows[is_used]
        self._take_back(negative)
        _bound(self.rows)

    def merge(self, other: "TrigramCounts") -> bool:
        """Takes the other's tombstones and newer snapshots. True if any snapshot was newer."""
        forgotten = self.forgotten | other.forgotten
        for counts in (self, other):
            if counts.forgotten.digest != forgotten.digest:
                counts.forget(forgotten)
        ours = self.numbers()
        is_newer = [theirs.number > ours.get(theirs.id, 0) for theirs in other.snapshots.values()]
        if not any(is_newer):
            return False
        self.snapshots.update(compress(other.snapshots.items(), is_newer))
        positions = self._positions(other.snapshots)
        new = other.rows[np.array(is_newer)[other.rows["snapshot"]]]
        new = renumbered(new, self.tokens.ids_of(other.tokens))
        new["snapshot"] = positions[new["snapshot"]]
        is_outdated = np.isin(self.rows["snapshot"], positions[is_newer])
        outdated, kept = self.rows[is_outdated], self.rows[~is_outdated]
        outdated["uses"] *= -1
        growth = joined([outdated, new])
        growth = summed(growth, contexts_of(growth))
        _age(kept, growth[growth["uses"] > 0], recency.MOST_AGEING_AT_ONCE)
        self.rows = joined([kept, _summed_by_snapshot(new)])
        _bound(self.rows)
        return True

    def forget(self, forgotten: Forgotten) -> None:
        """Applies tombstones. A new one erases its word even if that has been allowed since."""
        united = self.forgotten | forgotten
        self.erase(united.to_erase_since(self.forgotten.ids))
        self.forgotten = united

    def erase(self, unwanted: Callable[[str], bool]) -> None:
        """Drops these tokens' uses. The words after one stay, with UNKNOWN as context."""
        erased = np.fromiter(map(unwanted, self.tokens), bool)
        if erased.any():
            ids = np.where(erased, self.tokens[UNKNOWN], np.arange(len(erased)))
            rows = renumbered(self.rows[~erased[self.rows["surface"]]], ids)
            self.rows = _summed_by_snapshot(rows)
            _bound(self.rows)
        self._drop_unused_tokens()

    def prune(self, most_trigrams: int) -> None:
        """Keeps the heaviest trigrams: weight grows with uses and fades with age."""
        if len(self.rows) > most_trigrams:
            self.rows = self.rows.compress(_of_heaviest_trigrams(self.rows, most_trigrams))
            if len(self.rows) > MOST_ROWS:
                self.rows = self.rows[_heaviest(self.rows["weight"], MOST_ROWS)]
            self._drop_unused_tokens()
        used: Counter[str] = Counter()
        for snapshot in reversed(self.snapshots.values()):
            room = MOST_SENTENCES * HASH_BYTES - used[snapshot.device]
            snapshot.sentences = snapshot.sentences[-room:] if room else b""
            used[snapshot.device] += len(snapshot.sentences)

    def _positions(self, snapshot_ids: Iterable[str]) -> NDArray[np.uint32]:
        if len(self.snapshots) > MOST_SNAPSHOTS:
            raise ForewordError(f"A profile holds at most {MOST_SNAPSHOTS:,} snapshots.")
        positions = dict(zip(self.snapshots, count()))
        return np.fromiter(map(positions.__getitem__, snapshot_ids), np.uint32)

    def _take_back(self, negative: Rows) -> None:
        """Subtracts uses from other processes' snapshots, without raising their numbers."""
        if not len(negative):
            return
        negative = summed(negative, trigrams_of(negative))
        owed = dict(zip(trigrams_of(negative).tolist(), (-negative["uses"]).tolist(), strict=True))
        trigrams, uses = trigrams_of(self.rows), self.rows["uses"]
        for row in np.flatnonzero(np.isin(trigrams, trigrams_of(negative)))[::-1].tolist():
            taken = min(owed[trigrams.item(row)], uses.item(row))
            owed[trigrams.item(row)] -= taken
            uses[row] -= taken
        self.rows = self.rows[uses > 0]

    def _drop_unused_tokens(self) -> None:
        used = np.zeros(len(self.tokens), bool)
        for name in TOKEN_COLUMNS:
            used[self.rows[name]] = True
        if not used.all():
            self.tokens = TokenIds(zip(compress(self.tokens, used), count()))
            self.rows = renumbered(self.rows, used.cumsum() - 1)


def _add_in_place(rows: Rows, new: Rows) -> Rows:
    """Adds to the rows that a snapshot has already, and returns the other new ones.

    `new` are of one snapshot, and sorted. Sorting all rows again would take far more memory.
    """
    is_left = np.ones(len(new), bool)
    trigrams = trigrams_of(new)
    for chunk in chunks_of(rows["uses"]) if len(new) else ():
        part = rows[chunk]
        own = np.flatnonzero(part["snapshot"] == new["snapshot"][0])
        found, at = _matches(trigrams_of(part)[own], trigrams)
        for name, _ in AMOUNTS:
            total = part[name][own[found]] + new[name][at]
            part[name][own[found]] = total.clip(-MOST_USES, MOST_USES)
        is_left[at] = False
    return new.compress(is_left)


def _matches(keys: Keys, ordered: Keys) -> tuple[Ids, Ids]:
    """Which of the keys are among the ordered ones, and where."""
    at = ordered.searchsorted(keys).clip(max=len(ordered) - 1)
    found = np.flatnonzero(ordered[at] == keys)
    return found, at[found]


def _of_heaviest_trigrams(rows: Rows, most: int) -> Flags:
    if not np.ptp(rows["snapshot"]):  # As in a first `learn`. No two rows then share a trigram.
        return _heaviest(rows["weight"], most)
    order = np.argsort(trigrams_of(rows)).astype(np.uint32)
    starts = run_starts(trigrams_of(rows)[order])
    heavy = _heaviest(np.add.reduceat(rows["weight"][order], np.flatnonzero(starts)), most)
    kept = np.empty(len(rows), bool)
    kept[order] = heavy[starts.cumsum(dtype=np.int32) - 1]
    return kept


def _heaviest(weights: Numbers, most: int) -> Flags:
    kept = np.ones(len(weights), bool)
    if len(weights) > most:
        kept[np.argpartition(weights, -most)[:-most]] = False
    return kept


def _age(rows: Rows, later: Rows, most_tokens: int) -> None:
    if not (len(rows) and len(later)):
        return
    tokens = float(later["uses"].sum(dtype=np.int64).clip(0, most_tokens))
    totals = summed(later, contexts_of(later))
    contexts = contexts_of(totals)
    for chunk in chunks_of(rows["uses"]):
        shared, at = _matches(contexts_of(rows[chunk]), contexts)
        rows["votes"][chunk][shared] *= recency.vote_left(totals["uses"][at])
    rows["weight"] *= recency.weight_left(tokens)


def _weigh(rows: Rows, most_tokens: int) -> None:
    """Gives each use the weight and votes that are left of it after the later ones."""
    uses = rows["uses"].astype(np.int64)
    later_tokens = (uses.sum() - uses.cumsum()).clip(min=0)
    squeeze = most_tokens / later_tokens.max(initial=most_tokens)
    rows["weight"] = uses * recency.weight_left(later_tokens * squeeze)

    contexts = contexts_of(rows)
    order = np.argsort(contexts, kind="stable")
    borders = np.append(np.flatnonzero(run_starts(contexts[order])), len(rows))
    so_far = uses[order].cumsum()
    later_uses = so_far[borders[1:] - 1].repeat(np.diff(borders)) - so_far
    rows["votes"][order] = recency.votes_for(uses[order]) * recency.vote_left(later_uses)


def _summed_by_snapshot(rows: Rows) -> Rows:
    keys = trigrams_of(rows)
    if len(rows) and np.ptp(rows["snapshot"]):
        # A packed trigram fills the key, so replace it by its rank to make room for the snapshot.
        keys = packed(np.unique(keys, return_inverse=True)[1], rows["snapshot"])
    return summed(rows, keys)


def _bound(rows: Rows) -> None:
    """Clamps weights and votes. Undoing an old, faded use subtracts a full use's weight."""
    rows["weight"] = rows["weight"].clip(recency.LEAST_WEIGHT, rows["uses"])
    rows["votes"] = rows["votes"].clip(0, np.minimum(rows["uses"], recency.MOST_VOTES))
