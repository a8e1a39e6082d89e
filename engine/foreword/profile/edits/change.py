"""One change to a document, cut down to what it really changes."""

from typing import NamedTuple

from foreword.text.document import Document, difference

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
        """Whether one key at the cursor could do this: a letter, a deletion, a chosen word."""
        return (
            self.start <= cursor <= self.end
            and max(len(self.removed), len(self.inserted)) <= _LONGEST_RUN
            and len(self.removed.split()) <= 1
            and (self.inserted.isspace() or not any(map(str.isspace, self.inserted)))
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
        """Until a change starts within a line, the editor may be one that resends a line per key."""

    def begins(self, start: int, end: int, text: str) -> bool:
        """Takes note of a change as the editor has sent it, and tells whether it starts one."""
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


def smallest_change(document: Document, start: int, end: int, text: str) -> Change:
    """Drops what an editor that sends whole words, lines or texts has merely repeated."""
    old = document.slice(start, end) if start < end else ""
    if not old or not text:
        return Change(start, old, text)
    first, last, inserted = difference(old, text)
    if len(old) > len(text) and not inserted:
        first -= _slide(old, first, last)
    elif first == last:
        first -= _slide(text, first, first + len(inserted))
    else:
        return Change(start + first, old[first:last], inserted)
    growth = len(text) - len(old)
    return Change(
        start + first, old[first : first + max(-growth, 0)], text[first:][: max(growth, 0)]
    )


def _slide(text: str, start: int, end: int) -> int:
    """How far left a piece that came or went should lie, to begin with a line or else a word.

    Cutting the first of "The cat. The dog." looks just like cutting "cat. The ".
    """
    room = 0
    while room < min(start, _FARTHEST_SLIDE) and text[start - room - 1] == text[end - room - 1]:
        room += 1
    if end - start > 1:
        for borders in ("\r\n", " "):
            for slide in range(room + 1):
                if text[start - slide - 1 : start - slide] in borders:
                    return slide
    return 0
