"""Puts candidates in order: the writer's own words first, then by how much each would help."""

from collections.abc import Iterator
from zlib import crc32

import numpy as np

from foreword.arrays import Floats, Ids
from foreword.settings import Settings
from foreword.suggest.candidates import Candidates
from foreword.suggest.distribution import Distribution
from foreword.suggest.lexicon import Lexicon

SAVES_NO_KEY, JUST_BELOW = 0.03, 0.999
STOP_WORD_SHARE = 1e-3
"""A stop word is one that makes up this share of the model's text."""
JUST_USED = 20
OWN_DRAWS = 1 << 14
SORTED_AT_ONCE, BATCH = 100, 8
TOP_K_CUTS = 1 / 30, 1e-3, 1e-6, 0
"""Minimum scores, as fractions of the best."""


def by_usefulness(lexicon: Lexicon, candidates: Candidates, typed: int) -> Floats:
    """The candidates' scores, with the words that would save no key weighed down."""
    ids, scores, exact = candidates
    if ids is None:
        return scores
    # Accepting costs a key, so a word must add two to save one.
    too_short = (lexicon.lengths.take(ids[:exact]) < typed + 2).nonzero()[0]
    if not len(too_short):
        return scores
    merit = scores.copy()
    merit[too_short] *= SAVES_NO_KEY
    # The likeliest word drops one place at most: a list without it looks broken.
    likeliest, best = scores.argmax(), merit.item(merit.argmax())
    merit[likeliest] = max(merit.item(likeliest), JUST_BELOW * best)
    return merit


def penalised(
    distribution: Distribution, ids: Ids | None, merit: Floats, settings: Settings
) -> Floats:
    if not (settings.stop_word_penalty or settings.repeat_penalty):
        return merit
    lexicon = distribution.lexicon
    factors = np.ones(len(lexicon), np.float32)
    factors[lexicon.frequencies > STOP_WORD_SHARE] = 1 - settings.stop_word_penalty
    factors[lexicon.non_words] = 1
    factors[distribution.window.last(JUST_USED)] *= 1 - settings.repeat_penalty
    return merit * (factors if ids is None else factors[ids])


def sampled(lexicon: Lexicon, ids: Ids | None, merit: Floats, seed: tuple[int, ...]) -> Floats:
    """Sorting by weight over an exponential draw is weighted sampling without replacement."""
    size = len(lexicon.model.words)
    slots = np.arange(len(merit)) if ids is None else ids.copy()
    # The writer's own words are numbered as they turn up, so their spelling picks their draw.
    own = np.flatnonzero((slots >= size) & (merit > 0))
    spellings = (lexicon.words[word].encode(errors="replace") for word in slots[own].tolist())
    slots[own] = [size + crc32(spelling) % OWN_DRAWS for spelling in spellings]
    draws = np.random.default_rng(seed).standard_exponential(size + OWN_DRAWS, np.float32)
    return merit / (draws.take(slots, mode="clip") + np.float32(1e-12))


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


def _best_first(scores: Floats) -> Iterator[Ids]:
    """Batches of the places with any score. Only the top is sorted, until more is read."""
    done = 0
    for cut in TOP_K_CUTS if len(scores) > SORTED_AT_ONCE else (0,):
        places = (scores > (cut and cut * scores.item(scores.argmax()))).nonzero()[0]
        places = places.take((-scores.take(places)).argsort(kind="stable"))
        for start in range(done, len(places), BATCH):
            yield places[start : start + BATCH]
        done = len(places)


def _places_of(words: Ids, sorted_ids: Ids) -> Ids:
    if not len(sorted_ids):
        return sorted_ids
    places = sorted_ids.searchsorted(words)
    return places.compress(sorted_ids.take(places, mode="clip") == words)
