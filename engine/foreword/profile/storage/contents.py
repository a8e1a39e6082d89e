"""What a profile folder holds at one moment: a store, the batches since, and the tombstones."""

import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

import msgspec

from foreword.atomic import random_name, remove, write_file
from foreword.errors import ForewordError, explained
from foreword.profile.forgotten import Forgotten, Tombstone, single_word
from foreword.profile.storage.folder import DamageError, Listing, create_folder, list_folder
from foreword.profile.storage.journal import Batch, read_batch
from foreword.profile.storage.store import Header, Store, already_open, open_store

Value = TypeVar("Value")

_ATTEMPTS = 20
RELEASE_SECONDS = 5


class LostTombstonesError(ForewordError):
    """Any word may have been forgotten, so the profile is neither used nor changed."""

    def __init__(self, path: Path) -> None:
        super().__init__(
            f"The list of forgotten words in {path} is damaged. So that none of them comes back, "
            "your profile is not used and nothing is learned. Restore that file from a backup, "
            "or delete it and forget those words again."
        )


class Contents(msgspec.Struct):
    """Reads the files of one listing. A damaged file is noted, and read as empty."""

    folder: Path
    listing: Listing
    damage: list[DamageError] = []

    @classmethod
    def of(cls, folder: Path) -> "Contents":
        return cls(folder, list_folder(folder))

    def store(self) -> Store:
        """The newest. It is not checked again while it stays open, as each commit asks for it."""
        name = self.listing.store
        return (name and already_open(self.folder / name)) or self.checked_store()

    def checked_store(self) -> Store:
        return self.stores(self.listing.stores[-1:]).get(self.listing.store or "") or Store()

    def stores(self, names: Iterable[str]) -> dict[str, Store]:
        return self._read(names, open_store)

    def restored_stores(self, newest: Header) -> list[str]:
        """Stores that the newest has not replaced: somebody has copied a backup in."""
        return [name for name in self.listing.stores[:-1] if name not in newest.merged]

    def remove_replaced_stores(self) -> bool:
        """Tells whether any is still there."""
        merged = self.store().header.merged
        replaced = [self.folder / name for name in self.listing.stores if name in merged]
        remove(replaced)
        return any(path.exists() for path in replaced)

    def batches(self, wanted: Callable[[str], bool]) -> dict[str, Batch]:
        return self._read(filter(wanted, self.listing.batches), read_batch)

    def forgotten(self, newest: Header) -> Forgotten:
        """The store keeps a second copy of the tombstones, so that one damaged file loses none."""
        tombstones = list(newest.tombstones)
        for name in self.listing.forgotten:
            try:
                tombstones += () if name in newest.merged else _read_tombstones(self.folder / name)
            except DamageError as error:
                raise LostTombstonesError(error.path) from None
        return Forgotten(tombstones)

    def _read(self, names: Iterable[str], read: Callable[[Path], Value]) -> dict[str, Value]:
        found = {}
        for name in names:
            try:
                found[name] = read(self.folder / name)
            except DamageError as error:
                self.damage.append(error.with_traceback(None))
        return found


def retried(attempt: Callable[[], Value]) -> Value:
    """A file that vanishes after it was listed has been replaced by another process."""
    for _ in range(_ATTEMPTS - 1):
        try:
            return attempt()
        except (FileNotFoundError, PermissionError):  # Windows denies a file that is being deleted.
            continue
    return attempt()


def _read_tombstones(path: Path) -> list[Tombstone]:
    try:
        return msgspec.json.decode(path.read_bytes(), type=list[Tombstone])
    except (msgspec.DecodeError, UnicodeError):
        raise DamageError(path) from None


def write_tombstones(folder: Path, forgotten: Forgotten) -> str:
    """Returns the new file's name. Readers unite all the files, so writing needs no lock."""
    create_folder(folder)
    name = f"{random_name()}.forgotten"
    write_file(folder / name, [msgspec.json.encode(forgotten.tombstones)])
    return name


def read_forgotten(folder: Path) -> Forgotten:
    def read() -> Forgotten:
        contents = Contents.of(folder)
        return contents.forgotten(contents.store().header)

    return retried(read)


def set_forgotten(folder: Path, text: str, forgotten: bool) -> bool:
    """Tells whether that changed anything."""
    word = single_word(text)
    with explained(f"The profile in {folder} cannot be changed"):
        before = read_forgotten(folder)
        after = before.with_word(word, forgotten)
        if after.digest != before.digest:
            write_tombstones(folder, after)
    return after.digest != before.digest


@contextmanager
def erasing() -> Iterator[None]:
    """Adds to an error that the word is already hidden, since its tombstone was written."""
    try:
        yield
    except ForewordError as error:
        raise ForewordError(
            f"The word is no longer offered, but is not yet erased everywhere. {error}"
        ) from None


def await_removal(folder: Path) -> None:
    """Waits until the replaced stores are gone. Windows keeps one while an editor has it open."""
    deadline = time.monotonic() + RELEASE_SECONDS
    while retried(lambda: Contents.of(folder).remove_replaced_stores()):
        if time.monotonic() > deadline:
            raise ForewordError(
                f"Another program has an older copy of the profile in {folder} open. "
                "Close it, and try again."
            )
        time.sleep(0.1)
