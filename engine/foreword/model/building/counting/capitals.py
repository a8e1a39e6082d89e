"""Counts how a text capitalises its words: overall, and after a given word.

A surface is a token as written. Its case is "shown" unless its position forces a capital.
"""

from collections.abc import Iterable, Iterator
from itertools import starmap

import numpy as np

from foreword.arrays import Flags, Ids, Numbers, chunks_of, histogram
from foreword.model.writing.lexicon import FormCounts, forms_anywhere
from foreword.model.writing.tables import pair_keys, split_keys
from foreword.text.tokens import spelling_of

_LEAST_PAIR_USES = 2
_HIDDEN_WEIGHT = 0.01


def forms_shown(codes: Ids, surfaces: list[str], ids: Ids, words: list[str]) -> FormCounts:
    """`codes` are those of a `CorpusBuilder`, and `ids` maps surfaces to `words`."""
    hidden, shown = histogram(codes, 2 * len(surfaces)).reshape(-1, 2).T
    spellings = list(map(spelling_of, surfaces))
    # Even at the start of a sentence, "McAllister" and "iPhone" hint at how they are written.
    mixed_case = [not (rest := form[1:]).islower() and rest != rest.upper() for form in spellings]
    uses = shown + _HIDDEN_WEIGHT * hidden * np.array(mixed_case)
    forms = forms_anywhere(spellings, uses)
    capital = np.array([spelling != spelling.lower() for spelling in spellings])
    mostly_capital = np.bincount(ids, np.where(capital, uses, -uses), len(words)) > 0
    unusual = capital != mostly_capital[ids]
    for previous, surface, some in _unusual_pairs(codes, ids, unusual):
        place = words[previous], spellings[surface]
        forms[place] = forms.get(place, 0) + some
    return forms


def _unusual_pairs(codes: Ids, ids: Ids, unusual: Flags) -> Iterator[tuple[int, int, int]]:
    """(Word before, surface, uses) for pairs that change a word's case, as "White House" does."""
    pairs, uses = _summed(_pairs(codes, ids, unusual))
    before, surfaces = split_keys(pairs[uses >= _LEAST_PAIR_USES])
    words = np.unique(pair_keys(before, ids[surfaces]))
    if not len(words):
        return iter(())

    def selected(pairs: Ids, uses: Numbers) -> tuple[Ids, Numbers]:
        before, surfaces = split_keys(pairs)
        keys = pair_keys(before, ids.take(surfaces))
        kept = words.take(np.searchsorted(words, keys), mode="clip") == keys
        return pairs[kept], uses[kept]

    pairs, uses = _summed(starmap(selected, _pairs(codes, ids, np.isin(ids, ids[surfaces]))))
    before, surfaces = split_keys(pairs)
    return zip(before.tolist(), surfaces.tolist(), uses.tolist(), strict=True)


def _pairs(codes: Ids, ids: Ids, surfaces: Flags) -> Iterator[tuple[Ids, Numbers]]:
    """For each chunk, counts (word before, flagged surface) where the surface's case shows."""
    flagged = np.stack([np.zeros_like(surfaces), surfaces], axis=1).ravel()
    for chunk in chunks_of(codes):
        places = np.flatnonzero(flagged.take(codes[chunk])) + chunk.start
        keys = pair_keys(ids.take(codes.take(places - 1) >> 1), codes.take(places) >> 1)
        yield np.unique(keys, return_counts=True)


def _summed(counted: Iterable[tuple[Ids, Numbers]]) -> tuple[Ids, Numbers]:
    keys, uses = zip(*counted, strict=True)
    distinct, rows = np.unique(np.concatenate(keys), return_inverse=True)
    return distinct, np.bincount(rows, np.concatenate(uses))
