"""Groups words that stand in like places, by k-means over their neighbours and endings."""

from collections import Counter

import numpy as np

from foreword.arrays import Floats, Ids
from foreword.model.writing.counts import NgramCounts

NEIGHBOURS = 200
ENDINGS = 60
# What a word's ending counts for, in uses. It decides for words that were hardly seen.
ENDING_USES = 2
ROUNDS = 12


def word_classes(counts: NgramCounts, words: Ids, classes: int) -> Ids:
    """A class for each of `words`, which come commonest first."""
    features = _features(counts)[words]
    weights = np.log1p(counts.unigrams[words]).astype(np.float32)
    centres = features[np.geomspace(classes, len(words) // 2, classes).astype(int) - classes]
    for _ in range(ROUNDS):
        nearest: Ids = (features @ centres.T).argmax(axis=1)
        for number in np.unique(nearest[weights > 0]):
            members = nearest == number
            centres[number] = _unit(weights[members] @ features[members])
    return nearest


def _features(counts: NgramCounts) -> Floats:
    words, pairs = counts.lexicon.words, counts.orders[1]
    columns = np.full(len(words), -1)
    columns[np.argsort(-counts.unigrams, kind="stable")[:NEIGHBOURS]] = np.arange(NEIGHBOURS)
    uses = np.zeros((len(words), 2 * NEIGHBOURS + ENDINGS + 1), np.float32)
    for side, (word, other) in enumerate(
        [(pairs.words, pairs.contexts), (pairs.contexts, pairs.words)]
    ):
        common = columns[other] >= 0
        uses[word[common], side * NEIGHBOURS + columns[other[common]]] = pairs.counts.values[common]
    endings = Counter(word[-2:] for word in words).most_common(ENDINGS)
    places = {ending: place for place, (ending, _) in enumerate(endings)}
    by_word = np.array([places.get(word[-2:], ENDINGS) for word in words])
    uses[np.arange(len(words)), 2 * NEIGHBOURS + by_word] = ENDING_USES + 0.03 * uses.sum(axis=1)
    return _unit(np.sqrt(uses))


def _unit(vectors: Floats) -> Floats:
    scaled: Floats = vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)
    return scaled
