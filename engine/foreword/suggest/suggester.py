"""One flow from a place and its typed letters to suggestions: match, rank, filter, spell."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from foreword.arrays import Floats, Ids, total_of
from foreword.model.store import Model
from foreword.profile.profile import Profile
from foreword.settings import MAX_ORDER, Settings
from foreword.suggest.candidates import Candidates, all_candidates, matching_candidates
from foreword.suggest.estimator import Forecast, Forecaster
from foreword.suggest.ranking import by_usefulness, drawn, penalised, ranked
from foreword.suggest.sources.neural import NeuralLink
from foreword.suggest.spelling.casing import Speller
from foreword.suggest.spelling.typo_guard import TypoGuard
from foreword.suggest.spelling.typo_search import TypoSearch
from foreword.suggest.tact.filter import Tact, TactFilter
from foreword.text.context import Place
from foreword.text.tokens import fold, tokenize

KEPT_FORECASTS = 4
FEW_MATCHES = 5
N_GRAMS = [f"{order}-gram" for order in range(MAX_ORDER + 1)]


class Suggestion(NamedTuple):
    word: str
    """What replaces the typed part of the word."""
    probability: float
    """Among the words that match what was typed."""
    source: str
    """Where most of that comes from: "profile", "document", "1-gram" to "5-gram", or "neural"."""

    @property
    def percentage(self) -> str:
        return f"{self.probability:.1%}" if self.probability >= 0.001 else "<0.1%"


class Suggester:
    """Serves one model and one profile."""

    def __init__(self, model: Model, profile: Profile) -> None:
        self.forecaster = Forecaster(model, profile)
        self.lexicon = self.forecaster.lexicon
        self.neural: NeuralLink | None = None
        self._profile = profile
        self._slips = TypoSearch(self.lexicon)
        self._typos = TypoGuard(self.lexicon, profile, self._slips)
        self._tact = Tact(self.lexicon, profile, self.forecaster.profile_source.used_words)
        self._forecasts: dict[str, Forecast] = {}
        self._forecasts_hold_for: tuple[object, ...] = ()

    def suggestions(
        self, place: Place, prefix: str, settings: Settings, supposed: str = ""
    ) -> Iterator[Suggestion]:
        """The most helpful first, worked out as they are read.

        `supposed` is text to take as written between the place and the prefix.
        """
        forecast = self._forecast(place, supposed, settings)
        found = self._candidates(forecast, supposed, prefix, settings.typos, settings.punctuation)
        merit = by_usefulness(self.lexicon, found, len(prefix))
        merit = penalised(self.lexicon, forecast, found.ids, merit, settings)
        if settings.sampling.enabled:
            merit = drawn(
                self.lexicon, found.ids, merit, settings.sampling.seed, place.start, len(prefix)
            )
        return self._in_order(forecast, supposed, prefix, found, merit, settings, ghost_text=False)

    def likeliest(
        self, place: Place, prefix: str, settings: Settings, supposed: str = ""
    ) -> Suggestion | None:
        """The word that the prefix most likely begins. After `supposed` text, it may be a mark."""
        forecast = self._forecast(place, supposed, settings)
        found = self._candidates(forecast, supposed, prefix, mend=False, marks=bool(supposed))
        merit = penalised(self.lexicon, forecast, found.ids, found.scores, settings)
        best = self._in_order(forecast, supposed, prefix, found, merit, settings, ghost_text=True)
        return next(best, None)

    def _candidates(
        self, forecast: Forecast, supposed: str, prefix: str, mend: bool, marks: bool
    ) -> Candidates:
        score = partial(self._scores, forecast, supposed)
        if not prefix:
            return all_candidates(self.lexicon, score, marks)
        ids, slips = self._starting_with(prefix, forecast), self._slips if mend else None
        return matching_candidates(self.lexicon, forecast, prefix, score, ids, slips)

    def _in_order(
        self,
        forecast: Forecast,
        supposed: str,
        prefix: str,
        candidates: Candidates,
        merit: Floats,
        settings: Settings,
        ghost_text: bool,
    ) -> Iterator[Suggestion]:
        speller, neural = Speller(self.lexicon, self._profile, forecast, prefix), self.neural
        ids, scores, _ = candidates
        total = total_of(scores)
        tact = TactFilter(
            self._tact,
            forecast.survey.window,
            candidates,
            prefix,
            head=supposed if supposed.endswith("-") else "",
            ghost_text=ghost_text,
            profanity_filter=settings.profanity_filter,
        )
        merit = tact.without_descriptions(merit)
        for places, favoured in ranked(candidates, merit, forecast.survey.favoured):
            words = places if ids is None else ids.take(places)
            for word, score in zip(words.tolist(), scores.take(places).tolist(), strict=True):
                if tact.permits(word) and self._permits(word, forecast):
                    capital_share = neural.capital_share(supposed, word) if neural else None
                    source = "profile" if favoured else self._source(forecast, word, score)
                    yield Suggestion(speller.spell(word, capital_share), score / total, source)

    def _permits(self, word: int, forecast: Forecast) -> bool:
        forgotten = self._profile.is_forgotten(self.lexicon.words[word])
        return not (forgotten or self._typos.holds_back(word, forecast.survey.window))

    def _starting_with(self, prefix: str, forecast: Forecast) -> Ids:
        """Filters a short list at once, or a typo that is held back would stand in for its cure."""
        ids = self.lexicon.starting_with(fold(prefix))
        # Words without a score are left over from other texts. A glance mostly finds enough.
        if np.count_nonzero(forecast.scores.take(ids[: 4 * FEW_MATCHES])) > FEW_MATCHES:
            return ids
        live = ids.compress(forecast.scores.take(ids) > 0)
        if len(live) > FEW_MATCHES:
            return live
        return np.array([word for word in live.tolist() if self._permits(word, forecast)], np.intp)

    def _forecast(self, place: Place, supposed: str, settings: Settings) -> Forecast:
        state = place, settings, self._profile.version
        if (*state, len(self.lexicon)) != self._forecasts_hold_for:
            self._forecasts.clear()
        if forecast := self._forecasts.get(supposed):
            return forecast
        size = len(self.lexicon)
        forecast = self.forecaster.forecast(_after(place, supposed), settings)
        if len(self.lexicon) != size:
            self._forecasts.clear()
        if len(self._forecasts) == KEPT_FORECASTS:
            self._forecasts.popitem()  # The earlier ones are for nearer words, which come back.
        self._forecasts[supposed] = forecast
        self._forecasts_hold_for = (*state, len(self.lexicon))
        return forecast

    def _scores(self, forecast: Forecast, supposed: str, ids: Ids | None) -> Floats:
        if self.neural and (mixed := self.neural.scores(forecast, supposed, ids)) is not None:
            return mixed.copy()
        return forecast.scores.copy() if ids is None else forecast.scores.take(ids)

    def _source(self, forecast: Forecast, word: int, score: float) -> str:
        survey, blended = forecast.survey, forecast.scores.item(word)
        if self.neural and score > 2 * blended:
            return "neural"
        if 2 * survey.baseline.probabilities.item(word) >= blended:
            return N_GRAMS[survey.orders.item(word)]
        return "profile" if self._profile.uses(self.lexicon.words[word]) else "document"


def _after(place: Place, supposed: str) -> Place:
    if not supposed:
        return place
    tokens = tuple(tokenize(supposed.removesuffix("-"))[1:])
    return replace(place, recent=place.recent + tokens, lead=place.lead + supposed)
