"""Answers from a store and from the changes since, as if they were one."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from cachetools import LRUCache

from foreword.arrays import Floats, Ids
from foreword.numbering import numbered_on
from foreword.profile import recency
from foreword.profile.rows import CountChange, Rows
from foreword.profile.storage.store import FOLLOWER, Store
from foreword.text.tokens import is_word, key, spelling_of
from foreword.text.tokens.casing import split_surface

_NO_FOLLOWERS = np.empty(0, FOLLOWER)
_CACHED_FORMS = 4096


class Stats(NamedTuple):
    words_learned: int
    entries: int
    """A trigram that was used again since the last compaction counts twice until the next."""
    keys_saved: int


class View:
    def __init__(self, store: Store, words: Sequence[str] = ()) -> None:
        """`words` keep their ids, so that a new store renumbers nothing for the caller."""
        self.store = store
        self.words, self._own_ids = _numbered(words, store)
        self._unstored_ids = {word: own for own, word in enumerate(words) if word not in store.ids}
        self._weights = np.zeros(len(self.words), np.float32)
        self._weights[self._own_ids] = store.unigrams["weight"]
        self._stored_uses: Ids = store.unigrams["uses"]
        self.keys_saved = store.header.keys_saved
        self._words_learned, self._entries = store.header.words_learned, store.header.entries
        # The changes since the store: uses by context (of no, one or two keys) and word,
        # votes by context of two keys, and uses of each form by word and previous word.
        self._uses: defaultdict[tuple[str, ...], dict[str, int]] = defaultdict(dict)
        self._votes: defaultdict[tuple[str, ...], dict[str, float]] = defaultdict(dict)
        self._surfaces: defaultdict[tuple[str, str | None], dict[str, int]] = defaultdict(dict)
        self._known_forms = LRUCache[tuple[str, str | None], dict[str, int]](_CACHED_FORMS)

    def apply(self, changes: Iterable[CountChange]) -> list[CountChange]:
        """Returns what was applied: no more uses can be taken back than there are."""
        applied = []
        for occurrence, change in changes:
            two_back, one_back, surface = occurrence
            context, word = (two_back, one_back), key(split_surface(surface)[0])
            if change < 0:
                change = max(change, -self._uses_after(context, word))
            if change:
                self._entries += _add(self._uses[context], word, change)
                _add(self._uses[(one_back,)], word, change)
                for place in ((word, one_back), (word, None)):
                    _add(self._surfaces[place], surface, change)
                    self._known_forms.pop(place, None)
                self._vote(context, word, change)
                self._count_word(word, change)
                applied.append((occurrence, change))
        return applied

    def unigrams(self) -> Floats:
        return self._weights[: len(self.words)]

    def uses(self, word: str) -> int:
        stored = self.store.ids.get(word)
        uses = 0 if stored is None else self._stored_uses.item(stored)
        return uses + self._uses[()].get(word, 0)

    def followers(self, context: tuple[str, ...]) -> tuple[Ids, Floats, Ids] | None:
        rows = self.store.followers(context)
        if changes := self._uses.get(context):
            ids, rows = self._changed(_NO_FOLLOWERS if rows is None else rows, context, changes)
        elif rows is not None:
            ids = self._own_ids.take(rows["word"])
        if rows is None or not len(rows):
            return None
        weights = rows["weight"]
        if len(context) == 2 and 1 < len(rows) <= recency.MOST_RIVALS:
            weights = recency.favour_recent(weights, rows["votes"])
        return ids, weights, rows["uses"]

    def forms(self, word: str, previous: str | None) -> Mapping[str, int]:
        forms = self._known_forms.get((word, previous))
        if forms is None:
            forms = self._known_forms[word, previous] = self._find_forms(word, previous)
        return forms

    def _find_forms(self, word: str, previous: str | None) -> dict[str, int]:
        surfaces = self.store.surfaces(word, previous)
        for surface, change in self._surfaces.get((word, previous), {}).items():
            surfaces[surface] = surfaces.get(surface, 0) + change
        shown: dict[str, int] = {}
        inner_capitals = {}
        for surface, uses in surfaces.items():
            form, shows_case = split_surface(spelling_of(surface))
            if uses > 0 and shows_case:
                shown[form] = shown.get(form, 0) + uses
            elif uses > 0 and form[1:] != form[1:].lower():
                inner_capitals[form] = 0
        return shown or inner_capitals

    def stats(self) -> Stats:
        return Stats(self._words_learned, self._entries, self.keys_saved)

    def _uses_after(self, context: tuple[str, ...], word: str) -> int:
        uses = self._uses.get(context, {}).get(word, 0)
        rows = self.store.followers(context)
        if rows is not None and word in self.store.ids:
            uses += int(rows["uses"][rows["word"] == self.store.ids[word]].sum())
        return uses

    def _vote(self, context: tuple[str, ...], word: str, change: int) -> None:
        votes = self._votes[context]
        if len(self._uses[context]) <= recency.MOST_RIVALS:
            left = recency.vote_left(change)
            for rival in votes:
                votes[rival] *= left
            votes[word] = votes.get(word, 0) + recency.votes_for(change)
        if word not in self._uses[context]:
            votes.pop(word, None)

    def _count_word(self, word: str, change: int) -> None:
        _add(self._uses[()], word, change)
        if is_word(word):
            self._words_learned += change
        stored = self.store.ids.get(word)
        if stored is None and word not in self._unstored_ids:
            self._unstored_ids[word] = len(self.words)
            self.words.append(word)
            if len(self.words) > len(self._weights):
                self._weights = np.pad(self._weights, (0, len(self.words)))
        weight = 0 if stored is None else self.store.unigrams["weight"][stored]
        weight += self._uses[()].get(word, 0)
        weight = max(weight, recency.LEAST_WEIGHT) if self.uses(word) > 0 else 0
        self._weights[self._id_of(word)] = weight

    def _id_of(self, word: str) -> int:
        stored = self.store.ids.get(word)
        return self._unstored_ids[word] if stored is None else self._own_ids.item(stored)

    def _changed(
        self, stored: Rows, context: tuple[str, ...], changes: dict[str, int]
    ) -> tuple[Ids, Rows]:
        """The stored followers with the changes added, and their ids."""
        places, new = self._places(stored, changes)
        new_ids = np.fromiter(map(self._id_of, new), np.intp)
        ids: Ids = np.concatenate((self._own_ids.take(stored["word"]), new_ids))
        rows = np.frombuffer(bytearray(stored.data) + bytes(len(new) * stored.itemsize), FOLLOWER)
        uses, weights, votes = rows["uses"], rows["weight"], rows["votes"]
        amounts = np.fromiter(changes.values(), np.int32)
        uses[places] += amounts
        weights[places] = np.maximum(weights[places] + amounts, recency.LEAST_WEIGHT)
        if len(context) == 2 and 1 < len(rows) <= recency.MOST_RIVALS:
            votes *= recency.vote_left(sum(changes.values()))
            votes[places] += [self._votes[context].get(word, 0) for word in changes]
            votes[:] = np.fmax(np.fmin(votes, recency.MOST_VOTES), 0)
        if min(changes.values()) < 0:
            return ids[uses > 0], rows[uses > 0]
        return ids, rows

    def _places(self, stored: Rows, words: dict[str, int]) -> tuple[Ids, list[str]]:
        """Each word's row, and the words that need a new row after the stored ones."""
        if not len(stored):
            return np.arange(len(words)), list(words)
        absent = len(self.store.ids)
        ids = np.array([self.store.ids.get(word, absent) for word in words], np.uint32)
        places = stored["word"].searchsorted(ids)
        is_new = stored["word"].take(places, mode="clip") != ids
        new = [word for word, missing in zip(words, is_new.tolist(), strict=True) if missing]
        places[is_new] = np.arange(len(stored), len(stored) + len(new))
        return places, new


def _numbered(words: Sequence[str], store: Store) -> tuple[list[str], Ids]:
    """`words` and then the other stored words, and where each stored word is among them.

    The store's own strings are used, so that those of the store before it can be freed.
    """
    stored = store.header.words
    if not words:
        return list(stored), np.arange(len(stored))
    places, new = numbered_on(words, store.ids)
    numbered = np.array([*words, *[""] * len(new)], object)
    numbered[places] = np.array(stored, object)
    return numbered.tolist(), places


def _add(counts: dict[str, int], name: str, change: int) -> int:
    """Returns 1 if the count has become positive, -1 if it no longer is, and else 0."""
    before = counts.pop(name, 0)
    if after := before + change:
        counts[name] = after
    return (after > 0) - (before > 0)
