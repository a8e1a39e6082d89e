"""Reads lists of n-grams with their counts, one to a line."""

import re
from array import array
from collections.abc import Iterable, Iterator
from itertools import chain, islice

import numpy as np

from foreword.errors import ForewordError, Notify
from foreword.files import lines_of
from foreword.model.building.budget import LIST_ENTRY_BYTES, LIST_ROW_BYTES, MemoryBudget
from foreword.model.building.formats.grams import NgramList
from foreword.model.building.formats.layouts import (
    LARGEST_COUNT,
    SAMPLE_LINES,
    UNIVERSAL_TAGS,
    is_filler,
    layout_of,
)
from foreword.model.building.formats.listing import ListedWords, id_rows, listed_counts
from foreword.model.writing.counts import NgramCounts
from foreword.settings import MAX_ORDER

_MOST_HEADER_LINES = 5
_TOTAL = (["Total"], ["Total:"], ["TOTAL"], ["total"], ["Sum"], ["Grand", "Total"])
_LARGEST_TOTAL = 100 * LARGEST_COUNT
# Google Books lists every n-gram again with parts of speech, which would count it twice.
_TAGGED = re.compile(rf"_(?:{UNIVERSAL_TAGS}|ROOT|\.)_?(?: |$)")


class CountLists:
    """Reads several lists into one set of counts: each may hold just one order or one shard."""

    def __init__(self, budget: MemoryBudget, notify: Notify) -> None:
        self._budget, self._notify = budget, notify
        self._spellings = ListedWords()
        self._lists: list[NgramList] = []
        self._total, self._spent = 0.0, 0

    def counts(self) -> NgramCounts | None:
        if not self._lists:
            return None
        return listed_counts(self._spellings.tokens(), self._lists, self._reserve)

    def _reserve(self, rows: int) -> None:
        """Charges the budget for that many n-grams, less what reading the lines was charged."""
        self._spend(max(LIST_ROW_BYTES * rows - self._spent, 0))

    def _spend(self, size: int) -> None:
        self._spent += size
        self._budget.spend(size)

    def read(self, chunks: Iterable[str], file_format: str, name: str) -> None:
        ids = {order: array("I") for order in range(1, MAX_ORDER + 1)}
        counts = {order: array("d") for order in ids}
        previous, total = None, 0.0
        for words, uses in self._entries(lines_of(chunks, name), file_format, name):
            if uses == total and words in _TOTAL and sum(map(len, counts.values())) > 1:
                self._notify(f"{name}: the row with the total is skipped.")
                continue
            total += uses
            if words == previous:
                counts[len(words)][-1] += uses
            else:
                self._spend(LIST_ENTRY_BYTES[len(words)])
                self._spellings.add(words, ids[len(words)])
                counts[len(words)].append(uses)
                previous = words
        self._total += total
        if self._total > _LARGEST_TOTAL:
            raise ForewordError(f"{name}: the counts add up to more than the limit of 10^17.")
        if not total:
            raise ForewordError(f"{name} is empty: it counts nothing.")
        self._lists += [
            NgramList(id_rows(ids[n], n), np.array(counts[n])) for n in ids if counts[n]
        ]

    def _entries(
        self, lines: Iterator[str], file_format: str, name: str
    ) -> Iterator[tuple[list[str], float]]:
        sample = list(islice(lines, SAMPLE_LINES))
        layout = layout_of([line for line in sample if line.strip()], file_format, name)
        if layout.kind == "tagged":
            self._notify(
                f"{name}: the last columns are skipped as parts of speech. "
                "If they are words, add --format counts-first."
            )
        header: list[str] = []
        begun = False
        for number, line in enumerate(chain(sample, lines), 1):
            if entry := layout.read(line):
                begun = True
                if "_" not in line or not _TAGGED.search(" ".join(entry[0])):
                    yield entry
            elif is_filler(line) or line in header:  # Files that were joined repeat their header.
                continue
            elif not begun and len(header) < _MOST_HEADER_LINES and not layout.has_number(line):
                header.append(line)
                self._notify(f"{name}, line {number}: skipped as a heading.")
            else:
                raise ForewordError(
                    f"{name}, line {number}: expected 1 to {MAX_ORDER} words and a whole count "
                    "of up to 10^15, laid out as in the other lines. If the file is prose, "
                    "add --format text."
                )
