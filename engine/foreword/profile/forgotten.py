"""The words that the writer has asked to forget, kept as salted hashes.

Forgetting does two things: it erases the word's uses, and it bans the word. Allowing lifts only
the ban. No clock is involved: each forgetting has an id, and allowing names the ids that it lifts.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Iterator
from hashlib import blake2b
from typing import Annotated, TypeAlias

import msgspec
from cachetools import LRUCache, cached
from msgspec import Meta
from msgspec.structs import replace

from foreword.atomic import random_name
from foreword.errors import ForewordError
from foreword.profile.rows import CountChange
from foreword.text.tokens import UNKNOWN, is_word, key, tokenize
from foreword.text.tokens.casing import split_surface

Hex: TypeAlias = Annotated[str, Meta(pattern=r"^[0-9a-f]{16}\Z")]

MOST_TOMBSTONES = 100_000
MOST_SALTS = 100
_CACHED_TOKENS = 8000

# "Don't" does not hold the name Don.
_PART = re.compile(r"[^-']+(?:'t\b)?")


class Tombstone(msgspec.Struct, frozen=True, tag="word", rename="camel", omit_defaults=True):
    """One forgetting of a word. It is no longer `forgotten` once the word is allowed again."""

    forgotten: bool
    salt: Hex
    hash: Hex
    id: Annotated[str, Meta(pattern=r"^(?:[0-9a-f]{16})?\Z")] = ""
    time_ms: Annotated[int, Meta(ge=0, le=1 << 53)] = 0
    """Format 1 has a time and no id. Of a word's tombstones in that format, the latest holds."""


class Forgotten:
    """A set of tombstones. Sets merge by union, in any order, on any machine."""

    def __init__(self, tombstones: Iterable[Tombstone] = ()) -> None:
        ordered = sorted(tombstones, key=_precedence)
        latest = {(each.salt, each.hash, each.id): each for each in ordered}
        self.tombstones = [latest[name] for name in sorted(latest)]
        self.salts = sorted({each.salt for each in self.tombstones})
        self.digest = blake2b(msgspec.json.encode(self.tombstones), digest_size=8).hexdigest()
        self.ids = {each.id for each in self.tombstones}
        self.allowed = [each.id for each in self.tombstones if each.id and not each.forgotten]
        self._by_hash: defaultdict[str, list[Tombstone]] = defaultdict(list)
        for each in self.tombstones:
            self._by_hash[each.hash].append(each)
        self._covering = cached(LRUCache(_CACHED_TOKENS))(self._tombstones_covering)

    def __or__(self, other: "Forgotten") -> "Forgotten":
        united = Forgotten([*self.tombstones, *other.tombstones])
        if len(united.tombstones) > MOST_TOMBSTONES or len(united.salts) > MOST_SALTS:
            raise ForewordError(
                f"A profile holds at most {MOST_TOMBSTONES:,} forgotten words, "
                f"under {MOST_SALTS} salts."
            )
        return united

    def covers(self, token: str) -> bool:
        """Whether the token, in any case, is a banned word or a compound that holds one."""
        return bool(self.tombstones) and any(each.forgotten for each in self._covering(token))

    def allowed_ids(self, token: str) -> list[str]:
        """One id for each time that the token was erased and then allowed again."""
        return [each.id for each in self._covering(token) if each.id and not each.forgotten]

    def to_erase_since(self, seen: Container[str]) -> Callable[[str], bool]:
        """A test for the tokens to erase from counts that have applied only these tombstones."""
        unseen = {id_ for id_ in self.allowed if id_ not in seen}
        if not unseen:
            return self.covers
        return lambda token: any(t.forgotten or t.id in unseen for t in self._covering(token))

    def with_word(self, word: str, forgotten: bool) -> "Forgotten":
        salt = self.salts[0] if self.salts else random_name()
        new = Tombstone(forgotten, salt, _hashed(word, salt), random_name())
        if forgotten:
            return self | Forgotten([new])
        lifted = [replace(t, forgotten=False) for t in self._tombstones_of(word) if t.forgotten]
        if not all(each.id for each in lifted):
            lifted.append(new)  # Format 1 has no id, which other machines need to erase it too.
        return self | Forgotten(lifted)

    def _tombstones_covering(self, token: str) -> list[Tombstone]:
        spans = _spans(key(split_surface(token)[0]))
        return [each for span in spans for each in self._tombstones_of(span)]

    def _tombstones_of(self, word: str) -> list[Tombstone]:
        found = (t for salt in self.salts for t in self._by_hash.get(_hashed(word, salt), ()))
        return list({each.id: each for each in sorted(found, key=_precedence)}.values())


def _precedence(tombstone: Tombstone) -> tuple[int, bool]:
    return tombstone.time_ms, not tombstone.forgotten


def without(unwanted: Callable[[str], bool], changes: Iterable[CountChange]) -> list[CountChange]:
    """Drops the uses of some tokens. The words after one stay, with UNKNOWN as context."""
    return [
        ((UNKNOWN if unwanted(two) else two, UNKNOWN if unwanted(one) else one, surface), change)
        for (two, one, surface), change in changes
        if not unwanted(surface)
    ]


def single_word(text: str) -> str:
    """The key of the one word in what the user gave."""
    words = [token for token in tokenize(text) if is_word(token)]
    if len(words) != 1:
        raise ForewordError(
            "Give one word. Numbers, addresses and what looks like a password are never stored."
        )
    return key(words[0])


def _spans(word: str) -> Iterator[str]:
    """Each run of whole parts: "a-b's" gives a, a-b, a-b's, b, b's and s."""
    parts = list(_PART.finditer(word))
    for index, first in enumerate(parts):
        for last in parts[index:]:
            yield word[first.start() : last.end()]


def _hashed(word: str, salt: str) -> str:
    return blake2b(word.encode(errors="replace"), salt=salt.encode(), digest_size=8).hexdigest()
