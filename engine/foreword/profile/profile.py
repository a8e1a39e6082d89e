"""The profile as an editor's server sees it: quick to read, and shared with all the others."""

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Literal

from foreword.arrays import Floats, Ids
from foreword.errors import ForewordError, Notify, explained
from foreword.profile.forgotten import single_word, without
from foreword.profile.job import CompactionJob
from foreword.profile.reader import ProfileReader
from foreword.profile.rows import CountChange
from foreword.profile.scheduler import is_small
from foreword.profile.sentences import Text, digests_of, split_sentences, typed_digest
from foreword.profile.storage.contents import (
    Contents,
    await_removal,
    erasing,
    retried,
    set_forgotten,
)
from foreword.profile.storage.folder import PAUSED, list_folder, set_paused
from foreword.profile.storage.store import READ_FAULTS
from foreword.profile.view import Stats
from foreword.profile.writer import JournalWriter
from foreword.settings import Personal, Settings
from foreword.text.markup import Markup, prose_of
from foreword.text.tokens import Occurrence, is_word, key, occurrences
from foreword.text.tokens.runs import RunCache

# A longer text goes straight into a new store, so that no other editor has to replay it.
_MOST_JOURNALED_CHARACTERS = 50_000
# An editor's command gives up on a busy profile sooner than the command line does.
_WAIT_SECONDS = 3


class Profile:
    """Call it from one thread. With no folder, it lives in memory only.

    Each fault of the folder is told to `notify` once, and learning goes on in memory. Only
    `forget`, `allow` and `learn` of a long text wait for the disk. The `begin_` methods return
    the slow part as a function, which any thread may run.
    """

    def __init__(
        self,
        folder: Path | None,
        settings: Personal = Personal(),  # noqa: B008 (frozen)
        notify: Notify | None = None,
    ) -> None:
        self.folder = folder and folder.absolute()
        self._notify = _once_each(notify)
        self._writer = JournalWriter(self.folder, self._notify)
        self._reader = ProfileReader(self.folder, self._writer, self._notify)
        self._pause_file = self.folder and str(self.folder / PAUSED)
        self._paused_in_memory = False
        self.configure(settings)
        self._merge_restored_stores()
        self.refresh()

    def configure(self, settings: Personal) -> None:
        self._settings = settings
        self._writer.configure(settings)

    def refresh(self) -> None:
        """Takes in what other processes have learned or forgotten."""
        self._reader.refresh()

    def close(self) -> None:
        """Commits what is pending, in bounded time."""
        self._writer.close()

    @property
    def version(self) -> int:
        """Changes whenever an answer might."""
        return self._reader.version

    @property
    def generation(self) -> int:
        """Changes when a word is forgotten or allowed. Until then, `words` only grows."""
        return self._reader.generation

    @property
    def words(self) -> list[str]:
        """The keys by id. One may have no uses left."""
        return self._reader.view.words

    def unigrams(self) -> Floats:
        """Weights by id, in which a fresh use counts 1. Do not modify them."""
        return self._reader.view.unigrams()

    def followers(self, context: tuple[str, ...]) -> tuple[Ids, Floats, Ids] | None:
        """The ids, weights and uses of the words after one or two keys."""
        try:
            return self._reader.view.followers(context)
        except READ_FAULTS:
            self._reader.drop_damaged_store()
            return None

    def uses(self, key: str) -> int:
        return self._reader.view.uses(key)

    def forms(self, key: str, previous: str | None = None) -> Mapping[str, int]:
        """Uses of each spelling where case is meaningful; if none, one like "McCoy" with 0."""
        try:
            return self._reader.view.forms(key, previous)
        except READ_FAULTS:
            self._reader.drop_damaged_store()
            return {}

    def has_synced_with(self, folder: Path) -> bool:
        return bytes(folder.expanduser().resolve()) in self._reader.view.store.header.sync_folders

    def stats(self) -> Stats:
        return self._reader.view.stats()

    def record(self, changes: Mapping[Occurrence, int]) -> None:
        """Adds or takes back uses. Reads see them at once, and the disk within three seconds."""
        self.refresh()
        self._record(changes.items())

    def mark_learned(self, paragraphs: Iterable[Sequence[str]]) -> None:
        """Notes the tokens of typed text, so that `learn` does not count it again."""
        self.refresh()
        sentences = (sentence for tokens in paragraphs for sentence in split_sentences(tokens))
        digests: list[bytes] = []
        for sentence in filter(self._has_words_of, sentences):
            digests += [*digests_of(sentence, self._reader.forgotten), typed_digest(sentence)]
        if digests:
            self._writer.add(digests=digests)

    def _has_words_of(self, sentence: Sequence[str]) -> bool:
        """Whether the profile has the sentence's words, the last aside. False after a reset."""
        words = [key(token) for token in sentence if is_word(token)]
        return all(self.uses(word) or self.is_forgotten(word) for word in words[:-1] or words)

    def learn(self, text: str, markup: Markup) -> int:
        """Learns the sentences that are new, and returns their number of words."""
        words = self.begin_learning(text, markup)()
        self.refresh()
        return words

    def begin_learning(self, text: str, markup: Markup) -> Callable[[], int]:
        self.refresh()
        with explained(f"The profile in {self.folder} cannot be read"):
            learned = retried(self._reader.learned_sentences)
        if self.folder and len(text) > _MOST_JOURNALED_CHARACTERS:
            return lambda: self._compact("learn", [prose_of(text, markup)], learned.unwritten)
        prose = prose_of(text, markup)
        new = learned.new_in(Text([prose]), prose, self._reader.forgotten, RunCache())
        before = self.stats().words_learned
        self._record([*((occurrence, 1) for occurrence in occurrences(new.tokens)), *new.restored])
        self._writer.add(digests=new.digests)
        words = self.stats().words_learned - before
        return lambda: words

    def add_keys_saved(self, keys: int) -> None:
        self._reader.view.keys_saved += keys
        self._writer.add(keys_saved=keys)

    def is_forgotten(self, key: str) -> bool:
        return self._reader.forgotten.covers(key)

    def forget(self, word: str) -> None:
        """When this returns, the word is in no file of the profile."""
        self._set_forgotten(word, forgotten=True)
        self._erase_forgotten(release_store=self.refresh)

    def begin_forgetting(self, word: str) -> Callable[[], None]:
        """Hides the word at once. Keep calling `refresh` while the rest runs, to free the store."""
        self._set_forgotten(word, forgotten=True)
        return self._erase_forgotten

    def allow(self, word: str) -> None:
        self._set_forgotten(word, forgotten=False)
        self._writer.wake()  # A compaction then copies the tombstone into the store.

    def _set_forgotten(self, word: str, forgotten: bool) -> None:
        if self.folder is None:
            self._reader.rebuild(self._reader.forgotten.with_word(single_word(word), forgotten))
        else:
            set_forgotten(self.folder, word, forgotten)
            self.refresh()

    def _erase_forgotten(self, release_store: Callable[[], None] = lambda: None) -> None:
        if self.folder is None:
            return
        try:
            with erasing():
                self._compact("compact")
                release_store()
                await_removal(self.folder)
        finally:
            self._writer.wake()  # A later compaction erases the word if this one could not.

    def _merge_restored_stores(self) -> None:
        """Reading uses one store, so a backup that was copied in beside it is merged first."""
        if self.folder is None:
            return
        with suppress(ForewordError, OSError):  # Reading reports it, and the scheduler retries.
            contents = Contents.of(self.folder)
            if contents.listing.stores[1:] and contents.restored_stores(contents.store().header):
                self._compact("compact")

    def _compact(self, method: Literal["learn", "compact"], *arguments: object) -> int:
        assert self.folder
        job = CompactionJob(
            self.folder, self._settings.max_entries, method, arguments, _WAIT_SECONDS
        )
        with explained(f"The profile in {self.folder} cannot be changed"):
            is_quick = method == "compact" and is_small(list_folder(self.folder))
            outcome = job.run() if is_quick else job.start().outcome()
        for notice in outcome.notices:
            self._notify(notice)
        if outcome.fault:
            raise ForewordError(outcome.fault)
        return outcome.words_learned

    @property
    def paused(self) -> bool:
        """Whether editors are asked to learn nothing. It is for the caller to obey."""
        return os.access(self._pause_file, os.F_OK) if self._pause_file else self._paused_in_memory

    def learning_state(self, settings: Settings) -> Literal["on", "paused", "off"]:
        return "off" if not settings.may_learn else "paused" if self.paused else "on"

    def pause(self) -> None:
        self._set_paused(True)

    def resume(self) -> None:
        self._set_paused(False)

    def _set_paused(self, paused: bool) -> None:
        self._paused_in_memory = paused
        if self.folder:
            set_paused(self.folder, paused)

    def _record(self, changes: Iterable[CountChange]) -> None:
        try:
            applied = self._reader.view.apply(without(self._reader.forgotten.covers, changes))
        except READ_FAULTS:
            self._reader.drop_damaged_store()
            return
        if applied:
            self._writer.add(applied)
            self._reader.version += 1


def _once_each(notify: Notify | None) -> Notify:
    """Drops a message that repeats an earlier one, even with more text after it."""
    told: list[str] = []

    def tell(message: str) -> None:
        if notify and not message.startswith(tuple(told)):
            told.append(message)
            notify(message)

    return tell
