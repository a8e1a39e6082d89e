"""Our copies of the editor's documents. A copy is exact, or it is given up."""

import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence

from lsprotocol import types

from foreword.errors import ForewordError, Notify
from foreword.learning import Clipboard, EditLearner
from foreword.learning.privacy import is_excluded, pattern_faults
from foreword.profile.profile import Profile
from foreword.text.document import Document
from foreword.text.markup import Markup, markup_of
from foreword_server.lsp.convert import Change, Dialect, path_of

_MOST_CLOSED = 4


class OpenDocument:
    def __init__(
        self, uri: str, text: Document, profile: Profile, excluded: bool, learner: EditLearner
    ) -> None:
        self.uri = uri
        self.text = text
        self.excluded = excluded
        self.composing = False
        self.cursor = 0
        self.keys = 0
        """The editor says that so many characters of its next change were typed."""
        self.learner = learner
        self._profile = profile
        self._unsettled = False

    def apply(self, changes: Iterable[Change], learning: bool) -> None:
        self.learner.learning = learning and not self.excluded
        self._unsettled = True
        keys, self.keys = sys.maxsize if self.composing else self.keys, 0
        self.learner.apply(self._following_cursor(changes), keys)

    def _following_cursor(self, changes: Iterable[Change]) -> Iterator[Change]:
        for start, end, text in changes:
            self.cursor = start + len(text)
            yield start, end, text

    def settle(self) -> None:
        if self._unsettled and not self.composing:
            self._unsettled = False
            self.learner.settle()

    def saved(self) -> None:
        if not self.composing:
            self.learner.saved()

    def begin_learning(self) -> Callable[[], int]:
        """Of all that typing has not taught already."""
        self.learner.mark_learned()
        return self._profile.begin_learning(self.text.slice(), self.text.markup)

    def close(self) -> None:
        self.learner.close()


class Documents:
    def __init__(
        self, profile: Profile, dialect: Dialect, notify: Notify, is_common: Callable[[str], bool]
    ) -> None:
        self._is_common = is_common
        self._profile = profile
        self._dialect = dialect
        self._notify = notify
        self._patterns: Sequence[str] = ()
        self._open: dict[str, OpenDocument] = {}
        self._lost: dict[str, Markup] = {}
        self._closed: deque[OpenDocument] = deque(maxlen=_MOST_CLOSED)
        """Some editors close a document before they open it under its new name."""
        self._clipboard = Clipboard()
        self._last_edited = ""

    def __iter__(self) -> Iterator[OpenDocument]:
        return iter(list(self._open.values()))

    def get(self, uri: str) -> OpenDocument | None:
        return self._open.get(uri)

    def exclude(self, patterns: Sequence[str]) -> None:
        self._patterns = patterns
        for fault in pattern_faults(patterns):
            self._notify(fault)
        for document in self:
            was_excluded, document.excluded = document.excluded, self.is_excluded(document.uri)
            if document.excluded and not was_excluded:
                self._clipboard.keep_private(document.text.slice())

    def is_excluded(self, uri: str) -> bool:
        return is_excluded(uri, self._patterns)

    def open(self, item: types.TextDocumentItem) -> None:
        self.close(item.uri)
        self._start(item.uri, item.text, markup_of(item.uri, item.language_id))

    def change(
        self, uri: str, events: Sequence[types.TextDocumentContentChangeEvent], learning: bool
    ) -> OpenDocument | None:
        document = self._open.get(uri)
        if document is None:
            self._recover(uri, events)
            return None
        if uri != self._last_edited and (left := self._open.get(self._last_edited)):
            left.settle()  # Its private words must be known before they are pasted here.
        self._last_edited = uri
        was_empty = not len(document.text)
        try:
            document.apply(self._dialect.changes(document.text, events), learning)
        except ForewordError as error:
            self.lose(uri, str(error))
            return None
        except Exception:
            self.lose(uri, "An edit could not be applied.")
            raise
        if was_empty:  # VS Code's Save As opens an empty file, and then fills it.
            self._guard(document)
        return document

    def saved(self, uri: str) -> None:
        if document := self._open.get(uri):
            document.saved()
            self._guard(document)

    def saved_as(self, uri: str, new_uri: str) -> None:
        if self.is_excluded(new_uri):
            self._disown(lambda document: document.uri == uri)

    def close(self, uri: str) -> None:
        self._lost.pop(uri, None)
        if document := self._open.pop(uri, None):
            document.close()
            if document.learner.taught:
                self._closed.append(document)

    def lose(self, uri: str, reason: str) -> None:
        """Gives up a copy that can no longer be trusted. What it has taught is kept."""
        if document := self._open.pop(uri, None):
            self._give_up(uri, document.text.markup, reason)
            document.close()

    def _start(self, uri: str, text: str, markup: Markup) -> None:
        try:
            copy = Document(text, markup)
        except ForewordError as error:
            self._give_up(uri, markup, str(error))
        else:
            learner = EditLearner(
                copy, self._profile, path_of(uri), self._clipboard, self._is_common
            )
            self._open[uri] = OpenDocument(uri, copy, self._profile, self.is_excluded(uri), learner)
            self._lost.pop(uri, None)
            self._guard(self._open[uri])

    def _guard(self, document: OpenDocument) -> None:
        """Keeps a secret file's words out, also if they were typed before it had its name."""
        if document.excluded and (text := document.text.slice()).strip():
            self._clipboard.keep_private(text)
            self._disown(lambda other: other is not document and _has_words(other.text, text))

    def _disown(self, is_secret: Callable[[OpenDocument], bool]) -> None:
        for document in filter(is_secret, [*self, *self._closed]):
            document.learner.disown()
            self._clipboard.removals.clear()
            self._clipboard.keep_private(document.text.slice())

    def _give_up(self, uri: str, markup: Markup, reason: str) -> None:
        if uri not in self._lost:
            name = path.name if (path := path_of(uri)) else uri
            self._notify(f"{reason} There are no suggestions in {name} until it is opened again.")
        self._lost[uri] = markup

    def _recover(self, uri: str, events: Sequence[types.TextDocumentContentChangeEvent]) -> None:
        """The whole text makes a lost copy exact again."""
        last = events[-1] if events else None
        if uri in self._lost and isinstance(last, types.TextDocumentContentChangeWholeDocument):
            self._start(uri, last.text, self._lost[uri])


def _has_words(document: Document, text: str) -> bool:
    """Whether both are the same but for white space, which saving may change."""
    return len(document) <= 2 * len(text) and document.slice().split() == text.split()
