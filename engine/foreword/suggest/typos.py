"""Holds back the writer's uncorrected typos, so that one slip does not come back as advice."""

from itertools import chain

import numpy as np

from foreword.profile.profile import Profile
from foreword.suggest.lexicon import Lexicon
from foreword.suggest.slips import one_slip_from
from foreword.suggest.window import Window
from foreword.text.tokens import fold

USES_TO_TRUST = 3
COMMON_IN_MODEL = 2e-6
"""The share of the model's text from which a word is much commoner than an unknown one."""
COMMON_IN_PROFILE = 10
"""How many times as often the writer must have used a word for the same to hold."""
FEW_NEW_WORDS = 200


class TypoGuard:
    def __init__(self, lexicon: Lexicon, profile: Profile) -> None:
        self._lexicon, self._profile = lexicon, profile
        self._unlisted = lexicon.model.unlisted.tobytes()
        self._neighbours: dict[int, tuple[int, list[int]]] = {}

    def holds_back(self, word: int, window: Window) -> bool:
        """True for an unknown word, seldom kept, that is one slip from a much commoner one."""
        if self._is_listed(word):
            return False
        uses = self._profile.uses(self._lexicon.words[word])
        if uses >= USES_TO_TRUST or np.count_nonzero(window.ids == word) >= USES_TO_TRUST:
            return False
        if not any(self._is_common(other, max(uses, 1)) for other in self._neighbours_of(word)):
            return False
        # A known word with other accents is no slip.
        return not any(map(self._is_listed, self._lexicon.spelled(fold(self._lexicon.words[word]))))

    def _is_listed(self, word: int) -> bool:
        return word < len(self._unlisted) and not self._unlisted[word]

    def _is_common(self, word: int, uses_of_typo: int) -> bool:
        if self._is_listed(word) and self._lexicon.frequencies[word] >= COMMON_IN_MODEL:
            return True
        return self._profile.uses(self._lexicon.words[word]) >= COMMON_IN_PROFILE * uses_of_typo

    def _neighbours_of(self, word: int) -> list[int]:
        """The search is slow, so it is repeated only among the words that are new since."""
        lexicon = self._lexicon
        searched, neighbours = self._neighbours.get(word, (0, []))
        if searched < len(lexicon):
            if 0 < searched > len(lexicon) - FEW_NEW_WORDS:
                lists = [sorted(map(fold, lexicon.words[searched:]))]
            else:
                lists = [lexicon.model.folds, lexicon.extra_folds]
            spellings = one_slip_from(fold(lexicon.words[word]), *lists)
            neighbours = list({*neighbours, *chain.from_iterable(map(lexicon.spelled, spellings))})
            self._neighbours[word] = len(lexicon), neighbours
        return neighbours
