"""Spellings that are one slip of the fingers away: a letter swapped, added, missed or wrong."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence

from foreword.suggest.lexicon import LAST_CHARACTER

# The chance of one particular slip. A stray letter could have been any of the alphabet.
MISSED_OR_SWAPPED, STRAY_LETTER = 4e-3, 2e-4
FIRST_LETTER = 0.2
"""People seldom get it wrong."""


def one_slip_from(typed: str, *lists: Sequence[str]) -> dict[str, float]:
    """The beginnings of words that `typed` may stand for, each with the chance of that slip.

    The lists are sorted, and hold folds. The likeliest slips come last.
    """
    found = sorted(slip for folds in lists for slip in _corrections(typed, folds))
    return {meant: chance for chance, meant in found if meant != typed}


def _corrections(typed: str, folds: Sequence[str]) -> Iterator[tuple[float, str]]:
    """Walks the sorted list as a trie, so the work grows with the alphabet and not the list."""
    for at in range(len(typed) + 1):
        head, tail = typed[:at], typed[at:]
        swapped = tail[1:2] + tail[:1] + tail[2:]
        guesses = [(STRAY_LETTER, head + tail[1:]), (MISSED_OR_SWAPPED, head + swapped)]
        for branch in _branches(head, folds):
            guesses += (MISSED_OR_SWAPPED, branch + tail), (STRAY_LETTER, branch + tail[1:])
        care = 1 if at else FIRST_LETTER
        yield from ((care * chance, g) for chance, g in guesses if _begins_a_word(g, folds))
        if not _begins_a_word(typed[: at + 1], folds):
            return


def _branches(head: str, folds: Sequence[str]) -> Iterator[str]:
    """`head` with each letter that follows it in some word."""
    at = bisect_left(folds, head + "\0")
    while at < len(folds) and folds[at].startswith(head):
        branch = folds[at][: len(head) + 1]
        yield branch
        at = bisect_left(folds, branch + LAST_CHARACTER, at + 1)


def _begins_a_word(head: str, folds: Sequence[str]) -> bool:
    at = bisect_left(folds, head)
    return at < len(folds) and folds[at].startswith(head)
