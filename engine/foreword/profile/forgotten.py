"""The words that the writer has asked to forget, kept as salted hashes."""

import re
import time
from collections.abc import Iterable, Iterator
from hashlib import blake2b
from pathlib import Path
from typing import Annotated, TypeAlias

import msgspec
from msgspec import Meta

from foreword.errors import ForewordError
from foreword.profile.folder import DamageError, create_folder, random_name, remove, write_file
from foreword.text.casing import split_surface
from foreword.text.memo import Memo
from foreword.text.tokens import is_word, key, tokenize

Hex: TypeAlias = Annotated[str, Meta(pattern=r"^[0-9a-f]{16}\Z")]

# "Don't" does not hold the name Don.
_PART = re.compile(r"[^-']+(?:'t\b)?")


class Mark(msgspec.Struct, frozen=True, order=True, tag="word", forbid_unknown_fields=True):
    """One forgetting or allowing. Of the marks for a word, the latest holds."""

    time_ms: Annotated[int, Meta(ge=0, le=1 << 53)] = msgspec.field(name="timeMs")
    forgotten: bool
    salt: Hex
    hash: Hex


class Forgotten:
    """A set of marks. Sets merge by union, in any order, on any machine."""

    def __init__(self, marks: Iterable[Mark] = ()) -> None:
        self._latest = {(mark.salt, mark.hash): mark for mark in sorted(marks)}
        self.marks = sorted(self._latest.values())
        self.salts = sorted({mark.salt for mark in self.marks})
        self.digest = blake2b(msgspec.json.encode(self.marks), digest_size=8).hexdigest()
        self._covered = Memo(self._covers)

    def covers(self, token: str) -> bool:
        """Whether the token, in any case, is a forgotten word or a compound that holds one."""
        return bool(self.marks) and self._covered[token]

    def with_mark(self, word: str, forgotten: bool) -> "Forgotten":
        # Another machine's clock may be ahead, and this mark must still be the latest.
        earliest = max((mark.time_ms + 1 for mark in self._marks_of(word)), default=0)
        salt = self.salts[0] if self.salts else random_name()
        now = max(time.time_ns() // 1_000_000, earliest)
        return Forgotten([*self.marks, Mark(now, forgotten, salt, _hashed(word, salt))])

    def _covers(self, token: str) -> bool:
        spans = _spans(key(split_surface(token)[0]))
        return any(max(marks).forgotten for marks in map(self._marks_of, spans) if marks)

    def _marks_of(self, word: str) -> list[Mark]:
        found = (self._latest.get((salt, _hashed(word, salt))) for salt in self.salts)
        return [mark for mark in found if mark]


def word_to_mark(text: str) -> str:
    """The key of the one word in what the user gave."""
    words = [token for token in tokenize(text) if is_word(token)]
    if len(words) != 1:
        raise ForewordError(
            "Give one word. Numbers, addresses and what looks like a password are never stored."
        )
    return key(words[0])


def read_marks(path: Path) -> list[Mark]:
    try:
        return msgspec.json.decode(path.read_bytes(), type=list[Mark])
    except (msgspec.DecodeError, UnicodeError):
        raise DamageError(path) from None


def write_marks(folder: Path, forgotten: Forgotten, replaced: Iterable[str]) -> None:
    """Needs no lock: readers unite all the files, so two writers at once lose nothing."""
    create_folder(folder)
    write_file(folder / f"{random_name()}.forgotten", [msgspec.json.encode(forgotten.marks)])
    remove(folder / name for name in replaced)


def _spans(word: str) -> Iterator[str]:
    """Each run of whole parts: "a-b's" gives a, a-b, a-b's, b, b's and s."""
    parts = list(_PART.finditer(word))
    for index, first in enumerate(parts):
        for last in parts[index:]:
            yield word[first.start() : last.end()]


def _hashed(word: str, salt: str) -> str:
    return blake2b(word.encode(errors="replace"), salt=salt.encode(), digest_size=8).hexdigest()
