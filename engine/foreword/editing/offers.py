"""Where a suggestion goes, and which spaces come with it."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Generic, NamedTuple, TypeVar

from foreword.editing.open_document import OpenDocument
from foreword.settings import CLOSING_MARKS
from foreword.text.context import Context, context_at
from foreword.text.document import Document

T = TypeVar("T")

_LINE_START = 200
_SPACE_THEN_MARK = re.compile(rf" [ {re.escape(CLOSING_MARKS)}]\Z")
# The editor may have indented the new line, or begun a list item.
_SPACE_THEN_ENTER = re.compile(r" (?:\r\n?|\n)[^\r\n]*+\Z")


class Spot(NamedTuple):
    """The context of a suggestion, with the spaces that are to be inserted round it."""

    text: Document
    context: Context
    is_chained: bool
    """Whether the writer has just accepted a suggestion here, and so expects the next."""
    space_before: bool
    space_after: bool

    @property
    def start(self) -> int:
        """A suggestion replaces the text from here to the cursor."""
        return self.context.place.start - self.space_before

    def insertion(self, suggestion: str) -> str:
        before = self.space_before and suggestion not in CLOSING_MARKS
        after = self.space_after and not suggestion[-1].isspace()
        return " " * before + suggestion + " " * after


class Offer(NamedTuple, Generic[T]):
    content: T
    spot: Spot
    number: int
    """Identifies the offer to `Session.accepted`."""


@contextmanager
def spot_at(document: OpenDocument, offset: int, auto_space: bool) -> Iterator[Spot | None]:
    """None outside prose. Right after an accepted word, the spot is that of the next word.

    A space is then put into the text until the block ends, as if the writer had typed it.
    """
    text = document.text
    is_chained = document.ends_with_any(document.accepted, offset)
    space_before = is_chained and not text.slice(offset - 1, offset).isspace()
    space_after = auto_space and text.slice(offset, offset + 1) in ("", "\r", "\n")
    if space_before:
        text.replace(offset, offset, " ")
    try:
        context = context_at(text, offset + space_before)
        yield Spot(text, context, is_chained, space_before, space_after) if context else None
    finally:
        if space_before:
            text.replace(offset, offset + 1, "")


def spare_space(document: OpenDocument, offset: int, key: str) -> int | None:
    """The space that came with a word, if the key that was just typed takes it back."""
    before = document.text.slice(offset - _LINE_START, offset)
    if match := (_SPACE_THEN_ENTER if "\n" in key else _SPACE_THEN_MARK).search(before):
        space = offset - len(before) + match.start()
        if document.ends_with_any(document.accepted_before, space + 1):
            return space
    return None
