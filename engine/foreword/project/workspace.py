"""Reads the prose files of a workspace, on a thread that leaves the processor to the keys."""

import os
import threading
from collections import Counter, deque
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path

from foreword.errors import ForewordError
from foreword.files import DEFAULT_ENCODING, is_hidden, read_limited
from foreword.learning.privacy import is_excluded
from foreword.model.store import Model
from foreword.project.terms import TermFinder, Uses
from foreword.suggest.terms import TermList
from foreword.text.document import Document
from foreword.text.markup import NAMINGS, markup_of

MOST_ENTRIES, MOST_FILES, MOST_BYTES, LARGEST_FILE = 100_000, 10_000, 20_000_000, 2_000_000
SKIPPED_FOLDERS = frozenset(("vendor", "__pycache__"))
# Mail holds other people's words, and HTML is mostly generated.
SUFFIXES = tuple(
    suffix
    for markup, naming in NAMINGS.items()
    if markup not in ("mail", "html")
    for suffix in naming.suffixes
)
PAUSE_SECONDS, ENTRIES_PER_PAUSE, CHARACTERS_PER_PAUSE = 0.0005, 100, 2000
FILES_BEFORE_FIRST_LIST = 50


class Workspace:
    def __init__(self, folders: Sequence[Path], patterns: Sequence[str], model: Model) -> None:
        self.terms: TermList | None = None
        self._folders, self._patterns = folders, patterns
        self._finder = TermFinder(model)
        self._counts: dict[tuple[str, int], Uses] = {}
        """By each file's path and modification time."""
        self._closed = threading.Event()
        self._thread: threading.Thread | None = None

    def refresh(self) -> None:
        """Starts to read the files that have changed."""
        if not (self._thread and self._thread.is_alive()):
            self._thread = threading.Thread(target=self._read_all, name="workspace", daemon=True)
            self._thread.start()

    def close(self) -> None:
        self._closed.set()

    def _read_all(self) -> None:
        counts: dict[tuple[str, int], Uses] = {}
        room = MOST_BYTES
        for entry in islice(self._files(), MOST_FILES):
            if self._closed.is_set():
                return
            with suppress(OSError, ForewordError):  # Nobody asked for this file, so say nothing.
                status = entry.stat()
                if status.st_size <= min(room, LARGEST_FILE):
                    room -= status.st_size
                    version = entry.path, status.st_mtime_ns
                    known = self._counts.get(version)
                    counts[version] = self._count(Path(entry.path)) if known is None else known
            if self.terms is None and len(counts) == FILES_BEFORE_FIRST_LIST:
                self.terms = self._finder.term_list(counts.values())
        if counts.keys() != self._counts.keys():
            self._counts, self.terms = counts, self._finder.term_list(self._paced(counts))

    def _paced(self, counts: dict[tuple[str, int], Uses]) -> Iterator[Uses]:
        for number, count in enumerate(counts.values()):
            if number % ENTRIES_PER_PAUSE == 0:
                self._pause()
            yield count

    def _files(self) -> Iterator[os.DirEntry[str]]:
        """The shallowest first. Links to folders are not followed."""
        folders, seen = deque(map(str, self._folders)), 0
        while folders:
            with suppress(OSError), os.scandir(folders.popleft()) as entries:
                for entry in entries:
                    seen += 1
                    if seen > MOST_ENTRIES or (seen % ENTRIES_PER_PAUSE == 0 and self._pause()):
                        return
                    if is_hidden(entry.name) or entry.name in SKIPPED_FOLDERS:
                        continue
                    if entry.is_dir(follow_symlinks=False):
                        folders.append(entry.path)
                    elif entry.name.lower().endswith(SUFFIXES) and entry.is_file():
                        yield entry

    def _count(self, path: Path) -> Uses:
        uses: Uses = Counter()
        if not is_excluded(str(path), self._patterns):
            text = "".join(read_limited(path, DEFAULT_ENCODING, LARGEST_FILE))
            document, start = Document(text, markup_of(path.name)), 0
            while start < len(text) and not self._pause():
                _, end = document.passage(start, start + CHARACTERS_PER_PAUSE)
                uses.update(self._finder.count(document.prose(start, end)))
                start = end
        return uses

    def _pause(self) -> bool:
        """Lets go of the interpreter's lock. True if the workspace has been closed."""
        return self._closed.wait(PAUSE_SECONDS)
