"""Remembers which sentences were learned, as salted hashes, so that none is learned twice."""

from collections.abc import Iterable, Iterator, Sequence
from hashlib import blake2b
from itertools import pairwise

from foreword.text.tokens import START

HASH_BYTES = 8
MOST_SENTENCES = 500_000


def split_sentences(tokens: Sequence[str]) -> Iterator[Sequence[str]]:
    """Each with its START. No n-gram crosses one, so a sentence is learned whole or not at all."""
    starts = [index for index, token in enumerate(tokens) if token == START]
    return (tokens[start:end] for start, end in pairwise([*starts, len(tokens)]))


def digest_of(sentence: Sequence[str]) -> bytes:
    """Stays in memory; only `salted` digests are written."""
    return blake2b(" ".join(sentence).encode(errors="replace"), digest_size=16).digest()


def salted(digests: Iterable[bytes], device: str) -> bytes:
    """The hashes of these sentences as a device stores them, end to end."""
    salt = device.encode()
    return b"".join(blake2b(d, salt=salt, digest_size=HASH_BYTES).digest() for d in digests)


def split_hashes(hashes: bytes) -> Iterator[bytes]:
    return (hashes[at : at + HASH_BYTES] for at in range(0, len(hashes), HASH_BYTES))


class LearnedSentences:
    def __init__(self, stored: Iterable[tuple[str, bytes]], digests: Iterable[bytes] = ()) -> None:
        """`stored` pairs devices with their hashes; `digests` are not yet on disk."""
        self.digests = set(digests)
        self._hashes: dict[str, set[bytes]] = {}
        for device, hashes in stored:
            self._hashes.setdefault(device, set()).update(split_hashes(hashes))

    def new_in(self, tokens: Sequence[str]) -> tuple[list[str], list[bytes]]:
        """The tokens and digests of the new sentences. Add those to `digests` after each text.

        A sentence that the text itself repeats was written that often, and is kept each time.
        """
        kept: list[str] = []
        digests = []
        for sentence in split_sentences(tokens):
            digest = digest_of(sentence)
            if not self._holds(digest):
                kept += sentence
                digests.append(digest)
        return kept, digests

    def _holds(self, digest: bytes) -> bool:
        return digest in self.digests or any(
            salted([digest], device) in hashes for device, hashes in self._hashes.items()
        )
