"""Text as one array of word ids, and the counts of its words' cased forms."""

from array import array
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice

import numpy as np

from foreword.arrays import Ids, Numbers, chunks_of, histogram
from foreword.model.building.counting.capitals import forms_shown
from foreword.model.writing.lexicon import ModelLexicon, sorted_words
from foreword.numbering import numbering
from foreword.text.tokens import START, key
from foreword.text.tokens.casing import kind_of, shown_by_kinds

REACH = 7
"""The furthest that counting looks ahead. The array of ids ends with that many STARTs."""


@dataclass(frozen=True)
class Corpus:
    lexicon: ModelLexicon
    ids: Ids
    frequencies: Numbers
    """How often each id occurs."""

    @property
    def unigrams(self) -> Numbers:
        """The frequencies without START, which is never predicted."""
        return np.where(
            np.arange(len(self.frequencies)) == self.lexicon.ids[START], 0, self.frequencies
        )

    def renumbered(self, lexicon: ModelLexicon) -> "Corpus":
        """The text in another lexicon's ids. To save memory, it overwrites this corpus."""
        if lexicon is self.lexicon:
            return self
        return _translated(self.ids, lexicon.ids_of(self.lexicon.words), lexicon)


class CorpusBuilder:
    """Gathers a corpus from surfaces, which are tokens as they are written."""

    def __init__(self) -> None:
        self._surfaces = numbering()
        self._kinds = bytearray()
        # Grows in place, where joining numpy arrays would need twice the room.
        self._codes = array("I")
        """For each token, twice its surface's number, plus one unless its capital may be forced."""

    @property
    def size(self) -> tuple[int, int]:
        """How many tokens there are, and how many distinct ones."""
        return len(self._codes), len(self._surfaces)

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
        """To save memory, this overwrites the builder's array, so call it only once."""
        self.add(self.numbers([START] * REACH))
        codes = np.frombuffer(self._codes, np.uint32)
        keys = list(map(key, self._surfaces))
        lexicon = ModelLexicon(sorted_words(keys))
        ids = lexicon.ids_of(keys)
        forms = forms_shown(codes, list(self._surfaces), ids, lexicon.words)
        return _translated(codes, np.repeat(ids, 2), ModelLexicon(lexicon.words, forms))


def _translated(ids: Ids, new_ids: Ids, lexicon: ModelLexicon) -> Corpus:
    for chunk in chunks_of(ids):
        ids[chunk] = new_ids.take(ids[chunk])
    return Corpus(lexicon, ids, histogram(ids, len(lexicon.words)))
