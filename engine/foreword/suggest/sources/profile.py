"""The writer's own 1- to 3-grams as a source."""

from math import log1p

import numpy as np

from foreword.arrays import Floats, Ids
from foreword.profile.profile import Profile
from foreword.settings import Priority
from foreword.suggest.distribution import (
    NO_IDS,
    NO_WEIGHTS,
    Baseline,
    Evidence,
    opinion_of,
    weigh_followers,
)
from foreword.suggest.lexicon import Lexicon
from foreword.suggest.window import Window
from foreword.text.tokens import START, is_word

USES_FOR_PRIORITY: dict[Priority, float] = {"always": 1, "habits": 2, "blend": np.inf}


class ProfileSource:
    def __init__(self, lexicon: Lexicon, profile: Profile) -> None:
        self._lexicon, self._profile = lexicon, profile
        self._generation = profile.generation
        self._ids: Ids = NO_IDS  # profile id -> lexicon id

    def update_lexicon(self) -> None:
        """Adds the profile's new words. Call it before anything is sized by the lexicon."""
        if self._generation != self._profile.generation:
            self._generation, self._ids = self._profile.generation, NO_IDS
        if new := self._profile.words[len(self._ids) :]:
            self._ids = np.append(self._ids, self._lexicon.ids_of_keys(new))

    def used_words(self) -> Ids:
        return self._ids.compress(self._profile.unigrams()[: len(self._ids)] > 0)

    def consult(
        self, window: Window, baseline: Baseline, priority: Priority
    ) -> tuple[Evidence, Ids]:
        """The evidence, and the words that take priority here."""
        evidence = self._vocabulary(baseline)
        keys = [self._lexicon.words[word] for word in window.last(3).tolist()]
        trigram_context = _context(keys)
        for context in (trigram_context[1:], trigram_context):
            own_ids, weights, uses = self._followers(context)
            ids = self._ids.take(own_ids)
            features, opinion = weigh_followers(ids, weights, baseline)
            top = float(weights.max()) if len(ids) else 0.0
            evidence.features.extend((*features, log1p(top)))
            evidence.opinions.append(opinion)
        evidence.features.extend(self._streak(_context(keys[:-1]), window))
        after_two_words = len(ids) and all(map(is_word, trigram_context))
        return evidence, ids[uses >= USES_FOR_PRIORITY[priority]] if after_two_words else NO_IDS

    def _followers(self, context: tuple[str, ...]) -> tuple[Ids, Floats, Ids]:
        return self._profile.followers(context) or (NO_IDS, NO_WEIGHTS, NO_IDS)

    def _vocabulary(self, baseline: Baseline) -> Evidence:
        counts = self._profile.unigrams()[: len(self._ids)]
        fitting = counts * baseline.lift.take(self._ids)
        # The second row is the model's own view, tilted toward the words that the writer likes.
        tilted = np.sqrt(fitting * baseline.probabilities.take(self._ids))
        return Evidence([log1p(float(counts.sum()))], [opinion_of(self._ids, fitting, tilted)])

    def _streak(self, context: tuple[str, str], window: Window) -> tuple[float, float]:
        """How habitual the last token was: within a stock phrase, the next one is near certain."""
        own_ids, weights, _ = self._followers(context)
        if not len(own_ids):
            return 0.0, 0.0
        weight = float(weights @ (self._ids[own_ids] == window.last(1)))
        return log1p(weight), weight / (float(weights.sum()) + 1)


def _context(keys: list[str]) -> tuple[str, str]:
    """The last two keys. The profile's trigrams never reach back past a sentence's start."""
    two_back, one_back = [START, START, *keys][-2:]
    return START if one_back == START else two_back, one_back
