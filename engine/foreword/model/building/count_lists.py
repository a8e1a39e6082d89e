"""Reads lists of n-grams with their counts, one to a line."""

import csv
import re
from array import array
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import NamedTuple

import numpy as np

from foreword.errors import ForewordError, Notify
from foreword.model.building.budget import LISTED_GRAM_BYTES, Budget
from foreword.model.building.listing import (
    LARGEST_COUNT,
    LONGEST_LINE,
    Spellings,
    id_rows,
    lines_of,
    listed_counts,
)
from foreword.model.counts import Counts
from foreword.model.grams import Grams
from foreword.settings import MAX_ORDER

_SAMPLE_LINES = 200
_MOST_HEADER_LINES = 5
_PADDING = ' \t,;|"\xa0\x1a'
_DELIMITERS = ("\t", ",", ";", "|", None)

_WHOLE = re.compile(r"[0-9]{1,20}(?:\.00?)?|[0-9](?:\.[0-9]{1,17})?[eE]\+?[0-9]{1,2}")
_GROUPED = re.compile(r"[0-9]{1,3}(?:[, '’\xa0\u202f][0-9]{3}){1,6}")
_ANY_NUMBER = re.compile(r"[-+]?\d[\d.,]*+(?:[eE][-+]?\d+)?")
_YEAR_COUNTS = re.compile(r"[0-9]{4},([0-9]{1,20}),[0-9]{1,20}")
# Google Books lists every n-gram again with parts of speech, which would count it twice.
_TAGGED = re.compile(r"_(?:NOUN|VERB|ADJ|ADV|PRON|DET|ADP|NUM|CONJ|PRT|X|ROOT|\.)_?(?: |$)")


class Layout(NamedTuple):
    delimiter: str | None
    """None: any white space."""
    kind: str
    """counts-first, counts-last, or years: Google's own files, with a count for each year."""

    def read(self, line: str) -> tuple[list[str], float] | None:
        """The line's words and count, if it has this layout."""
        fields = self.fields(line)
        if len(fields) < 2:
            return None
        if self.kind == "years":
            text, uses = fields[0], _yearly_total(fields[1:])
        elif self.kind == "counts-first":
            text, uses = " ".join(fields[1:]), _number(fields[0])
        else:
            text, uses = " ".join(fields[:-1]), _number(fields[-1])
        words = text.split()
        if uses is None or uses > LARGEST_COUNT or not 0 < len(words) <= MAX_ORDER:
            return None
        return words, uses

    def has_number(self, line: str) -> bool:
        """Whether any kind of number stands where the count belongs, as it would in no heading."""
        fields = self.fields(line)
        side = 0 if self.kind == "counts-first" else -1
        return len(fields) > 1 and _ANY_NUMBER.fullmatch(fields[side].strip()) is not None

    def fields(self, line: str) -> list[str]:
        if self.delimiter is None:
            return line.split()
        line = line.strip().strip(self.delimiter)
        if '"' in line and '"' not in line.split():
            try:
                return next(csv.reader([line], delimiter=self.delimiter, strict=True))
            except csv.Error:
                pass  # The quotation mark is part of a word.
        return line.split(self.delimiter)


def _number(field: str) -> float | None:
    field = field.strip()
    if _WHOLE.fullmatch(field):
        return float(field)
    return float("".join(filter(str.isdigit, field))) if _GROUPED.fullmatch(field) else None


def _yearly_total(fields: list[str]) -> float | None:
    if len(fields) == 3 and len(fields[0]) == 4 and "".join(fields).isdecimal():
        return _number(fields[1])
    years = [year for field in fields if (year := _YEAR_COUNTS.fullmatch(field))]
    return sum(float(year[1]) for year in years) if len(years) == len(fields) else None


def _is_filler(line: str) -> bool:
    return not line.strip(_PADDING) or line.startswith("#")


def _fits(sample: list[str], file_format: str) -> dict[Layout, int]:
    """How many lines each layout can read. Of equals, the first is the likeliest."""
    kinds = ("counts-first", "counts-last") if file_format == "counts" else (file_format,)
    layouts = [Layout(delimiter, kind) for delimiter in _DELIMITERS for kind in kinds]
    if file_format == "counts":
        layouts.insert(0, Layout("\t", "years"))
    return {layout: sum(layout.read(line) is not None for line in sample) for layout in layouts}


def is_count_list(opening: str) -> bool:
    """Whether most lines have up to five words, and a count on the same side."""
    lines = opening.split("\n", _SAMPLE_LINES)[:_SAMPLE_LINES]
    sample = [line for line in lines if len(line) < LONGEST_LINE and not _is_filler(line)]
    edges = [line[:1] + line[-1:] for line in (line.strip(_PADDING) for line in sample)]
    if 2 * sum(any(map(str.isdigit, edge)) for edge in edges) < len(sample):
        return False
    # Without tabs, a line or two may well be prose that opens or ends with a number.
    return any(
        fits >= max(len(sample) / 2, 1 if layout.delimiter == "\t" else 3)
        for layout, fits in _fits(sample, "counts").items()
    )


def _layout(sample: list[str], file_format: str, name: str) -> Layout:
    fits = _fits(sample, file_format)
    best = max(fits, key=fits.__getitem__)
    if not fits[best]:
        raise ForewordError(
            f"{name} is not a count list: no line has just a whole count and 1 to {MAX_ORDER} "
            "words. Remove any other columns. If it is prose, add --format text."
        )
    rival = best._replace(kind="counts-last")
    if best.kind == "counts-first" and fits.get(rival) == fits[best]:
        raise ForewordError(
            f"{name} has a number at both ends of its lines. Remove the other column, or if it is "
            "a word, name the count's side with --format counts-first or --format counts-last."
        )
    return best


class CountLists:
    """Lists go together, since each may hold just one order or one shard of a corpus."""

    def __init__(self, budget: Budget, notify: Notify) -> None:
        self._budget, self._notify = budget, notify
        self._spellings = Spellings()
        self._lists: list[Grams] = []

    def counts(self) -> Counts | None:
        return listed_counts(self._spellings.tokens(), self._lists) if self._lists else None

    def read(self, chunks: Iterable[str], file_format: str, name: str) -> None:
        ids = {order: array("I") for order in range(1, MAX_ORDER + 1)}
        counts = {order: array("d") for order in ids}
        previous = None
        for words, uses in self._entries(lines_of(chunks, name), file_format, name):
            if words == previous:
                counts[len(words)][-1] += uses
            else:
                self._budget.spend(LISTED_GRAM_BYTES)
                self._spellings.add(words, ids[len(words)])
                counts[len(words)].append(uses)
                previous = words
        if not any(map(any, counts.values())):
            raise ForewordError(f"{name} is empty: it counts nothing.")
        self._lists += [Grams(id_rows(ids[n], n), np.array(counts[n])) for n in ids if counts[n]]

    def _entries(
        self, lines: Iterator[str], file_format: str, name: str
    ) -> Iterator[tuple[list[str], float]]:
        sample = list(islice(lines, _SAMPLE_LINES))
        layout = _layout([line for line in sample if line.strip()], file_format, name)
        header: list[str] = []
        begun = False
        for number, line in enumerate(chain(sample, lines), 1):
            if entry := layout.read(line):
                begun = True
                if "_" not in line or not _TAGGED.search(" ".join(entry[0])):
                    yield entry
            elif _is_filler(line) or line in header:  # Files that were joined repeat their header.
                continue
            elif not begun and len(header) < _MOST_HEADER_LINES and not layout.has_number(line):
                header.append(line)
                self._notify(f"{name}, line {number}: skipped as a heading.")
            else:
                raise ForewordError(
                    f"{name}, line {number}: expected 1 to {MAX_ORDER} words and a whole count, "
                    "laid out as in the other lines. If the file is prose, add --format text."
                )
