"""A faster `tokenize` for corpora: each distinct run of non-space characters is tokenised once."""

from array import array
from itertools import chain, compress, repeat
from typing import NamedTuple

import numpy as np

from foreword.arrays import Ids
from foreword.model.building.counting.corpus import CorpusBuilder
from foreword.model.writing.tables import joined_ranges
from foreword.numbering import numbering
from foreword.text.masks import BREAK, START
from foreword.text.tokens import stretches
from foreword.text.tokens.runs import read_run

_MOST_RUNS = 600_000
_MOST_CHARACTERS = 16 * _MOST_RUNS


class SplitProse(NamedTuple):
    """Prose in a form that is cheap to send between processes. BREAK marks gaps in the prose."""

    distinct: str
    """The distinct runs, separated by spaces."""
    places: Ids
    """For each run of the prose, its index in `distinct`."""


def split_prose(prose: str) -> SplitProse:
    distinct = numbering()
    ended = chain.from_iterable(chain.from_iterable(zip(stretches(prose), repeat([BREAK]))))
    places = np.fromiter(map(distinct.__getitem__, chain([BREAK], ended)), np.int32)
    return SplitProse(" ".join(distinct), places)


class BulkTokenizer:
    """Adds prose to a corpus, and caches the tokens of each run."""

    def __init__(self, builder: CorpusBuilder) -> None:
        self._builder = builder
        self._clear_cache()

    def _clear_cache(self) -> None:
        self._known = numbering(BREAK)
        self._characters = 0
        self._tokens = array("I")
        self._bounds = array("q", [0])
        """Where each known run's tokens begin and end."""
        self._add_to_cache([(START,)])

    def _add_to_cache(self, readings: list[tuple[str, ...]]) -> None:
        sizes = np.fromiter(map(len, readings), np.int64, len(readings))
        self._bounds.frombytes((self._bounds[-1] + np.cumsum(sizes)).tobytes())
        self._tokens.frombytes(self._builder.numbers(chain.from_iterable(readings)).tobytes())

    def read(self, runs: SplitProse) -> None:
        if len(self._known) > _MOST_RUNS or self._characters > _MOST_CHARACTERS:
            self._clear_cache()
        known = self._look_up(runs.distinct.split(" "))
        bounds = np.frombuffer(self._bounds, np.int64)
        firsts = bounds.take(known)
        sizes = bounds.take(known + 1) - firsts
        places = joined_ranges(firsts.take(runs.places), sizes.take(runs.places))
        tokens = np.frombuffer(self._tokens, np.uint32).take(places)
        # Of several STARTs in a row the last is kept, and none at the very end.
        opens = tokens == self._builder.numbers([START])
        self._builder.add(tokens[:-1][~(opens[:-1] & opens[1:])])

    def _look_up(self, runs: list[str]) -> Ids:
        cached = len(self._known)
        known = np.fromiter(map(self._known.__getitem__, runs), np.int64, len(runs))
        new = list(compress(runs, (known >= cached).tolist()))
        self._characters += sum(map(len, new))
        self._add_to_cache(list(map(read_run, new)))
        return known
