"""One numbering for every word that a source can offer."""

from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from itertools import count, repeat

import numpy as np

from foreword.arrays import Floats, Ids
from foreword.model.store import Model
from foreword.text.tokens import NUMBER, START, UNKNOWN, fold, is_word, key

LAST_CHARACTER = "\U0010ffff"
UNKNOWN_WORD_CAPITALS = 0.5
KEYS_WORTH_AN_INDEX = 2000


def _prefix_range(folds: Sequence[str], prefix: str) -> tuple[int, int]:
    """Where the spellings that begin with `prefix` stand in a sorted list."""
    low = bisect_left(folds, prefix)
    return low, bisect_left(folds, prefix + LAST_CHARACTER, low)


def _equal_range(folds: Sequence[str], folded: str) -> tuple[int, int]:
    low = bisect_left(folds, folded)
    return low, bisect_right(folds, folded, low)


class Lexicon:
    """The model's words under their own ids, then the writer's other words as they turn up.

    Sources can then add their probabilities into one vector. Ids never change.
    """

    def __init__(self, model: Model) -> None:
        self.model = model
        self.words = list(model.words)
        self.non_words: Ids = np.flatnonzero(~model.is_word)
        self.lengths = _lengths(self.words)
        self.capital_shares = model.capital_shares
        self.frequencies: Floats = model.counts / model.counts.sum()
        """Each word's share of the model's text."""
        self.extra_folds: list[str] = []
        self._extra_ids = array("q")  # parallel to extra_folds, which is sorted
        self._token_ids: dict[str, int] = {}
        self.specials = self.ids_of([START, UNKNOWN, NUMBER])
        self.start, self.unknown = self.specials[:2].tolist()

    def __len__(self) -> int:
        return len(self.words)

    def ids_of(self, tokens: Sequence[str]) -> Ids:
        """The ids of tokens in any case. New words are added."""
        known = self._token_ids
        try:
            return np.fromiter(map(known.__getitem__, tokens), np.intp, len(tokens))
        except KeyError:
            self._meet(set(tokens).difference(known))
            return self.ids_of(tokens)

    def ids_of_keys(self, keys: Sequence[str]) -> Ids:
        """As `ids_of`, for distinct keys, and quick for a whole profile's."""
        if len(keys) < KEYS_WORTH_AN_INDEX:
            return self.ids_of(keys)
        index = dict(zip(self.words, count()))
        ids = np.fromiter(map(index.get, keys, repeat(-1)), np.intp, len(keys))
        new = np.flatnonzero(ids < 0)
        ids[new] = len(self.words) + np.arange(len(new))
        self._add([keys[at] for at in new.tolist()])
        return ids

    def starting_with(self, folded_prefix: str) -> Ids:
        """Sorted by id."""
        in_model = np.arange(*_prefix_range(self.model.folds, folded_prefix))
        low, high = _prefix_range(self.extra_folds, folded_prefix)
        if low == high:
            return in_model
        extra = np.frombuffer(self._extra_ids[low:high], np.int64)
        extra.sort()
        return np.concatenate((in_model, extra))

    def spelled(self, folded: str) -> list[int]:
        """The words that have this spelling, accents aside."""
        in_model = range(*_equal_range(self.model.folds, folded))
        return [*in_model, *self._extra_ids[slice(*_equal_range(self.extra_folds, folded))]]

    def in_model(self, word: int) -> bool:
        return word < len(self.model.words)

    def _meet(self, tokens: Iterable[str]) -> None:
        known = self._token_ids
        keys = {token: key(token) for token in tokens}
        new = []
        for word in set(keys.values()).difference(known):
            found = self.model.id_of(word)
            if found is None:
                new.append(word)
            else:
                known[word] = found
        if new:
            self._add(sorted(new))
        known.update((token, known[word]) for token, word in keys.items())

    def _add(self, added: list[str]) -> None:
        first = len(self.words)
        self.words += added
        self._token_ids.update(zip(added, count(first)))
        folds = list(map(fold, added))
        order = sorted(range(len(added)), key=folds.__getitem__)
        if self.extra_folds:
            for new in order:
                at = bisect_left(self.extra_folds, folds[new])
                self.extra_folds.insert(at, folds[new])
                self._extra_ids.insert(at, first + new)
        else:
            self.extra_folds += [folds[new] for new in order]
            self._extra_ids.extend([first + new for new in order])
        marks = [first + at for at, word in enumerate(added) if not is_word(word)]
        self.non_words = np.append(self.non_words, np.array(marks, np.intp))
        self.lengths = np.append(self.lengths, _lengths(added))
        shares = np.full(len(added), UNKNOWN_WORD_CAPITALS, np.float32)
        self.capital_shares = np.append(self.capital_shares, shares)
        self.frequencies = np.pad(self.frequencies, (0, len(added)))


def _lengths(words: Sequence[str]) -> Ids:
    return np.fromiter(map(len, words), np.int16, len(words))
