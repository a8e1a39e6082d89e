"""Finds and reads the text files that users hand over."""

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

STANDARD_INPUT = Path("-")
PROSE_SUFFIXES = (".txt", ".text", ".md", ".markdown", ".mdx", ".rst", ".tex", ".eml")
DEFAULT_ENCODING = "utf-8-sig"
CHUNK_CHARACTERS = 1 << 20
LONGEST_LINE = 100_000


def find_texts(paths: Iterable[Path]) -> list[Path]:
    """Files as they are given, and the prose files under each folder, without hidden ones."""
    found = []
    for path in paths:
        if path == STANDARD_INPUT or not os.path.isdir(path):  # noqa: PTH112 (never raises)
            found.append(path)
        elif texts := sorted(_walk(path)):
            found += texts
        else:
            raise ForewordError(f"{path} holds no text files ({', '.join(PROSE_SUFFIXES)}).")
    return found


def _walk(folder: Path) -> Iterator[Path]:
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if not name.startswith(".")]
        for name in names:
            if not name.startswith(".") and plain_name(Path(name)).endswith(PROSE_SUFFIXES):
                path = Path(parent, name)
                if path.is_file():
                    yield path


def plain_name(path: Path) -> str:
    """The name that tells a file's format: in lower case, and without `.gz`."""
    return path.name.lower().removesuffix(".gz")


def name_of(path: Path) -> str:
    """What a message calls the file."""
    return "Standard input" if path == STANDARD_INPUT else str(path)


def read_text(path: Path, encoding: str = DEFAULT_ENCODING) -> str:
    """A whole file, which may be gzipped, with every line end as a line feed."""
    return "".join(read_chunks(path, encoding))


def read_chunks(path: Path, encoding: str = DEFAULT_ENCODING) -> Iterator[str]:
    """The same text as `read_text`, in pieces of bounded size that may end anywhere."""
    with _explained(name_of(path), encoding), _open(path) as raw:
        text = io.TextIOWrapper(raw, encoding)
        while chunk := text.read(CHUNK_CHARACTERS):
            if "\0" in chunk:
                raise _binary_error(name_of(path))
            # Files that were joined together have byte order marks in the middle too.
            yield chunk.replace("\ufeff", "")


def read_limited(path: Path, encoding: str, most_bytes: int) -> Iterator[str]:
    """Refuses a large file at once, and a large stream or gzip file when it passes the limit."""
    too_large = ForewordError(f"{name_of(path)} is over the limit of {most_bytes:,} bytes.")
    with suppress(OSError):  # Reading it will name the cause.
        if path.stat().st_size > most_bytes:
            raise too_large
    size = 0
    for chunk in read_chunks(path, encoding):
        size += len(chunk)
        if size > most_bytes:
            raise too_large
        yield chunk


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
    except LookupError:
        raise ForewordError(f"There is no text encoding called {encoding!r}.") from None
    except (gzip.BadGzipFile, EOFError, zlib.error):
        raise ForewordError(f"{name} is not a whole gzip file.") from None
    except OSError as error:
        raise ForewordError(f"{name} cannot be read: {error.strerror}.") from None


def _binary_error(name: str) -> ForewordError:
    return ForewordError(
        f"{name} is a binary file, not UTF-8 text. If it is UTF-16, add --encoding utf-16."
    )
