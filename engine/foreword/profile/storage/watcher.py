"""Notices changes to a profile folder at the cost of two system calls."""

import os
import time
from pathlib import Path

# File times are coarse, so two changes within one tick leave the same time.
_SECOND_NS = 1_000_000_000
_FINE_TICK_NS, _COARSE_TICK_NS = _SECOND_NS // 50, 2 * _SECOND_NS

Stamp = tuple[int, int] | None
"""A file's modification time and size, or None if it is missing."""


class FolderWatcher:
    def __init__(self, folder: Path) -> None:
        self._folder, self._store = str(folder), ""
        self._folder_stamp: Stamp = None
        self._store_stamp: Stamp = None
        self._unsure = True

    def folder_changed(self) -> bool:
        stamp = stamp_of(self._folder)
        if stamp == self._folder_stamp and not self._unsure:
            return False
        self._folder_stamp, self._unsure = stamp, stamp is not None and _is_this_tick(stamp[0])
        return True

    def follow_store(self, path: Path | None) -> None:
        self._store = str(path or "")
        self._store_stamp = stamp_of(self._store)

    def store_changed(self) -> bool:
        """Foreword never changes a store, but a read would crash if something else cut it."""
        return bool(self._store) and stamp_of(self._store) != self._store_stamp


def _is_this_tick(changed_ns: int) -> bool:
    tick = _FINE_TICK_NS if changed_ns % _SECOND_NS else _COARSE_TICK_NS
    return abs(time.time_ns() - changed_ns) < tick


def stamp_of(path: str | Path) -> Stamp:
    try:
        status = os.stat(path)  # noqa: PTH116 (on every request)
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size
