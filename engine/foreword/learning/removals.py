"""Text that has left the document, so that it keeps its author when it comes back.

Undo, redo, reflow and moving are all a removal and an insertion of the same words. Words are
compared as runs of non-space characters, because reflowing and moving change the spaces.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property

from foreword.learning.authorship import FOREIGN, OWN, UNFINISHED, has_unfinished
from foreword.text.tokens import Occurrence

PHRASE = 3
"""How many runs in a row must match before text counts as having come back."""
MOST_REMEMBERED = 300_000
"""Characters of removed text to keep. Older text comes back as if it were new."""

_MOST_REMOVALS = 100
_MOST_ERASED = 1000
_MOSTLY = 0.8
_REWORDED = 0.5
_RUN = re.compile(r"\S+")


@dataclass(eq=False)
class Removal:
    text: str
    states: str
    in_pause: bool = False
    """Whether learning was off when the text was removed."""
    withheld: Counter[Occurrence] = field(default_factory=Counter)
    """Count changes that were held back at this removal. They apply if the text returns."""
    returned: bool = False

    @cached_property
    def runs(self) -> list[str]:
        return self.text.split()

    @cached_property
    def authors(self) -> list[str]:
        return [_author(self.states[slice(*run.span())]) for run in _RUN.finditer(self.text)]

    @cached_property
    def _places(self) -> dict[tuple[str, ...], int]:
        return {phrase: at for at, phrase in enumerate(_phrases(self.runs))}

    def find(self, runs: list[str]) -> dict[int, int]:
        """Maps the index of each run that is part of a phrase from here to its index here."""
        if runs == self.runs:
            return {index: index for index in range(len(runs))}
        found: dict[int, int] = {}
        for index, phrase in enumerate(_phrases(runs)):
            # Try the place after the last match first: a phrase may occur more than once.
            at = found.get(index - 1, -1) + 1
            if tuple(self.runs[at : at + PHRASE]) != phrase:
                at = self._places.get(phrase, -1)
            if at >= 0:
                found.update(zip(range(index, index + PHRASE), range(at, at + PHRASE), strict=True))
        return found

    def has_lost_old_words(self, runs: list[str]) -> bool:
        old = {run for run, state in zip(self.runs, self.authors, strict=True) if state == FOREIGN}
        return not old.issubset(runs)

    def find_singly(self, runs: list[str]) -> dict[int, int]:
        places = {run: at for at, run in enumerate(self.runs)}
        return {index: places[run] for index, run in enumerate(runs) if run in places}


class Removals:
    def __init__(self) -> None:
        self._outstanding: list[Removal] = []
        """Oldest first."""
        self._gap = -1
        self._erased = "", ""
        """The text and states that the last keys have deleted at the offset `_gap`."""

    def remember(
        self, start: int, text: str, states: str, by_key: bool, in_pause: bool
    ) -> Removal | None:
        """Keys that delete at one place make one removal, since one undo brings it all back."""
        if text.strip() and text.endswith("\n"):
            by_key = False  # A line that is cut may come back by itself, however short.
        if by_key and self._gap == start:
            text, states = self._erased[0] + text, self._erased[1] + states
        elif by_key and self._gap == start + len(text):
            text, states = text + self._erased[0], states + self._erased[1]
        else:
            self._erased = "", ""
        if self._erased[0].strip():
            self._outstanding.pop()
        self._gap = start if by_key and len(text) < _MOST_ERASED else -1
        self._erased = (text, states) if by_key else ("", "")
        if not text.strip():
            return None
        removal = Removal(text, states, in_pause)
        self._outstanding.append(removal)
        return removal

    def interrupt(self) -> None:
        """The next deletion does not continue the last."""
        self._gap = -1

    def clear(self) -> None:
        self._outstanding.clear()
        self.interrupt()

    def trim(self) -> None:
        """Forgets the oldest removals, and any that is too long."""
        kept, room = [], MOST_REMEMBERED
        for removal in reversed(self._outstanding[-_MOST_REMOVALS:]):
            if len(removal.text) <= room:
                kept.append(removal)
                room -= len(removal.text)
        self._outstanding = kept[::-1]

    def recall(
        self,
        runs: list[str],
        replaced: Removal | None,
        may_return: Callable[[Removal], bool],
        changes: Counter[Occurrence],
    ) -> dict[int, str]:
        """The authors of those runs that have been here before, by index."""
        authors: dict[int, str] = {}
        for removal in self._outstanding[::-1]:
            if len(authors) == len(runs):
                break
            if len(removal.text) > MOST_REMEMBERED or not may_return(removal):
                continue
            found = phrases = removal.find(runs)
            if removal is replaced:
                found = removal.find_singly(runs) | phrases
            found = {index: at for index, at in found.items() if index not in authors}
            if not found:
                continue
            known = {index: removal.authors[at] for index, at in found.items()}
            if removal is replaced and len(found) >= _REWORDED * max(len(runs), len(removal.runs)):
                self._take_back(removal, changes)
                if removal.has_lost_old_words(runs):
                    # The unmatched words may be foreign ones with a letter changed, so none counts.
                    return dict.fromkeys(range(len(runs)), FOREIGN) | known
                authors |= known
                continue
            # Any two texts share single words, so only phrases are still the writer's.
            known = {i: author for i, author in known.items() if i in phrases or author == FOREIGN}
            if len({phrases[i] for i in found if i in phrases}) >= _MOSTLY * len(removal.runs):
                self._take_back(removal, changes)
            elif any(removal.withheld.values()):
                # These words are still counted, so don't count them again, unless they are
                # only a small part of the new text: then the writer has typed them anew.
                stray = len(found) < _MOSTLY * len(runs)
                known = {i: FOREIGN for i in known if known[i] == FOREIGN or not stray}
            authors |= known
        return authors

    def _take_back(self, removal: Removal, changes: Counter[Occurrence]) -> None:
        self._outstanding.remove(removal)
        self.interrupt()
        removal.returned = True
        changes.update(removal.withheld)


def _author(states: str) -> str:
    return FOREIGN if FOREIGN in states else UNFINISHED if has_unfinished(states) else OWN


def _phrases(runs: list[str]) -> Iterator[tuple[str, ...]]:
    return zip(*(runs[skip:] for skip in range(PHRASE)), strict=False)
