"""Keeps a profile in step with the exports in a synced folder."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from foreword.atomic import UNFINISHED, remove, write_file
from foreword.errors import ForewordError, Notify, explained
from foreword.profile.counts import TrigramCounts
from foreword.profile.exchange.exports import NewerFormatError, export_lines, read_export
from foreword.profile.forgotten import Forgotten

# Also matches what sync tools call a conflicted copy. Merging one again does no harm.
SYNC_FILES = "foreword-*.jsonl"
# A file with another name is the user's own. It is read, but never changed.
_WRITTEN_BY_SYNC = re.compile(r"foreword-[0-9a-f]{16}")


class Merged(NamedTuple):
    """What a file held when it was read."""

    numbers: dict[str, int]
    forgotten_digest: str


def pull(counts: TrigramCounts, sync_folder: Path, skipped: Notify) -> dict[Path, Merged]:
    """A file that cannot be read is left alone, and tried again next time."""
    with explained(f"The sync folder {sync_folder} cannot be used"):
        sync_folder.mkdir(mode=0o700, exist_ok=True)
        files = sync_files(sync_folder)
    merged = {}
    for path in files:
        try:
            export = read_export(path, counts.numbers())
            held = Merged(export.numbers, export.counts.forgotten.digest)
            counts.merge(export.counts)
        except ForewordError as error:
            skipped(f"Skipped: {error}")
        else:
            merged[path] = held
    return merged


def push(counts: TrigramCounts, sync_folder: Path, device: str, merged: dict[Path, Merged]) -> None:
    """Writes this device's file only if it is out of date, so that idle machines cause no sync."""
    own = sync_folder / SYNC_FILES.replace("*", device)
    with explained(f"The sync file {own} cannot be written"):
        remove(sync_folder.glob(f"{own.name}.*{UNFINISHED}"))
        if own.exists() and own not in merged:
            _check_replaceable(own)
        if merged.get(own) != (counts.numbers(), counts.forgotten.digest):
            write_file(own, export_lines(counts))
    conflicted = {path for path in merged if path != own and path.name.startswith(own.stem)}
    remove(conflicted)
    behind = {path for path in merged if merged[path].forgotten_digest != counts.forgotten.digest}
    erase_forgotten(behind - conflicted - {own}, counts.forgotten)


def sync_files(sync_folder: Path) -> list[Path]:
    return sorted(path for path in sync_folder.glob(SYNC_FILES) if path.is_file())


def erase_forgotten(files: Iterable[Path], forgotten: Forgotten) -> None:
    """Erases the words from other devices' files too, as a device may never sync again."""
    for path in files:
        if not _WRITTEN_BY_SYNC.match(path.name):
            continue
        try:
            counts = read_export(path, {}).counts
        except ForewordError:
            continue  # Half copied. The sync that can read it will erase the words.
        before = counts.forgotten.digest
        counts.forget(forgotten)
        if counts.forgotten.digest != before:
            with explained(f"The sync file {path} cannot be written"):
                write_file(path, export_lines(counts))


def _check_replaceable(unread: Path) -> None:
    """Raises if the file is offline or from a newer release: it may hold counts that we lack."""
    unread.read_bytes()
    try:
        read_export(unread, {})
    except NewerFormatError:
        raise
    except ForewordError:
        pass
