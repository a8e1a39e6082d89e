"""Reads a back-off model in the ARPA format, as KenLM, SRILM and the CMU tools write it."""

import re
from array import array
from collections.abc import Iterable, Iterator

import numpy as np

from foreword.errors import ForewordError
from foreword.files import lines_of
from foreword.model.building.budget import GRAM_BYTES, MemoryBudget
from foreword.model.building.formats.backoff import BackoffOrder, expected_counts
from foreword.model.building.formats.listing import ListedWords, id_rows, listed_counts
from foreword.model.writing.counts import NgramCounts

_OPENING = re.compile(r"^\\data\\[ \t]*\n\s{0,99}ngram[ \t]", re.MULTILINE)
_SIZE = re.compile(r"ngram\s+([0-9]{1,2})\s*=\s*([0-9]{1,15})")
# Only spaces and tabs separate fields: other white space may be inside a word.
_FIELD = re.compile(r"[^ \t]+")
_LARGEST_LOG_BACKOFF = 100


def is_arpa(opening: str) -> bool:
    return _OPENING.search(opening) is not None


def read_arpa(chunks: Iterable[str], name: str, order: int, budget: MemoryBudget) -> NgramCounts:
    reader = _ArpaReader(chunks, name)
    sizes = reader.sizes()
    budget.spend(sum(sizes[:order]) * GRAM_BYTES)
    # Bigrams tell how common each word is, even for a model of single words.
    orders = [reader.section(n, size) for n, size in enumerate(sizes[: max(order, 2)], 1)]
    if len(orders) == len(sizes):
        reader.expect("\\end\\")
    if not sizes[0]:
        raise ForewordError(f"{name} is empty: it lists no words.")
    tokens = reader.spellings.tokens()
    return listed_counts(tokens, expected_counts(tokens, orders))


class _ArpaReader:
    def __init__(self, chunks: Iterable[str], name: str) -> None:
        self.spellings = ListedWords()
        self._name = name
        self._number = 0
        self._lines = self._nonblank(lines_of(chunks, name))
        if "\\data\\" not in self._lines:
            raise ForewordError(f"{name} is not an ARPA file: it has no \\data\\ line.")
        self._line = next(self._lines, "")

    def _nonblank(self, lines: Iterable[str]) -> Iterator[str]:
        for line in lines:
            self._number += 1
            if line := line.strip(" \t"):
                yield line

    def _take(self) -> str:
        line, self._line = self._line, next(self._lines, "")
        return line

    def _error(self, wanted: str) -> ForewordError:
        if not self._line:
            return ForewordError(f"{self._name} is cut short: expected {wanted}.")
        return ForewordError(f"{self._name}, line {self._number}: expected {wanted}.")

    def expect(self, line: str) -> None:
        if self._line != line:
            raise self._error(line)
        self._take()

    def sizes(self) -> list[int]:
        sizes: list[int] = []
        while (size := _SIZE.fullmatch(self._line)) and int(size[1]) == len(sizes) + 1:
            sizes.append(int(size[2]))
            self._take()
        if not sizes:
            raise self._error("ngram 1=COUNT")
        return sizes

    def section(self, order: int, size: int) -> BackoffOrder:
        self.expect(f"\\{order}-grams:")
        ids, probabilities, backoffs = array("I"), array("d"), array("d")
        for _ in range(size):
            fields = _FIELD.findall(self._line)
            numbers = _logarithms(fields, order)
            if numbers is None:
                raise self._error(f"one of {size:,} {order}-grams, after its log probability")
            probabilities.append(numbers[0])
            backoffs.append(numbers[1])
            self.spellings.add(fields[1 : order + 1], ids)
            self._take()
        return BackoffOrder(id_rows(ids, order), np.array(probabilities), np.array(backoffs))


def _logarithms(fields: list[str], order: int) -> tuple[float, float] | None:
    if len(fields) - order not in (1, 2):
        return None
    try:
        probability = float(fields[0])
        backoff = float(fields[-1]) if len(fields) == order + 2 else 0
    except ValueError:
        return None
    # Some tools write log(1) as just over zero. NaN fails both tests.
    return (probability, backoff) if probability < 0.01 and backoff < _LARGEST_LOG_BACKOFF else None
