"""Applies a document's changes, decides who wrote them, and passes the counts to the profile."""

import time
from collections import Counter, deque
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from pathlib import Path

from foreword.learning.authorship import (
    ACCEPTED,
    FOREIGN,
    OWN,
    REJECTED,
    UNFINISHED,
    Authorship,
)
from foreword.learning.bursts import Bursts, Offered, Verdict, is_correction
from foreword.learning.change import Change, Composition, smallest_change
from foreword.learning.disk import DiskFile
from foreword.learning.ngram_diff import Hunk, NgramDiff
from foreword.learning.provenance import Clipboard, Provenance
from foreword.learning.removals import MOST_REMEMBERED, Removal
from foreword.profile.profile import Profile
from foreword.text.document import Document
from foreword.text.tokens import Occurrence, is_word, key, tokenize

RECENT_OFFERS = 16

_DISOWNED = REJECTED | {OWN: FOREIGN, UNFINISHED: FOREIGN}


@dataclass
class _Group:
    """Changes of one notification that are not keystrokes. Their new text is provisional."""

    at_cursor: bool
    new: int = 0
    insertions: list[Change] = field(default_factory=list)
    """The changes that brought the `new` characters: not keys, suggestions or returning text."""
    clears: bool = False
    verdict: Verdict = Verdict.TYPED
    removals: list[Removal] = field(default_factory=list)
    hunks: list[Hunk] = field(default_factory=list)
    counts: Counter[Occurrence] = field(default_factory=Counter)

    @property
    def gone(self) -> list[Removal]:
        return [removal for removal in self.removals if not removal.returned]

    @property
    def keeps_counts(self) -> bool:
        """True if a whole draft is gone, or a text too long to be recognised if it has stayed."""
        return any(
            (self.clears or len(removal.text) > MOST_REMEMBERED) and removal.states.strip(FOREIGN)
            for removal in self.gone
        )


class EditLearner:
    """One for each open document. The text that it has on opening is not learned.

    `is_common` tells whether a key is an ordinary word of the language. Unless the editor
    `reports_sending`, a draft that is cleared may have been sent, and so keeps its counts.
    """

    def __init__(
        self,
        document: Document,
        profile: Profile,
        path: Path | None = None,
        clipboard: Clipboard | None = None,
        is_common: Callable[[str], bool] = lambda _: False,
        clock: Callable[[], float] = time.monotonic,
        reports_sending: bool = False,
    ) -> None:
        self.taught: Counter[Occurrence] = Counter()
        """The sum of all that the profile has been told."""
        self.learning = True
        """Text that is written while this is False is never learned."""
        self.excluded = False
        """Whether `learning` is False because of the document's name."""
        self.offers: deque[Offered] = deque(maxlen=RECENT_OFFERS)
        """Append each offer, so that taking a suggestion is no paste."""
        self._document = document
        self._profile = profile
        self._disk = DiskFile(path)
        self._authorship = Authorship(document)
        self._is_common = is_common
        self._reports_sending = reports_sending
        clipboard = clipboard or Clipboard()
        self._provenance = Provenance(document, self._authorship, profile.uses, clipboard)
        self._bursts = Bursts(document, self.offers, self._has_new_word, clock)
        self._ngram_diff = NgramDiff(document, self._authorship)
        self._composition = Composition(document)
        self._pending: Counter[Occurrence] = Counter()
        self._cursor = -1
        self._keys = 0
        """How many characters before the cursor were typed, but have no authorship yet."""
        self._keys_learning = True
        self._reload: _Group | None = None
        self._unsure: _Group | None = None
        self._unreported = len(document), len(document)
        """The range edited since `mark_learned`, as distances from the text's start and end."""

    def apply(self, changes: Iterable[tuple[int, int, str]], keys: int = 0) -> None:
        """Applies one notification's changes to the document, each before the next is read.

        The editor may know that `keys` of their characters were typed.
        """
        self._bursts.tick()
        if self._reload:
            self._resolve(self._reload, REJECTED)
            self._reload = None
        group = None
        try:
            for start, end, text in changes:
                if self._composition.begins(start, end, text):
                    self._flush()
                change = smallest_change(self._document, start, end, text, self._cursor)
                if (unsure := self._unsure) and (change.removed or change.inserted):
                    typed = self._bursts.carries_on(unsure.insertions[-1], unsure.verdict, change)
                    self._resolve(unsure, ACCEPTED if typed else REJECTED)
                    self._unsure = None
                group = self._apply(change, group)
        finally:
            if group:
                self._classify(group, keys)

    def settle(self) -> None:
        """Tells the profile what has changed, leaving out runs that no space has ended."""
        if not self._composition.active:
            self._flush()

    def saved(self) -> None:
        """The editor has written the document to its file."""
        written_since = self._disk.has_changed()
        if self._reload and not written_since:
            # The file matched the last change because of this very save, so that was typing.
            self._resolve(self._reload, ACCEPTED)
            if not self._reload.keeps_counts:
                self._pending.update(self._reload.counts)
                self._reload.counts.clear()
            self._reload = None
        self.mark_learned()
        self._cursor = -1  # What looks like the next key may be a reload of another editor's save.

    def mark_learned(self) -> None:
        """Keeps `Profile.learn` from counting the sentences that were typed here a second time."""
        self._flush()  # The profile ignores a sentence whose words it has not counted.
        length = len(self._document)
        start, end = self._unreported[0], length - self._unreported[1]
        self._unreported = length, length
        if start <= end:
            self._profile.mark_learned(map(tokenize, self._authorship.typed_prose(start, end)))

    def close(self, *, sent: bool = False) -> None:
        """Makes the counts final."""
        self._attribute_keys()
        self._finish_runs(sent)
        for start, end in list(self._authorship.typed_ranges(0, len(self._document))):
            self._ngram_diff.touch(start, end)
            self._recount()
        self.mark_learned()

    def exclude(self, start: int, end: int) -> None:
        """The text in this range is not the writer's phrasing, however it came there."""
        self._attribute_keys()
        self._disown(range(start, end))

    def drop_start(self, length: int) -> None:
        """Removes text that has left the client's view. What it has taught stays."""
        self._flush()
        cursor = self._cursor
        self.apply([(0, length, "")])
        self._disown(range(*self._authorship.whole_runs(0, 0)))  # It may be the rest of a word.
        self._recount()
        self._pending.clear()
        self._cursor = cursor - length

    def disown(self) -> None:
        """Takes back all that the document has taught. Its present text never counts again."""
        self._attribute_keys()
        self._disown(range(len(self._document)))
        self._recount()
        self._reload = self._unsure = None
        self._pending = Counter({occurrence: -n for occurrence, n in self.taught.items()})
        self._flush()

    def _apply(self, change: Change, group: _Group | None) -> _Group | None:
        start, removed, inserted = change
        if not removed and not inserted:
            return group
        self._bursts.note(change, self._cursor)
        if start == self._cursor and len(inserted) == 1 and not removed and group is None:
            if self.learning != self._keys_learning:
                self._attribute_keys()
                self._keys_learning = self.learning
            self._document.replace(start, start, inserted)
            self._keys += 1
            self._cursor += 1
            return None
        self._attribute_keys()
        by_key = change.is_keystroke(self._cursor)
        if group is None and not by_key:
            group = self._begin_group(change)
        self._document.replace(start, change.end, inserted)
        self._attribute(change, by_key, group)
        self._cursor = change.cursor
        return group

    def _attribute_keys(self) -> None:
        if self._keys:
            start, self._keys = self._cursor - self._keys, 0
            typed = Change(start, "", self._document.slice(start, self._cursor))
            self._provenance.type(typed, self._keys_learning)
            self._touch(typed, self._keys_learning)

    def _attribute(self, change: Change, by_key: bool, group: _Group | None) -> None:
        removal, new, moved = self._provenance.trace(
            change,
            self._pending if group is None else group.counts,
            learning=self.learning,
            excluded=self.excluded,
            by_key=by_key,
            is_provisional=group is not None,
        )
        if group and not by_key:
            is_text = len(change.inserted) > 1 and not change.inserted.isspace()
            if new and is_text and not self._bursts.is_offer(change):
                group.new += new
                group.insertions.append(change)
            group.removals += [removal] if removal else []
        self._touch(change, self.learning)
        if moved:
            self._ngram_diff.touch(moved.start, moved.cursor)

    def _touch(self, change: Change, learning: bool) -> None:
        start = self._authorship.note_cursor(change, learning)
        self._ngram_diff.touch(start, change.end, change.cursor - change.end)
        head, tail = self._unreported
        self._unreported = min(head, start), min(tail, len(self._document) - change.cursor)

    def _begin_group(self, change: Change) -> _Group:
        """Counts all that came before, so that the group's own effect can be told apart."""
        clears = not self._reports_sending and change.clears(self._document)
        group = _Group(change.start == self._cursor, clears=clears)
        if group.clears:
            self._finish_runs()
            self.mark_learned()
        self._recount()
        return group

    def _classify(self, group: _Group, keys: int) -> None:
        """Decides whether a group was the writer's doing, and whether it changes the counts."""
        group.hunks = self._ngram_diff.hunks
        on_disk = self._disk.holds(self._document)
        verdict = group.verdict = self._verdict(group, keys, on_disk)
        reloaded = on_disk and self._disk.has_changed()
        if reloaded or group.keeps_counts:
            self._ngram_diff.recount(group.counts)
            if gone := group.gone:
                max(gone, key=lambda removal: len(removal.text)).withheld = group.counts
        else:
            self._pending.update(group.counts)
            group.counts.clear()
        if verdict is Verdict.TYPED and on_disk:
            self._reload, self._cursor = group, -1
        elif verdict in (Verdict.UNSURE, Verdict.SUSPECT) and not on_disk:
            self._unsure = group
        else:
            self._resolve(group, ACCEPTED if verdict is Verdict.TYPED else REJECTED)

    def _verdict(self, group: _Group, keys: int, on_disk: bool) -> Verdict:
        line_breaks = sum(change.inserted.count("\n") for change in group.insertions)
        if not group.new or (keys and group.new <= keys + line_breaks):
            return Verdict.TYPED
        last = group.insertions[-1]
        if not group.at_cursor and not on_disk and self._disk.is_newer:
            return Verdict.PASTED  # One step of a reload.
        composing = self._composition.active
        if is_correction(last, group.new, composing):
            is_suspect = not composing and self._bursts.is_suspect(last)
            return Verdict.SUSPECT if is_suspect else Verdict.TYPED
        if last.cursor == self._cursor and (stream := self._bursts.stream(last)):
            self._disown(stream)
            return Verdict.PASTED
        return self._bursts.judge(last, group.new, group.at_cursor)

    def _disown(self, span: range) -> None:
        if self._authorship.change_states(span.start, span.stop, _DISOWNED):
            self._ngram_diff.touch(span.start, span.stop)

    def _resolve(self, group: _Group, verdict: dict[str, str]) -> None:
        for start, end, _ in group.hunks:
            if self._authorship.change_states(start, end, verdict) and verdict is ACCEPTED:
                self._ngram_diff.touch(start, end)

    def _finish_runs(self, sent: bool = False) -> None:
        """Counts the words that no space has ended, except those that may be half a password.

        The last word of a `sent` message is whole, but one that is sent alone may be a password.
        """
        for start, end in list(self._authorship.unfinished_runs()):
            run = self._document.slice(start, end)
            ends_message = sent and self._document.slice(0, start).strip()
            has_typed_space = self._authorship.slice(end, end + 1) not in ("", FOREIGN)
            if ends_message or has_typed_space or self._is_known(run, in_model=run.islower()):
                self._authorship.change_states(start, end, {UNFINISHED: OWN})
                self._ngram_diff.touch(start, end)

    def _has_new_word(self, change: Change) -> bool:
        span = self._authorship.whole_runs(change.start, change.cursor)
        return not self._is_known(self._document.slice(*span), in_model=True)

    def _is_known(self, text: str, *, in_model: bool) -> bool:
        """Whether each word is in the profile or, if that is enough, `in_model`."""
        words = (key(token) for token in tokenize(text) if is_word(token))
        return all(
            self._profile.uses(word) or (in_model and self._is_common(word)) for word in words
        )

    def _recount(self) -> None:
        if self._ngram_diff.hunks:
            self._ngram_diff.recount(self._pending)

    def _flush(self) -> None:
        self._attribute_keys()
        self._recount()
        if changes := {occurrence: n for occurrence, n in self._pending.items() if n}:
            self._profile.record(changes)
            self.taught.update(changes)
        self._pending.clear()
