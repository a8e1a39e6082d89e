"""One numbering for every word that a source can offer."""

from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import count

import numpy as np

from foreword.arrays import NO_IDS, Flags, Floats, Ids
from foreword.model.store import Model
from foreword.numbering import numbered_on
from foreword.profile.profile import Profile
from foreword.text.tokens import LINE_BREAK, NUMBER, START, UNKNOWN, fold, is_word, key
from foreword.text.tokens.words import ELISION

LAST_CHARACTER = "\U0010ffff"
UNKNOWN_WORD_CAPITALS = 0.5
KEYS_WORTH_AN_INDEX = 2000
SHORT, COMMON = 2, 1e-4
KEPT_TOKENS = 4000
RARE = 2e-5
"""Added to each frequency, so that a rare word which happens to fit gets no huge lift."""
COMMONEST_WORDS = 0.005
"""A frequency that only the commonest words of a model's own language reach."""
LONGEST_KEPT_PREFIX, WORTH_KEEPING = 2, 100


def prefix_range(folds: Sequence[str], prefix: str) -> tuple[int, int]:
    """Where the spellings that begin with `prefix` stand in a sorted list."""
    low = bisect_left(folds, prefix)
    return low, bisect_left(folds, prefix + LAST_CHARACTER, low)


def _equal_range(folds: Sequence[str], folded: str) -> tuple[int, int]:
    low = bisect_left(folds, folded)
    return low, bisect_right(folds, folded, low)


def is_whole_word(model: Model, key: str) -> bool:
    """False for the model's misspellings, and for short rarities such as "mu" and "th"."""
    word = model.id_of(key)
    if word is None or model.unlisted[word]:
        return False
    return len(key) > SHORT or bool(model.counts[word] >= COMMON * model.size)


class Lexicon:
    """The model's words under their own ids, then the writer's other words as they turn up.

    Sources can then add their probabilities into one vector. Ids never change.
    """

    def __init__(self, model: Model) -> None:
        self.model = model
        self.words = list(model.words)
        self.non_words: Ids = np.flatnonzero(~model.is_word)
        self.is_new_word: Flags = np.zeros(len(self.words), np.bool_)
        """True for words that the model lacks. Punctuation is left out: a word list has none."""
        self.lengths = _lengths(self.words)
        self.capital_shares = model.capital_shares
        self.frequencies: Floats = model.counts / model.size
        """Each word's share of the model's text."""
        self.rarities: Floats = 1 / (self.frequencies + np.float32(RARE))
        self.unlisted: Ids = np.flatnonzero(model.unlisted)
        """The model's misspellings, which serve as context and which it never offers."""
        self._profile_ids = NO_IDS
        self._profile_ids_of: tuple[Profile, int] | None = None
        self.extra_folds: list[str] = []
        self._extra_ids = array("q")  # parallel to extra_folds, which is sorted
        self._token_ids: dict[str, int] = {}
        self._by_prefix: dict[str, Ids] = {}
        self.elided: Ids = NO_IDS
        """The new words that begin with an elided one, such as "l'orchidée"."""
        self.bare: Ids = NO_IDS
        """For each of them, the word without it."""
        self.specials = self.ids_of([START, UNKNOWN, NUMBER, LINE_BREAK])
        self.is_english = self.frequency("the") > COMMONEST_WORDS
        self.is_turkish = self.frequency("bir") > COMMONEST_WORDS
        self.start, self.unknown = self.specials[:2].tolist()

    def __len__(self) -> int:
        return len(self.words)

    def ids_of(self, tokens: Sequence[str]) -> Ids:
        """The ids of tokens in any case. New words are added."""
        known = self._token_ids
        try:
            return np.fromiter(map(known.__getitem__, tokens), np.intp, len(tokens))
        except KeyError:
            self._look_up(set(tokens))
            return self.ids_of(tokens)

    def ids_of_profile(self, profile: Profile) -> Ids:
        """The lexicon's id for each of the profile's ids."""
        if self._profile_ids_of != (profile, profile.generation):
            self._profile_ids, self._profile_ids_of = NO_IDS, (profile, profile.generation)
        if new := profile.words[len(self._profile_ids) :]:
            self._profile_ids = np.append(self._profile_ids, self.ids_of_keys(new))
        return self._profile_ids

    def ids_of_keys(self, keys: Sequence[str]) -> Ids:
        """As `ids_of`, for distinct keys, and quick for very many."""
        if len(keys) < KEYS_WORTH_AN_INDEX:
            return self.ids_of(keys)
        ids, new = numbered_on(self.words, dict(zip(keys, count())))
        self._add(list(map(keys.__getitem__, new.tolist())))
        return ids

    def starting_with(self, folded_prefix: str) -> Ids:
        """Sorted by id. Do not modify them."""
        ids = self._by_prefix.get(folded_prefix)
        if ids is None:
            ids = np.arange(*prefix_range(self.model.folds, folded_prefix))
            if extra := self._extra_ids[slice(*prefix_range(self.extra_folds, folded_prefix))]:
                ids = np.concatenate((ids, np.sort(np.frombuffer(extra, np.int64))))
            if len(ids) > WORTH_KEEPING and len(folded_prefix) <= LONGEST_KEPT_PREFIX:
                self._by_prefix[folded_prefix] = ids
        return ids

    def spelled(self, folded: str) -> list[int]:
        """The words that have this spelling, accents aside."""
        in_model = range(*_equal_range(self.model.folds, folded))
        return [*in_model, *self._extra_ids[slice(*_equal_range(self.extra_folds, folded))]]

    def in_model(self, word: int) -> bool:
        return word < len(self.model.words)

    def frequency(self, spelling: str) -> float:
        word = self.model.id_of(spelling)
        return 0 if word is None else self.frequencies.item(word)

    def _look_up(self, tokens: set[str]) -> None:
        known = self._token_ids
        if len(known) > KEPT_TOKENS:
            known.clear()
        keys = {token: key(token) for token in tokens.difference(known)}
        near = (word for spelling in keys.values() for word in self.spelled(fold(spelling)))
        ids = {self.words[word]: word for word in near}
        if new := sorted(set(keys.values()).difference(ids)):
            ids.update(zip(new, count(len(self))))
            self._add(new)
        known.update((token, ids[word]) for token, word in keys.items())

    def _add(self, added: list[str]) -> None:
        first = len(self.words)
        self.words += added
        self._sort_in(list(map(fold, added)), first)
        wordy = np.fromiter(map(is_word, added), np.bool_, len(added))
        self.is_new_word = np.append(self.is_new_word, wordy)
        self.non_words = np.append(self.non_words, first + np.flatnonzero(~wordy))
        self.lengths = np.append(self.lengths, _lengths(added))
        shares = np.full(len(added), UNKNOWN_WORD_CAPITALS, np.float32)
        self.capital_shares = np.append(self.capital_shares, shares)
        self.frequencies = np.append(self.frequencies, np.zeros_like(shares))
        self.rarities = np.append(self.rarities, np.zeros_like(shares))
        self._add_bare_forms(added, first)

    def _add_bare_forms(self, added: list[str], first: int) -> None:
        found = (
            (word, ELISION.match(text)) for word, text in enumerate(added, first) if "'" in text
        )
        bare = {word: head.string[head.end() :] for word, head in found if head}
        if bare := {word: rest for word, rest in bare.items() if rest}:
            ids = self.ids_of(list(bare.values()))
            self.elided, self.bare = np.append(self.elided, list(bare)), np.append(self.bare, ids)

    def _sort_in(self, folds: list[str], first: int) -> None:
        """Puts the folds of new words, whose ids count on from `first`, in their sorted places."""
        if len(folds) > len(self.extra_folds):
            folds, ids = self.extra_folds + folds, [*self._extra_ids, *range(first, len(self))]
            order = sorted(range(len(folds)), key=folds.__getitem__)
            self.extra_folds[:] = map(folds.__getitem__, order)
            self._extra_ids = array("q", map(ids.__getitem__, order))
            self._by_prefix.clear()
            return
        for word, folded in enumerate(folds, first):
            at = bisect_left(self.extra_folds, folded)
            self.extra_folds.insert(at, folded)
            self._extra_ids.insert(at, word)
            for length in range(LONGEST_KEPT_PREFIX + 1):
                self._by_prefix.pop(folded[:length], None)


def _lengths(words: Sequence[str]) -> Ids:
    return np.fromiter(map(len, words), np.int16, len(words))
