"""Who wrote each character of a document."""

import re
from collections.abc import Iterator

import regex

from foreword.learning.change import RUN_CHARACTER, Change, run_end, run_start
from foreword.text.document import Document
from foreword.text.document.rope import Rope
from foreword.text.masks import BREAK, GAP, HEADING, HIDDEN

# The states are characters, so that a range of them can be sliced and searched like text.
OWN = "o"
"""Typed here, while learning was on."""
UNFINISHED = "u"
"""Typed here, in a run that no space has ended yet. It may be half a password."""
FOREIGN = "-"
"""Opened, pasted, reloaded, or written while learning was off."""
PROVISIONAL_OWN, PROVISIONAL_UNFINISHED = "O", "U"
"""New text that may still turn out to be a paste or a reload."""

# Tables for `change_states`.
ACCEPTED = {PROVISIONAL_OWN: OWN, PROVISIONAL_UNFINISHED: UNFINISHED}
REJECTED = dict.fromkeys(ACCEPTED, FOREIGN)
_FINISHED = {UNFINISHED: OWN, PROVISIONAL_UNFINISHED: PROVISIONAL_OWN}

_REACH = 300
_NOT_OWN = re.compile(f"[^{OWN}]+")
_UNFINISHED = re.compile(f"{UNFINISHED}+")
_TYPED = re.compile(f"[^{FOREIGN}]++(?:{FOREIGN}{{1,{_REACH}}}+[^{FOREIGN}]++)*+")
_CLOSING = re.compile(rf"""[.,;:!?)\]"'’”*_{HIDDEN}]*+(?!{RUN_CHARACTER})""")
_OPENING = regex.compile(rf"""(?r)(?<!{RUN_CHARACTER})[(\["'‘“*_{HIDDEN}]*+""")
_SENTENCE_END = regex.compile(rf"""(?r)[.!?][)\]"'’”*_\s{HIDDEN}]*+""")
_LAYOUT = f" \t\r\n{HIDDEN}{BREAK}{HEADING}".encode()
_BLANKING = bytes(byte if byte in _LAYOUT else ord(GAP) for byte in range(256))


class Authorship(Rope):
    """One state for each character of the document."""

    def __init__(self, document: Document) -> None:
        super().__init__(FOREIGN, len(document))
        self._document = document

    def own_prose(self, start: int, end: int) -> str:
        """The prose of a range, with every run blanked out that is not wholly the writer's."""
        states = self.slice(start, end)
        if OWN not in states:
            return BREAK * len(states)
        first = max(states.find(OWN) - _REACH, 0)
        last = min(states.rfind(OWN) + _REACH, len(states))
        prose = self._document.prose(start + first, start + last)
        if states.count(OWN) < len(states):
            prose = _blank_out_others(prose, states[first:last])
        return BREAK * first + prose + BREAK * (len(states) - last)

    def typed_ranges(self, start: int, end: int) -> Iterator[tuple[int, int]]:
        """Ranges that hold all the writer's text between two offsets, and little else."""
        for match in _TYPED.finditer(self.slice(start, end)):
            yield start + match.start(), start + match.end()

    def typed_prose(self, start: int, end: int) -> Iterator[str]:
        """The writer's passages in and around a range, with their unfinished runs."""
        for typed in self.typed_ranges(*self._document.passage(start, end)):
            span = self._document.passage(*typed)
            states = self.slice(*span).replace(UNFINISHED, OWN)
            yield _blank_out_others(self._document.prose(*span), states)

    def change_states(self, start: int, end: int, table: dict[str, str]) -> bool:
        """Swaps some states in a range for others, and tells whether there were any."""
        states = old = self.slice(start, end)
        for state, new in table.items():
            states = states.replace(state, new)
        if states != old:
            self.replace(start, end, states)
        return states != old

    def note_cursor(self, change: Change, learning: bool) -> int:
        """Ends the run before a typed space, or reopens the run that a deletion has cut into.

        Returns the first offset whose state may have changed.
        """
        start = change.start
        if not change.inserted:
            # Joining two lines leaves their words whole, so in a pause too they stay the writer's.
            is_own = learning or change.removed.isspace()
            return self._reopen(change, UNFINISHED if is_own else FOREIGN)
        spaced = any(map(str.isspace, change.inserted[:_REACH]))
        if spaced and has_unfinished(self.slice(start - _REACH, start)):
            start, _ = self.whole_runs(start, start)
            self.change_states(start, change.start, _FINISHED)
        return start

    def unfinished_runs(self) -> Iterator[tuple[int, int]]:
        return (self.whole_runs(*match.span()) for match in _UNFINISHED.finditer(self.slice()))

    def whole_runs(self, start: int, end: int) -> tuple[int, int]:
        """Widens a range to the nearest spaces."""
        before = self._document.slice(start - _REACH, start)
        after = self._document.slice(end, end + _REACH)
        return start - len(before) + run_start(before, len(before)), end + run_end(after, 0)

    def _reopen(self, change: Change, state: str) -> int:
        at = change.start
        before = self._document.slice(at - 1, at).strip()
        after = self._document.slice(at, at + 1).strip()
        if before and (after or change.removed[:1].strip()):
            at -= 1
        elif not (after and change.removed[-1:].strip()):
            return at
        table = {OWN: state, UNFINISHED: state, PROVISIONAL_OWN: provisional(state)}
        self.change_states(at, at + 1, table)
        return at


def provisional(states: str) -> str:
    return states.replace(OWN, PROVISIONAL_OWN).replace(UNFINISHED, PROVISIONAL_UNFINISHED)


def has_provisional(states: str) -> bool:
    return PROVISIONAL_OWN in states or PROVISIONAL_UNFINISHED in states


def has_unfinished(states: str) -> bool:
    return UNFINISHED in states or PROVISIONAL_UNFINISHED in states


def _blank_out_others(prose: str, states: str) -> str:
    parts: list[str] = []
    done = 0
    for match in _NOT_OWN.finditer(states):
        start, end = match.span()
        # A typed word still counts if it touches a bracket or full stop that was not typed.
        foreign = not has_unfinished(match[0])
        if not (prose[start].isspace() or (foreign and _CLOSING.match(prose, start))):
            start = run_start(prose, start)
        if not (prose[end - 1].isspace() or (foreign and _OPENING.match(prose, 0, end))):
            end = run_end(prose, end)
        start = max(start, done)
        parts += prose[done:start], _blanked(prose[start:end])
        done = max(end, done)
    return "".join([*parts, prose[done:]])


def _blanked(prose: str) -> str:
    """Keeps only the layout, and whether the last sentence has ended."""
    blanked = prose.encode("ascii", "replace").translate(_BLANKING).decode()
    closing = _CLOSING.match(prose)
    if closing and GAP in blanked[: closing.end()]:
        blanked = " " + blanked[1:]
    opening = _OPENING.match(prose)
    if opening and GAP in blanked[opening.start() :]:
        blanked = blanked[:-1] + " "
    if ending := _SENTENCE_END.match(prose):
        blanked = blanked[: ending.start()] + BREAK + blanked[ending.start() + 1 :]
    return blanked
