"""Reads the text files that users hand over."""

import codecs
import gzip
import io
import os
import sys
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from foreword.errors import ForewordError
from foreword.text.lines import late_border
from foreword.text.markup import NAMINGS, Markup

STANDARD_INPUT = Path("-")
PROSE_SUFFIXES = tuple(suffix for naming in NAMINGS.values() for suffix in naming.suffixes)
DEFAULT_ENCODING = "utf-8-sig"
CHUNK_CHARACTERS = 1 << 20
LONGEST_LINE = 100_000

_LONGEST_MARKUP = 1 << 23
_INSTALLED_PACKAGES = ("node_modules", "site-packages")


def is_hidden(name: str) -> bool:
    """Also true for Word's lock files, and for folders of other people's packages."""
    return name.startswith((".", "~$")) or name in _INSTALLED_PACKAGES


def plain_name(path: Path) -> str:
    """The name that tells a file's format: in lower case, and without `.gz`."""
    return path.name.lower().removesuffix(".gz")


def name_of(path: Path) -> str:
    """What a message calls the file."""
    return "Standard input" if path == STANDARD_INPUT else str(path)


def read_text(path: Path, encoding: str = DEFAULT_ENCODING) -> str:
    """A whole file, which may be gzipped, with every line end as a line feed.

    `encoding` is for a file that is not UTF-8, so that one folder can hold both kinds.
    """
    return "".join(read_chunks(path, encoding))


def read_chunks(path: Path, encoding: str = DEFAULT_ENCODING) -> Iterator[str]:
    """The same text as `read_text`, in pieces of bounded size that may end anywhere."""
    check_encoding(encoding)
    if encoding != DEFAULT_ENCODING and can_reopen(path) and _is_utf8(path):
        encoding = DEFAULT_ENCODING
    with open_bytes(path, encoding) as raw:
        text = io.TextIOWrapper(raw, encoding)
        while chunk := text.read(CHUNK_CHARACTERS):
            if "\0" in chunk:
                raise _binary_error(name_of(path))
            # Files that were joined together have byte order marks in the middle too.
            yield chunk.replace("\ufeff", "")


def read_limited(path: Path, encoding: str, most_bytes: int) -> Iterator[str]:
    """Refuses a large file at once, and a large stream or gzip file when it passes the limit."""
    check_size(path, most_bytes)
    size = 0
    for chunk in read_chunks(path, encoding):
        size += len(chunk)
        if size > most_bytes:
            raise too_large(path, most_bytes)
        yield chunk


def check_encoding(encoding: str) -> None:
    try:
        "a".encode(encoding)
    except (LookupError, ValueError):
        raise ForewordError(f"There is no text encoding called {encoding!r}.") from None


def check_size(path: Path, most_bytes: int) -> None:
    with suppress(OSError):  # Reading it will name the cause.
        if path.stat().st_size > most_bytes:
            raise too_large(path, most_bytes)


def too_large(path: Path, most_bytes: int) -> ForewordError:
    return ForewordError(f"{name_of(path)} is over the limit of {most_bytes:,} bytes.")


def can_reopen(path: Path) -> bool:
    """False for a pipe, which can be read only once."""
    return path != STANDARD_INPUT and os.path.isfile(path)  # noqa: PTH113 (never raises)


def blocks_of(chunks: Iterable[str], markup: Markup) -> Iterator[str]:
    """Cuts a long text between paragraphs. Markup is cut later: a cut may split a code block."""
    longest = CHUNK_CHARACTERS if markup == "plain" else _LONGEST_MARKUP
    text = ""
    for chunk in chunks:
        if len(text) >= longest // 2:
            cut = late_border(text)
            yield text[:cut]
            text = text[cut:]
        text += chunk
    yield text


def lines_of(chunks: Iterable[str], name: str) -> Iterator[str]:
    """Splits chunks into lines, and refuses a line too long to be a record."""
    rest = ""
    for chunk in chunks:
        lines = (rest + chunk).split("\n")
        if max(map(len, lines)) > LONGEST_LINE:
            raise ForewordError(f"{name} has a line of over {LONGEST_LINE:,} characters.")
        rest = lines.pop()
        yield from lines
    yield rest


@contextmanager
def open_bytes(path: Path, encoding: str = DEFAULT_ENCODING) -> Iterator[IO[bytes]]:
    """Unpacks gzip, and explains faults of reading, and of decoding as `encoding`."""
    with _explained(name_of(path), encoding), _open(path) as raw:
        yield raw


def _is_utf8(path: Path) -> bool:
    """UTF-16 and ISO 2022 can pass for UTF-8, but for their nulls and escapes."""
    with open_bytes(path) as raw:
        pieces = codecs.iterdecode(iter(lambda: raw.read(CHUNK_CHARACTERS), b""), "utf-8")
        try:
            return not any("\0" in piece or "\x1b$" in piece for piece in pieces)
        except UnicodeError:
            return False


def _open(path: Path) -> IO[bytes]:
    if path == STANDARD_INPUT:
        return open(sys.stdin.fileno(), "rb", closefd=False)
    if path.suffix.lower() == ".gz":
        return gzip.open(path)  # type: ignore[return-value]
    return path.open("rb")


@contextmanager
def _explained(name: str, encoding: str) -> Iterator[None]:
    try:
        yield
    except UnicodeError as error:
        if isinstance(error, UnicodeDecodeError) and b"\0" in error.object:
            raise _binary_error(name) from None
        raise ForewordError(
            f"{name} is not {encoding.removesuffix('-sig').upper()} text. "
            "Save it as UTF-8, or name its encoding with --encoding (such as cp1252)."
        ) from None
    except (gzip.BadGzipFile, EOFError, zlib.error):
        raise ForewordError(f"{name} is not a whole gzip file.") from None
    except OSError as error:
        raise ForewordError(f"{name} cannot be read: {error.strerror}.") from None


def _binary_error(name: str) -> ForewordError:
    return ForewordError(
        f"{name} is a binary file, not UTF-8 text. If it is UTF-16, add --encoding utf-16."
    )
