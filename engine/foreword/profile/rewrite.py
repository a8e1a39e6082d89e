"""Folds the journal into a new store. Every large change to a profile goes through here.

A rewrite is the only thing that takes the profile's lock, and only other rewrites wait for it.
The system frees the lock when its holder dies.
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from foreword.errors import ForewordError, Notify, explained
from foreword.profile.contents import Contents, read_forgotten, retried
from foreword.profile.counts import Counts, Snapshot
from foreword.profile.folder import (
    DAMAGED,
    STORE,
    create_folder,
    list_folder,
    random_name,
    remove,
    write_file,
)
from foreword.profile.forgotten import Forgotten
from foreword.profile.indexing import write_store
from foreword.profile.store import Header

LOCK = "rewrite.lock"

_WORD_IN_BYTES = re.compile(r"[^\x00-&(-,.-@\[-`{-\x7f\udc80-\udcff]{1,100}")


class BusyError(ForewordError):
    """Another process is rewriting the profile."""


@dataclass
class Loaded:
    """A whole profile in memory."""

    contents: Contents
    stored: Header
    counts: Counts
    forgotten: Forgotten
    sync_folders: list[bytes]


def load(folder: Path) -> Loaded:
    """Needs no lock, and writes nothing."""
    return retried(lambda: _load(Contents.of(folder)))


def _load(contents: Contents) -> Loaded:
    store = contents.store(thorough=True)
    counts = Counts(store.tokens())
    for device, (number, keys_saved) in store.header.devices.items():
        counts.devices[device] = Snapshot(
            number, keys_saved, store.sentences(device), store.rows(device)
        )
    counts.add_batches(contents.batches(lambda name: name not in store.header.merged))
    forgotten = contents.forgotten()
    counts.erase(forgotten.covers)
    return Loaded(contents, store.header, counts, forgotten, list(store.header.sync_folders))


@contextmanager
def locked(folder: Path, patience: float) -> Iterator[None]:
    import filelock  # Slow to import, and most processes never rewrite.

    with explained(f"The profile in {folder} cannot be changed"):
        list_folder(folder)  # A newer release's folder does not even get a lock file.
        create_folder(folder)
        try:
            with filelock.FileLock(folder / LOCK, timeout=patience, mode=0o600):
                yield
        except filelock.Timeout:
            raise BusyError(
                f"Another Foreword process is rewriting the profile in {folder}. "
                "Try again when it has finished."
            ) from None


def load_to_rewrite(folder: Path, notify: Notify) -> Loaded:
    """Sets damaged files aside. Call it with the lock held."""
    profile = load(folder)
    for error in profile.contents.damage:
        notify(str(error))
        error.path.replace(f"{error.path}{DAMAGED}")
        if STORE.fullmatch(error.path.name):
            # Snapshot numbers start again, so they need a new name to count under.
            remove(folder / name for name in profile.contents.listing.devices)
            for device in list(profile.counts.devices):
                profile.counts.devices[random_name()] = profile.counts.devices.pop(device)
    return profile


def save(profile: Loaded, most_entries: int) -> None:
    """Publishes a new store, if there is any change, and removes what it replaces."""
    folder, listing, stored = profile.contents.folder, profile.contents.listing, profile.stored
    profile.forgotten = read_forgotten(folder)
    profile.counts.erase(profile.forgotten.covers)
    profile.counts.prune(most_entries)
    remove(folder / name for name in listing.unfinished)
    if (
        profile.counts.numbers() != {device: n for device, (n, _) in stored.devices.items()}
        or len(profile.counts) != stored.entries
        or profile.forgotten.digest != stored.forgotten
        or profile.sync_folders != stored.sync_folders
    ):
        notes = Header(
            merged=frozenset(listing.batches),
            forgotten=profile.forgotten.digest,
            sync_folders=profile.sync_folders,
        )
        write_store(folder, next_number(listing.store), profile.counts, notes)
    sweep(folder, listing.batches)
    if profile.forgotten.marks:
        for name in list_folder(folder).damaged:
            _blank_out(folder / name, profile.forgotten)


def next_number(store: str | None) -> int:
    match = STORE.fullmatch(store or "")
    return int(match["number"]) + 1 if match else 1


def sweep(folder: Path, merged: list[str]) -> None:
    """Removes merged batches and all stores but the newest."""
    remove(folder / name for name in merged)
    for name in list_folder(folder).stores[:-1]:
        try:
            (folder / name).unlink()
        except PermissionError:
            # Windows keeps a file that an idle editor has open, but lets us wipe its words.
            with suppress(OSError), (folder / name).open("r+b") as file:
                file.write(bytes((folder / name).stat().st_size))


def _blank_out(path: Path, forgotten: Forgotten) -> None:
    """A damaged file is kept for whatever can be saved from it, but not with forgotten words."""
    text = path.read_bytes().decode(errors="surrogateescape")
    kept = _WORD_IN_BYTES.sub(
        lambda word: "\0" * len(word[0].encode()) if forgotten.covers(word[0]) else word[0], text
    )
    if kept != text:
        write_file(path, [kept.encode(errors="surrogateescape")])
