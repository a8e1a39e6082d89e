"""The words that match what has been typed, with their probabilities."""

from typing import NamedTuple

import numpy as np

from foreword.arrays import NO_IDS, Floats, Ids
from foreword.suggest.distribution import Distribution
from foreword.suggest.lexicon import Lexicon
from foreword.suggest.request import Request
from foreword.suggest.spelling.casing import capital_likelihoods
from foreword.suggest.spelling.typo_search import TypoSearch
from foreword.text.tokens import fold, key

WORTH_CORRECTING = 0.1
"""A correction's minimum score, as a fraction of all the words that begin as typed."""
SHORTEST_TYPO = 3
NEEDLESS_ACCENT = 0.002
# No typo is suspected if the words that begin as typed are this likely, here or in general.
PLAUSIBLE_HERE, PLAUSIBLE_ANYWHERE = 2e-4, 2e-5
NO_CORRECTIONS = NO_IDS, np.empty(0, np.float32)


class Candidates(NamedTuple):
    ids: Ids | None
    """None when nothing is typed: `scores` then covers the lexicon."""
    scores: Floats
    exact: int
    """How many of the ids, from the first, begin with what was typed. The others fix a typo."""


def all_candidates(distribution: Distribution, punctuation: bool) -> Candidates:
    lexicon, scores = distribution.lexicon, distribution.scores.copy()
    scores[lexicon.specials if punctuation else lexicon.non_words] = 0
    return Candidates(None, scores, len(scores))


def matching_candidates(
    request: Request, distribution: Distribution, ids: Ids, typo_search: TypoSearch | None
) -> Candidates:
    """`ids` are the words that begin with the prefix. Likely corrections are added to them."""
    lexicon, prefix = distribution.lexicon, request.prefix
    typed, exact = fold(prefix), len(ids)
    scores = distribution.scores.take(ids)
    if typo_search and len(typed) >= SHORTEST_TYPO and prefix[-1].isalpha():
        corrections, their_scores = _corrections(distribution, typo_search, typed, ids, scores)
        if len(corrections):
            ids, scores = np.append(ids, corrections), np.append(scores, their_scores)
    if key(prefix) != typed:
        scores *= _accent_likelihoods(lexicon, key(prefix), ids)
    scores *= capital_likelihoods(lexicon, distribution.window, prefix, ids)
    return Candidates(ids, scores, exact)


def _corrections(
    distribution: Distribution, typo_search: TypoSearch, typed: str, exact: Ids, scores: Floats
) -> tuple[Ids, Floats]:
    """Words that the writer may have meant, each scored with the chance of mistyping it so."""
    lexicon, as_typed = distribution.lexicon, float(np.add.reduce(scores))
    if (
        as_typed > PLAUSIBLE_HERE
        or lexicon.frequencies[exact[scores > 0]].sum() > PLAUSIBLE_ANYWHERE
    ):
        return NO_CORRECTIONS
    meant = typo_search.meant_by(typed)
    if not meant:
        return NO_CORRECTIONS
    heads = sorted(meant, key=meant.__getitem__)  # Of two typos for one word, the likelier counts.
    groups = list(map(lexicon.starting_with, heads))
    ids = np.concatenate(groups)
    chances = np.array([meant[head] for head in heads], np.float32).repeat(list(map(len, groups)))
    chances *= distribution.scores.take(ids)
    likely = chances > WORTH_CORRECTING * as_typed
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
