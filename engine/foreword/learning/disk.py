"""The file behind a document, which tells a reload from typing."""

import re
from contextlib import suppress
from pathlib import Path

from foreword.errors import ForewordError
from foreword.files import open_bytes, read_text
from foreword.text.document import Document
from foreword.text.lines import unified

_TAIL = 64
_LONGEST_MARK = 3
"""Bytes in a byte order mark, without its nulls."""
_NOT_ASCII = re.compile(r"(?:[^\x01-\x7f]|\?)+")
"""With "?", which stands for a character that an editor could not convert."""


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
        """Whether the file has the document's text, give or take encoding and line ends."""
        stamp = self._stamp()
        # No encoding takes less than one byte for a character, or more than four.
        if stamp is None or not len(document) // 2 - _TAIL <= stamp[0] <= 4 * len(document) + _TAIL:
            return False
        if stamp != self._read:
            self._fingerprint()
            self._read = stamp
        if not self._lengths:  # It is not UTF-8. Without a change on disk, ASCII proves too little.
            return stamp != self._known and self._has_ascii_of(document.slice())
        tail = document.slice(len(document) - _TAIL)
        length = len(document) - len(tail) + len(tail.rstrip("\r\n"))
        return length in self._lengths and self._hash == hash(unified(document.slice(0, length)))

    def _has_ascii_of(self, text: str) -> bool:
        """Whether the text's ASCII parts are in the file, in order.

        With nulls left out, they are the same bytes in UTF-16 as in the older encodings.
        """
        assert self._path is not None
        data = ""
        with suppress(ForewordError), open_bytes(self._path) as file:
            data = unified(file.read().replace(b"\0", b"").decode("latin-1")).rstrip("\n")
        parts, end = _NOT_ASCII.split(unified(text).rstrip("\n")), 0
        for part in parts:
            if (start := data.find(part, end)) < 0:
                return False
            end = start + len(part)
        return bool(data) and data.find(parts[0]) <= _LONGEST_MARK and data.endswith(parts[-1])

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
