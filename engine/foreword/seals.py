"""Tells whether a finished LMDB file is still whole. LMDB trusts its file: damage could crash it.

Any write changes a file's time. So only a file whose time has changed is read through, and opening
a store costs the same at any size.
"""

import os
import time
import zlib
from pathlib import Path
from typing import NamedTuple


class Seal(NamedTuple):
    size: int
    checksum: int
    modified: int | None
    """With None, the file is always read through."""

    def holds(self, path: Path) -> bool:
        status = path.stat()
        return status.st_size == self.size and (
            status.st_mtime == self.modified or _checksum(path) == self.checksum
        )


def seal(path: Path) -> Seal:
    # In the past, so that any later write differs; and even, so that archives and FAT keep it.
    modified = int(time.time()) // 2 * 2 - 2
    os.utime(path, (modified, modified))
    return Seal(path.stat().st_size, _checksum(path), modified)


def _checksum(path: Path) -> int:
    checksum = 0
    with path.open("rb") as file:
        while block := file.read(1 << 18):
            checksum = zlib.crc32(block, checksum)
    return checksum
