"""Finds what can be read among the paths that a user gives, and tells each one's format."""

import os
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, NamedTuple, TypeAlias

from foreword.errors import ForewordError, explained
from foreword.files import (
    PROSE_SUFFIXES,
    STANDARD_INPUT,
    can_reopen,
    is_hidden,
    open_bytes,
    plain_name,
)
from foreword.readers.html import is_from_libreoffice
from foreword.readers.mail.mailboxes import MBOX_SUFFIXES, OPENING_BYTES, is_mail

Kind: TypeAlias = Literal["text", "html", "office", "mail", "commits", "foreign"]

_KINDS: dict[str, Kind] = {
    **dict.fromkeys((".html", ".htm", ".xhtml"), "html"),
    **dict.fromkeys((".docx", ".docm", ".odt"), "office"),
    **dict.fromkeys((".eml", ".emlx", ".mail", *MBOX_SUFFIXES), "mail"),
    # Writing that cannot be read, and that must not be taken for plain text.
    **dict.fromkeys((".doc", ".rtf", ".pdf", ".pages", ".epub", ".mht", ".zip"), "foreign"),
    **dict.fromkeys((".msg", ".pst", ".ost", ".olm"), "foreign"),
}
_MAILDIR_MESSAGES = {"cur", "new"}


class FoundPath(NamedTuple):
    path: Path
    kind: Kind
    is_optional: bool = False
    """True for the commits beside a folder's files, which the user may not have had in mind."""


@dataclass
class Finder:
    is_private: Callable[[Path], bool] | None = None
    private: list[Path] = field(default_factory=list)
    other_formats: Counter[str] = field(default_factory=Counter)
    """The suffixes of the files that folders held besides."""
    unreadable_folders: list[OSError] = field(default_factory=list)
    exports: int = 0
    """How many web pages were left out in favour of the documents that they were saved from."""

    def find(self, paths: Iterable[Path]) -> list[FoundPath]:
        """Files as they are given, and all that can be read under each folder."""
        found: list[FoundPath] = []
        for path in paths:
            if path == STANDARD_INPUT or not os.path.isdir(path):  # noqa: PTH112 (never raises)
                found.append(source_of(path))
            else:
                found += self._in_folder(path)
        found = list(dict.fromkeys(found))
        private = {s.path for s in found if self.is_private and self.is_private(s.path)}
        self.private += sorted(private)
        exports = _exports(found) - private
        self.exports += len(exports)
        left_out = private | exports
        return [source for source in found if source.path not in left_out]

    def _in_folder(self, folder: Path) -> list[FoundPath]:
        if all(os.path.exists(folder / name) for name in ("HEAD", "objects", "refs")):  # noqa: PTH110
            sources = [FoundPath(folder, "commits")]
        else:
            with explained(f"{folder} cannot be read"):
                os.scandir(folder).close()
            sources = sorted(self._walk(folder))
            if os.path.exists(folder / ".git"):  # noqa: PTH110
                sources.append(FoundPath(folder / ".git", "commits", is_optional=bool(sources)))
        if not sources:
            raise ForewordError(
                f"{folder} holds no text files, web pages, .docx or .odt documents, or mail."
            )
        return sources

    def _walk(self, folder: Path) -> Iterator[FoundPath]:
        for parent, folders, names in os.walk(folder, onerror=self.unreadable_folders.append):
            here = Path(parent)
            if _is_maildir(here):
                # Its own files are indexes, tmp holds unfinished mail, and .Sent is not hidden.
                folders[:] = [
                    name
                    for name in folders
                    if name in _MAILDIR_MESSAGES or _is_maildir(here / name)
                ]
                continue
            folders[:] = [name for name in folders if not is_hidden(name)]
            holds_mail = here.name in _MAILDIR_MESSAGES and _is_maildir(here.parent)
            for path in (here / name for name in names if not is_hidden(name)):
                kind = can_reopen(path) and ("mail" if holds_mail else _kind(path))
                if kind and kind != "foreign":
                    yield FoundPath(path, kind)
                else:
                    self.other_formats[path.suffix.lower()] += 1


def find_texts(paths: Iterable[Path]) -> list[Path]:
    """The files among them that `read_text` can read."""
    return [source.path for source in Finder().find(paths) if source.kind == "text"]


def source_of(file: Path) -> FoundPath:
    """A file that the user names is text, unless it is known to be something else."""
    return FoundPath(file, _kind(file) or "text")


def _exports(found: list[FoundPath]) -> set[Path]:
    """LibreOffice saves tracked changes in a page as ordinary text, even the deletions."""
    documents = {source.path.with_suffix("") for source in found if source.kind == "office"}
    pages = (source.path for source in found if source.kind == "html")
    return {p for p in pages if p.with_suffix("") in documents and is_from_libreoffice(p)}


def _is_maildir(folder: Path) -> bool:
    """Copying drops empty folders, so `cur` with one of its two neighbours is enough."""
    present = {name for name in ("cur", "new", "tmp") if os.path.isdir(folder / name)}  # noqa: PTH112
    return "cur" in present and len(present) > 1


def _kind(path: Path) -> Kind | None:
    name = plain_name(path)
    if kind := _KINDS.get(Path(name).suffix):
        return kind
    # Thunderbird and mutt name a mailbox "Sent", and Gmail saves a message as .txt.
    if can_reopen(path):
        with suppress(ForewordError), open_bytes(path) as file:  # Reading it will name the cause.
            if is_mail(file.read(OPENING_BYTES)):
                return "mail"
    return "text" if name.endswith(PROSE_SUFFIXES) else None
