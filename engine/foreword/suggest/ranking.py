"""Puts candidates in order: the writer's own words first, then by how much each would help."""

from collections.abc import Iterator

import numpy as np

from foreword.arrays import Floats, Ids
from foreword.settings import Settings
from foreword.suggest.candidates import Candidates
from foreword.suggest.forecast import Forecast
from foreword.suggest.lexicon import Lexicon

USEFULNESS = np.array([0.03, 0.03, 1], np.float32)
"""By the letters left to type. Accepting costs a key, so a word must add two to save one."""
STOP_WORD_SHARE = 1e-3
"""A stop word is one that makes up this share of the model's text."""
JUST_USED = 20


def merits(
    lexicon: Lexicon, forecast: Forecast, candidates: Candidates, typed: int, settings: Settings
) -> Floats:
    """The candidates' scores, weighed by usefulness and by the settings."""
    ids = slice(None) if candidates.ids is None else candidates.ids
    merit = candidates.scores
    if typed:
        usefulness = USEFULNESS.take(lexicon.lengths[ids] - typed, mode="clip")
        usefulness[candidates.exact :] = 1
        merit = merit * usefulness
    if settings.stop_word_penalty or settings.repeat_penalty:
        merit = merit * _penalties(lexicon, forecast, settings)[ids]
    if settings.sampling.enabled:
        seed = [settings.sampling.seed, forecast.place.start, typed]
        # Sorting by weight over an exponential draw is weighted sampling without replacement.
        draws = np.random.default_rng(seed).standard_exponential(len(merit), np.float32)
        merit = merit / (draws + np.float32(1e-12))
    return merit


def ranked(candidates: Candidates, merit: Floats, favoured: Ids) -> Iterator[tuple[int, bool]]:
    """Places in the candidates' arrays, best first, and whether each has priority."""
    if len(favoured) and candidates.ids is not None:
        favoured = _places_of(favoured, candidates.ids[: candidates.exact])
    first = favoured[np.argsort(-merit[favoured], kind="stable")] if len(favoured) else favoured
    first = [place for place in first.tolist() if merit[place] > 0]
    yield from ((place, True) for place in first)
    yield from ((place, False) for place in _best_first(merit) if place not in first)


def _places_of(words: Ids, ids: Ids) -> Ids:
    if not len(ids):
        return ids
    wanted = np.zeros(max(words.max(), ids.max()) + 1, np.bool_)
    wanted[words] = True
    return wanted[ids].nonzero()[0]


def _best_first(merit: Floats) -> Iterator[int]:
    """Works down from the top in bands, which is far cheaper than a partition of a long array."""
    if len(merit) <= 100:
        order = (-merit).argsort(kind="stable")
        yield from order[: np.count_nonzero(merit)].tolist()
        return
    ceiling, top = np.inf, float(merit.max())
    for floor in (top / 50, top / 2e3, top / 1e6, 0):
        band = (merit > floor).nonzero()[0]
        values = merit[band]
        yield from band[(-values).argsort(kind="stable")][
            np.count_nonzero(values > ceiling) :
        ].tolist()
        ceiling = floor


def _penalties(lexicon: Lexicon, forecast: Forecast, settings: Settings) -> Floats:
    factors = np.ones(len(forecast.scores), np.float32)
    factors[lexicon.frequencies > STOP_WORD_SHARE] = 1 - settings.stop_word_penalty
    factors[lexicon.non_words] = 1
    factors[forecast.survey.window.last(JUST_USED)] *= 1 - settings.repeat_penalty
    return factors
