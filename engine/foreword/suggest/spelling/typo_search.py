"""Spellings that are one typo away: a letter swapped, added, missed or wrong."""

from bisect import bisect_left
from collections.abc import Iterable, Mapping
from itertools import chain

from foreword.suggest.lexicon import LAST_CHARACTER, Lexicon
from foreword.text.tokens import fold

# The chance of one particular typo. A stray letter could have been any of the alphabet.
MISSED_OR_SWAPPED, STRAY_LETTER = 4e-3, 2e-4
FIRST_LETTER = 0.2
"""The factor for a typo in the first letter, which is rare."""
INDEXED_LETTERS = 4
"""Prefixes shorter than this are indexed: most of a search is spent among them."""
KEPT_SEARCHES = 100


class TypoSearch:
    """Walks the lexicon as a trie, so the work grows with the alphabet and not with the words."""

    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._lists = lexicon.model.folds, lexicon.extra_folds
        self._branches: dict[str, str] = {}
        self._indexed = 0
        self._searches: dict[str, dict[str, float]] = {}

    def meant_by(self, typed: str) -> Mapping[str, float]:
        """The beginnings of words that `typed` may stand for, as folds, each with its chance."""
        if self._indexed < len(self._lexicon):
            self._catch_up()
        searches = self._searches
        if typed not in searches:
            if len(searches) > KEPT_SEARCHES:
                searches.clear()
            searches[typed] = self._one_more(typed[:-1], typed[-1]) if typed else {}
        return searches[typed]

    def near(self, word: str) -> list[str]:
        """Prefixes that include every whole word one typo away from this one."""
        return [*self.meant_by(word), *(word + missed for missed in self._letters_after(word))]

    def _one_more(self, head: str, letter: str) -> dict[str, float]:
        """`meant_by(head + letter)`: extends the corrections of `head`, and adds new ones."""
        goes_on, before = self._goes_on, self.meant_by(head)
        meant = {old + letter: odds for old, odds in before.items() if goes_on(old, letter)}

        def allow(odds: float, right: str, *spellings: str) -> None:
            odds *= 1 if right else FIRST_LETTER
            meant.update((new, odds) for new in spellings if odds > meant.get(new, 0))

        if head and goes_on(head[:-1] + letter, head[-1]):
            allow(MISSED_OR_SWAPPED, head[:-1], head[:-1] + letter + head[-1])
        if not head or goes_on(head[:-1], head[-1]):
            others = [head + other for other in self._letters_after(head)]
            allow(STRAY_LETTER, head, head, *others)
            missed = [other + letter for other in others if goes_on(other, letter)]
            allow(MISSED_OR_SWAPPED, head, *missed)
        meant.pop(head + letter, None)
        return meant

    def _goes_on(self, head: str, letter: str) -> bool:
        if len(head) < INDEXED_LETTERS:
            return letter in self._branches.get(head, "")
        head += letter
        for folds in self._lists:
            at = bisect_left(folds, head)
            if at < len(folds) and folds[at].startswith(head):
                return True
        return False

    def _letters_after(self, head: str) -> str:
        if len(head) < INDEXED_LETTERS:
            return self._branches.get(head, "")
        letters = ""
        for folds in self._lists:
            at = bisect_left(folds, head + "\0")
            while at < len(folds) and folds[at].startswith(head):
                letters += folds[at][len(head)]
                at = bisect_left(folds, head + letters[-1] + LAST_CHARACTER, at + 1)
        return letters

    def _catch_up(self) -> None:
        """The index waits for the first search: most commands never make one."""
        words = self._lexicon.words
        self._index(map(fold, words[self._indexed :]) if self._indexed else chain(*self._lists))
        self._indexed = len(words)
        self._searches.clear()

    def _index(self, folds: Iterable[str]) -> None:
        branches = self._branches
        for head in {folded[:INDEXED_LETTERS] for folded in folds}:
            while head and head[-1] not in (letters := branches.get(head[:-1], "")):
                branches[head[:-1]], head = letters + head[-1], head[:-1]
