"""The writer's prose as it was last counted, and the counts that have changed since."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

import regex

from foreword.learning.authorship import OWN, Authorship
from foreword.text.document import Document, difference
from foreword.text.document.rope import Rope
from foreword.text.masks import BREAK, HIDDEN, START
from foreword.text.tokens import Occurrence, occurrences, tokenize
from foreword.text.tokens.runs import read_run

_MOST_HUNKS = 32
_MARGIN = 300
_LOOK_AHEAD = 2000
_PROBE = 40
_POSSIBLE_END = regex.compile(r"(?r)(?<!\S)(\S+[.!?]\S?)\s+[^\s.]")


class Hunk(NamedTuple):
    """A range of the document that was edited, and how much longer that made it."""

    start: int
    end: int
    growth: int


class NgramDiff:
    """Compares the writer's prose with a copy from the last count, to find changed n-grams."""

    def __init__(self, document: Document, authorship: Authorship) -> None:
        self._document = document
        self._authorship = authorship
        self._counted = Rope(BREAK, len(document))
        self._last: tuple[str, list[Occurrence]] = "", []
        self.hunks: list[Hunk] = []

    def touch(self, start: int, end: int, growth: int = 0) -> None:
        """Notes that a range was edited. Its end is given as it was before the edit."""
        before, after, total = [], [], growth
        for hunk in self.hunks:
            if hunk.end < start:
                before.append(hunk)
            elif hunk.start > end:
                after.append(Hunk(hunk.start + growth, hunk.end + growth, hunk.growth))
            else:
                start, end, total = min(start, hunk.start), max(end, hunk.end), total + hunk.growth
        hunks = self.hunks = [*before, Hunk(start, end + growth, total), *after]
        if len(hunks) > _MOST_HUNKS:
            self.hunks = [Hunk(hunks[0].start, hunks[-1].end, sum(hunk.growth for hunk in hunks))]

    def recount(self, changes: Counter[Occurrence]) -> None:
        """Adds to `changes` what the edits since the last call have gained and lost."""
        ends = []
        for start, end, growth in self._edited_passages():
            self._replace(start, end - growth, self._authorship.own_prose(start, end), changes)
            ends.append(end)
        self.hunks = []
        for end in ends:
            self._follow(end, changes)

    def _edited_passages(self) -> list[Hunk]:
        passages: list[Hunk] = []
        for hunk in self.hunks:
            start, end = self._document.passage(hunk.start, hunk.end)
            growth = hunk.growth
            while passages and start <= passages[-1].end:
                last = passages.pop()
                start, end = min(start, last.start), max(end, last.end)
                growth += last.growth
            passages.append(Hunk(start, end, growth))
        return passages

    def _follow(self, offset: int, changes: Counter[Occurrence]) -> None:
        """Recounts the passages below, which an edited code fence may have masked or unmasked."""
        while (ahead := self._authorship.slice(offset, offset + _LOOK_AHEAD).find(OWN)) >= 0:
            start = offset + ahead
            probe = start, start + _PROBE
            if self._document.prose(*probe) == self._counted.slice(*probe):
                return
            start, offset = self._document.passage(*probe)
            if not self._replace(start, offset, self._authorship.own_prose(start, offset), changes):
                return

    def _replace(self, start: int, end: int, prose: str, changes: Counter[Occurrence]) -> bool:
        old = self._counted.slice(start, end)
        if old == prose:
            return False
        first, last, text = difference(old, prose)
        before = self._counted.slice(start + first - _MARGIN, start + first)
        after = _reach_after(self._counted.slice(start + last, start + last + _MARGIN))
        lost, gained = old[first:last] + after, text + after
        before = _reach_before(before, lost, gained)
        self._counted.replace(start + first, start + last, text)
        _add_diff(self._occurrences(before + lost), self._occurrences(before + gained), changes)
        return True

    def _occurrences(self, prose: str) -> list[Occurrence]:
        # During typing, the new text of one recount is the old text of the next.
        if prose != self._last[0]:
            self._last = prose, list(occurrences(tokenize(prose)))
        return self._last[1]


def _add_diff(lost: list[Occurrence], gained: list[Occurrence], diff: Counter[Occurrence]) -> None:
    if gained[: len(lost)] == lost:
        diff.update(gained[len(lost) :])
    else:
        diff.update(gained)
        diff.subtract(lost)


def _reach_after(text: str) -> str:
    """As much of the text after a change as the change can affect."""
    return text.partition(BREAK)[0].partition("\n\n")[0]


def _reach_before(text: str, lost: str, gained: str) -> str:
    """As much of the text before a change as can affect it, or be affected: its sentence."""
    text = text[max(text.rfind(BREAK), text.rfind("\n\n")) + 1 :]
    start = next(_sentence_starts(text), 0)
    if any(len((text[start:] + rest).rstrip().splitlines()) > 1 for rest in (lost, gained)):
        # Whether a line's end is a sentence's end depends on the whole line.
        start = text.rfind("\n", 0, start) + 1
    return text[start:]


def _sentence_starts(text: str) -> Iterator[int]:
    """From the last to the first."""
    for match in _POSSIBLE_END.finditer(text):
        if read_run(match[1].replace(HIDDEN, ""))[-1:] == (START,):
            yield match.end() - 1
