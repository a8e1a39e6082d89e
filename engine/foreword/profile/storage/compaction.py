"""Folds the journal into a new store. Every large change to a profile goes through here.

Only a compaction takes the profile's lock, so reading and committing never wait for it.
The system frees the lock when its holder dies.
"""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from hashlib import blake2b
from pathlib import Path

from foreword.atomic import remove, write_file
from foreword.errors import ForewordError, Notify, explained
from foreword.profile.counts import Snapshot, TrigramCounts
from foreword.profile.forgotten import Forgotten
from foreword.profile.storage.contents import Contents, read_forgotten, retried, write_tombstones
from foreword.profile.storage.folder import DAMAGED, STORE, create_folder, list_folder
from foreword.profile.storage.indexing import write_store
from foreword.profile.storage.journal import Batch
from foreword.profile.storage.store import Header

LOCK = "rewrite.lock"  # Older releases lock a file of this name too.
LOCK_TIMEOUT_SECONDS = 30

_WORD_IN_BYTES = re.compile(r"[^\x00-&(-,.-@\[-`{-\x7f\udc80-\udcff]{1,100}")


class BusyError(ForewordError):
    """Another process is compacting the profile."""


@dataclass
class LoadedProfile:
    """A whole profile in memory."""

    contents: Contents
    stored: Header
    stored_numbers: dict[str, int]
    counts: TrigramCounts
    sync_folders: list[bytes]


def load(folder: Path) -> LoadedProfile:
    """Needs no lock, and writes nothing."""
    return retried(lambda: _load(Contents.of(folder)))


def _load(contents: Contents) -> LoadedProfile:
    newest = contents.checked_store()  # Or damage would be copied under a valid checksum.
    restored = contents.stores(contents.restored_stores(newest.header))
    stores = [*restored.values(), newest]
    parts = [store.counts() for store in stores]
    counts, numbers = parts[-1], parts[-1].numbers()
    batches = contents.batches(lambda name: name not in newest.header.merged)
    if unnumbered := {name: batch for name, batch in batches.items() if not batch.snapshot}:
        # In format 1, a batch is numbered by its place after that format's newest store.
        older = [at for at, store in enumerate(stores) if store.header.devices]
        merged = stores[older[-1]].header.merged if older else frozenset()
        base = stores[older[-1]].counts() if older else TrigramCounts()
        _add_batches(base, {name: b for name, b in unnumbered.items() if name not in merged})
        parts.insert(0, base)
    for part in parts[:-1]:
        counts.merge(part)
    counts.forget(contents.forgotten(newest.header))
    _add_batches(counts, {name: batch for name, batch in batches.items() if batch.snapshot})
    sync_folders = dict.fromkeys(path for store in stores for path in store.header.sync_folders)
    return LoadedProfile(contents, newest.header, numbers, counts, list(sync_folders))


def _add_batches(counts: TrigramCounts, batches: Mapping[str, Batch]) -> None:
    numbers, additions = counts.numbers(), []
    substitutes: dict[str, str] = {}
    # A clock can be set back, so a snapshot's batches are put in order by their numbers.
    in_turn: dict[str, list[Batch]] = {}
    for batch in sorted(batches.values(), key=lambda batch: batch.number):
        in_turn.setdefault(batch.snapshot, []).append(batch)
    for name, slot in batches.items():
        batch = in_turn[slot.snapshot].pop(0)
        snapshot = batch.snapshot or batch.device
        held = numbers.get(snapshot, 0)
        if 0 < batch.number <= held:
            continue
        if batch.number > held + 1:
            # Earlier batches are missing. Use a new id, or a later merge would take this
            # partial snapshot for a newer version of the whole one.
            substitute = blake2b(name.encode(), digest_size=8).hexdigest()
            snapshot = substitutes.setdefault(snapshot, substitute)
        numbers[snapshot] = numbers.get(snapshot, 0) + 1
        more = Snapshot(snapshot, batch.device, 1, batch.keys_saved, batch.sentences)
        additions.append((more, counts.rows_of_changes(batch.changes_given(counts.forgotten))))
    counts.add(additions)


@contextmanager
def locked(folder: Path, lock_timeout: float) -> Iterator[None]:
    import filelock  # Slow to import, and most processes never compact.

    with explained(f"The profile in {folder} cannot be changed"):
        list_folder(folder)  # A newer release's folder does not even get a lock file.
        create_folder(folder)
        try:
            with filelock.FileLock(folder / LOCK, timeout=lock_timeout, mode=0o600):
                yield
        except filelock.Timeout:
            raise BusyError(
                f"Another Foreword process is compacting the profile in {folder}. "
                "Try again when it has finished."
            ) from None


def load_to_compact(folder: Path, notify: Notify) -> LoadedProfile:
    """Sets damaged files aside. Call it with the lock held."""
    profile = load(folder)
    for error in profile.contents.damage:
        notify(str(error))
        # A copy, since Windows cannot rename a store that is open. Saving removes the original.
        write_file(Path(f"{error.path}{DAMAGED}"), [error.path.read_bytes()])
    return profile


def save(profile: LoadedProfile, most_entries: int) -> None:
    """Publishes a new store, if there is any change, and removes what it replaces."""
    folder, listing = profile.contents.folder, profile.contents.listing
    counts, stored = profile.counts, profile.stored
    counts.forget(read_forgotten(folder))
    counts.prune(most_entries)
    remove(folder / name for name in listing.unfinished)
    replaced = [*listing.batches, *listing.forgotten, *listing.stores[:-1]]
    if (
        profile.contents.damage
        or not stored.merged.issuperset(replaced)
        or counts.numbers() != profile.stored_numbers
        or len(counts.rows) != stored.entries
        or counts.forgotten.tombstones != stored.tombstones
        or profile.sync_folders != stored.sync_folders
    ):
        replaced += listing.stores[-1:]
        written = [write_tombstones(folder, counts.forgotten)] if counts.forgotten.ids else []
        notes = Header(merged=frozenset(replaced + written), sync_folders=profile.sync_folders)
        write_store(folder, next_number(listing.stores), counts, notes)
    else:
        replaced = [name for name in replaced if name not in listing.forgotten]
    remove(folder / name for name in replaced)
    if counts.forgotten.tombstones:
        for name in list_folder(folder).damaged:
            _blank_out(folder / name, counts.forgotten)


def next_number(stores: list[str]) -> int:
    return 1 + max((int(match["number"]) for match in map(STORE.match, stores) if match), default=0)


def _blank_out(path: Path, forgotten: Forgotten) -> None:
    """Overwrites the forgotten words in a damaged file that was set aside."""
    text = path.read_bytes().decode(errors="surrogateescape")
    kept = _WORD_IN_BYTES.sub(
        lambda word: "\0" * len(word[0].encode()) if forgotten.covers(word[0]) else word[0], text
    )
    if kept != text:
        write_file(path, [kept.encode(errors="surrogateescape")])
