"""Work on a whole profile on disk. A large one takes seconds, and editors go on meanwhile."""

import gzip
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import chain, compress
from pathlib import Path
from typing import NamedTuple

import numpy as np

from foreword.atomic import random_name, remove, write_file
from foreword.errors import ForewordError, Notify, explained
from foreword.files import DEFAULT_ENCODING
from foreword.profile import recency
from foreword.profile.counts import Snapshot, TrigramCounts
from foreword.profile.exchange import sync
from foreword.profile.exchange.exports import export_lines, read_export
from foreword.profile.forgotten import Forgotten
from foreword.profile.rows import MOST_ROWS, Rows, joined
from foreword.profile.sentences import HASH_BYTES, LearnedSentences, NewText, Text, salted
from foreword.profile.storage import compaction
from foreword.profile.storage.compaction import LoadedProfile
from foreword.profile.storage.contents import Contents, await_removal, erasing, set_forgotten
from foreword.profile.storage.folder import device_of
from foreword.profile.storage.indexing import write_store
from foreword.profile.storage.store import Header
from foreword.text.lines import blocks
from foreword.text.tokens import is_word
from foreword.text.tokens.casing import split_surface
from foreword.text.tokens.runs import RunCache

# These bound the memory that learning takes.
_TOKENS_A_ROUND, _LONGEST_BLOCK, _REMEMBERED_RUNS = 250_000, 100_000, 100_000
_TOKENS_AN_AGEING = 2_000_000


class Imported(NamedTuple):
    has_news: bool
    refused_words: int


@dataclass(frozen=True)
class StoredProfile:
    folder: Path
    most_entries: int
    notify: Notify
    lock_timeout: float = compaction.LOCK_TIMEOUT_SECONDS
    """How many seconds to wait for another process's compaction."""

    def learn(self, texts: Iterable[str | Text], unwritten: Iterable[bytes] = ()) -> int:
        """Takes prose, with its markup masked. Returns the number of words that were new.

        `unwritten` are the digests of sentences that are learned but not yet on disk.
        """
        words = 0
        with self._compacting() as profile:
            counts, snapshot, device = profile.counts, random_name(), device_of(self.folder)
            stored = ((each.device, each.sentences) for each in counts.snapshots.values())
            learned, most_ageing = LearnedSentences(stored, unwritten), recency.MOST_AGEING_AT_ONCE
            for new, unfinished in _rounds(texts, learned, counts.forgotten):
                rows = joined(
                    [counts.rows_of_text(new.tokens), counts.rows_of_changes(new.restored)]
                )
                words += _words_in(rows, counts)
                more = Snapshot(snapshot, device, 1, 0, salted(new.digests, device))
                counts.add([(more, rows)], most_ageing)
                counts.prune(self.most_entries)
                hashes = counts.snapshots[snapshot].sentences
                learned.replace_added(device, hashes[: -unfinished * HASH_BYTES or None])
                most_ageing = recency.MOST_AGEING_AT_ONCE * len(rows) // _TOKENS_AN_AGEING + 1
        return words

    def compact(self) -> None:
        with self._compacting():
            pass

    def forget(self, word: str) -> None:
        """Writes the tombstone first, without the lock, so the word is hidden in any case."""
        set_forgotten(self.folder, word, forgotten=True)
        with erasing():
            self.compact()
            await_removal(self.folder)

    def allow(self, word: str) -> None:
        if set_forgotten(self.folder, word, forgotten=False):
            # The word is allowed already. Compaction only copies its tombstone into the store.
            with suppress(compaction.BusyError):
                self.compact()

    def import_from(self, path: Path, encoding: str = DEFAULT_ENCODING) -> Imported:
        with self._compacting() as profile:
            export = read_export(path, profile.counts.numbers(), encoding)
            return Imported(profile.counts.merge(export.counts), export.refused_words)

    def sync(self, sync_folder: Path, skipped: Notify = lambda _: None) -> None:
        """`skipped` is told of files that cannot be read, which the next sync tries again."""
        with compaction.locked(self.folder, self.lock_timeout):
            profile = compaction.load_to_compact(self.folder, self.notify)
            merged = sync.pull(profile.counts, sync_folder, skipped)
            if (name := bytes(sync_folder.resolve())) not in profile.sync_folders:
                profile.sync_folders.append(name)
            self._save(profile)
            sync.push(profile.counts, sync_folder, device_of(self.folder), merged)

    def export_to(self, path: Path) -> None:
        lines: Iterable[bytes] = export_lines(self.read())
        with explained(f"{path} cannot be written"):
            if path.exists() and not path.is_file():
                raise ForewordError(f"{path} is not a file.")
            if path.suffix.lower() == ".gz":
                lines = map(gzip.compress, lines)
            write_file(path.resolve(), lines)

    def read(self) -> TrigramCounts:
        """Refuses a damaged profile: half of one must not be exported over a good backup."""
        with explained(f"The profile in {self.folder} cannot be read"):
            profile = compaction.load(self.folder)
        for error in profile.contents.damage:
            raise error
        profile.counts.prune(MOST_ROWS)
        return profile.counts

    def reset(self) -> None:
        with compaction.locked(self.folder, self.lock_timeout):
            contents = Contents.of(self.folder)
            old, number = contents.listing, compaction.next_number(contents.listing.stores)
            replaced = old.batches + old.forgotten + old.stores
            # The sync folders keep their copies, so a later `forget` must still reach them.
            sync_folders = contents.store().header.sync_folders
            # Running editors drop their counts when they see a new store, so write an empty one.
            notes = Header(merged=frozenset(replaced), sync_folders=sync_folders)
            interim = write_store(self.folder, number, TrigramCounts(), notes)
            remove(self.folder / name for name in replaced + old.unfinished + old.damaged)
            await_removal(self.folder)
            # A second store does not list the old files as merged, so a backup can be restored.
            notes = Header(merged=frozenset([interim]), sync_folders=sync_folders)
            write_store(self.folder, number + 1, TrigramCounts(), notes)
            remove([self.folder / interim])

    @contextmanager
    def _compacting(self) -> Iterator[LoadedProfile]:
        with compaction.locked(self.folder, self.lock_timeout):
            profile = compaction.load_to_compact(self.folder, self.notify)
            yield profile
            self._save(profile)

    def _save(self, profile: LoadedProfile) -> None:
        compaction.save(profile, self.most_entries)
        if profile.counts.forgotten.tombstones != profile.stored.tombstones:
            for sync_folder in map(Path, map(os.fsdecode, profile.sync_folders)):
                sync.erase_forgotten(sync.sync_files(sync_folder), profile.counts.forgotten)


def _rounds(
    texts: Iterable[str | Text], learned: LearnedSentences, forgotten: Forgotten
) -> Iterator[tuple[NewText, int]]:
    """What is new in the texts, in portions of bounded size.

    With each comes the number of digests so far of a text that goes on in the next portion. Those
    sentences are not known yet: what a text repeats, it counts each time.
    """
    portion = NewText([], [], [])
    runs = RunCache(_REMEMBERED_RUNS)
    for given in texts:
        text = Text([given]) if isinstance(given, str) else given
        digests, is_cut = 0, False
        for block in chain.from_iterable(blocks(each, _LONGEST_BLOCK) for each in text.prose):
            if len(portion.tokens) + len(portion.digests) >= _TOKENS_A_ROUND:
                yield portion, digests
                portion, is_cut = NewText([], [], []), digests > 0
            new = learned.new_in(text, block, forgotten, runs)
            portion.tokens.extend(new.tokens)
            portion.restored.extend(new.restored)
            portion.digests.extend(new.digests)
            digests += len(new.digests)
        if is_cut:
            yield portion, 0
            portion = NewText([], [], [])
        elif digests:
            learned.add(portion.digests[-digests:])
    if portion.digests or portion.tokens:
        yield portion, 0


def _words_in(rows: Rows, counts: TrigramCounts) -> int:
    uses = np.bincount(rows["surface"], rows["uses"])
    used = compress(zip(counts.tokens, uses.tolist(), strict=False), uses.tolist())
    return sum(
        int(count)
        for token, count in used
        if is_word(split_surface(token)[0]) and not counts.forgotten.covers(token)
    )
