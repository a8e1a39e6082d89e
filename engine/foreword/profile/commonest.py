"""The words and phrases of a profile, for people to read."""

import numpy as np

from foreword.profile.counts import TrigramCounts
from foreword.profile.rows import TOKEN_COLUMNS, packed, renumbered, summed
from foreword.text.tokens import fold, is_word


def commonest(counts: TrigramCounts, order: int, prefix: str = "") -> list[tuple[str, int]]:
    """Runs of `order` words, in lower case, with their uses. One word starts with `prefix`."""
    words, word_of = counts.words()
    keys = np.array(list(words), object)
    listed = np.array([is_word(word) for word in words], bool)
    wanted = np.array([fold(word).startswith(fold(prefix)) for word in words], bool)
    names = TOKEN_COLUMNS[-order:]
    rows = renumbered(counts.rows, word_of)
    rows = summed(rows, packed(*(rows[name] for name in names)))
    ids = np.array([rows[name] for name in names])
    kept = listed[ids].all(axis=0) & wanted[ids].any(axis=0)
    phrases = map(" ".join, keys[ids[:, kept]].T.tolist())
    found = zip(phrases, rows["uses"][kept].tolist(), strict=True)
    return sorted(found, key=lambda entry: (-entry[1], entry[0]))
