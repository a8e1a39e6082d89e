"""The two pipes to the editor, and the frames on them."""

import os
import re
from collections.abc import Iterator
from typing import BinaryIO

MAX_MESSAGE_BYTES = 128 * 2**20
CHUNK_BYTES = 2**16
# Not anchored, so that after a frame of the wrong length the next header is still found.
CONTENT_LENGTH = re.compile(rb"content-length[ \t]*:[ \t]*(\d{1,18})\s*$", re.IGNORECASE)


def claim_streams() -> tuple[BinaryIO, BinaryIO]:
    """Takes stdin and stdout for the protocol alone: a library's stray print goes to stderr."""
    incoming, outgoing = os.fdopen(os.dup(0), "rb", CHUNK_BYTES), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    return incoming, outgoing


def bodies(stream: BinaryIO) -> Iterator[bytes | None]:
    """Each message until the input ends. None stands for one past the size limit."""
    length = None
    while line := stream.readline(CHUNK_BYTES):
        if header := CONTENT_LENGTH.search(line):
            length = int(header[1])
        elif length is not None and line.isspace():
            if length > MAX_MESSAGE_BYTES:
                yield None
                while length and (skipped := stream.read(min(length, CHUNK_BYTES))):
                    length -= len(skipped)
            elif len(body := stream.read(length)) == length:
                yield body
            length = None


def frame(message: str) -> bytes:
    body = message.encode()
    return b"Content-Length: %d\r\n\r\n%s" % (len(body), body)


class Writer:
    """Writes whole frames from any thread, and notes when the editor has stopped reading."""

    def __init__(self, stream: BinaryIO) -> None:
        self._stream = stream
        self.broken = False

    def write(self, data: bytes) -> None:
        try:
            self._stream.write(data)
            self._stream.flush()
        except OSError:
            self.broken = True

    def close(self) -> None:
        self._stream.close()
