"""Decides when an editor's profile is compacted, and has a child process do it."""

import time
from pathlib import Path

from foreword.errors import Notify
from foreword.profile.job import CompactionJob, CompactionProcess, Outcome
from foreword.profile.storage.contents import Contents
from foreword.profile.storage.folder import BATCH, STORE, Listing, list_folder
from foreword.settings import Personal

# Every editor replays the journal when it starts, so these bound the time that takes.
MOST_BATCHES = 256
MOST_CHANGES = 4_000
# A word that was corrected after its commit stays in the journal's bytes until a compaction.
JOURNAL_SECONDS = 10 * 60
SYNC_SECONDS = 15 * 60
RETRY_SECONDS = 5 * 60
LAST_COMPACTION_SECONDS = 3
# A profile this small is compacted in a moment, so that is done on exit.
SMALL_STORE_BYTES = 3 << 20
SMALL_JOURNAL_CHANGES = 5 * MOST_CHANGES


class CompactionScheduler:
    """Used by the writer's thread alone, except that `settings` may be replaced."""

    def __init__(self, folder: Path, settings: Personal, notify: Notify) -> None:
        self.settings = settings
        self.folder, self._notify = folder, notify
        self._child: CompactionProcess | None = None
        self._next_sync = self._next_try = 0.0
        self._has_journal = False

    def seconds_until_needed(self) -> float | None:
        if self._child:
            return 0
        if self._has_journal:
            return JOURNAL_SECONDS / 10
        return max(0, self._next_sync - time.monotonic()) if self.settings.sync_folder else None

    def start_if_due(self) -> None:
        """Starts a compaction if one is due. It never waits for one."""
        if self._child and not self._child.is_done():
            return
        self._collect()
        now = time.monotonic()
        if self.settings.sync_folder and now >= self._next_sync:
            self._next_sync = now + SYNC_SECONDS
            self._child = self._job(self.settings.sync_folder).start()
        elif now >= self._next_try and self._is_due():
            self._next_try = now + RETRY_SECONDS
            self._child = self._job("").start()

    def finish(self, learned: bool, took_back: bool) -> None:
        """On exit. A large profile is compacted only if text was deleted after its commit."""
        if self._child:
            self._child.stop(after_seconds=0.5)
        if learned and is_small(list_folder(self.folder)):
            outcome = self._job(self.settings.sync_folder)._replace(lock_timeout=0).run()
            _tell(outcome, self._notify)
            if not outcome.is_transient:
                return
        if took_back:
            # Editors do not wait long. The child finishes by itself if it needs more time.
            self._job(self.settings.sync_folder).start().wait(LAST_COMPACTION_SECONDS)

    def _is_due(self) -> bool:
        contents = Contents.of(self.folder)
        store = contents.store()
        contents.remove_replaced_stores()
        self._has_journal = bool(contents.listing.batches)
        return (
            len(contents.listing.batches) >= MOST_BATCHES
            or _changes(contents.listing) >= min(MOST_CHANGES, self.settings.max_entries // 4)
            or _age_seconds(contents.listing) >= JOURNAL_SECONDS
            or contents.forgotten(store.header).tombstones != store.header.tombstones
            or bool(contents.restored_stores(store.header))
            or bool(contents.damage)
        )

    def _job(self, sync_folder: str) -> CompactionJob:
        job = CompactionJob(self.folder, self.settings.max_entries, "compact")
        if sync_folder:
            return job._replace(method="sync", arguments=(Path(sync_folder).expanduser(),))
        return job

    def _collect(self) -> None:
        if self._child:
            outcome, self._child = self._child.outcome(), None
            _tell(outcome, self._notify)
            if not outcome.fault:
                self._next_try = 0


def _tell(outcome: Outcome, notify: Notify) -> None:
    for notice in outcome.notices:
        notify(notice)
    if outcome.fault and not outcome.is_transient:
        notify(outcome.fault)


def _changes(listing: Listing) -> int:
    return sum(int(match["size"]) for match in map(BATCH.match, listing.batches) if match)


def _age_seconds(listing: Listing) -> float:
    oldest = BATCH.match(listing.batches[0]) if listing.batches else None
    return (time.time_ns() - int(oldest["time_ns"])) / 1e9 if oldest else 0


def is_small(listing: Listing) -> bool:
    store = STORE.match(listing.store or "")
    size = int(store["size"]) if store else 0
    return size <= SMALL_STORE_BYTES and _changes(listing) <= SMALL_JOURNAL_CHANGES
