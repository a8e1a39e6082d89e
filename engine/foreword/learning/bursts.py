"""Tells a burst of keys, which an editor has merged into one change, from a paste or a stream."""

from collections.abc import Callable, Iterable, Sequence
from enum import Enum, auto

import regex

from foreword.learning.change import Change
from foreword.text.document import Document, difference

_FEW_KEYS = 3
_SHORT = 24
"""Characters in a word or two."""
_LONGEST = 150
"""The most characters that an editor is expected to merge from keys into one change."""
_KEYS_PER_SECOND = 15
_MOST_AHEAD = 80
"""Bursts that get so many characters ahead of a fast typist come from a program."""
_LONE_LETTER_CREDIT = 12
"""A change of one letter is a sign of typing, and takes this much off `_ahead`."""
_MERGING_LETTERS = 20
"""After so many letters that came one at a time, an editor is not expected to merge keys."""
_QUICKEST_PASTE = 0.25
"""Seconds from a key to a paste. What comes sooner was typed while the editor was busy."""
_COMPOSED = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Hangul}]")
"""Scripts that input methods commit a word or a phrase at a time."""


Offered = tuple[int, Sequence[str]]
"""Where suggestions start, and their texts."""


class Verdict(Enum):
    TYPED = auto()
    PASTED = auto()
    UNSURE = auto()
    """Counts as typed only if the next change continues it."""
    SUSPECT = auto()
    """Counts as typed only if the next change continues it, and is a burst too."""


class Bursts:
    def __init__(
        self,
        document: Document,
        offers: Iterable[Offered],
        has_new_word: Callable[[Change], bool],
        clock: Callable[[], float],
    ) -> None:
        self._document = document
        self._offers = offers
        self._has_new_word = has_new_word
        self._clock = clock
        self._edited_at = clock()
        self._silence = 0.0
        self._ahead = 0.0
        """How many characters the latest bursts are ahead of a fast typist."""
        self._first = 0
        """Where those bursts began."""
        self._in_a_row = 0
        """How many bursts have come since the last lone letter."""
        self._lone_letters = _MERGING_LETTERS
        """How many letters have come one at a time since the last burst of a word or more."""

    def is_offer(self, change: Change) -> bool:
        """Whether a change writes all or the start of a suggestion, and one more key."""
        for start, texts in self._offers:
            longest = max(map(len, texts), default=0)
            if start - 1 <= change.start and start < change.cursor <= start + longest + _FEW_KEYS:
                text = self._document.slice(start, change.start) + change.inserted
                written = text.rstrip()[:-1].split()
                if any(" ".join(each.split()).startswith(" ".join(written)) for each in texts):
                    return True
        return False

    def tick(self) -> None:
        """Call it for each notification, to measure the pause before it."""
        now = self._clock()
        self._silence, self._edited_at = now - self._edited_at, now
        self._ahead -= self._silence * _KEYS_PER_SECOND

    def note(self, change: Change, cursor: int) -> None:
        """Notes signs of typing: a program's stream only appends, and seldom a single letter."""
        if change.start != cursor or change.removed:
            self._ahead = self._in_a_row = 0
        elif len(change.inserted) == 1 and change.inserted.isalpha():
            self._ahead -= _LONE_LETTER_CREDIT
            self._in_a_row = 0
            self._lone_letters += 1

    def stream(self, change: Change) -> range | None:
        """Counts an insertion, and returns the text that now proves to be part of a stream."""
        if self._ahead <= 0:
            self._ahead, self._first = 0, change.start
        self._ahead = min(self._ahead + min(len(change.inserted), _SHORT), 2 * _MOST_AHEAD)
        if self._ahead <= _MOST_AHEAD:
            return None
        # Return only the part since the last call, because a stream may be very long.
        first, self._first = self._first, change.cursor
        return range(first, change.cursor)

    def judge(self, change: Change, new: int, at_cursor: bool) -> Verdict:
        """Call it once the change is applied. `new` counts its characters of unknown origin."""
        text = change.inserted
        in_word = self._starts_in_word(change)
        is_line = text[-1] == "\n" and self._document.slice(change.start - 1, change.start) == "\n"
        follows_burst = self._in_a_row > 1 and not is_line
        if new > _SHORT:
            # So long a change is typing only if the pause before it was about the time to type it.
            typed = (
                at_cursor
                and (in_word or (follows_burst and " " in (text[0], text[-1])))
                and new <= min(self._silence * _KEYS_PER_SECOND, _LONGEST)
                and self._silence <= new
                and "\n" not in text.strip()
            )
            verdict = Verdict.TYPED if typed else Verdict.PASTED
        elif "\n" not in text.strip() and self.is_suspect(change):
            verdict = Verdict.SUSPECT
        elif (
            len(text.strip()) <= _FEW_KEYS
            or in_word
            or (follows_burst and len(text.split()) <= 2)
            or (at_cursor and _is_spaced_like_typing(text))
            or _COMPOSED.match(text)
        ):
            verdict = Verdict.TYPED
        elif "\n" in text.strip() and not follows_burst:
            verdict = Verdict.PASTED
        else:
            verdict = Verdict.UNSURE
        self._in_a_row = self._in_a_row + 1 if verdict is Verdict.TYPED else 0
        if verdict is Verdict.TYPED and len(text.strip()) > _FEW_KEYS:
            self._lone_letters = 0
        return verdict

    def is_suspect(self, change: Change) -> bool:
        """Whether a new word has come at once, after a pause, in an editor that sends each key."""
        if self._lone_letters < _MERGING_LETTERS or _COMPOSED.match(change.inserted):
            return False
        old, new = ("".join(text.split()) for text in (change.removed, change.inserted))
        keys = len(difference(old, new)[2])
        # The rest of a word is seldom pasted, so it may take a second for each key.
        pause = keys if self._starts_in_word(change) else _QUICKEST_PASTE
        return keys > _FEW_KEYS and self._silence > pause and self._has_new_word(change)

    def carries_on(self, unsure: Change, verdict: Verdict, change: Change) -> bool:
        """Whether the next change shows that an unsure one was typing."""
        text, last = change.inserted, unsure.inserted[-1]
        if change.start != unsure.cursor or change.removed or not 0 < len(text) <= _SHORT:
            return False
        is_merged = len(text.strip()) > 1 and not self.is_offer(change)
        if verdict is Verdict.SUSPECT and not is_merged:
            return False
        in_word = last.isalpha() and text[0].isalpha()
        is_burst = len(text.strip()) > 1 and (last == " " or " " in (text[0], text[-1]))
        if in_word or is_burst or _is_spaced_like_typing(unsure.inserted):
            self._in_a_row, self._lone_letters = 1, 0
            return True
        return False

    def _starts_in_word(self, change: Change) -> bool:
        before = self._document.slice(change.start - 1, change.start)
        return not change.removed and before.isalpha() and change.inserted[0].islower()


def is_correction(change: Change, new: int, composing: bool) -> bool:
    """Whether a spelling checker, autocorrect or an input method could have made a change."""
    if not change.removed.strip():
        return False
    words = max(len(change.removed.split()), len(change.inserted.split()))
    return new <= _SHORT and (composing or words <= 2 or 2 * new < len(change.inserted))


def _is_spaced_like_typing(text: str) -> bool:
    """People copy whole words and lines. A word or two with a space at one end were typed."""
    return " " in (text[0], text[-1]) and len(text.split()) <= 2
