"""Finds the tables that hold passwords. All that follows such a heading is secret, user names too.

A table is either marked by its masker, from TABLE to TABLE_END, or is a run of lines that are
divided into cells, up to a blank line.
"""

import re
from collections.abc import Iterable
from enum import Enum, auto

from foreword.text.cues import FUNCTION_WORDS, is_heading
from foreword.text.masks import BREAK, HEADING, HIDDEN

# Only maskers use these masks. `unmarked` replaces them before anything else reads the prose.
CELL = "\x05"
"""A BREAK between two cells of a line."""
TABLE = "\x06"
"""A BREAK that opens a table, or stands inside one."""
TABLE_END = "\x07"

_WIDEST_ROW = 300
_MOST_HEADING_WORDS = 4
_MARKED_BORDER = re.compile(f"[{CELL}{TABLE}{BREAK}{HEADING}]")
_TYPED_BORDER = re.compile(r"[\t|,;]|  ")
_SENTENCE_MARK = re.compile(r"[!?:]|\.\s*+$")


class TableState(Enum):
    """What the text stands in."""

    NONE = auto()
    MARKED = auto()
    SECRET_MARKED = auto()
    SECRET_LINES = auto()


_ENDS = {
    TableState.SECRET_MARKED: re.compile(TABLE_END),
    TableState.SECRET_LINES: re.compile(r"\n[^\S\n]*+(?:\n|\Z)"),
}


def unmarked(text: str) -> str:
    return text.replace(CELL, BREAK).replace(TABLE, BREAK).replace(TABLE_END, HIDDEN)


def secret_cells(
    text: str, start: int, table: TableState, noun_ends: Iterable[int]
) -> tuple[list[tuple[int, int]], TableState]:
    """The spans to hide, given the table at `start`. Also returns the table at the text's end."""
    spans = []
    ahead = iter(noun_ends)
    while True:
        if table in _ENDS:
            end = _ENDS[table].search(text, start)
            spans.append((start, end.start() if end else len(text)))
            if not end:
                return spans, table
            start, table = end.end(), TableState.NONE
        noun_end = next((each for each in ahead if each > start), None)
        opened, closed = text.rfind(TABLE, start, noun_end), text.rfind(TABLE_END, start, noun_end)
        if opened != closed:
            table = TableState.MARKED if opened > closed else TableState.NONE
        if noun_end is None:
            return spans, table
        start = noun_end
        if _is_in_heading(text, noun_end, table):
            is_marked = table is TableState.MARKED
            table = TableState.SECRET_MARKED if is_marked else TableState.SECRET_LINES


def _is_in_heading(text: str, offset: int, table: TableState) -> bool:
    before = text[max(offset - _WIDEST_ROW, 0) : offset].rpartition("\n")[2]
    after = text[offset : offset + _WIDEST_ROW].partition("\n")[0]
    is_marked = table is TableState.MARKED or CELL in before + after
    border = _MARKED_BORDER if is_marked else _TYPED_BORDER
    *left, first_half = border.split(before)
    second_half, *right = border.split(after)
    cell = first_half + second_half
    return is_heading(unmarked(cell)) and (is_marked or _is_row([*left, cell, *right]))


def _is_row(cells: list[str]) -> bool:
    """Tells "Site, Password, Notes" from a line of prose."""
    headings = [words for cell in cells if (words := cell.lower().split())]
    return (
        len(headings) > 1
        and all(len(words) <= _MOST_HEADING_WORDS for words in headings)
        and not any(words[0] in FUNCTION_WORDS for words in headings if len(words) > 1)
        and not _SENTENCE_MARK.search("".join(cells))
    )
