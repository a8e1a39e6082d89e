"""Holds back the writer's uncorrected typos, so that they do not come back as suggestions."""

from itertools import chain

import numpy as np

from foreword.profile.profile import Profile
from foreword.suggest.lexicon import Lexicon
from foreword.suggest.spelling.typo_search import TypoSearch
from foreword.suggest.window import Window
from foreword.text.tokens import fold

USES_TO_TRUST = 3
COMMON_IN_MODEL = 2e-6
"""The share of the model's text from which a word is much commoner than an unknown one."""
COMMON_IN_PROFILE = 10
"""How many times as often the writer must have used a word for the same to hold."""
FEW_NEW_WORDS = 8


class TypoGuard:
    def __init__(self, lexicon: Lexicon, profile: Profile, typo_search: TypoSearch) -> None:
        self._lexicon, self._profile, self._typo_search = lexicon, profile, typo_search
        self._unlisted = lexicon.model.unlisted.tobytes()
        self._neighbours: dict[int, list[int]] = {}
        self._known = 0

    def holds_back(self, word: int, window: Window) -> bool:
        """True for an unknown word, seldom kept, that is one edit from a much commoner one."""
        if self._is_listed(word):
            return False
        if self._lost_its_accents(word):
            return True
        uses = self._profile.uses(self._lexicon.words[word])
        if uses >= USES_TO_TRUST or np.count_nonzero(window.ids == word) >= USES_TO_TRUST:
            return False
        if not any(self._is_common(other, max(uses, 1)) for other in self._neighbours_of(word)):
            return False
        # A known word with other accents is no typo.
        return not any(map(self._is_listed, self._lexicon.spelled(fold(self._lexicon.words[word]))))

    def _lost_its_accents(self, word: int) -> bool:
        """Capitals drop them: "ΔΡΟΜΟΣ" and "KAPI" are no new words beside "δρόμος" and "kapı"."""
        spelling = self._lexicon.words[word]
        forms = self._profile.forms(spelling)
        if not forms or any(uses or not form.isupper() for form, uses in forms.items()):
            return False
        twins = (other for other in self._lexicon.spelled(fold(spelling)) if other != word)
        return any(self._is_listed(twin) or self._is_written_small(twin) for twin in twins)

    def _is_written_small(self, word: int) -> bool:
        return not all(map(str.isupper, self._profile.forms(self._lexicon.words[word])))

    def _is_listed(self, word: int) -> bool:
        return word < len(self._unlisted) and not self._unlisted[word]

    def _is_common(self, word: int, uses_of_typo: int) -> bool:
        if self._is_listed(word) and self._lexicon.frequencies[word] >= COMMON_IN_MODEL:
            return True
        return self._profile.uses(self._lexicon.words[word]) >= COMMON_IN_PROFILE * uses_of_typo

    def _neighbours_of(self, word: int) -> list[int]:
        """The words one typo away. Cached until the lexicon gains another such word."""
        new, self._known = range(self._known, len(self._lexicon)), len(self._lexicon)
        if len(new) > FEW_NEW_WORDS:
            self._neighbours.clear()
        elif self._neighbours:
            for outdated in chain.from_iterable(map(self._search, new)):
                self._neighbours.pop(outdated, None)
        if word not in self._neighbours:
            self._neighbours[word] = self._search(word)
        return self._neighbours[word]

    def _search(self, word: int) -> list[int]:
        words = self._lexicon.words
        spellings = self._typo_search.near(fold(words[word]))
        near = chain.from_iterable(map(self._lexicon.spelled, spellings))
        return [other for other in near if _stray_accents(words[word], words[other]) <= 1]


def _stray_accents(word: str, other: str) -> int:
    """The search ignores accents, but "ışık" is more than one typo from "Isis"."""
    return sum(fold(letter) != letter and letter not in other for letter in word)
