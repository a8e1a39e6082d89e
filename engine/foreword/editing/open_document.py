"""One open document: its text, who wrote it, and what was lately offered in it."""

import re
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

from foreword.learning import EditLearner
from foreword.learning.bursts import Offered
from foreword.learning.fields import APPLICATION, field_of
from foreword.learning.learner import RECENT_OFFERS
from foreword.text.document import Document, difference

Edit = tuple[int, int, str]
"""The start and end of a range, and the text that replaces it."""

_INDENTATION = 1000
"""The most characters that an editor is expected to add to a suggestion's lines."""
_GAP = re.compile(r"\s[\s>]*+")
"""A space, or the line break, indent and quotation marks with which an editor has wrapped it."""


class OpenDocument:
    def __init__(
        self,
        uri: str,
        path: Path | None,
        text: Document,
        excluded: bool,
        new_learner: Callable[[], EditLearner],
    ) -> None:
        self.uri = uri
        self.path = path
        self.field = field_of(uri)
        self.text = text
        self.excluded = excluded
        self.learner = new_learner()
        self.version = 0
        self.composing = False
        """Whether an input method is composing text that is not final yet."""
        self.typed_keys = 0
        """How many characters of the next edit were typed, if the editor says so."""
        self.cursor = 0
        self.mid_word = False
        """Whether the last edit only added letters at the cursor, and so finished no word."""
        self.shortcuts: deque[Offered] = deque(maxlen=RECENT_OFFERS)
        """The shortcuts among the latest offers."""
        self.accepted: Sequence[str] = ()
        """The offered texts that the last edit may have accepted. Empty after any other edit."""
        self.accepted_before: Sequence[str] = ()
        """The same for the edit before the last."""
        self._new_learner = new_learner
        self._unsettled = False

    def apply(self, edits: Iterable[Edit], learning: bool) -> None:
        self.learner.learning = learning and not self.excluded
        self.learner.excluded = self.excluded
        self._unsettled = self.mid_word = True
        self.accepted_before, self.accepted = self.accepted, ()
        self.version += 1
        keys, self.typed_keys = sys.maxsize if self.composing else self.typed_keys, 0
        if self.field:
            self._apply_in_field(edits, keys)
        else:
            self.learner.apply(self._following_cursor(edits), keys)
        self._exclude_shortcuts()

    def set_composing(self, active: bool) -> None:
        self.composing = active
        self.settle()

    def settle(self) -> None:
        if self._unsettled and not self.composing:
            self._unsettled = False
            self.learner.settle()

    def sent(self) -> None:
        """Learns a sent message, with its last word. Clearing the text then takes nothing back."""
        self.learner.close(sent=True)
        self.learner = self._new_learner()

    def ends_with_any(self, texts: Sequence[str], offset: int) -> bool:
        """Whether one of the texts ends at `offset`, as whole words, however it is wrapped."""
        if not texts:
            return False
        reach = max(map(len, texts)) + _INDENTATION
        before = _GAP.sub(" ", self.text.slice(offset - reach, offset))
        after = self.text.slice(offset, offset + 1)
        ends = (_GAP.sub(" ", text).lstrip() for text in texts)
        return not _are_joined(before, after) and any(
            before.endswith(end) and not _are_joined(before.removesuffix(end), end) for end in ends
        )

    def _following_cursor(self, edits: Iterable[Edit]) -> Iterator[Edit]:
        for start, end, text in edits:
            self.mid_word &= start == end == self.cursor and text.isalnum()
            self.cursor = start + len(text)
            yield start, end, text

    def _apply_in_field(self, edits: Iterable[Edit], keys: int) -> None:
        """Scripts write in fields too, so only announced keys and suggestions are the writer's."""
        learning, is_window = self.learner.learning, self.field and self.field.kind == APPLICATION
        for start, end, text in edits:
            if is_window and start == 0 and not text and end < self.cursor:
                self._drop_start(end)
                continue
            head, tail, new = difference(self.text.slice(start, end), text)
            size = len("".join(new.split()))
            is_own = size <= keys or self._is_offer(start + head, new)
            keys = max(keys - size, 0)
            self.learner.learning = learning and is_own
            edit = start + head, start + tail, new
            self.learner.apply(self._following_cursor([edit]), sys.maxsize if is_own else 0)

    def _is_offer(self, at: int, new: str) -> bool:
        """Whether inserting `new` there writes whole words of a suggestion."""
        for start, texts in self.learner.offers:
            if 0 <= at - start <= max(map(len, texts), default=0):
                written = (self.text.slice(start, at) + new).split()
                if any(text.split()[: len(written)] == written for text in texts):
                    return True
        return False

    def _drop_start(self, length: int) -> None:
        self._exclude_shortcuts()  # Now, while their offsets hold.
        self.learner.drop_start(length)
        self.cursor -= length
        moved = [(start - length, texts) for start, texts in self.shortcuts if start >= length]
        self.shortcuts = deque(moved, RECENT_OFFERS)

    def _exclude_shortcuts(self) -> None:
        for start, texts in self.shortcuts:
            if length := max(self._length_written(start, text) for text in texts):
                self.learner.exclude(start, start + length)

    def _length_written(self, start: int, shortcut: str) -> int:
        """How much of a shortcut's text stands at `start`, whatever its spaces have become."""
        text = self.text.slice(start, start + len(shortcut) + _INDENTATION)
        wanted, matched, length = "".join(shortcut.split()), 0, 0
        for at, character in enumerate(text):
            if character == wanted[matched]:
                matched, length = matched + 1, at + 1
                if matched == len(wanted):
                    return length
            elif not (character.isspace() or character == ">"):  # As in `_GAP`.
                break
        # Some editors type it in key by key. Less than its first word may be the writer's own.
        typed = text[: max(self.cursor - start, length)]
        is_under_way = not _GAP.sub("", typed[length:]) and matched >= len(shortcut.split()[0])
        return length if is_under_way and _GAP.search(typed.lstrip()) else 0


def _are_joined(left: str, right: str) -> bool:
    return left[-1:].isalnum() and right[:1].isalnum()
