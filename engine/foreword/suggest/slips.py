"""Spellings that are one slip of the fingers away: a letter swapped, added, missed or wrong."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence

from foreword.suggest.lexicon import LAST_CHARACTER


def one_slip_from(typed: str, *lists: Sequence[str]) -> set[str]:
    """The beginnings of words, in these sorted lists of folds, that `typed` may stand for."""
    return {meant for folds in lists for meant in _corrections(typed, folds)} - {typed}


def _corrections(typed: str, folds: Sequence[str]) -> Iterator[str]:
    """Walks the sorted list as a trie, so the work grows with the alphabet and not the list."""
    for at in range(len(typed) + 1):
        head, tail = typed[:at], typed[at:]
        guesses = [head + tail[1:], head + tail[1:2] + tail[:1] + tail[2:]]
        for branch in _branches(head, folds):
            guesses += (branch + tail, branch + tail[1:])
        yield from (guess for guess in guesses if _begins_a_word(guess, folds))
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
