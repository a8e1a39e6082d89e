"""LMDB trusts its file, and damage could crash it. So each finished store has a checksum."""

import zlib
from pathlib import Path


def checksum_of(path: Path) -> int:
    checksum = 0
    with path.open("rb") as file:
        while block := file.read(1 << 18):
            checksum = zlib.crc32(block, checksum)
    return checksum
