"""Takes each change of a document to its authorship, and hands settled counts to the profile."""

import time
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from foreword.learning.authorship import (
    ACCEPTED,
    FOREIGN,
    OWN,
    REJECTED,
    UNFINISHED,
    Authorship,
)
from foreword.learning.bursts import Bursts, Verdict, is_correction
from foreword.learning.change import BULK, Change, Composition, smallest_change
from foreword.learning.disk import Disk
from foreword.learning.ngram_diff import Hunk, Ledger
from foreword.learning.provenance import Clipboard, Origins
from foreword.learning.removals import Removal
from foreword.text.document import Document
from foreword.text.tokens import Occurrence, is_word, key, tokenize

if TYPE_CHECKING:
    from foreword.profile.profile import Profile

_DISOWNED = REJECTED | {OWN: FOREIGN, UNFINISHED: FOREIGN}


@dataclass
class _Batch:
    """Changes that came together and are more than keystrokes. Their new text is on trial."""

    at_cursor: bool
    new: int = 0
    insertions: list[Change] = field(default_factory=list)
    """Those that brought the `new` characters: no keys, suggestions or text that came back."""
    clears: bool = False
    removals: list[Removal] = field(default_factory=list)
    hunks: list[Hunk] = field(default_factory=list)
    counts: Counter[Occurrence] = field(default_factory=Counter)

    @property
    def gone(self) -> list[Removal]:
        return [removal for removal in self.removals if not removal.returned]

    @property
    def moves_baseline(self) -> bool:
        """True for a removal of the writer's text that is no correction."""
        own = sum(removal.own_length for removal in self.gone)
        return own > BULK or (own > 0 and self.clears)


class EditLearner:
    """One for each open document, whose text at that moment teaches nothing.

    `is_common` tells whether a key is an ordinary word of the language.
    """

    def __init__(
        self,
        document: Document,
        profile: "Profile",
        path: Path | None = None,
        clipboard: Clipboard | None = None,
        is_common: Callable[[str], bool] = lambda _: False,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self.taught: Counter[Occurrence] = Counter()
        """The sum of all that the profile has been told."""
        self.learning = True
        """Text that is written while this is False is never learned."""
        self._document = document
        self._profile = profile
        self._disk = Disk(path)
        self._authorship = Authorship(document)
        self._is_common = is_common
        self._origins = Origins(document, self._authorship, profile.uses, clipboard or Clipboard())
        self._bursts = Bursts(document, clock)
        self._ledger = Ledger(document, self._authorship)
        self._composition = Composition(document)
        self._pending: Counter[Occurrence] = Counter()
        self._cursor = -1
        self._keys = 0
        """So many characters before the cursor are in the document, but have no marks yet."""
        self._keys_learning = True
        self._reload: _Batch | None = None
        self._unsure: _Batch | None = None
        self._unmarked = len(document), len(document)
        """What `mark_learned` has yet to see, as distances from both ends of the document."""

    def offered(self, start: int, texts: Sequence[str]) -> None:
        """Notes suggestions for the text from `start` on, so that taking one is no paste."""
        self._bursts.offered(start, texts)

    def apply(self, changes: Iterable[tuple[int, int, str]], keys: int = 0) -> None:
        """Applies one notification's changes to the document, each before the next is read.

        The editor may know that `keys` of their characters were typed.
        """
        self._bursts.tick()
        if self._reload:
            self._judge(self._reload, REJECTED)
            self._reload = None
        batch = None
        try:
            for start, end, text in changes:
                if self._composition.begins(start, end, text):
                    self._hand_over()
                change = smallest_change(self._document, start, end, text, self._cursor)
                if self._unsure and (change.removed or change.inserted):
                    typed = self._bursts.carries_on(self._unsure.insertions[-1], change)
                    self._judge(self._unsure, ACCEPTED if typed else REJECTED)
                    self._unsure = None
                batch = self._apply(change, batch)
        finally:
            if batch:
                self._weigh(batch, keys)

    def settle(self) -> None:
        """Tells the profile what has changed, leaving out runs that no space has ended."""
        if not self._composition.active:
            self._hand_over()

    def saved(self) -> None:
        """The editor has written the document to its file."""
        written_since = self._disk.has_changed()
        if self._reload and not written_since:
            # The file matched the last change because of this very save, so that was typing.
            self._judge(self._reload, ACCEPTED)
            if not self._reload.moves_baseline:
                self._pending.update(self._reload.counts)
                self._reload.counts.clear()
            self._reload = None
        self.mark_learned()
        self._cursor = -1  # What looks like the next key may be a reload of another editor's save.

    def mark_learned(self) -> None:
        """Keeps `Profile.learn` from counting the sentences that were typed here a second time."""
        self._hand_over()  # The profile marks only sentences whose words it has.
        length = len(self._document)
        start, end = self._unmarked[0], length - self._unmarked[1]
        self._unmarked = length, length
        if start <= end:
            self._profile.mark_learned(map(tokenize, self._authorship.typed_prose(start, end)))

    def close(self) -> None:
        """Makes the counts final."""
        self._mark_keys()
        self._finish_runs()
        for start, end in list(self._authorship.typed_ranges(0, len(self._document))):
            self._ledger.touch(start, end)
            self._recount()
        self.mark_learned()

    def disown(self) -> None:
        """Takes back all that the document has taught. Its present text never counts again."""
        self._mark_keys()
        self._disown(range(len(self._document)))
        self._recount()
        self._reload = self._unsure = None
        self._pending = Counter({occurrence: -n for occurrence, n in self.taught.items()})
        self._hand_over()

    def _apply(self, change: Change, batch: _Batch | None) -> _Batch | None:
        start, removed, inserted = change
        if not removed and not inserted:
            return batch
        self._bursts.note(change, self._cursor)
        if start == self._cursor and len(inserted) == 1 and not removed and batch is None:
            if self.learning != self._keys_learning:
                self._mark_keys()
                self._keys_learning = self.learning
            self._document.replace(start, start, inserted)
            self._keys += 1
            self._cursor += 1
            return None
        self._mark_keys()
        by_key = change.is_keystroke(self._cursor)
        if batch is None and not by_key:
            batch = self._begin_batch(change)
        self._document.replace(start, change.end, inserted)
        self._mark(change, self.learning, by_key, batch)
        self._cursor = change.cursor
        return batch

    def _mark_keys(self) -> None:
        if self._keys:
            start, self._keys = self._cursor - self._keys, 0
            typed = Change(start, "", self._document.slice(start, self._cursor))
            self._origins.type(typed, self._keys_learning)
            self._touch(typed, self._keys_learning)

    def _mark(self, change: Change, learning: bool, by_key: bool, batch: _Batch | None) -> None:
        counts = self._pending if batch is None else batch.counts
        removal, new = self._origins.trace(change, learning, by_key, batch is not None, counts)
        if batch and not by_key:
            is_text = len(change.inserted) > 1 and not change.inserted.isspace()
            if new and is_text and not self._bursts.is_offer(change):
                batch.new += new
                batch.insertions.append(change)
            batch.removals += [removal] if removal else []
        self._touch(change, learning)

    def _touch(self, change: Change, learning: bool) -> None:
        start = self._authorship.note_cursor(change, learning)
        self._ledger.touch(start, change.end, change.cursor - change.end)
        head, tail = self._unmarked
        self._unmarked = min(head, start), min(tail, len(self._document) - change.cursor)

    def _begin_batch(self, change: Change) -> _Batch:
        """Counts all that came before, so that the batch's own effect can be told apart."""
        batch = _Batch(change.start == self._cursor, clears=change.clears(self._document))
        if batch.clears:
            self._finish_runs()
            self.mark_learned()
        self._recount()
        return batch

    def _weigh(self, batch: _Batch, keys: int) -> None:
        """Decides whether a batch was the writer's doing, and whether it changes the counts."""
        batch.hunks = self._ledger.hunks
        verdict = self._verdict(batch, keys)
        on_disk = self._disk.holds(self._document)
        reloaded = on_disk and self._disk.has_changed()
        if reloaded or batch.moves_baseline:
            self._ledger.recount(batch.counts)
            if gone := batch.gone:
                max(gone, key=lambda removal: len(removal.text)).withheld = batch.counts
        else:
            self._pending.update(batch.counts)
            batch.counts.clear()
        if verdict is Verdict.TYPED and on_disk:
            self._reload, self._cursor = batch, -1
        elif verdict is Verdict.UNSURE and not on_disk:
            self._unsure = batch
        else:
            self._judge(batch, ACCEPTED if verdict is Verdict.TYPED else REJECTED)

    def _verdict(self, batch: _Batch, keys: int) -> Verdict:
        line_breaks = sum(change.inserted.count("\n") for change in batch.insertions)
        if not batch.new or (keys and batch.new <= keys + line_breaks):
            return Verdict.TYPED
        last = batch.insertions[-1]
        if not batch.at_cursor and self._disk.is_newer and not self._disk.holds(self._document):
            return Verdict.PASTED  # One step of a reload.
        if is_correction(last, batch.new, self._composition.active):
            return Verdict.TYPED
        if last.cursor == self._cursor and (stream := self._bursts.stream(last)):
            self._disown(stream)
            return Verdict.PASTED
        return self._bursts.judge(last, batch.new, batch.at_cursor)

    def _disown(self, span: range) -> None:
        if self._authorship.remark(span.start, span.stop, _DISOWNED):
            self._ledger.touch(span.start, span.stop)

    def _judge(self, batch: _Batch, verdict: dict[str, str]) -> None:
        for start, end, _ in batch.hunks:
            if self._authorship.remark(start, end, verdict) and verdict is ACCEPTED:
                self._ledger.touch(start, end)

    def _finish_runs(self) -> None:
        """No space will come any more. A run counts unless it may be half a password."""
        for start, end in list(self._authorship.unfinished_runs()):
            words = [
                token for token in tokenize(self._document.slice(start, end)) if is_word(token)
            ]
            plain = self._document.slice(start, end).islower()
            if self._authorship.slice(end, end + 1) not in ("", FOREIGN) or all(
                self._profile.uses(key(word)) or (plain and self._is_common(key(word)))
                for word in words
            ):
                self._authorship.remark(start, end, {UNFINISHED: OWN})
                self._ledger.touch(start, end)

    def _recount(self) -> None:
        if self._ledger.hunks:
            self._ledger.recount(self._pending)

    def _hand_over(self) -> None:
        self._mark_keys()
        self._recount()
        if changes := {occurrence: n for occurrence, n in self._pending.items() if n}:
            self._profile.record(changes)
            self.taught.update(changes)
        self._pending.clear()
