"""Keeps a view in step with the folder, and with this process's own unwritten changes."""

from collections.abc import Iterable
from pathlib import Path

from foreword.errors import ForewordError, Notify, explained
from foreword.profile.forgotten import Forgotten, without
from foreword.profile.sentences import LearnedSentences
from foreword.profile.storage.contents import Contents, LostTombstonesError, retried
from foreword.profile.storage.folder import DamageError, Listing
from foreword.profile.storage.journal import Batch
from foreword.profile.storage.store import Store
from foreword.profile.storage.watcher import FolderWatcher
from foreword.profile.view import View
from foreword.profile.writer import JournalWriter


class ProfileReader:
    """Each change is in the view once: in its store, from a batch file, or from the writer."""

    def __init__(self, folder: Path | None, writer: JournalWriter, notify: Notify) -> None:
        self.view = View(Store())
        self.forgotten = Forgotten()
        self.version = self.generation = 0
        self._folder, self._writer, self._notify = folder, writer, notify
        self._watcher = folder and FolderWatcher(folder)
        self._listing: Listing | None = None
        self._unreadable: str | None = None

    def refresh(self) -> None:
        if not (self._folder and self._watcher):
            return
        if self._watcher.store_changed():
            self._watcher.follow_store(None)
            self._listing = None
        elif not self._watcher.folder_changed():
            return
        self._update()

    def rebuild(self, forgotten: Forgotten) -> None:
        """Makes the view afresh. `forgotten` is used only if the folder cannot supply it."""
        contents, unwritten = self._writer.unwritten()
        store, batches = Store(), []
        if contents and self._watcher:
            if name := contents.listing.store:
                self._watcher.follow_store(contents.folder / name)
                store = store if name == self._unreadable else contents.store()
            try:
                forgotten = contents.forgotten(store.header)
            except LostTombstonesError as error:
                self._notify(str(error))
                store, forgotten = Store(), forgotten | Forgotten(store.header.tombstones)
            else:
                counted = store.header.merged | unwritten.keys()
                batches = list(contents.batches(lambda name: name not in counted).values())
            self._note_listing(contents)
        unwanted = forgotten.to_erase_since(self.forgotten.ids)
        if forgotten.digest == self.forgotten.digest:
            self.view = View(store, self.view.words)
        else:
            self.view, self.forgotten = View(store), forgotten
            self._writer.erase(forgotten)
            self.generation += 1
        self._apply(batches)
        for name, pending in unwritten.items():
            if name not in store.header.merged:
                self.view.apply(without(unwanted, pending.changes.items()))
                self.view.keys_saved += pending.keys_saved

    def drop_damaged_store(self) -> None:
        """For damage that shows only when a record is read. The next compaction sets it aside."""
        if self._folder and self._listing and self._listing.store:
            self._notify(str(DamageError(self._folder / self._listing.store)))
            self._unreadable, self._listing = self._listing.store, None
            self.view = View(Store(), self.view.words)
            self._writer.wake()
            self._update()

    def learned_sentences(self) -> LearnedSentences:
        contents, unwritten = self._writer.unwritten()
        stored = []
        if contents:
            stored += [(each.device, each.sentences) for each in contents.store().snapshots()]
            stored += [(b.device, b.sentences) for b in contents.batches(lambda _: True).values()]
        return LearnedSentences(stored, (d for held in unwritten.values() for d in held.digests))

    def _update(self) -> None:
        try:
            with explained(f"The profile in {self._folder} cannot be read"):
                retried(self._catch_up)
        except ForewordError as error:
            self._notify(str(error))

    def _catch_up(self) -> None:
        assert self._folder
        contents, old = Contents.of(self._folder), self._listing
        new = contents.listing
        if old is None or (old.store, old.forgotten) != (new.store, new.forgotten):
            self.rebuild(self.forgotten)
        elif new.batches != old.batches:
            seen, own = self.view.store.header.merged.union(old.batches), self._writer.name
            if batches := contents.batches(lambda name: name not in seen and own not in name):
                self._apply(batches.values())
            self._note_listing(contents)

    def _note_listing(self, contents: Contents) -> None:
        self._listing = contents.listing
        if len(contents.listing.stores) > 1:
            self._writer.wake()  # To merge a restored store, or remove a replaced one.
        for error in contents.damage:
            self._notify(str(error))

    def _apply(self, batches: Iterable[Batch]) -> None:
        for batch in batches:
            if 0 < batch.number <= self.view.store.numbers.get(batch.snapshot, 0):
                continue  # Restored from a backup, and already in the store.
            self.view.apply(batch.changes_given(self.forgotten))
            self.view.keys_saved += batch.keys_saved
        self.version += 1
