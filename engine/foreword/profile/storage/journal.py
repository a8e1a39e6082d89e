"""What has been learned since the store was written: in memory first, then in batch files.

Each commit is a new file of its own. It takes no lock and its cost is that of the batch alone.
"""

import time
from collections.abc import Callable, Iterable
from pathlib import Path

import msgspec

from foreword.profile.forgotten import Forgotten, Hex, without
from foreword.profile.rows import CountChange
from foreword.profile.sentences import salted
from foreword.profile.storage.folder import DamageError
from foreword.text.tokens import Occurrence


class Batch(msgspec.Struct):
    device: Hex
    changes: list[CountChange]
    sentences: bytes
    keys_saved: int
    snapshot: str = ""
    number: int = 0
    """The snapshot that it adds to, and that snapshot's number afterwards. Format 1 has neither."""
    allowed: list[str] = []
    """The ids of the tombstones that were lifted when it was written."""

    def changes_given(self, forgotten: Forgotten) -> list[CountChange]:
        return without(forgotten.to_erase_since(self.allowed), self.changes)


class Pending(msgspec.Struct):
    """Changes that are not yet committed. A change and its opposite cancel, leaving no trace."""

    changes: dict[Occurrence, int] = {}
    digests: dict[bytes, None] = {}
    keys_saved: int = 0

    def __bool__(self) -> bool:
        return bool(self.changes or self.digests or self.keys_saved)

    def add(self, changes: Iterable[CountChange]) -> None:
        for occurrence, change in changes:
            if net := self.changes.pop(occurrence, 0) + change:
                self.changes[occurrence] = net

    def copy(self) -> "Pending":
        return Pending(dict(self.changes), dict(self.digests), self.keys_saved)

    def without(self, unwanted: Callable[[str], bool]) -> "Pending":
        kept = Pending({}, dict(self.digests), self.keys_saved)
        kept.add(without(unwanted, self.changes.items()))
        return kept

    def file_name(self, writer: str) -> str:
        return f"{time.time_ns():020}-{writer}-{len(self.changes)}.batch"

    def encode(self, device: str, snapshot: str, number: int, forgotten: Forgotten) -> bytes:
        changes, hashes = list(self.changes.items()), salted(self.digests, device)
        batch = Batch(device, changes, hashes, self.keys_saved, snapshot, number, forgotten.allowed)
        return msgspec.json.encode(batch)


_DECODER = msgspec.json.Decoder(Batch)


def read_batch(path: Path) -> Batch:
    try:
        return _DECODER.decode(path.read_bytes())
    except (msgspec.DecodeError, UnicodeError):
        raise DamageError(path) from None
