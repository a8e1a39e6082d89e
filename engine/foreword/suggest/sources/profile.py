"""The writer's own 1- to 3-grams as a source."""

from collections.abc import Callable
from math import log1p

import numpy as np

from foreword.arrays import NO_IDS, Ids
from foreword.profile.profile import Profile
from foreword.settings import Priority
from foreword.suggest.distribution import Distribution, SourceOutput
from foreword.suggest.lexicon import Lexicon
from foreword.suggest.ranking import STOP_WORD_SHARE
from foreword.suggest.request import Request
from foreword.suggest.sources.source import Followers, component_of
from foreword.text.tokens import START, is_word

USES_FOR_PRIORITY: dict[Priority, float] = {"always": 1, "habits": 2, "blend": np.inf}
BIGRAMS, TRIGRAMS = Followers("profile.2-gram"), Followers("profile.3-gram")


class ProfileSource:
    def __init__(self, lexicon: Lexicon, profile: Profile, has_network: Callable[[], bool]) -> None:
        self._lexicon, self._profile, self._has_network = lexicon, profile, has_network

    def predict(self, request: Request, prior: Distribution) -> SourceOutput:
        lexicon_ids = self._lexicon.ids_of_profile(self._profile)
        counts = self._profile.unigrams()[: len(lexicon_ids)]
        fitting = counts * prior.lift.take(lexicon_ids)
        # The model's own view, tilted toward the words that the writer likes.
        tilted = np.sqrt(fitting * prior.scores.take(lexicon_ids))
        features = {"profile.size": log1p(float(counts.sum()))}
        rows = {"profile.words.fitting": fitting, "profile.words.tilted": tilted}
        components, favoured = [component_of(lexicon_ids, rows)], NO_IDS

        keys = [self._lexicon.words[word] for word in prior.window.last(3).tolist()]
        last_two = _context(keys)
        for kind, context in (BIGRAMS, last_two[1:]), (TRIGRAMS, last_two):
            if found := self._profile.followers(context):
                own_ids, weights, uses = found
                ids = lexicon_ids.take(own_ids)
                described, component = kind.describe(ids, weights, prior)
                features |= described | {f"{kind.name}.top": log1p(float(weights.max()))}
                components.append(component)
                if kind is TRIGRAMS and all(map(is_word, context)):
                    favoured = ids[uses >= self._uses_for_priority(request, prior)]
        features |= self._habit(_context(keys[:-1]), prior.window.last(1), lexicon_ids)
        return SourceOutput(features, components, self._label, favoured)

    def _uses_for_priority(self, request: Request, prior: Distribution) -> float:
        """One use after "of the" is mostly chance, and a network knows better."""
        uses = USES_FOR_PRIORITY[request.settings.personal.priority]
        if not self._has_network():
            return uses
        is_common = self._lexicon.frequencies.take(prior.window.last(2)).max() > STOP_WORD_SHARE
        return max(uses, USES_FOR_PRIORITY["habits"]) if is_common else uses

    def _label(self, word: int) -> str | None:
        return "profile" if self._profile.uses(self._lexicon.words[word]) else None

    def _habit(self, context: tuple[str, str], last: Ids, lexicon_ids: Ids) -> dict[str, float]:
        """How habitual the last token was: within a stock phrase, the next one is near certain."""
        found = self._profile.followers(context)
        if found is None:
            return {}
        own_ids, weights, _ = found
        weight = float(weights @ (lexicon_ids[own_ids] == last))
        share = weight / (float(weights.sum()) + 1)
        return {"profile.habit.weight": log1p(weight), "profile.habit.share": share}


def _context(keys: list[str]) -> tuple[str, str]:
    """The last two keys. The profile's trigrams never reach back past a sentence's start."""
    two_back, one_back = [START, START, *keys][-2:]
    return START if one_back == START else two_back, one_back
