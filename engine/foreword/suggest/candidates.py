"""The words that match what has been typed, with their probabilities."""

from collections.abc import Callable
from typing import NamedTuple, TypeAlias

import numpy as np

from foreword.arrays import Floats, Ids
from foreword.settings import Settings
from foreword.suggest.casing import capital_likelihoods
from foreword.suggest.forecast import Forecast
from foreword.suggest.lexicon import Lexicon
from foreword.suggest.slips import one_slip_from
from foreword.text.tokens import fold, key

SLIP = 1e-3
"""The chance of one particular slip of the fingers."""
SLIP_MUST_BE_LIKELIER = 50
SHORTEST_SLIP = 3
NEEDLESS_ACCENT = 0.002
# No slips are looked for if the words that begin as typed are this likely, here or in general.
PLAUSIBLE_HERE, PLAUSIBLE_ANYWHERE = 2e-4, 2e-5

Scorer: TypeAlias = Callable[[Ids | None], Floats]
"""A fresh array of the scores of some ids or, for None, of all."""


class Candidates(NamedTuple):
    ids: Ids | None
    """None when nothing is typed: `scores` then covers the lexicon."""
    scores: Floats
    exact: int
    """How many of the ids, from the first, begin with what was typed. The others mend a slip."""


def all_candidates(lexicon: Lexicon, score: Scorer, punctuation: bool) -> Candidates:
    scores = score(None)
    scores[lexicon.specials if punctuation else lexicon.non_words] = 0
    return Candidates(None, scores, len(scores))


def matching_candidates(
    lexicon: Lexicon, forecast: Forecast, prefix: str, score: Scorer, settings: Settings
) -> Candidates:
    typed = fold(prefix)
    ids = lexicon.starting_with(typed)
    exact = len(ids)
    scores = score(ids)
    if settings.typos and len(typed) >= SHORTEST_SLIP and prefix[-1].isalpha():
        slips = _likely_slips(lexicon, forecast, typed, ids)
        if len(slips):
            ids = np.concatenate((ids, slips))
            scores = score(ids)
            scores[exact:] *= SLIP
    if key(prefix) != typed:
        scores *= _accent_likelihoods(lexicon, key(prefix), ids)
    scores *= capital_likelihoods(lexicon, forecast, prefix, ids)
    return Candidates(ids, scores, exact)


def _likely_slips(lexicon: Lexicon, forecast: Forecast, typed: str, exact: Ids) -> Ids:
    as_typed = float(forecast.scores[exact].sum())
    if (
        as_typed > PLAUSIBLE_HERE * forecast.total
        or lexicon.frequencies[exact].sum() > PLAUSIBLE_ANYWHERE
    ):
        return exact[:0]
    meant = one_slip_from(typed, lexicon.model.folds, lexicon.extra_folds)
    ids = np.concatenate([exact, *map(lexicon.starting_with, meant)])
    likely = ids[forecast.scores[ids] > SLIP_MUST_BE_LIKELIER * as_typed]
    return np.setdiff1d(likely, exact)


def _accent_likelihoods(lexicon: Lexicon, typed: str, ids: Ids) -> Floats:
    """Accents need not be typed, but one that was typed is meant."""
    marked = [(at, letter) for at, letter in enumerate(typed) if fold(letter) != letter]
    at, letter = marked[-1] if marked else (0, "")
    words = lexicon.words
    kept = np.fromiter((words[word].startswith(letter, at) for word in ids.tolist()), np.bool_)
    return np.where(kept, np.float32(1), np.float32(NEEDLESS_ACCENT))
