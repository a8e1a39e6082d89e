"""Merges exports into a profile, and keeps this device's file in a synced folder up to date."""

from pathlib import Path

from foreword.errors import ForewordError, Notify, explained
from foreword.profile.contents import update_forgotten
from foreword.profile.exports import Export, export_lines, read_export
from foreword.profile.folder import UNFINISHED, device_of, remove, write_file
from foreword.profile.forgotten import Forgotten
from foreword.profile.rewrite import Loaded

# Also matches what sync tools call a conflicted copy. Merging one again does no harm.
SYNC_FILES = "foreword-*.jsonl"


def merge_export(profile: Loaded, export: Export) -> None:
    profile.forgotten = update_forgotten(
        profile.contents.folder, lambda own: Forgotten([*own.marks, *export.forgotten.marks])
    )
    profile.counts.merge(export.counts)


def pull(profile: Loaded, sync_folder: Path, skipped: Notify) -> None:
    """A file that cannot be read is left alone, and tried again next time."""
    with explained(f"The sync folder {sync_folder} cannot be used"):
        sync_folder.mkdir(mode=0o700, exist_ok=True)
        files = sorted(path for path in sync_folder.glob(SYNC_FILES) if path.is_file())
    for path in files:
        try:
            export = read_export(path, profile.counts.numbers())
        except ForewordError as error:
            skipped(f"Skipped: {error}")
        else:
            merge_export(profile, export)
    if (name := bytes(sync_folder.resolve())) not in profile.sync_folders:
        profile.sync_folders.append(name)


def push(profile: Loaded, sync_folder: Path) -> None:
    """Leaves a file that is up to date alone, so that machines do not wake each other for ever."""
    own = sync_folder / SYNC_FILES.replace("*", device_of(profile.contents.folder))
    with explained(f"The sync file {own} cannot be written"):
        remove(sync_folder.glob(f"{own.name}.*{UNFINISHED}"))
        if not _is_current(profile, own):
            write_file(own, export_lines(profile.counts, profile.forgotten))


def _is_current(profile: Loaded, path: Path) -> bool:
    numbers = profile.counts.numbers()
    try:
        export = read_export(path, numbers)
    except ForewordError:
        return False
    return export.numbers == numbers and export.forgotten.digest == profile.forgotten.digest
