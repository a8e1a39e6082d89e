"""What a profile folder holds at one moment: a store, the batches since, and the marks."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TypeVar

from msgspec import Struct

from foreword.errors import explained
from foreword.profile.folder import DamageError, Listing, list_folder
from foreword.profile.forgotten import Forgotten, read_marks, word_to_mark, write_marks
from foreword.profile.journal import Batch, read_batch
from foreword.profile.store import Store, open_store

Value = TypeVar("Value")

_ATTEMPTS = 5


class Contents(Struct):
    """Reads the files of one listing. A damaged file is noted, and read as empty."""

    folder: Path
    listing: Listing
    damage: list[DamageError] = []

    @classmethod
    def of(cls, folder: Path) -> "Contents":
        return cls(folder, list_folder(folder))

    def store(self, thorough: bool = False) -> Store:
        found = self._read(self.listing.stores[-1:], lambda path: open_store(path, thorough))
        return next(iter(found.values()), None) or Store()

    def batches(self, wanted: Callable[[str], bool]) -> list[Batch]:
        return list(self._read(filter(wanted, self.listing.batches), read_batch).values())

    def forgotten(self) -> Forgotten:
        files = self._read(self.listing.forgotten, read_marks)
        return Forgotten(mark for marks in files.values() for mark in marks)

    def update_forgotten(self, change: Callable[[Forgotten], Forgotten]) -> Forgotten:
        before = self.forgotten()
        after = change(before)
        if after.digest != before.digest:
            write_marks(self.folder, after, self.sound(self.listing.forgotten))
        return after

    def sound(self, names: Iterable[str]) -> list[str]:
        damaged = {error.path.name for error in self.damage}
        return [name for name in names if name not in damaged]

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


def read_forgotten(folder: Path) -> Forgotten:
    return retried(lambda: Contents.of(folder).forgotten())


def update_forgotten(folder: Path, change: Callable[[Forgotten], Forgotten]) -> Forgotten:
    return retried(lambda: Contents.of(folder).update_forgotten(change))


def mark_word(folder: Path, text: str, forgotten: bool) -> None:
    word = word_to_mark(text)
    with explained(f"The profile in {folder} cannot be changed"):
        update_forgotten(folder, lambda marks: marks.with_mark(word, forgotten))
