"""Text as one array of word ids, with what it showed of capitals."""

from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import count, islice, starmap

import numpy as np

from foreword.arrays import Flags, Ids
from foreword.model.lexicon import ANYWHERE, Forms, Lexicon, sorted_words
from foreword.model.tables import Numbers, joined, split
from foreword.text.casing import kind_of, shown_by_kinds
from foreword.text.tokens import START, key

REACH = 7
"""The furthest that counting looks ahead. The array of ids ends with that many STARTs."""

_STRIDE = 1 << 18
_LEAST_PAIR_USES = 2
_HINT = 0.01


def numbering() -> dict[str, int]:
    """Gives each new string the next number."""
    return defaultdict(count().__next__)


@dataclass(frozen=True)
class Corpus:
    lexicon: Lexicon
    ids: Ids
    places: Numbers
    """How often each id occurs."""

    @property
    def unigrams(self) -> Numbers:
        """START is only ever a context."""
        return np.where(np.arange(len(self.places)) == self.lexicon.ids[START], 0, self.places)

    def renumbered(self, lexicon: Lexicon) -> "Corpus":
        """The text in another lexicon's ids. To save memory, this uses up the old corpus."""
        if lexicon is self.lexicon:
            return self
        return _translated(self.ids, lexicon.ids_of(self.lexicon.words), lexicon)


class Transcript:
    """Tokens as they are written, gathered for a corpus."""

    def __init__(self) -> None:
        self._surfaces = numbering()
        self._kinds = bytearray()
        # Grows in place, where joining numpy arrays would need twice the room.
        self._codes = array("I")
        """For each token, twice its surface's number, plus one if its case shows."""

    def numbers(self, tokens: Iterable[str]) -> Ids:
        numbers = np.fromiter(map(self._surfaces.__getitem__, tokens), np.uint32)
        new = islice(reversed(self._surfaces), len(self._surfaces) - len(self._kinds))
        self._kinds += "".join(map(kind_of, new))[::-1].encode()
        return numbers

    def add(self, numbers: Ids) -> None:
        """The tokens must open with START, as those of `tokenize` do."""
        kinds = np.frombuffer(self._kinds, np.uint8).take(numbers).tobytes().decode()
        shown = np.frombuffer(shown_by_kinds(kinds), np.uint8)
        self._codes.frombytes((numbers << 1 | shown).tobytes())

    def corpus(self) -> Corpus:
        """To save memory, this uses up the transcript."""
        self.add(self.numbers([START] * REACH))
        codes = np.frombuffer(self._codes, np.uint32)
        keys = list(map(key, self._surfaces))
        lexicon = Lexicon(sorted_words(keys))
        ids = lexicon.ids_of(keys)
        forms = _forms(codes, list(self._surfaces), ids, lexicon.words)
        return _translated(codes, np.repeat(ids, 2), Lexicon(lexicon.words, forms))


def strides(ids: Ids) -> Iterator[slice]:
    """Stretches of a long array, so that work on it needs little more memory."""
    return (slice(start, start + _STRIDE) for start in range(0, len(ids), _STRIDE))


def _translated(ids: Ids, new_ids: Ids, lexicon: Lexicon) -> Corpus:
    for stride in strides(ids):
        ids[stride] = new_ids.take(ids[stride])
    return Corpus(lexicon, ids, _histogram(ids, len(lexicon.words)))


def _histogram(ids: Ids, size: int) -> Numbers:
    histogram = np.zeros(size, np.int64)
    for stride in strides(ids):
        np.add.at(histogram, ids[stride], 1)
    return histogram


def _forms(codes: Ids, surfaces: list[str], ids: Ids, words: list[str]) -> Forms:
    hidden, shown = _histogram(codes, 2 * len(surfaces)).reshape(-1, 2).T
    spellings = [surface.replace("’", "'") for surface in surfaces]
    # Even at the start of a sentence, "McAllister" and "iPhone" hint at how they are written.
    telling = [not form[1:].islower() and form[1:] != form[1:].upper() for form in spellings]
    uses = shown + _HINT * hidden * np.array(telling)
    forms: dict[tuple[str, str], float] = defaultdict(float)
    for spelling, some in zip(spellings, uses.tolist(), strict=True):
        if some:
            forms[ANYWHERE, spelling] += some
    capital = np.array([spelling != spelling.lower() for spelling in spellings])
    mostly_capital = np.bincount(ids, np.where(capital, uses, -uses), len(words)) > 0
    unusual = capital != mostly_capital[ids]
    for previous, surface, some in _telling_pairs(codes, ids, unusual):
        forms[words[previous], spellings[surface]] += some
    return dict(forms)


def _telling_pairs(codes: Ids, ids: Ids, unusual: Flags) -> Iterator[tuple[int, int, int]]:
    """(Word before, surface, uses) for pairs in which a word often leaves its usual case."""
    pairs, uses = _added(_pairs(codes, ids, unusual))
    before, surfaces = split(pairs[uses >= _LEAST_PAIR_USES])
    words = np.unique(joined(before, ids[surfaces]))
    if not len(words):
        return iter(())

    def telling(pairs: Ids, uses: Numbers) -> tuple[Ids, Numbers]:
        before, surfaces = split(pairs)
        keys = joined(before, ids.take(surfaces))
        kept = words.take(np.searchsorted(words, keys), mode="clip") == keys
        return pairs[kept], uses[kept]

    pairs, uses = _added(starmap(telling, _pairs(codes, ids, np.isin(ids, ids[surfaces]))))
    before, surfaces = split(pairs)
    return zip(before.tolist(), surfaces.tolist(), uses.tolist(), strict=True)


def _pairs(codes: Ids, ids: Ids, surfaces: Flags) -> Iterator[tuple[Ids, Numbers]]:
    """For each stride, counts (word before, flagged surface) where the surface's case shows."""
    flagged = np.stack([np.zeros_like(surfaces), surfaces], axis=1).ravel()
    for stride in strides(codes):
        places = np.flatnonzero(flagged.take(codes[stride])) + stride.start
        keys = joined(ids.take(codes.take(places - 1) >> 1), codes.take(places) >> 1)
        yield np.unique(keys, return_counts=True)


def _added(counted: Iterable[tuple[Ids, Numbers]]) -> tuple[Ids, Numbers]:
    keys, uses = zip(*counted, strict=True)
    distinct, rows = np.unique(np.concatenate(keys), return_inverse=True)
    return distinct, np.bincount(rows, np.concatenate(uses))
