"""Splits a file of mail into messages, in bounded memory.

The standard library's `mailbox` keeps an index of every message, loads attachments whole, opens
the file for writing, and cannot read gzip.
"""

import codecs
import re
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain, pairwise
from pathlib import Path

from foreword.files import open_bytes, plain_name, read_limited

MBOX_SUFFIXES = ".mbox", ".mbx"
OPENING_BYTES = 1 << 14
LONGEST_BODY = 1_000_000

# Only the start of a longer part is kept. That drops the bulk of attachments unparsed.
# Quoted-printable can triple a body's size.
_LONGEST_PART = int(3.5 * LONGEST_BODY)
_LONGEST_MESSAGE = 3 * _LONGEST_PART
_LONGEST_LINE = 1 << 16

_SEPARATOR = re.compile(rb"From (?:\S*+\s*+$|\S*@|.{0,200}\d:\d\d:\d\d|.{0,200} \d\d:\d\d \d{4})")
_HEADER = re.compile(rb">?[!-9;-~]++:")
_ESCAPED_FROM = re.compile(rb">++From ")
_HEADERS = re.compile(rb"(?:[!-9;-~]++:.*+\n(?:[ \t]++\S.*+\n)*+)++")
_TRANSPORT_HEADER = re.compile(rb"(?im)^(?:message-id|mime-version|received|return-path):")
_FROM_HEADER = re.compile(rb"(?im)^(?:from|received):")


def is_mail(opening: bytes) -> bool:
    """True for an mbox or a saved message, but not for a memo that starts with "From: Ann"."""
    opening = opening.removeprefix(codecs.BOM_UTF8).lstrip()
    headers = _HEADERS.match(opening)
    if headers and _TRANSPORT_HEADER.search(headers[0]) and _FROM_HEADER.search(headers[0]):
        return True
    first, _, rest = opening.partition(b"\n")
    return _opens_message(first, rest)


def split_messages(path: Path, encoding: str) -> Iterator[bytes]:
    """Those of an mbox, or the one that any other file holds."""
    with open_bytes(path) as file:
        lines: Iterator[bytes] = iter(partial(file.readline, _LONGEST_LINE), b"")
        first = next(filter(bytes.strip, lines), b"").removeprefix(codecs.BOM_UTF8)
        if b"\0" in first:  # An editor has saved it as UTF-16, or it is no mail at all.
            yield "".join(read_limited(path, encoding, _LONGEST_MESSAGE)).encode()
        elif first.strip().isdigit() and plain_name(path).endswith(".emlx"):
            yield file.read(min(int(first[:20]), _LONGEST_MESSAGE))  # Apple's own data follows.
        else:
            lines = chain([first], lines)
            if b"\r" in first.rstrip():  # The line ends of old Macs.
                lines = chain.from_iterable(p.replace(b"\r", b"\n").splitlines(True) for p in lines)
            is_mbox = first.startswith(b"From ") or plain_name(path).endswith(MBOX_SUFFIXES)
            yield from _messages(lines, is_mbox)


def _messages(lines: Iterable[bytes], is_mbox: bool) -> Iterator[bytes]:
    message, part_bytes = bytearray(), 0
    for line, following in pairwise(chain(lines, [b""])):
        if line.startswith((b"From ", b">", b"--")):
            if is_mbox and _opens_message(line, following):
                if message:
                    yield bytes(message)
                message, part_bytes = bytearray(), 0
                continue
            if is_mbox and _ESCAPED_FROM.match(line):
                line = line[1:]
            elif line.startswith(b"--"):
                part_bytes = 0
        if part_bytes < _LONGEST_PART and len(message) < _LONGEST_MESSAGE:
            message += line
            part_bytes += len(line)
    if message:
        yield bytes(message)


def _opens_message(line: bytes, following: bytes) -> bool:
    """Some programs leave a sentence that starts with "From " unescaped."""
    return bool(_SEPARATOR.match(line) and _HEADER.match(following))
