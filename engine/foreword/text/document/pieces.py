"""A document's masked pieces, worked out on demand and kept across edits."""

from bisect import bisect_right

from msgspec import Struct

from foreword.text.document.rope import Rope
from foreword.text.markup import LONGEST_PIECE, Markup, State, mask, piece_length


class Piece(Struct, frozen=True, eq=False):
    prose: str
    entry: State
    exit: State


class Pieces:
    """The same pieces as `prose_of` makes, known from the start of the text up to some point.

    Those past an edit are set aside by their distance from the end of the text, which the edit
    leaves alone. One is taken back when masking arrives at its start in the same state as before.
    """

    def __init__(self, text: Rope, markup: Markup) -> None:
        self._text = text
        self._markup: Markup = markup
        self._known: list[Piece] = []
        self._starts = [0]  # Of each known piece, and of the next.
        self._aside: list[tuple[int, Piece]] = []

    def prose(self, start: int, end: int) -> str:
        while self._starts[-1] < end:
            self._add(self._take_back() or self._mask(self._next_text()))
        first, last = self._index(start), self._index(end - 1)
        base = self._starts[first]
        return "".join([p.prose for p in self._known[first : last + 1]])[start - base : end - base]

    def before(self, offset: int, reach: int) -> tuple[list[Piece], int]:
        """About `reach` characters of pieces before the one that holds `offset`, and its start.

        That piece is left unmasked: the writer is typing in it.
        """
        while self._starts[-1] <= offset:
            if piece := self._take_back():
                self._add(piece)
                continue
            text = self._next_text()
            if not text or self._starts[-1] + len(text) > offset:
                break
            self._add(self._mask(text))
        index = self._index(offset)
        start = self._starts[index]
        return self._known[self._index(start - reach) : index], start

    def invalidate(self, start: int, end: int) -> None:
        """To be called before the text between these offsets is replaced."""
        length = len(self._text)
        self._drop_aside(max(end, self._starts[-1]))
        # A piece's end depends on the character after it.
        while self._known and self._starts[-1] >= start:
            piece = self._known.pop()
            self._starts.pop()
            if self._starts[-1] >= end:
                self._aside.append((length - self._starts[-1], piece))

    def _index(self, offset: int) -> int:
        return bisect_right(self._starts, offset, lo=1) - 1

    def _state(self) -> State:
        return self._known[-1].exit if self._known else None

    def _add(self, piece: Piece) -> None:
        self._known.append(piece)
        self._starts.append(self._starts[-1] + len(piece.prose))

    def _next_text(self) -> str:
        text = self._text.slice(self._starts[-1], self._starts[-1] + LONGEST_PIECE)
        return text[: piece_length(text)]

    def _mask(self, text: str) -> Piece:
        entry = self._state()
        prose, state = mask(text, self._markup, entry)
        return Piece(prose, entry, entry if state == entry else state)

    def _take_back(self) -> Piece | None:
        self._drop_aside(self._starts[-1])
        if self._aside:
            distance, piece = self._aside[-1]
            if distance == len(self._text) - self._starts[-1] and piece.entry == self._state():
                return self._aside.pop()[1]
        return None

    def _drop_aside(self, before: int) -> None:
        while self._aside and self._aside[-1][0] > len(self._text) - before:
            self._aside.pop()
