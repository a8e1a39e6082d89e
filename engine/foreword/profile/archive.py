"""Work on a whole profile on disk. A large one takes seconds, and editors go on meanwhile."""

import gzip
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np

from foreword.errors import ForewordError, Notify, explained
from foreword.files import DEFAULT_ENCODING
from foreword.profile import rewrite, sync
from foreword.profile.contents import mark_word
from foreword.profile.counts import Counts, Snapshot
from foreword.profile.exports import export_lines, read_export
from foreword.profile.folder import device_of, list_folder, remove, write_file
from foreword.profile.indexing import write_store
from foreword.profile.rewrite import Loaded
from foreword.profile.rows import Rows
from foreword.profile.sentences import LearnedSentences, salted
from foreword.profile.store import Header
from foreword.text.blocks import blocks
from foreword.text.casing import split_surface
from foreword.text.memo import Memo
from foreword.text.runs import read_run
from foreword.text.tokens import is_word, tokenize

# These bound the memory that learning takes.
_TOKENS_A_ROUND, _LONGEST_BLOCK, _REMEMBERED_RUNS = 2_000_000, 1_000_000, 200_000


class Imported(NamedTuple):
    newer_devices: int
    refused_words: int


@dataclass(frozen=True)
class Archive:
    folder: Path
    most_entries: int
    notify: Notify
    patience: float = 30
    """How many seconds to wait for another process's rewrite."""

    def learn(self, texts: Iterable[str], unwritten: Iterable[bytes] = ()) -> int:
        """Takes prose, with its markup masked. Returns the number of words that were new.

        `unwritten` are the digests of sentences that are learned but not yet on disk.
        """
        words = 0
        with self._rewriting() as profile:
            counts, device = profile.counts, device_of(self.folder)
            stored = ((name, snapshot.sentences) for name, snapshot in counts.devices.items())
            learned = LearnedSentences(stored, unwritten)
            for more in _rounds(texts, learned, counts, device):
                words += _words_in(more.rows, profile)
                counts.add(device, more)
                counts.prune(self.most_entries)
        return words

    def merge_journal(self) -> None:
        with self._rewriting():
            pass

    def forget(self, word: str) -> None:
        """The mark comes first and needs no lock, so the word is hidden whatever happens next."""
        mark_word(self.folder, word, forgotten=True)
        self.erase_forgotten()

    def allow(self, word: str) -> None:
        mark_word(self.folder, word, forgotten=False)

    def erase_forgotten(self) -> None:
        try:
            self.merge_journal()
        except ForewordError as error:
            raise ForewordError(
                f"The word is no longer offered, but is not yet erased everywhere. {error}"
            ) from None

    def import_from(self, path: Path, encoding: str = DEFAULT_ENCODING) -> Imported:
        with self._rewriting() as profile:
            export = read_export(path, profile.counts.numbers(), encoding)
            sync.merge_export(profile, export)
        return Imported(len(export.counts.devices), export.refused_words)

    def sync(self, sync_folder: Path, skipped: Notify = lambda _: None) -> None:
        """A file that is still being copied need not be news: the next sync reads it."""
        with self._rewriting(push_to=sync_folder) as profile:
            sync.pull(profile, sync_folder, skipped)

    def export_to(self, path: Path) -> None:
        profile = self.read()
        lines: Iterable[bytes] = export_lines(profile.counts, profile.forgotten)
        with explained(f"{path} cannot be written"):
            if path.exists() and not path.is_file():
                raise ForewordError(f"{path} is not a file.")
            if path.suffix.lower() == ".gz":
                lines = map(gzip.compress, lines)
            write_file(path.resolve(), lines)

    def read(self) -> Loaded:
        """Refuses a damaged profile: half of one must not be exported over a good backup."""
        with explained(f"The profile in {self.folder} cannot be read"):
            profile = rewrite.load(self.folder)
        for error in profile.contents.damage:
            raise error
        return profile

    def reset(self) -> None:
        with rewrite.locked(self.folder, self.patience):
            old = list_folder(self.folder)
            remove(self.folder / name for name in old.devices + old.forgotten)
            # An empty store, not none, is what tells running editors to drop what they hold.
            notes = Header(merged=frozenset(old.batches))
            write_store(self.folder, rewrite.next_number(old.store), Counts(), notes)
            rewrite.sweep(self.folder, old.batches + old.unfinished + old.damaged)

    @contextmanager
    def _rewriting(self, push_to: Path | None = None) -> Iterator[Loaded]:
        with rewrite.locked(self.folder, self.patience):
            profile = rewrite.load_to_rewrite(self.folder, self.notify)
            yield profile
            rewrite.save(profile, self.most_entries)
            if push_to:
                sync.push(profile, push_to)
            if profile.forgotten.digest != profile.stored.forgotten:
                for sync_folder in filter(
                    Path.is_dir, map(Path, map(os.fsdecode, profile.sync_folders))
                ):
                    sync.push(profile, sync_folder)


def _rounds(
    texts: Iterable[str], learned: LearnedSentences, counts: Counts, device: str
) -> Iterator[Snapshot]:
    """The new sentences of the texts, as additions to a device's snapshot."""
    tokens: list[str] = []
    digests: list[bytes] = []
    runs = Memo(read_run, _REMEMBERED_RUNS)
    for text in texts:
        own: set[bytes] = set()
        for block in blocks(text, _LONGEST_BLOCK):
            new_tokens, new_digests = learned.new_in(tokenize(block, runs))
            tokens += new_tokens
            digests += new_digests
            own.update(new_digests)
            if len(tokens) >= _TOKENS_A_ROUND:
                yield Snapshot(1, 0, salted(digests, device), counts.rows_of_text(tokens))
                tokens, digests = [], []
        learned.digests |= own
    if tokens:
        yield Snapshot(1, 0, salted(digests, device), counts.rows_of_text(tokens))


def _words_in(rows: Rows, profile: Loaded) -> int:
    counted = [
        is_word(split_surface(token)[0]) and not profile.forgotten.covers(token)
        for token in profile.counts.tokens
    ]
    return int(np.array(counted)[rows["surface"]].sum())
