"""The words that match what has been typed, with their probabilities."""

from collections.abc import Callable
from typing import NamedTuple, TypeAlias

import numpy as np

from foreword.arrays import Floats, Ids
from foreword.suggest.distribution import NO_IDS, NO_WEIGHTS
from foreword.suggest.estimator import Forecast
from foreword.suggest.lexicon import Lexicon
from foreword.suggest.spelling.casing import capital_likelihoods
from foreword.suggest.spelling.typo_search import TypoSearch
from foreword.text.tokens import fold, key

WORTH_MENDING = 0.1
"""How likely a mistyped word must be, next to all those that begin as typed, to be offered."""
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
    lexicon: Lexicon,
    forecast: Forecast,
    prefix: str,
    score: Scorer,
    ids: Ids,
    slips: TypoSearch | None,
) -> Candidates:
    """`ids` are the words that begin with the prefix. Likely `slips` are added to them."""
    typed, exact = fold(prefix), len(ids)
    chances = NO_WEIGHTS
    if slips and len(typed) >= SHORTEST_SLIP and prefix[-1].isalpha():
        mended, chances = _likely_slips(lexicon, forecast, slips, typed, ids)
        ids = np.concatenate((ids, mended)) if len(mended) else ids
    scores = score(ids)
    if len(chances):
        scores[exact:] *= chances
    if key(prefix) != typed:
        scores *= _accent_likelihoods(lexicon, key(prefix), ids)
    scores *= capital_likelihoods(lexicon, forecast, prefix, ids)
    return Candidates(ids, scores, exact)


def _likely_slips(
    lexicon: Lexicon, forecast: Forecast, slips: TypoSearch, typed: str, exact: Ids
) -> tuple[Ids, Floats]:
    """Words that the writer may have meant, and the chance of mistyping each in this way."""
    scores = forecast.scores.take(exact)
    as_typed = float(np.add.reduce(scores))
    if (
        as_typed > PLAUSIBLE_HERE * forecast.total
        or lexicon.frequencies[exact[scores > 0]].sum() > PLAUSIBLE_ANYWHERE
    ):
        return NO_IDS, NO_WEIGHTS
    meant = slips.meant_by(typed)
    if not meant:
        return NO_IDS, NO_WEIGHTS
    heads = sorted(meant, key=meant.__getitem__)  # Of two slips to one word, the likelier counts.
    groups = list(map(lexicon.starting_with, heads))
    ids = np.concatenate(groups)
    chances = np.array([meant[head] for head in heads], np.float32).repeat(list(map(len, groups)))
    likely = chances * forecast.scores.take(ids) > WORTH_MENDING * as_typed
    found = dict(zip(ids[likely].tolist(), chances[likely].tolist(), strict=True))
    words = sorted(found.keys() - lexicon.starting_with(typed).tolist())
    return np.array(words, np.intp), np.array([found[word] for word in words], np.float32)


def _accent_likelihoods(lexicon: Lexicon, typed: str, ids: Ids) -> Floats:
    """Accents need not be typed, but one that was typed is meant."""
    marked = [(at, letter) for at, letter in enumerate(typed) if fold(letter) != letter]
    at, letter = marked[-1] if marked else (0, "")
    words = lexicon.words
    kept = np.fromiter((words[word].startswith(letter, at) for word in ids.tolist()), np.bool_)
    return np.where(kept, np.float32(1), np.float32(NEEDLESS_ACCENT))
