"""The ways in which a line can hold an n-gram and its count, and which of them a file has."""

import csv
import re
from itertools import product, starmap
from typing import NamedTuple

from foreword.errors import ForewordError
from foreword.files import LONGEST_LINE
from foreword.settings import MAX_ORDER

SAMPLE_LINES = 200
LARGEST_COUNT = 10**15
_PADDING = ' \t,;|"\xa0\x1a'
_DELIMITERS = ("\t", ",", ";", "|", None)

_WHOLE = re.compile(r"[0-9]{1,20}(?:\.00?)?|[0-9](?:\.[0-9]{1,17})?[eE]\+?[0-9]{1,2}")
_GROUPED = re.compile(r"[0-9]{1,3}(?:[, '’\xa0\u202f][0-9]{3}){1,6}")
_ANY_NUMBER = re.compile(r"[-+]?\d[\d.,]*+(?:[eE][-+]?\d+)?")
_YEAR_COUNTS = re.compile(r"[0-9]{4},([0-9]{1,20}),[0-9]{1,20}")
# The parts of speech in COCA's lists: tags of the CLAWS 7 set, or just their first letters.
_TAG = re.compile(
    r"""(?: [a-z] | appge | at | bcl | ccb? | cs[antw]? | d[abd][rt]? | ddq(?:ge|v)? | ex | f[ouw]
          | ge | i[fiow] | jj[rt]? | jk | m[cdf] | mc(?:ge|mc) | n[dnp][a-z]? | pnq?[osvx]?
          | pp[a-z]{1,3} | r[aglprt] | rex | r[gr](?:[qrt]|qv) | rpk | to | uh | v[bdhv][dgimnrz]?
          | v[bv][dgn][krz] | vmk? | xx | zz ) [0-9]{0,3} (?:[_@%].*)?""",
    re.VERBOSE | re.IGNORECASE,
)
UNIVERSAL_TAGS = "NOUN|VERB|ADJ|ADV|PRON|DET|ADP|NUM|CONJ|PRT|X"
# What stands in a column that holds no words: a rank or a share, or a Universal or Penn tag.
_NO_WORD = re.compile(
    rf"{_ANY_NUMBER.pattern} ?%?|{UNIVERSAL_TAGS}|PROPN|AUX|PART|[CS]CONJ|INTJ|noun|verb|adj|adv"
    r"|NNP?S?|VB[DGNPZ]?|(?:JJ|RB)[RS]?|DT|IN|PRP\$?|CC|CD|MD"
)
_TAGS_THAT_ARE_WORDS = {"a", "at", "i", "if", "to"}
_LEAST_TAGGED_SHARE = 0.8


class LineLayout(NamedTuple):
    delimiter: str | None
    """None: any white space."""
    kind: str
    """counts-first; counts-last; years: Google's own files, with a count for each year; or
    tagged: COCA's, with the count, the words, and then a part of speech for each word."""

    def read(self, line: str) -> tuple[list[str], float] | None:
        """The line's words and count, if it has this layout."""
        fields = self.fields(line)
        if len(fields) < 2:
            return None
        if self.kind == "years":
            text, uses = fields[0], _yearly_total(fields[1:])
        elif self.kind == "tagged":
            size, odd = divmod(len(fields) - 1, 2)
            text, uses = " ".join(fields[1 : size + 1]), None if odd else _number(fields[0])
        elif self.kind == "counts-first":
            text, uses = " ".join(fields[1:]), _number(fields[0])
        else:
            text, uses = " ".join(fields[:-1]), _number(fields[-1])
        words = text.split()
        if uses is None or uses > LARGEST_COUNT or not 0 < len(words) <= MAX_ORDER:
            return None
        return words, uses

    def has_number(self, line: str) -> bool:
        """Whether any kind of number stands where the count belongs, which rules out a heading."""
        fields = self.fields(line)
        side = 0 if self.kind in ("counts-first", "tagged") else -1
        return len(fields) > 1 and _ANY_NUMBER.fullmatch(fields[side].strip()) is not None

    def has_other_column(self, line: str) -> bool:
        """Whether an extra column of numbers or tags stands between the count and the words."""
        fields = self.fields(line)
        beside = 1 if self.kind == "counts-first" else -2
        return len(fields) > 2 and _NO_WORD.fullmatch(fields[beside].strip()) is not None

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


def is_filler(line: str) -> bool:
    return not line.strip(_PADDING) or line.startswith("#")


def _has_tags(layout: LineLayout, sample: list[str]) -> bool:
    """Whether the lines end in tags, as against words that happen to look like them."""
    rows = [fields[1:] for fields in map(layout.fields, sample) if fields and _number(fields[0])]
    halves = [(row[: len(row) // 2], row[len(row) // 2 :]) for row in rows if len(row) % 2 == 0]
    tagged = [(words, tags) for words, tags in halves if all(map(_TAG.fullmatch, tags))]
    return len(tagged) >= _LEAST_TAGGED_SHARE * len(rows) and any(
        not all(map(_TAG.fullmatch, words)) and {*map(str.lower, tags)} - _TAGS_THAT_ARE_WORDS
        for words, tags in tagged
    )


def _candidates(sample: list[str], file_format: str) -> list[LineLayout]:
    """The layouts to try, the likeliest first."""
    if file_format != "counts":
        return [LineLayout(delimiter, file_format) for delimiter in _DELIMITERS]
    tagged = (LineLayout(delimiter, "tagged") for delimiter in _DELIMITERS)
    plain = starmap(LineLayout, product(_DELIMITERS, ("counts-first", "counts-last")))
    return [each for each in tagged if _has_tags(each, sample)] or [
        LineLayout("\t", "years"),
        *plain,
    ]


def _fits(sample: list[str], file_format: str) -> dict[LineLayout, int]:
    """How many lines each layout can read."""
    layouts = _candidates(sample, file_format)
    return {layout: sum(layout.read(line) is not None for line in sample) for layout in layouts}


def is_count_list(opening: str) -> bool:
    """Whether most lines have up to five words, and a count on the same side."""
    lines = opening.split("\n", SAMPLE_LINES)[:SAMPLE_LINES]
    sample = [line for line in lines if len(line) < LONGEST_LINE and not is_filler(line)]
    edges = [line[:1] + line[-1:] for line in (line.strip(_PADDING) for line in sample)]
    if 2 * sum(any(map(str.isdigit, edge)) for edge in edges) < len(sample):
        return False
    # Without tabs, a line or two may well be prose that opens or ends with a number.
    return any(
        fits >= max(len(sample) / 2, 1 if layout.delimiter == "\t" else 3)
        for layout, fits in _fits(sample, "counts").items()
    )


def layout_of(sample: list[str], file_format: str, name: str) -> LineLayout:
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
    if file_format == "counts" and best.kind.startswith("counts"):
        entries = [line for line in sample if best.read(line)]
        if sum(map(best.has_other_column, entries)) >= _LEAST_TAGGED_SHARE * len(entries):
            raise ForewordError(
                f"{name} has a column of numbers or tags between its words and its counts. Keep "
                f"only the words and the counts, or if it holds words, add --format {best.kind}."
            )
    return best
