"""Counts the keys that suggestions save, once for each accept.

Many editors never say that an item was accepted, so accepts are read from the text: a single
edit that writes several letters of what was just offered.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import takewhile

from foreword.text.document import Document

LONGEST_ACCEPT = 1000


def keys_saved(text: str, typed: int) -> int:
    """Accepting costs one key."""
    return max(0, len(text) - typed - 1)


@dataclass(slots=True)
class _OpenOffer:
    start: int
    texts: list[str]
    typed: int
    """The characters from `start` on that the writer typed."""
    rest_length: int
    """The length of the rest of the document."""
    taken: str = ""
    """Offered text now in the document. It may be a preview, so it is counted later."""


class Savings:
    def __init__(self, count: Callable[[int], None]) -> None:
        self._count = count
        self._document: Document | None = None
        self._offer: _OpenOffer | None = None
        self._offers = 0
        self._counted = 0

    @property
    def pending(self) -> int:
        return keys_saved(self._offer.taken, self._offer.typed) if self._offer else 0

    def offered(self, document: Document, start: int, typed: int, texts: Sequence[str]) -> int:
        """Notes texts to replace the `typed` characters at `start`, and numbers the offer."""
        last = self._offer
        same_place = last and (self._document, last.start, last.typed) == (document, start, typed)
        # An editor may show the list and ghost text at once.
        both = [*texts, *last.texts] if last and same_place else list(texts)
        self.conclude()
        self._offers += 1
        self._document = document
        rest_length = len(document) - typed
        self._offer = _OpenOffer(start, list(dict.fromkeys(both)), typed, rest_length)
        return self._offers

    def edited(self, document: Document) -> str:
        """Returns the offered words that the edit wrote, or "" if it wrote anything more."""
        offer = self._offer
        if offer is None or document is not self._document:
            return ""
        length = len(document) - offer.rest_length
        if not offer.taken and 0 <= length <= offer.typed + 1:
            offer.typed = length
            return ""
        written = document.slice(offer.start, offer.start + max(0, min(length, LONGEST_ACCEPT)))
        taken = max((_shared_words(written, text) for text in offer.texts), key=len, default="")
        if len(taken) > offer.typed:
            offer.taken = taken
        elif not written.startswith(offer.taken):
            offer.taken = ""
        if len(written) > len(offer.taken) and (offer.taken or length > offer.typed):
            self.conclude()
        return taken if written == taken == offer.taken else ""

    def accepted(self, number: int, keys: int) -> None:
        """The editor says that an item of this offer was accepted."""
        if self._counted < number <= self._offers:
            self._offer, self._counted = None, self._offers
            self._count(keys)

    def conclude(self) -> None:
        """Counts what was taken from the open offer, and closes it."""
        if keys := self.pending:
            self._counted = self._offers
            self._count(keys)
        self._offer = self._document = None


def _shared_words(written: str, offered: str) -> str:
    """The whole words with which both begin: ghost text can be taken word by word."""
    pairs = takewhile(lambda pair: pair[0] == pair[1], zip(written, offered, strict=False))
    end = sum(1 for _ in pairs)
    whole = offered[end : end + 1] in ("", " ") or offered[:end].endswith(" ")
    return offered[:end] if whole and not written[end : end + 1].isalpha() else ""
