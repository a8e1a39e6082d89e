"""The filter step that holds back profanity, hurtful words and descriptions of groups.

It never holds back a word that the writer uses, and changes no probability.
"""

from functools import cached_property, lru_cache

import numpy as np

from foreword.arrays import Floats, Ids
from foreword.profile.profile import Profile
from foreword.suggest.candidates import Candidates
from foreword.suggest.lexicon import Lexicon
from foreword.suggest.request import Request
from foreword.suggest.tact.groups import LOOK_BACK, Expected, Groups
from foreword.suggest.tact.word_lists import block_lists, languages_of
from foreword.suggest.window import Window
from foreword.text.tokens import fold, key

FEWEST_LETTERS, FEWEST_LETTERS_WITH_A_SLIP = 3, 6
LITTLE_DOUBT = 2 / 3
"""The share that hurtful words must have, in the model's text, of all that begin as typed."""
MANY_LETTERS, LITTLE_DOUBT_AFTER_MANY = 5, 1 / 3
"""A lower share after five letters, or "attach" would keep "attack" off every list."""
KEPT_WORDS = 20_000


class Tact:
    """The lists for one model."""

    def __init__(self, lexicon: Lexicon, profile: Profile) -> None:
        self.lexicon, self.profile = lexicon, profile
        profane, hurtful = block_lists(*languages_of(lexicon.model))
        self.find_profane = lru_cache(KEPT_WORDS)(profane.find)
        self.find_hurtful = lru_cache(KEPT_WORDS)(hurtful.find)
        self.groups = Groups()
        self._last: tuple[Window, Expected] | None = None

    def expected_in(self, window: Window) -> Expected:
        """Worked out once for all the letters of a word, which share a window."""
        if not self._last or self._last[0] is not window:
            keys = (self.lexicon.words[word] for word in window.last(LOOK_BACK).tolist())
            self._last = window, self.groups.expected_after(keys)
        return self._last[1]

    @cached_property
    def neutral_ids(self) -> Ids:
        found = map(self.lexicon.model.id_of, self.groups.neutral)
        return np.array([word for word in found if word is not None], np.intp)


class TactFilter:
    """Judges the candidates of one request."""

    def __init__(
        self, tact: Tact, request: Request, window: Window, candidates: Candidates, ghost_text: bool
    ) -> None:
        prefix, profanity_filter = request.prefix, request.settings.profanity_filter
        # The start of a compound, with its hyphen, that the candidates would end.
        head = request.supposed if request.supposed.endswith("-") else ""
        self._tact, self._lexicon, self._window = tact, tact.lexicon, window
        self._candidates, self._prefix, self._typed = candidates, prefix, fold(prefix)
        # The writer typed the first part, so a blocked word in it does not block the second.
        self._head = key(head) if tact.find_hurtful(key(head)) is None else ""
        self._ghost_text, self._profanity_filter = ghost_text, profanity_filter
        few_letters = sum(map(str.isalpha, prefix)) < FEWEST_LETTERS
        expected = tact.expected_in(window)
        self._holds_descriptions = expected.description and few_letters
        self._holds_targets = expected.target and (few_letters or ghost_text)

    def without_descriptions(self, merit: Floats) -> Floats:
        """Nearly every word goes after "women are", so this is done at once, not word by word."""
        tact, ids = self._tact, self._candidates.ids
        if not self._holds_descriptions:
            return merit
        kept = np.zeros(len(self._lexicon), np.bool_)
        for words in (
            tact.neutral_ids,
            self._lexicon.non_words,
            self._window.ids,
            self._lexicon.ids_of_profile(tact.profile)[tact.profile.unigrams() > 0],
        ):
            kept[words] = True
        return merit * (kept[: len(merit)] if ids is None else kept.take(ids))

    def permits(self, word: int) -> bool:
        spelling = self._lexicon.words[word]
        return (
            not self._is_tactless(spelling)
            or self._tact.profile.uses(spelling) > 0
            or word in self._window.ids
        )

    def _is_tactless(self, word: str) -> bool:
        tact = self._tact
        if self._profanity_filter and tact.find_profane(word) is not None:
            return True
        if self._holds_targets and tact.groups.is_target(word):
            return True
        start = tact.find_hurtful(self._head + word)
        if start is None:
            return False
        if self._ghost_text:
            return True
        # In "serial-k", only one letter points to "killer".
        letters = len(self._typed) - max(0, start - len(self._head))
        if fold(word).startswith(self._typed):
            return letters < FEWEST_LETTERS or not self._typed_is_hurtful
        return letters < FEWEST_LETTERS_WITH_A_SLIP or not self._meant_is_hurtful

    @cached_property
    def _typed_is_hurtful(self) -> bool:
        return self._mostly_hurtful(self._lexicon.starting_with(self._typed))

    @cached_property
    def _meant_is_hurtful(self) -> bool:
        ids = self._candidates.ids
        return ids is not None and self._mostly_hurtful(ids)

    def _mostly_hurtful(self, ids: Ids) -> bool:
        """By plain frequency: the context must not decide, since it is what carries the bias."""
        lexicon, find = self._lexicon, self._tact.find_hurtful
        uses = lexicon.frequencies.take(ids)
        if self._prefix.islower():
            uses *= 1 - lexicon.capital_shares.take(ids)  # "mur" is not the start of "Murphy".
        hurtful = [find(self._head + lexicon.words[word]) is not None for word in ids.tolist()]
        share = LITTLE_DOUBT if len(self._typed) < MANY_LETTERS else LITTLE_DOUBT_AFTER_MANY
        return bool(uses.compress(hurtful).sum() >= share * uses.sum())
