"""Remembers which sentences were learned, as salted hashes, so that none is learned twice."""

from collections.abc import Iterable, Iterator, Sequence
from hashlib import blake2b
from itertools import pairwise
from typing import NamedTuple

from foreword.profile.forgotten import Forgotten, without
from foreword.text.tokens import START, Occurrence, key, occurrences
from foreword.text.tokens.casing import split_surface

HASH_BYTES = 8
MOST_SENTENCES = 500_000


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


def _digest(tokens: Sequence[str]) -> bytes:
    return blake2b(" ".join(tokens).encode(errors="replace"), digest_size=16).digest()


def salted(digests: Iterable[bytes], device: str) -> bytes:
    """The hashes of these sentences as a device stores them, end to end."""
    salt = device.encode()
    return b"".join(blake2b(d, salt=salt, digest_size=HASH_BYTES).digest() for d in digests)


def split_hashes(hashes: bytes) -> Iterator[bytes]:
    return (hashes[at : at + HASH_BYTES] for at in range(0, len(hashes), HASH_BYTES))


class NewText(NamedTuple):
    """The part of a text that has not been learned before."""

    tokens: list[str]
    """Of its new sentences."""
    restored: list[tuple[Occurrence, int]]
    """Changes that put allowed words back into sentences from which they were erased."""
    digests: list[bytes]


class LearnedSentences:
    def __init__(self, stored: Iterable[tuple[str, bytes]], digests: Iterable[bytes] = ()) -> None:
        """`stored` pairs devices with their hashes; `digests` are not yet on disk."""
        self.digests = set(digests)
        self._hashes: dict[str, set[bytes]] = {}
        for device, hashes in stored:
            self._hashes.setdefault(device, set()).update(split_hashes(hashes))

    def new_in(self, tokens: Sequence[str], forgotten: Forgotten) -> NewText:
        """Add the answer's digests to `digests` after each text.

        A sentence that the text itself repeats was written that often, and is kept each time.
        """
        new = NewText([], [], [])
        for sentence in split_sentences(tokens):
            digests = digests_of(sentence, forgotten)
            missing = [digest for digest in digests if not self._holds(digest)]
            words = {digests[digest] for digest in missing}
            if "" in words:
                new.tokens.extend(sentence)
            elif words:
                new.restored.extend(_restoring(sentence, words))
            new.digests.extend(missing)
        return new

    def _holds(self, digest: bytes) -> bool:
        return digest in self.digests or any(
            salted([digest], device) in hashes for device, hashes in self._hashes.items()
        )


def _restoring(sentence: Sequence[str], erased: set[str]) -> list[tuple[Occurrence, int]]:
    whole = [(occurrence, 1) for occurrence in occurrences(sentence)]
    left = without(lambda token: key(split_surface(token)[0]) in erased, whole)
    return [
        *(change for change in whole if change not in left),
        *((occurrence, -1) for occurrence, _ in left if (occurrence, 1) not in whole),
    ]
