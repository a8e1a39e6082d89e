"""One change to a document, cut down to what it really changes."""

import re
from typing import NamedTuple

import regex

from foreword.text.document import Document, difference
from foreword.text.masks import BREAK, HEADING

RUN_CHARACTER = rf"[^\s{BREAK}{HEADING}]"
"""A run is a stretch of text with no space or sentence break in it."""

_RUN_AFTER = re.compile(f"{RUN_CHARACTER}*")
_RUN_BEFORE = regex.compile(f"(?r){RUN_CHARACTER}*")
_SPACE = re.compile(r"\s")
_FARTHEST_SLIDE = 300
_LONGEST_RUN = 100
_LONGEST_COMPOSITION = 60


class Change(NamedTuple):
    start: int
    removed: str
    inserted: str

    @property
    def end(self) -> int:
        return self.start + len(self.removed)

    @property
    def cursor(self) -> int:
        """Where the inserted text ends."""
        return self.start + len(self.inserted)

    def is_keystroke(self, cursor: int) -> bool:
        """Whether one key at the cursor could do this: a letter, a deletion, an indent."""
        return (
            self.start <= cursor <= self.end
            and max(len(self.removed), len(self.inserted)) <= _LONGEST_RUN
            and len(self.removed.split()) <= 1
            and (self.inserted.isspace() or len(self.inserted) <= 1)
        )

    def clears(self, document: Document) -> bool:
        """Whether this is about to remove a whole draft, which is more than one word."""
        if len(document) - len(self.removed) > _LONGEST_RUN or len(self.removed.split(None, 1)) < 2:
            return False
        # One character may have stayed only because the next draft happens to share it.
        return len((document.slice(0, self.start) + document.slice(self.end)).strip()) <= 1


class Composition:
    """Spots an input method at work: it replaces one short span again and again."""

    def __init__(self, document: Document) -> None:
        self.active = False
        self._document = document
        self._span = 0, 0
        self._whole_lines = True
        """Until a change starts within a line, the editor may be resending a line per key."""

    def begins(self, start: int, end: int, text: str) -> bool:
        """Notes a change as the editor sent it. True if it starts a composition."""
        if self._whole_lines and self._document.slice(start - 1, start) not in "\r\n":
            self._whole_lines = False
        was_active = self.active
        self.active = (
            start < end
            and (start, end) == self._span
            and 0 < len(text) <= _LONGEST_COMPOSITION
            and "\n" not in text
            and not (self._whole_lines and text[-1].isspace())
        )
        self._span = start, start + len(text)
        return self.active and not was_active


def smallest_change(document: Document, start: int, end: int, text: str, cursor: int) -> Change:
    """Drops what an editor that sends whole words, lines or texts has merely repeated."""
    old = document.slice(start, end) if start < end else ""
    if not old or not text:
        return Change(start, old, text)
    first, last, inserted = difference(old, text)
    if first == last:
        first = _likeliest_start(text, first, len(inserted), cursor - start)
        return Change(start + first, "", text[first : first + len(inserted)])
    if not inserted:
        length = last - first
        first = _likeliest_start(old, first, length, cursor - start - length)
        return Change(start + first, old[first : first + length], "")
    if _SPACE.search(old, first, last) and _SPACE.search(inserted):
        # Words may have changed places. They are recognised only if they are whole.
        first, last = run_start(old, first), run_end(old, last)
    return Change(start + first, old[first:last], text[first : len(text) - len(old) + last])


def run_start(text: str, offset: int) -> int:
    match = _RUN_BEFORE.match(text, 0, offset)
    return match.start() if match else offset


def run_end(text: str, offset: int) -> int:
    match = _RUN_AFTER.match(text, offset)
    return match.end() if match else offset


def _likeliest_start(text: str, latest: int, length: int, expected: int) -> int:
    """Where an ambiguous insertion or deletion starts: at the cursor, a line or a word.

    Cutting the first sentence of "The cat. The dog." looks just like cutting "cat. The ".
    """
    earliest, bound = latest, max(latest - _FARTHEST_SLIDE, 0)
    while earliest > bound and text[earliest - 1] == text[earliest + length - 1]:
        earliest -= 1
    starts = range(latest, earliest - 1, -1)
    if expected in starts and "\n" not in text[latest : latest + length - 1]:
        return expected
    borders = (at for spaces in ("\r\n", " ") for at in starts if text[at - 1 : at] in spaces)
    return next(borders, latest)
