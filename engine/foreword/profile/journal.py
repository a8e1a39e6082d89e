"""What has been learned since the store was written: in memory first, then in batch files.

Each commit is a new file of its own. It takes no lock and its cost is that of the batch alone.
"""

import time
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, TypeAlias

import msgspec
from msgspec import Meta

from foreword.profile.folder import DamageError
from foreword.profile.forgotten import Forgotten, Hex
from foreword.profile.sentences import salted
from foreword.text.tokens import UNKNOWN, Occurrence

MOST_USES = 1_000_000_000

Change: TypeAlias = tuple[Occurrence, Annotated[int, Meta(ge=-MOST_USES, le=MOST_USES)]]


class Batch(msgspec.Struct):
    device: Hex
    changes: list[Change]
    sentences: bytes
    keys_saved: int


class Pending(msgspec.Struct):
    """A batch in the making. A change and its opposite cancel here, and leave no trace."""

    changes: dict[Occurrence, int] = {}
    digests: dict[bytes, None] = {}
    keys_saved: int = 0

    def __bool__(self) -> bool:
        return bool(self.changes or self.digests or self.keys_saved)

    def add(self, changes: Iterable[Change]) -> None:
        for occurrence, change in changes:
            if net := self.changes.pop(occurrence, 0) + change:
                self.changes[occurrence] = net

    def without(self, forgotten: Forgotten) -> "Pending":
        kept = Pending({}, dict(self.digests), self.keys_saved)
        kept.add(without(forgotten, self.changes.items()))
        return kept

    def file_name(self, writer: str) -> str:
        return f"{time.time_ns():020}-{writer}-{len(self.changes)}.batch"

    def encode(self, device: str) -> bytes:
        hashes = salted(self.digests, device)
        batch = Batch(device, list(self.changes.items()), hashes, self.keys_saved)
        return msgspec.json.encode(batch)


def without(forgotten: Forgotten, changes: Iterable[Change]) -> Iterable[Change]:
    """Drops the uses of forgotten words. The words after one stay, with UNKNOWN as context."""
    if not forgotten.marks:
        return changes
    covers = forgotten.covers
    return [
        ((UNKNOWN if covers(two) else two, UNKNOWN if covers(one) else one, surface), change)
        for (two, one, surface), change in changes
        if not covers(surface)
    ]


_DECODER = msgspec.json.Decoder(Batch)


def read_batch(path: Path) -> Batch:
    try:
        return _DECODER.decode(path.read_bytes())
    except (msgspec.DecodeError, UnicodeError):
        raise DamageError(path) from None
