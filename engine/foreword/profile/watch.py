"""Notices changes to a profile folder at the cost of two system calls."""

import os
import time
from pathlib import Path

# Some file systems stamp times this coarsely, so a change can hide behind an earlier one.
_COARSEST_NS = 2_000_000_000

Stamp = tuple[int, int] | None


class Watch:
    def __init__(self, folder: Path) -> None:
        self._folder, self._store = str(folder), ""
        self._folder_stamp: Stamp = (-1, -1)
        self._store_stamp: Stamp = None
        self._look_again_ns = 0

    def folder_changed(self) -> bool:
        stamp, now = _stamp(self._folder), time.time_ns()
        if stamp == self._folder_stamp and not 0 < self._look_again_ns <= now:
            return False
        self._folder_stamp = stamp
        is_fresh = stamp is not None and abs(now - stamp[0]) < _COARSEST_NS
        self._look_again_ns = now + _COARSEST_NS if is_fresh else 0
        return True

    def follow_store(self, path: Path | None) -> None:
        self._store = str(path or "")
        self._store_stamp = _stamp(self._store)

    def store_changed(self) -> bool:
        """Foreword never changes a store, but a read would crash if something else cut it."""
        return bool(self._store) and _stamp(self._store) != self._store_stamp


def _stamp(path: str) -> Stamp:
    try:
        status = os.stat(path)  # noqa: PTH116 (on every request)
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size
