"""Asks the sources, stage by stage, and blends their answers.

Each stage reads the blend of the stages before it. The profile and the document use the model to
tell which of their words fit the grammar, and the neural source uses all three to tell which word
a token begins.
"""

from collections.abc import Sequence
from typing import NamedTuple

from foreword.profile.profile import Profile
from foreword.suggest.blend import Weigher, blend
from foreword.suggest.distribution import Distribution
from foreword.suggest.lexicon import Lexicon
from foreword.suggest.mlp import fitted_mlp
from foreword.suggest.request import Request
from foreword.suggest.sources.document import DocumentSource
from foreword.suggest.sources.model import ModelSource
from foreword.suggest.sources.profile import ProfileSource
from foreword.suggest.sources.source import Source
from foreword.suggest.window import WindowReader

KEPT_DISTRIBUTIONS = 4


class Stage(NamedTuple):
    sources: Sequence[Source]
    weigh: Weigher | None

    def refine(self, request: Request, prior: Distribution) -> Distribution:
        outputs = [output for each in self.sources if (output := each.predict(request, prior))]
        return blend(prior, outputs, self.weigh) if outputs else prior


class Estimator:
    def __init__(self, lexicon: Lexicon, profile: Profile) -> None:
        self._lexicon, self._profile = lexicon, profile
        self._windows = WindowReader(lexicon)
        own_words: list[Source] = [
            ProfileSource(lexicon, profile, has_network=lambda: bool(self.letter_stages)),
            DocumentSource(),
        ]
        self.word_stages = [
            Stage([ModelSource(lexicon)], None),
            Stage(own_words, fitted_mlp("blend")),
        ]
        """They do not read the prefix, so one answer serves every letter of a word."""
        self.letter_stages: list[Stage] = []
        """They are asked again at each letter."""
        self._kept: dict[str, Distribution] = {}
        self._kept_for: tuple[object, ...] = ()
        self._last: tuple[Request, Distribution] | None = None

    def estimate(self, request: Request) -> Distribution:
        if self._last is None or self._last[0] is not request:
            distribution = self._for_word(request)
            for stage in self.letter_stages:
                distribution = stage.refine(request, distribution)
            self._last = request, distribution
        return self._last[1]

    def _for_word(self, request: Request) -> Distribution:
        state = request.place, request.settings, self._profile.version
        if state != self._kept_for:
            self._kept, self._kept_for = {}, state
        distribution = self._kept.get(request.supposed)
        if distribution is None:
            self._lexicon.ids_of_profile(self._profile)  # Once now, so that no array has to grow.
            distribution = Distribution(self._lexicon, self._windows.read(request.supposed_place()))
            for stage in self.word_stages:
                distribution = stage.refine(request, distribution)
            if len(self._kept) == KEPT_DISTRIBUTIONS:
                self._kept.popitem()  # The earlier ones are for nearer words, which come back.
            self._kept[request.supposed] = distribution
        return distribution
