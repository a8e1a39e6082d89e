"""Remembers which texts and sentences were learned, as salted hashes, so that none counts twice.

A sentence that comes back in another text is a habit, such as a sign-off, and counts again. One
that comes back in a copy or a later version of the same text does not.
"""

import re
import sys
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from hashlib import blake2b
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from foreword.profile.forgotten import Forgotten, without
from foreword.text.tokens import LINE_BREAK, START, Occurrence, is_word, key, occurrences, tokenize
from foreword.text.tokens.casing import split_surface
from foreword.text.tokens.runs import RunCache

HASH_BYTES = 8
MOST_SENTENCES = 500_000

# A file counts as a version of a learned one if over a third of its words are in known sentences.
# That third is at least 40 words, and at most 200.
_HABIT_SHARE, _LEAST_HABIT_WORDS, _MOST_HABIT_WORDS = 1 / 3, 40, 200
_NOT_DIGITS, _DIGITS_REACH = re.compile(r"[^0-9]+"), 5000


class Text(NamedTuple):
    prose: Iterable[str]
    """In blocks, with its markup masked."""
    name: str = ""
    """A file's path or a message's id. Without one, only the text's new sentences count."""
    is_message: bool = False
    """A message has no versions: it is never changed once it is sent."""


def split_sentences(tokens: Sequence[str]) -> Iterator[Sequence[str]]:
    """Each with its START. No n-gram crosses one, so a sentence is learned whole or not at all."""
    starts = [index for index, token in enumerate(tokens) if token == START]
    return (tokens[start:end] for start, end in pairwise([*starts, len(tokens)]))


def digests_of(sentence: Sequence[str], forgotten: Forgotten) -> dict[bytes, str]:
    """The sentence's digest, then one for each word of it that was erased and allowed again.

    The values are those words. Digests stay in memory; only `salted` ones are written.
    """
    digests = {_digest(sentence): ""}
    if forgotten.allowed:
        for word in map(key, sentence):
            digests |= {
                _digest([*sentence, id_, word]): word for id_ in forgotten.allowed_ids(word)
            }
    return digests


def typed_digest(sentence: Sequence[str]) -> bytes:
    """Noted beside the digest of a sentence that was counted as it was typed."""
    return _digest(["typed", *sentence])


def _digest(tokens: Sequence[str]) -> bytes:
    if LINE_BREAK in tokens:  # A sentence is the same however its lines are broken.
        tokens = [token for token in tokens if token != LINE_BREAK]
    return blake2b(" ".join(tokens).encode(errors="replace"), digest_size=16).digest()


def salted(digests: Iterable[bytes], device: str) -> bytes:
    """The hashes of these sentences as a device stores them, end to end."""
    salt = device.encode()
    return b"".join(blake2b(d, salt=salt, digest_size=HASH_BYTES).digest() for d in digests)


class _Hashes:
    """The hashes of one device. Sorted, they take a tenth of the memory of a set."""

    def __init__(self, device: str, hashes: bytes) -> None:
        self._device = device
        self._sorted = np.sort(np.frombuffer(hashes, np.uint64, len(hashes) // HASH_BYTES)).data

    def __contains__(self, digest: bytes) -> bool:
        if not self._sorted:
            return False
        wanted = int.from_bytes(salted([digest], self._device), sys.byteorder)
        at = bisect_left(self._sorted, wanted)
        return at < len(self._sorted) and self._sorted[at] == wanted


class NewText(NamedTuple):
    """The part of a text that has not been learned before."""

    tokens: list[str]
    """Of the sentences that count."""
    restored: list[tuple[Occurrence, int]]
    """Changes that put allowed words back into sentences from which they were erased."""
    digests: list[bytes]


class LearnedSentences:
    """What was learned before, and what one run of `learn` has added to it."""

    def __init__(self, stored: Iterable[tuple[str, bytes]], digests: Iterable[bytes] = ()) -> None:
        """`stored` pairs devices with their hashes; `digests` are not yet on disk."""
        self.unwritten = set(digests)
        by_device: dict[str, list[bytes]] = {}
        for device, hashes in stored:
            by_device.setdefault(device, []).append(hashes)
        self._stored = [_Hashes(device, b"".join(each)) for device, each in by_device.items()]
        self._added: set[bytes] = set()
        self._added_earlier = _Hashes("", b"")
        self._typed_and_met: set[bytes] = set()

    def new_in(self, text: Text, block: str, forgotten: Forgotten, runs: RunCache) -> NewText:
        """What counts in one block of the text. Call `add` after each whole text.

        A sentence that the text itself repeats was written that often, and is kept each time.
        """
        new = NewText([], [], [])
        tokens, sentences = tokenize(block, runs), []
        for sentence in split_sentences(tokens):
            digests = digests_of(sentence, forgotten)
            missing = {digest: word for digest, word in digests.items() if not self._holds(digest)}
            sentences.append((sentence, set(missing.values())))
            new.digests.extend(missing)
        known = [sentence for sentence, words in sentences if "" not in words]
        names = _names_of(text, block, tokens)
        new_names = [name for name in names if not self._holds(name)]
        has_habits = bool(names) and new_names == names and self._has_habits(text, tokens, known)
        new.digests.extend(new_names)
        for sentence, words in sentences:
            if "" in words or (names and not self._was_typed_here(sentence) and has_habits):
                new.tokens.extend(sentence)
            if words and "" not in words:
                new.restored.extend(_restoring(sentence, words))
        return new

    def add(self, digests: Iterable[bytes]) -> None:
        self._added.update(digests)

    def replace_added(self, device: str, hashes: bytes) -> None:
        """Keeps memory bounded in a long run, by taking what the profile has kept of it."""
        self._added, self._added_earlier = set(), _Hashes(device, hashes)

    def _has_habits(self, text: Text, tokens: Sequence[str], known: list[Sequence[str]]) -> bool:
        """Whether the known sentences of a text with a new name were written anew."""
        is_all_known = sum(map(len, known)) == len(tokens)
        if is_all_known and all(self._held_before(_digest(sentence)) for sentence in known):
            return False  # It was typed, or learned without a name.
        if text.is_message or not known:
            return True
        most = np.clip(_HABIT_SHARE * len(tokens), _LEAST_HABIT_WORDS, _MOST_HABIT_WORDS)
        return bool(sum(is_word(token) for sentence in known for token in sentence) <= most)

    def _was_typed_here(self, sentence: Sequence[str]) -> bool:
        """True once for a typed sentence: the first text with it is assumed to be the typed one."""
        digest = typed_digest(sentence)
        if digest in self._typed_and_met or not self._held_before(digest):
            return False
        self._typed_and_met.add(digest)
        return True

    def _holds(self, digest: bytes) -> bool:
        return digest in self._added or digest in self._added_earlier or self._held_before(digest)

    def _held_before(self, digest: bytes) -> bool:
        return digest in self.unwritten or any(digest in hashes for hashes in self._stored)


def _names_of(text: Text, block: str, tokens: Sequence[str]) -> list[bytes]:
    """A file is known by its path after an edit, and by its words after a move."""
    if not (text.name and tokens):
        return []
    if text.is_message:
        return [_digest(["message", text.name, *tokens])]
    # Numbers are all one token, but two invoices that differ only in them are two texts.
    digits = _NOT_DIGITS.sub("", block[:_DIGITS_REACH])
    return [_digest(["file", text.name]), _digest(["text", digits, *tokens])]


def _restoring(sentence: Sequence[str], erased: set[str]) -> list[tuple[Occurrence, int]]:
    whole = [(occurrence, 1) for occurrence in occurrences(sentence)]
    left = without(lambda token: key(split_surface(token)[0]) in erased, whole)
    return [
        *(change for change in whole if change not in left),
        *((occurrence, -1) for occurrence, _ in left if (occurrence, 1) not in whole),
    ]
