"""Works out who wrote each piece of text that enters a document."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from foreword.learning.authorship import (
    FOREIGN,
    OWN,
    UNFINISHED,
    Authorship,
    has_provisional,
    has_unfinished,
    provisional,
)
from foreword.learning.change import Change
from foreword.learning.removals import MOST_REMEMBERED, PHRASE, Removal, Removals
from foreword.text.document import Document
from foreword.text.tokens import Occurrence, key

_NEARBY = 4000
_LONGEST_COPY = 300
_SHORTEST_PRIVATE_WORD = 4
_RUN = re.compile(r"\S+")
_WORD = re.compile(r"\w+")
_NOT_WORD = re.compile(r"\W")


@dataclass
class Clipboard:
    """What the writer may carry from one document of an editor to another."""

    removals: Removals = field(default_factory=Removals)
    private_words: set[str] = field(default_factory=set)
    """From secret files, and from text that was written while learning was off."""

    def keep_private(self, text: str) -> None:
        self.private_words.update(_WORD.findall(key(text)))


class Trace(NamedTuple):
    removal: Removal | None
    new: int
    """How many of the inserted characters are of unknown origin."""
    moved: Change | None
    """The insertion before, if this change shows that it was a move, and so gives it an author."""


class Provenance:
    """Gives new text its authorship. Call `type` or `trace` after each change of the document."""

    def __init__(
        self,
        document: Document,
        authorship: Authorship,
        uses: Callable[[str], int],
        clipboard: Clipboard,
    ) -> None:
        self._document = document
        self._authorship = authorship
        self._uses = uses
        self._removals = clipboard.removals
        self._clipboard = clipboard
        self._last_insertion: Change | None = None

    def type(self, change: Change, learning: bool) -> None:
        """For single keys, which are never compared with removed or nearby text."""
        self._last_insertion = None
        self._removals.interrupt()
        self._authorship.replace(change.start, change.end, _new_states(change.inserted, learning))
        if not learning:
            self._keep_private(change)

    def trace(
        self,
        change: Change,
        counts: Counter[Occurrence],
        *,
        learning: bool,
        excluded: bool,
        by_key: bool,
        is_provisional: bool,
    ) -> Trace:
        """For any other change."""
        start, removed, text = change
        old_states = self._authorship.slice(start, change.end)
        is_erasing = by_key and not text
        removal = self._removals.remember(start, removed, old_states, is_erasing, not learning)
        states = _new_states(text, learning)
        if len(text) > 1 and removed.strip() and not has_unfinished(old_states):
            states = states.replace(UNFINISHED, OWN)  # One finished word was swapped for another.
        if is_provisional:
            states = provisional(states)
        new, last, self._last_insertion = len(text), self._last_insertion, None
        if 1 < len(text) <= MOST_REMEMBERED and (runs := text.split()):
            if learning:
                authors = self._authors(change, runs, removal, counts)
            else:
                # A pause gives back only what a pause took, and a secret file takes nothing in.
                authors = self._removals.recall(
                    runs, removal, lambda it: it is removal if excluded else it.in_pause, counts
                )
            states = _with_authors(text, states, authors)
            new = _new_length(runs, authors, removal)
            self._last_insertion = None if removal else change
        self._authorship.replace(start, change.end, states)
        self._removals.trim()
        if not learning and new and len(text) <= _NEARBY:
            self._keep_private(change)
        moved = self._finish_move(last, change, removal) if last and removal else None
        return Trace(removal, new, moved)

    def _finish_move(self, copy: Change, change: Change, original: Removal) -> Change | None:
        """Some editors move text, and join lines, by copying it and then deleting the original."""
        overlaps = change.start < copy.cursor and copy.start < change.end
        if overlaps or change.inserted.strip() or original.runs != copy.inserted.split():
            return None
        if has_provisional(original.states):
            return None
        if change.start < copy.start:
            copy = copy._replace(start=copy.start + change.cursor - change.end)
        states = self._authorship.slice(copy.start, copy.cursor)
        states = _with_authors(copy.inserted, states, dict(enumerate(original.authors)))
        self._authorship.replace(copy.start, copy.cursor, states)
        return copy

    def _authors(
        self, change: Change, runs: list[str], replaced: Removal | None, counts: Counter[Occurrence]
    ) -> dict[int, str]:
        """The states of the runs that are not new, by index."""
        authors = self._removals.recall(runs, replaced, lambda _: True, counts)
        if len(authors) == len(runs) or len(change.inserted) > _NEARBY:
            return authors
        if original := self._original(change, len(runs)):
            return dict(enumerate(original.authors)) | authors
        return dict.fromkeys(self._private(runs), FOREIGN) | authors

    def _original(self, change: Change, runs: int) -> Removal | None:
        """The phrase or line nearby, if any, that a short insertion is a copy of."""
        text = change.inserted.strip()
        if len(text) > _LONGEST_COPY or (text == change.inserted and runs == 1):
            return None
        before = max(change.start - _NEARBY, 0)
        for start, end, states_start in (
            (change.cursor, change.cursor + _NEARBY, change.end),
            (before, change.start, before),
        ):
            nearby = self._document.slice(start, end)
            at = nearby.find(text) if runs >= PHRASE else _find_line(nearby, text)
            if at >= 0:
                states = self._authorship.slice(states_start + at, states_start + at + len(text))
                # Don't inherit authorship from text that may still be a paste.
                return None if has_provisional(states) else Removal(text, states)
        return None

    def _private(self, runs: list[str]) -> set[int]:
        """The runs with a private word. Pasted alone, one can look like a burst of keys."""
        private = self._clipboard.private_words
        return {
            index
            for index, run in enumerate(runs if private else ())
            for word in _WORD.findall(key(run))
            if word in private and len(word) >= _SHORTEST_PRIVATE_WORD and not self._uses(word)
        }

    def _keep_private(self, change: Change) -> None:
        """Notes the words of a change, both alone and with the letters that they touch."""
        text = change.inserted
        start, end = self._authorship.whole_runs(change.start, change.cursor)
        head = _NOT_WORD.split(self._document.slice(start, change.start))[-1]
        tail = _NOT_WORD.split(self._document.slice(change.cursor, end))[0]
        head, tail = head if _WORD.match(text) else "", tail if _WORD.match(text[-1:]) else ""
        self._clipboard.keep_private(f"{head}{text} {head}{text}{tail}")


def _new_states(text: str, learning: bool) -> str:
    if not learning:
        return FOREIGN * len(text)
    unfinished = len(text.rsplit(None, 1)[-1]) if text[-1:].strip() else 0
    return OWN * (len(text) - unfinished) + UNFINISHED * unfinished


def _with_authors(text: str, states: str, authors: dict[int, str]) -> str:
    """Puts each known author in place of a run's states, and those of the spaces after it."""
    if not authors:
        return states
    starts = [run.start() for run in _RUN.finditer(text)]
    parts = [states[: starts[0]]]
    for index, (start, end) in enumerate(zip(starts, [*starts[1:], len(text)], strict=True)):
        author = authors.get(index)
        if author is None:
            parts.append(states[start:end])
        else:
            run = author * len(text[start:end].rstrip())
            parts.append(run.ljust(end - start, FOREIGN if author == FOREIGN else OWN))
    return "".join(parts)


def _new_length(runs: list[str], authors: dict[int, str], replaced: Removal | None) -> int:
    """How many characters may be a paste: those in runs that are neither own nor unchanged."""
    if len(authors) == len(runs):
        return 0
    stayed = set(replaced.runs) if replaced and FOREIGN in authors.values() else ()
    others = (run for index, run in enumerate(runs) if authors.get(index, FOREIGN) == FOREIGN)
    return len(" ".join(run for run in others if run not in stayed))


def _find_line(text: str, line: str) -> int:
    return f"\n{text}\n".replace("\r", "\n").find(f"\n{line}\n")
