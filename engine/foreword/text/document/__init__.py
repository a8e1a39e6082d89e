"""An open document: its text, an editor's positions in it, and its prose."""

import re
import weakref
from collections.abc import Callable

from foreword.errors import ForewordError
from foreword.text.document.pieces import Pieces
from foreword.text.document.rope import Rope
from foreword.text.markup import Markup

LONGEST_DOCUMENT = 50_000_000
"""In characters."""

_PASSAGE_REACH = 2000
_BLANK_LINE = r"(?:\r\n?+|\n)[ \t]*+(?:\r\n?+|\n)"
_NEXT_BLANK_LINE = re.compile(r"\r\n?+[ \t]*+[\r\n]|\n[ \t]*+[\r\n]")
_UP_TO_LAST_BLANK_LINE = re.compile(rf".*{_BLANK_LINE}", re.DOTALL)
# Seven letters are more than any abbreviation has.
_SENTENCE_END = re.compile(r"[.!?](?<=[^\W\d_]{7}.)\s")
_SPACE = re.compile(r"\s")
_UP_TO_LAST_SPACE = re.compile(r".*\s", re.DOTALL)
_COMPARED_AT_ONCE = 1 << 16


class Document(Rope):
    """Offsets are `str` indices. No edit or lookup near the last one depends on the text's size."""

    def __init__(self, text: str = "", markup: Markup = "markdown") -> None:
        _check_length(len(text))
        super().__init__(text)
        self.markup: Markup = markup
        self.pieces = Pieces(weakref.proxy(self), markup)
        self.watched: tuple[int, int] | None = None
        """The word that `context_at` has cached, as its distances from both ends of the text.
        An edit anywhere else resets this to None."""

    def replace(self, start: int, end: int, text: str) -> None:
        """Offsets are clamped. Past the size limit it raises, and leaves the text as it was."""
        start = min(max(start, 0), self._length)
        end = min(max(end, start), self._length)
        _check_length(self._length - (end - start) + len(text))
        if self.watched and (start < self.watched[0] or self._length - end < self.watched[1]):
            self.watched = None
        self.pieces.invalidate(start, end)
        super().replace(start, end, text)

    def prose(self, start: int, end: int) -> str:
        """The same as `prose_of` on the whole text, sliced."""
        start, end = max(start, 0), min(end, self._length)
        return self.pieces.prose(start, end) if start < end else ""

    def passage(self, start: int, end: int) -> tuple[int, int]:
        """Widens a range to blank lines or, in a giant paragraph, to sentence ends or spaces."""
        return self._passage_start(start), self._passage_end(end)

    def _passage_start(self, start: int) -> int:
        edge = max(start - _PASSAGE_REACH, 0)
        text = self.slice(edge, start)
        border = _UP_TO_LAST_BLANK_LINE.match(text)
        if border is None and edge > 0:
            border = _SENTENCE_END.search(text) or _SPACE.search(text)
        return edge + (border.end() if border else 0)

    def _passage_end(self, end: int) -> int:
        text = self.slice(end, end + _PASSAGE_REACH)
        if blank := _NEXT_BLANK_LINE.search(text):
            return end + blank.start()
        if end + len(text) < self._length:
            border = _SENTENCE_END.search(text, len(text) // 2) or _UP_TO_LAST_SPACE.match(text)
            if border:
                return end + border.end() - 1
        return min(end + len(text), self._length)


def _check_length(length: int) -> None:
    if length > LONGEST_DOCUMENT:
        raise ForewordError(
            f"The document has {length:,} characters, and the limit is {LONGEST_DOCUMENT:,}. "
            "Split it to get suggestions."
        )


def difference(old: str, new: str) -> tuple[int, int, str]:
    """The smallest single `replace(start, end, text)` that turns `old` into `new`."""
    if new.startswith(old):
        return len(old), len(old), new[len(old) :]
    shorter = min(len(old), len(new))
    head = _agreement(lambda a, b: old[a:b] == new[a:b], shorter)
    tail = _agreement(
        lambda a, b: old[len(old) - b : len(old) - a] == new[len(new) - b : len(new) - a],
        shorter - head,
    )
    return head, len(old) - tail, new[head : len(new) - tail]


def _agreement(agree: Callable[[int, int], bool], most: int) -> int:
    """How far two texts agree, in steps that halve at each mismatch."""
    done, step = 0, _COMPARED_AT_ONCE
    while step := min(step, most - done):
        if agree(done, done + step):
            done += step
        else:
            step //= 2
    return done
