"""How models, profiles and neural files are published whole, and verified before they are used.

A file is written under a temporary name and renamed when it is durable. LMDB and ONNX Runtime
trust their files, and damage could crash them, so each is checked against its fingerprint.
"""

import os
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

UNFINISHED = ".unfinished"


class Fingerprint(NamedTuple):
    size: int
    checksum: int

    @classmethod
    def of(cls, path: Path) -> "Fingerprint":
        size = checksum = 0
        with path.open("rb") as file:
            while block := file.read(1 << 18):
                size, checksum = size + len(block), zlib.crc32(block, checksum)
        return cls(size, checksum)


def is_intact(path: Path, expected: Fingerprint, *, modified: float | None = None) -> bool:
    """Whether the file has that size and checksum. Raises OSError if it cannot be read.

    `modified` is its modification time when the fingerprint was taken. If that has not changed,
    the checksum is skipped: this is for files that would take seconds to read.
    """
    status = path.stat()
    if status.st_size != expected.size:
        return False
    return status.st_mtime == modified or Fingerprint.of(path) == expected


def random_name() -> str:
    return os.urandom(8).hex()


@contextmanager
def draft_of(path: Path, mode: int = 0o600) -> Iterator[Path]:
    """An empty file beside `path`, owner-only by default. It is removed unless it is published."""
    draft = path.with_name(f"{path.name}.{random_name()}{UNFINISHED}")
    draft.touch(mode=mode, exist_ok=False)
    try:
        yield draft
    finally:
        remove([draft])


def publish(draft: Path, path: Path) -> None:
    """Makes the draft durable, then gives it its name."""
    with draft.open("r+b") as file:
        os.fsync(file.fileno())
    draft.replace(path)
    with suppress(OSError):  # Windows and some network drives cannot sync a folder.
        parent = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(parent)
        finally:
            os.close(parent)


def write_file(path: Path, chunks: Iterable[bytes]) -> None:
    with draft_of(path) as draft:
        with draft.open("r+b") as file:
            file.writelines(chunks)
        publish(draft, path)


def remove(paths: Iterable[Path]) -> None:
    """Windows refuses while a file is open elsewhere; the caller tries again later."""
    for path in paths:
        with suppress(OSError):
            path.unlink()
