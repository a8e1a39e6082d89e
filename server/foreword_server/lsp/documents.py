"""Our copies of the editor's documents. A copy is exact, or it is given up."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from lsprotocol import types

from foreword.errors import ForewordError, Notify
from foreword.profile.edits import EditLearner
from foreword.profile.privacy import is_excluded, pattern_faults
from foreword.profile.profile import Profile
from foreword.text.document import Document
from foreword.text.markup import Markup, markup_of
from foreword_server.lsp.convert import Change, Dialect, path_of


class OpenDocument:
    def __init__(
        self, uri: str, text: Document, profile: Profile, excluded: bool, private_words: set[str]
    ) -> None:
        self.uri = uri
        self.text = text
        self.excluded = excluded
        self.composing = False
        self.cursor = 0
        self._profile = profile
        self._learner = EditLearner(text, profile, path_of(uri), private_words)
        self._unsettled = False

    def apply(self, changes: Iterable[Change], learning: bool) -> None:
        self._learner.learning = learning and not self.excluded
        self._unsettled = True
        self._learner.apply(self._following_cursor(changes))

    def _following_cursor(self, changes: Iterable[Change]) -> Iterator[Change]:
        for start, end, text in changes:
            self.cursor = start + len(text)
            yield start, end, text

    def settle(self) -> None:
        if self._unsettled and not self.composing:
            self._unsettled = False
            self._learner.settle()

    def saved(self) -> None:
        if not self.composing:
            self._learner.saved()

    def begin_learning(self) -> Callable[[], int]:
        """Of all that typing has not taught already."""
        self._learner.mark_learned()
        return self._profile.begin_learning(self.text.slice(), self.text.markup)

    def close(self) -> None:
        self._learner.close()


class Documents:
    def __init__(self, profile: Profile, dialect: Dialect, notify: Notify) -> None:
        self._profile = profile
        self._dialect = dialect
        self._notify = notify
        self._patterns: Sequence[str] = ()
        self._open: dict[str, OpenDocument] = {}
        self._lost: dict[str, Markup] = {}
        self._private_words: set[str] = set()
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
            document.excluded = self.is_excluded(document.uri)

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
        try:
            document.apply(self._dialect.changes(document.text, events), learning)
        except ForewordError as error:
            self.lose(uri, str(error))
            return None
        except Exception:
            self.lose(uri, "An edit could not be applied.")
            raise
        return document

    def close(self, uri: str) -> None:
        self._lost.pop(uri, None)
        if document := self._open.pop(uri, None):
            document.close()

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
            excluded = self.is_excluded(uri)
            self._open[uri] = OpenDocument(uri, copy, self._profile, excluded, self._private_words)
            self._lost.pop(uri, None)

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
