"""The words that match what has been typed, with their probabilities."""

from typing import NamedTuple

import numpy as np

from foreword.arrays import Floats, Ids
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
MISSED_APOSTROPHE = 0.02
WITHOUT_ELISION = 0.3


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


def word_scores(distribution: Distribution) -> Floats:
    """The distribution's scores, in which "l'orchidée" also counts for "orchidée"."""
    lexicon, scores = distribution.lexicon, distribution.scores
    if len(lexicon.elided):
        scores = scores.copy()
        np.add.at(scores, lexicon.bare, WITHOUT_ELISION * scores.take(lexicon.elided))
    return scores


def matching_candidates(
    request: Request,
    distribution: Distribution,
    ids: Ids,
    scores: Floats,
    typo_search: TypoSearch | None,
) -> Candidates:
    """`ids` are the words that begin with the prefix. Likely corrections are added to them."""
    lexicon, prefix = distribution.lexicon, request.prefix
    typed, exact = fold(prefix), len(ids)
    if typo_search and prefix[-1].isalpha():
        found = _corrections(distribution, typo_search, typed, ids, scores)
        if found := found | _contractions(distribution, typed):
            words = sorted(found)
            ids = np.append(ids, words)
            scores = np.append(scores, np.array([found[word] for word in words], np.float32))
    if key(prefix) != typed:
        scores *= _accent_likelihoods(lexicon, key(prefix), ids)
    scores *= capital_likelihoods(lexicon, distribution.window, prefix, ids)
    return Candidates(ids, scores, exact)


def _corrections(
    distribution: Distribution, typo_search: TypoSearch, typed: str, exact: Ids, scores: Floats
) -> dict[int, float]:
    """Words that the writer may have meant, each scored with the chance of mistyping it so."""
    lexicon, as_typed = distribution.lexicon, float(np.add.reduce(scores))
    if (
        len(typed) < SHORTEST_TYPO
        or as_typed > PLAUSIBLE_HERE
        or lexicon.frequencies[exact[scores > 0]].sum() > PLAUSIBLE_ANYWHERE
    ):
        return {}
    meant = typo_search.meant_by(typed)
    if not meant:
        return {}
    heads = sorted(meant, key=meant.__getitem__)  # Of two typos for one word, the likelier counts.
    groups = list(map(lexicon.starting_with, heads))
    ids = np.concatenate(groups)
    chances = np.array([meant[head] for head in heads], np.float32).repeat(list(map(len, groups)))
    chances *= distribution.scores.take(ids)
    likely = chances > WORTH_CORRECTING * as_typed
    found = dict(zip(ids[likely].tolist(), chances[likely].tolist(), strict=True))
    return {word: found[word] for word in found.keys() - lexicon.starting_with(typed).tolist()}


def _contractions(distribution: Distribution, typed: str) -> dict[int, float]:
    """What was typed may be a word itself, as "cant" and "ill" are, and still stand for these."""
    places = {at for at in (1, len(typed) - 2, len(typed) - 1) if 0 < at < len(typed)}
    words = (
        word for at in places for word in distribution.lexicon.spelled(f"{typed[:at]}'{typed[at:]}")
    )
    return {word: MISSED_APOSTROPHE * distribution.scores.item(word) for word in words}


def _accent_likelihoods(lexicon: Lexicon, typed: str, ids: Ids) -> Floats:
    """Accents need not be typed, but one that was typed is meant."""
    marked = [(at, letter) for at, letter in enumerate(typed) if fold(letter) != letter]
    marked = [each for each in marked if each[1] != "ς"]  # A capital Σ may be either sigma.
    at, letter = marked[-1] if marked else (0, "")
    words = lexicon.words
    kept = np.fromiter((words[word].startswith(letter, at) for word in ids.tolist()), np.bool_)
    return np.where(kept, np.float32(1), np.float32(NEEDLESS_ACCENT))
