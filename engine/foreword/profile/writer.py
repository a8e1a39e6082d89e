"""Takes changes from the request thread, and commits them from a thread of its own."""

import atexit
import threading
from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from pathlib import Path

from foreword.atomic import random_name, write_file
from foreword.errors import ForewordError, Notify, explained
from foreword.profile.forgotten import Forgotten
from foreword.profile.rows import CountChange
from foreword.profile.scheduler import CompactionScheduler
from foreword.profile.storage.contents import Contents, read_forgotten, retried
from foreword.profile.storage.folder import device_of
from foreword.profile.storage.journal import Pending
from foreword.settings import Personal

# Long enough that a prompt correction cancels in memory.
COMMIT_SECONDS = 2.5
RECOMMIT_SECONDS = 10
CLOSE_SECONDS = 4


class JournalWriter:
    """With no folder it writes nothing. Its thread starts when needed, and sleeps when idle."""

    def __init__(self, folder: Path | None, notify: Notify) -> None:
        self.name = random_name()
        self._folder, self._notify = folder, notify
        self._scheduler = folder and CompactionScheduler(folder, Personal(), notify)
        self._open = Pending()
        self._queued: dict[str, Pending] = {}  # By file name, until the file is there.
        self._guard = threading.Lock()
        self._wake, self._closing = threading.Event(), threading.Event()
        self._thread: threading.Thread | None = None
        self._forgotten = Forgotten()  # Those already applied to the unwritten changes.
        self._snapshot, self._number, self._last_batch = self.name, 0, ""
        self._took_back = False

    def configure(self, settings: Personal) -> None:
        if self._scheduler:
            self._scheduler.settings = settings
            if settings.sync_folder:
                self.wake()

    def add(
        self,
        changes: Iterable[CountChange] = (),
        digests: Iterable[bytes] = (),
        keys_saved: int = 0,
    ) -> None:
        with self._guard:
            self._open.add(changes)
            self._open.digests.update(dict.fromkeys(digests))
            self._open.keys_saved += keys_saved
        self.wake()

    def unwritten(self) -> tuple[Contents | None, dict[str, Pending]]:
        """The folder's files and the batches in memory. Each batch is in one of them, or both."""
        with self._guard:
            contents = Contents.of(self._folder) if self._folder else None
            return contents, {**self._queued, "": self._open.copy()}

    def erase(self, forgotten: Forgotten) -> None:
        with self._guard:
            unwanted, self._forgotten = forgotten.to_erase_since(self._forgotten.ids), forgotten
            self._open = self._open.without(unwanted)
            self._queued = {name: held.without(unwanted) for name, held in self._queued.items()}

    def wake(self) -> None:
        if self._scheduler and not self._wake.is_set():
            self._wake.set()
            with self._guard:
                self._thread = self._thread or self._start(self._scheduler)

    def close(self) -> None:
        if self._thread and not self._closing.is_set():
            atexit.unregister(self.close)
            self._closing.set()
            self._wake.set()
            self._thread.join(CLOSE_SECONDS)

    def _start(self, scheduler: CompactionScheduler) -> threading.Thread:
        thread = threading.Thread(target=self._run, args=[scheduler], daemon=True)
        thread.start()
        atexit.register(self.close)
        return thread

    def _run(self, scheduler: CompactionScheduler) -> None:
        while True:
            self._wake.wait(RECOMMIT_SECONDS if self._queued else scheduler.seconds_until_needed())
            closing = self._closing.wait(COMMIT_SECONDS)
            self._wake.clear()
            try:
                with explained(f"The profile in {self._folder} cannot be written"):
                    self._commit(scheduler.folder)
            except ForewordError as error:
                self._notify(f"{error} What you write is remembered only while this editor runs.")
            # A fault here would have stopped the commit too, or is reported by the child.
            with suppress(ForewordError, OSError):
                if closing:
                    scheduler.finish(bool(self._last_batch), self._took_back)
                else:
                    scheduler.start_if_due()
            if closing:
                return
            if self._closing.is_set():
                self._wake.set()

    def _commit(self, folder: Path) -> None:
        """A batch that cannot be written stays queued, and is tried again."""
        with self._guard:
            if self._open.changes or self._open.digests or (self._open and folder.exists()):
                self._queued[self._open.file_name(self.name)] = self._open
                self._open = Pending()
            queued, known = dict(self._queued), self._forgotten
        for name, pending in queued.items():
            if not retried(lambda: self._is_last_batch_counted(folder)):
                self._snapshot, self._number = random_name(), 0
            retried(partial(self._write_batch, folder / name, pending, known))
            self._number, self._last_batch = self._number + 1, name
            self._took_back |= min(pending.changes.values(), default=0) < 0
            with self._guard:
                del self._queued[name]

    def _is_last_batch_counted(self, folder: Path) -> bool:
        """False if a reset or restore has removed it. The next batch then starts a new snapshot."""
        if not self._number or (folder / self._last_batch).exists():
            return True
        return Contents.of(folder).store().numbers.get(self._snapshot) == self._number

    def _write_batch(self, path: Path, pending: Pending, known: Forgotten) -> None:
        """Another process may forget a word while this one holds it, even during the write."""
        device, erased = device_of(path.parent), None
        while (forgotten := read_forgotten(path.parent)).digest != erased:
            kept = pending.without(forgotten.to_erase_since(known.ids))
            write_file(path, [kept.encode(device, self._snapshot, self._number + 1, forgotten)])
            erased = forgotten.digest
