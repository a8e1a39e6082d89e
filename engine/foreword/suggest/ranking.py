"""Puts candidates in order: the writer's own words first, then by how much each would help."""

from collections.abc import Iterator

import numpy as np

from foreword.arrays import Floats, Ids
from foreword.settings import Settings
from foreword.suggest.candidates import Candidates
from foreword.suggest.forecast import Forecast
from foreword.suggest.lexicon import Lexicon

SAVES_NO_KEY, JUST_BELOW = 0.03, 0.999
STOP_WORD_SHARE = 1e-3
"""A stop word is one that makes up this share of the model's text."""
JUST_USED = 20
SORTED_AT_ONCE, BANDS, BATCH = 100, (1 / 30, 1e-3, 1e-6, 0), 8


def merits(
    lexicon: Lexicon, forecast: Forecast, candidates: Candidates, typed: int, settings: Settings
) -> Floats:
    """The candidates' scores, weighed by usefulness and by the settings."""
    ids, merit, exact = candidates
    if typed and ids is not None:
        # Accepting costs a key, so a word must add two to save one.
        too_short = (lexicon.lengths.take(ids[:exact]) < typed + 2).nonzero()[0]
        merit = merit.copy()
        merit[too_short] *= SAVES_NO_KEY
        if len(too_short):
            # A list without the likeliest word looks broken, so that sinks one place at most.
            likeliest, best = candidates.scores.argmax(), merit.item(merit.argmax())
            merit[likeliest] = max(merit.item(likeliest), JUST_BELOW * best)
    if settings.stop_word_penalty or settings.repeat_penalty:
        penalties = _penalties(lexicon, forecast, settings)
        merit = merit * (penalties if ids is None else penalties[ids])
    if settings.sampling.enabled:
        seed = [settings.sampling.seed, forecast.place.start, typed]
        # Sorting by weight over an exponential draw is weighted sampling without replacement.
        draws = np.random.default_rng(seed).standard_exponential(len(merit), np.float32)
        merit = merit / (draws + np.float32(1e-12))
    return merit


def ranked(candidates: Candidates, merit: Floats, favoured: Ids) -> Iterator[tuple[Ids, bool]]:
    """Batches of places in the candidates' arrays, best first, and whether each has priority."""
    if len(favoured) and candidates.ids is not None:
        favoured = _places_of(favoured, candidates.ids[: candidates.exact])
    if len(favoured):
        for batch in _best_first(merit.take(favoured)):
            yield favoured.take(batch), True
        merit = merit.copy()
        merit[favoured] = 0
    for batch in _best_first(merit):
        yield batch, False


def _places_of(words: Ids, sorted_ids: Ids) -> Ids:
    if not len(sorted_ids):
        return sorted_ids
    places = sorted_ids.searchsorted(words)
    return places.compress(sorted_ids.take(places, mode="clip") == words)


def _best_first(merit: Floats) -> Iterator[Ids]:
    """The places with any merit. Only the top band is sorted, unless the reader wants more."""
    done = 0
    if len(merit) > SORTED_AT_ONCE:
        top = merit.item(merit.argmax())
        floors = [top * share for share in BANDS]
    else:
        floors = [0]
    for floor in floors:
        band = (merit > floor).nonzero()[0]
        band = band.take((-merit.take(band)).argsort(kind="stable"))
        for start in range(done, len(band), BATCH):
            yield band[start : start + BATCH]
        done = len(band)


def _penalties(lexicon: Lexicon, forecast: Forecast, settings: Settings) -> Floats:
    factors = np.ones(len(forecast.scores), np.float32)
    factors[lexicon.frequencies > STOP_WORD_SHARE] = 1 - settings.stop_word_penalty
    factors[lexicon.non_words] = 1
    factors[forecast.survey.window.last(JUST_USED)] *= 1 - settings.repeat_penalty
    return factors
