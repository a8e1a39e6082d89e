"""The file behind a document, which tells a reload from typing."""

from pathlib import Path

from foreword.errors import ForewordError
from foreword.files import read_text
from foreword.text.document import Document
from foreword.text.lines import unified

_TAIL = 64


class DiskFile:
    def __init__(self, path: Path | None) -> None:
        self._path = path
        self._known = self._stamp()
        self._read: tuple[int, ...] | None = None
        self._lengths: tuple[int, ...] = ()
        self._hash = 0

    @property
    def is_newer(self) -> bool:
        """Like `has_changed`, but does not reset it."""
        return self._known != self._stamp()

    def has_changed(self) -> bool:
        """Whether the file was written since the last call, or else since it was opened."""
        known, self._known = self._known, self._stamp()
        return known != self._known

    def holds(self, document: Document) -> bool:
        """Whether the file has the document's text, give or take the kind of line ends."""
        stamp = self._stamp()
        # No encoding takes less than one byte for a character, or more than four.
        if stamp is None or not len(document) // 2 - _TAIL <= stamp[0] <= 4 * len(document) + _TAIL:
            return False
        if stamp != self._read:
            self._fingerprint()
            self._read = stamp
        tail = document.slice(len(document) - _TAIL)
        length = len(document) - len(tail) + len(tail.rstrip("\r\n"))
        return length in self._lengths and self._hash == hash(unified(document.slice(0, length)))

    def _stamp(self) -> tuple[int, ...] | None:
        try:
            if self._path is not None and self._path.is_file():
                status = self._path.stat()
                return status.st_size, status.st_mtime_ns, status.st_ino
        except OSError:
            pass
        return None

    def _fingerprint(self) -> None:
        assert self._path is not None
        try:
            text = read_text(self._path).rstrip("\n")
        except ForewordError:
            self._lengths = ()
        else:
            self._lengths, self._hash = (len(text), len(text) + text.count("\n")), hash(text)
